#include "grading/result/json.hpp"

#include "grading/result/json_names.hpp"
#include "grading/result/json_text.hpp"

namespace gradekit {
namespace {

template <std::size_t Size, class Enum>
std::string_view name_in(const json_names::Names<Size>& names, Enum value) {
  return names.at(static_cast<std::size_t>(value));
}

// An array and not an object: shapes are most of a failing result's bytes.
Json shape_json(const Shape& shape) {
  std::vector<double> coordinates;
  for (const Point& point : shape.points) {
    coordinates.insert(coordinates.end(), {point.x, point.y});
  }
  Json json = Json::array({name_in(json_names::shape, shape.kind), coordinates,
                           name_in(json_names::colour, shape.fill),
                           name_in(json_names::colour, shape.stroke)});
  if (shape.kind == Shape::Kind::text) {
    json.push_back(shape.text);
    json.push_back(shape.size);
  }
  return json;
}

Json picture_json(const Picture& picture) {
  return {{"caption", picture.caption},
          {"width", picture.width},
          {"height", picture.height},
          {"shapes", json_array_of(picture.shapes, shape_json)}};
}

void set_location(Json& json, const Location& location) {
  set_if_any(json, "file", location.file);
  if (location.line != 0) {
    json["line"] = location.line;
  }
}

Json line_note_json(const LineNote& note) {
  return {{"file", note.location.file}, {"line", note.location.line}, {"message", note.message}};
}

Json check_json(const CheckResult& check) {
  const Finding& finding = check.finding;
  Json json = {{"id", check.id},
               {"status", status_name(check.status)},
               {"score", check.score},
               {"max_score", check.max_score},
               {"title", check.title},
               {"share", check.share},
               {"hidden", check.hidden},
               {"extra_credit", check.extra_credit},
               {"message", finding.message},
               {"counterexample", finding.counterexample},
               {"hint", check.hint}};
  set_if_any(json, "mistake", check.mistake);
  set_if_any(json, "call", finding.call);
  set_if_any(json, "expected", finding.expected);
  set_if_any(json, "actual", finding.actual);
  set_if_any(json, "details", finding.details);
  set_if_any(json, "replay", check.replay);
  set_if_any(json, "advice", finding.advice);
  set_if_any(json, "symptom", check.symptom);
  set_if_any(json, "needs_person", check.needs_person);
  set_if_any(json, "follows", check.follows);
  if (check.not_started) {
    json["not_started"] = true;
  }
  if (check.by_hand) {
    json["by_hand"] = true;
  }
  set_location(json, finding.location);
  if (!finding.line_notes.empty()) {
    json["line_notes"] = json_array_of(finding.line_notes, line_note_json);
  }
  if (const auto& [unit, amount, reference] = finding.measurement; !unit.empty()) {
    json["cost"] = {{"unit", unit}, {"amount", amount}, {"reference", reference}};
  }
  if (const auto& [kind, column, words] = finding.mismatch;
      kind != OutputMismatch::Kind::other || column > 0 || !words.empty()) {
    json["mismatch"] = {
        {"kind", name_in(json_names::mismatch, kind)}, {"column", column}, {"words", words}};
  }
  if (finding.warnings) {
    json["warnings"] = json_array_of(*finding.warnings, line_note_json);
  }
  set_if_any(json, "trace", finding.trace);
  if (!finding.pictures.empty()) {
    json["pictures"] = json_array_of(finding.pictures, picture_json);
  }
  return json;
}

Json diagnostic_json(const Diagnostic& diagnostic) {
  Json json;
  set_location(json, diagnostic.location);
  json["message"] = diagnostic.message;
  json["excerpt"] = diagnostic.excerpt;
  return json;
}

Json adjustment_json(const Adjustment& adjustment) {
  return {{"kind", adjustment.kind},
          {"points", adjustment.points},
          {"extra_credit", adjustment.extra_credit},
          {"reason", adjustment.reason}};
}

Json sender_json(const Sender& sender) {
  return {{"id", sender.id},
          {"name", sender.name},
          {"partners", sender.partners},
          {"submitted_at", sender.submitted_at},
          {"late", sender.late},
          {"commit", sender.commit},
          {"days_late", sender.days_late},
          {"notes", sender.notes}};
}

}  // namespace

std::string_view status_name(ResultStatus status) {
  return name_in(json_names::result_status, status);
}

std::string_view status_name(CheckStatus status) {
  return name_in(json_names::check_status, status);
}

std::string result_to_json(const Result& result) {
  Json json = {{"format", json_names::format},
               {"assignment", result.assignment},
               {"title", result.title},
               {"status", status_name(result.status)},
               {"message", result.message},
               {"score", result.score},
               {"max_score", result.max_score},
               {"extra_credit", result.extra_credit},
               {"max_extra_credit", result.max_extra_credit},
               {"withheld_points", result.withheld_points}};
  if (!result.sender.id.empty()) {
    json["student"] = sender_json(result.sender);
  }
  json["adjustments"] = json_array_of(result.adjustments, adjustment_json);
  json["notes"] = result.notes;
  json["root"] = result.root;
  json["diagnostics"] = json_array_of(result.diagnostics, diagnostic_json);
  json["warnings"] = json_array_of(result.warnings, line_note_json);
  if (!result.comments.empty()) {
    json["comments"] = json_array_of(result.comments, line_note_json);
  }
  json["checks"] = json_array_of(result.checks, check_json);
  if (!result.without_hidden.empty()) {
    json["without_hidden"] = json_array_of(result.without_hidden, check_json);
  }
  const Provenance& provenance = result.provenance;
  json["seed"] = provenance.seed;
  json["compiler"] = provenance.compiler;
  json["gradekit"] = provenance.gradekit;
  json["submission_digest"] = provenance.submission_digest;
  json["assignment_digest"] = provenance.assignment_digest;
  json["grader_digest"] = provenance.grader_digest;
  json["barriers"] = provenance.barriers;
  return json_document(std::move(json));
}

}  // namespace gradekit
