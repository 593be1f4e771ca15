#include "grading/course/classroom/rescoring_json.hpp"

namespace gradekit {
namespace {

Json deduction_json(const Deduction& deduction) {
  Json json = {{"id", deduction.id}, {"text", deduction.text}, {"points", deduction.points}};
  if (deduction.cap) {
    json["cap"] = *deduction.cap;
  }
  return json;
}

}  // namespace

Json hand_check_json(const HandCheck& check) {
  return {{"id", check.id},
          {"title", check.title},
          {"hint", check.hint},
          {"points", check.points},
          {"deductions", json_array_of(check.deductions, deduction_json)}};
}

HandCheck read_hand_check(const Json& json) {
  HandCheck check = {json.at("id"), json.at("title"), json.at("hint"), json.at("points")};
  for (const Json& one : json.at("deductions")) {
    check.deductions.push_back({one.at("id"), one.at("text"), one.at("points")});
    if (one.contains("cap")) {
      check.deductions.back().cap = one.at("cap").get<double>();
    }
  }
  return check;
}

Json adjustments_json(const GradeAdjustments& adjustments) {
  Json json = Json::object();
  for (const auto& [kind, points, extra_credit, reason] : adjustments.additions) {
    json["additions"].push_back(
        {{"kind", kind}, {"points", points}, {"extra_credit", extra_credit}, {"reason", reason}});
  }
  if (adjustments.late_penalty > 0) {
    json["late"] = {{"points", adjustments.late_penalty}, {"reason", adjustments.late_reason}};
  }
  if (const auto& set = adjustments.override) {
    json["override"] = {
        {"score", set->score}, {"extra_credit", set->extra_credit}, {"reason", set->reason}};
  }
  if (adjustments.excused) {
    json["excused"] = true;
  }
  if (const LedgerAdjustments& ledger = adjustments.ledger; ledger != LedgerAdjustments()) {
    json["ledger"] = {{"late_days", ledger.late_days},
                      {"waived", ledger.waived},
                      {"recovered", ledger.recovered},
                      {"retake", ledger.retake},
                      {"statement", ledger.statement}};
  }
  return json;
}

GradeAdjustments read_adjustments(const Json& json) {
  GradeAdjustments adjustments;
  for (const Json& one : json.value("additions", Json::array())) {
    adjustments.additions.push_back(
        {one.at("kind"), one.at("points"), one.at("extra_credit"), one.at("reason")});
  }
  if (const auto late = json.find("late"); late != json.end()) {
    adjustments.late_penalty = late->at("points");
    adjustments.late_reason = late->at("reason");
  }
  if (const auto set = json.find("override"); set != json.end()) {
    adjustments.override = {{}, set->at("score"), set->at("extra_credit"), set->at("reason")};
  }
  adjustments.excused = json.value("excused", false);
  if (const auto ledger = json.find("ledger"); ledger != json.end()) {
    adjustments.ledger = {ledger->at("late_days"), ledger->at("waived"), ledger->at("recovered"),
                          ledger->at("retake"),
                          ledger->at("statement").get<std::vector<std::string>>()};
  }
  return adjustments;
}

}  // namespace gradekit
