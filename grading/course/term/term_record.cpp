#include "grading/course/term/term_record.hpp"

#include <algorithm>
#include <array>

#include "grading/result/json_text.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr int term_format = 1;
constexpr std::array<std::string_view, 3> standing_names = {"enrolled", "dropped", "stranger"};
constexpr std::array<std::string_view, 4> state_names = {"missing", "submitted", "overridden",
                                                         "excused"};

template <class Enum, class Names>
Enum value_named(const Json& json, const Names& names) {
  const auto* found = std::ranges::find(names, json.get<std::string>());
  if (found == names.end()) {
    throw Error("{} is not a known word", json.dump());
  }
  return static_cast<Enum>(found - names.begin());
}

Json number_or_null(const std::optional<double>& number) {
  return number ? Json(*number) : Json();
}

std::optional<double> read_number_or_null(const Json& json) {
  return json.is_null() ? std::nullopt : std::optional(json.get<double>());
}

Json seconds_or_null(const std::optional<Instant>& time) {
  return time ? Json(time->time_since_epoch().count()) : Json();
}

std::optional<Instant> read_seconds_or_null(const Json& json) {
  return json.is_null() ? std::nullopt
                        : std::optional(Instant(cctz::seconds(json.get<std::int64_t>())));
}

std::string folder_word(const Json& json) {
  auto word = json.get<std::string>();
  if (contains(word, "/") || word.starts_with('.')) {
    throw Error("'{}' cannot be a name", word);
  }
  return word;
}

Json placement_json(const Placement& placement) {
  return Json::array({placement.section, placement.team, placement.groups, placement.submitted});
}

Placement read_placement(const Json& owner) {
  const auto json = owner.find("placement");
  if (json == owner.end()) {
    return {};
  }
  return {json->at(0), json->at(1), json->at(2).get<std::vector<std::string>>(), json->at(3)};
}

Json term_student_json(const TermStudent& student) {
  return {{"id", student.id},
          {"name", student.identity.name},
          {"keys", student.identity.keys},
          {"standing", standing_names.at(static_cast<std::size_t>(student.standing))},
          {"bank", student.bank},
          {"placement", placement_json(student.placement)}};
}

TermStudent read_term_student(const Json& json) {
  return {json.at("id"),
          {json.at("name"), json.at("keys").get<std::vector<Key>>()},
          value_named<TermStudent::Standing>(json.at("standing"), standing_names),
          json.at("bank"),
          read_placement(json)};
}

Json term_cell_json(const std::pair<const std::size_t, TermCell>& placed) {
  const TermCell& cell = placed.second;
  return {{"place", placed.first},
          {"student", cell.student},
          {"state", state_names.at(static_cast<std::size_t>(cell.work.state))},
          {"due", seconds_or_null(cell.work.due)},
          {"days_late", cell.work.days_late},
          {"points", cell.work.points},
          {"pending", cell.work.pending},
          {"uncertain", cell.work.is_uncertain},
          {"has_own_grade", cell.has_own_grade},
          {"total", number_or_null(cell.total)},
          {"doubts", cell.doubts},
          {"placement", placement_json(cell.placement)},
          {"kept", cell.is_kept}};
}

TermCell read_term_cell(const Json& json) {
  return {folder_word(json.at("student")),
          {value_named<TermWork::State>(json.at("state"), state_names),
           read_seconds_or_null(json.at("due")), json.at("days_late"), json.at("points"),
           json.at("pending"), json.at("uncertain")},
          json.at("has_own_grade"),
          read_number_or_null(json.at("total")),
          json.at("doubts"),
          read_placement(json),
          json.value("kept", false)};
}

Json term_assignment_json(const TermAssignment& assignment) {
  const TermWork& usual = assignment.usual;
  return {{"name", assignment.name},
          {"error", assignment.error},
          {"plan_digest", assignment.plan_digest},
          {"due", seconds_or_null(usual.due)},
          {"max_score", usual.max_score},
          {"penalty_per_day", usual.penalty_per_day},
          {"penalty_cap", number_or_null(usual.penalty_cap)},
          {"retake",
           usual.retake ? Json{{"of", usual.retake->of}, {"share", usual.retake->share}} : Json()},
          {"column", assignment.column},
          {"out_of", number_or_null(assignment.out_of)},
          {"origin", assignment.origin},
          {"closed", assignment.is_closed},
          {"cells", json_array_of(assignment.cells, term_cell_json)}};
}

TermAssignment read_term_assignment(const Json& json, std::size_t students,
                                    std::size_t assignments) {
  TermAssignment assignment = {folder_word(json.at("name")),
                               json.at("error"),
                               json.at("plan_digest"),
                               {.due = read_seconds_or_null(json.at("due")),
                                .max_score = json.at("max_score"),
                                .penalty_per_day = json.at("penalty_per_day"),
                                .penalty_cap = read_number_or_null(json.at("penalty_cap"))},
                               json.at("column"),
                               read_number_or_null(json.at("out_of"))};
  if (const Json& retake = json.at("retake"); !retake.is_null()) {
    assignment.usual.retake = Retake{retake.at("of"), retake.at("share")};
  }
  for (const Json& cell : json.at("cells")) {
    assignment.cells[cell.at("place").get<std::size_t>()] = read_term_cell(cell);
  }
  assignment.origin = json.value("origin", "");
  assignment.is_closed = json.value("closed", !assignment.cells.empty());
  if ((!assignment.cells.empty() && assignment.cells.rbegin()->first >= students) ||
      assignment.usual.retake.value_or(Retake()).of >= assignments) {
    throw Error("'{}' names a student or an assignment that it lacks", assignment.name);
  }
  return assignment;
}

}  // namespace

std::string term_to_json(const TermRecord& term) {
  return json_line({{"format", term_format},
                    {"title", term.title},
                    {"per_assignment", term.per_assignment},
                    {"roster", term.roster},
                    {"encoding", term.encoding},
                    {"time_zone", term.time_zone},
                    {"students", json_array_of(term.students, term_student_json)},
                    {"assignments", json_array_of(term.assignments, term_assignment_json)},
                    {"unlisted", json_array_of(term.unlisted, term_assignment_json)}}) +
         '\n';
}

TermRecord term_from_json(std::string_view text, const fs::path& file) {
  try {
    const Json json = Json::parse(text);
    if (const int format = json.at("format"); format != term_format) {
      throw Error("it has format {}, and this gradekit reads format {}", format, term_format);
    }
    TermRecord term = {json.at("title"), json.at("per_assignment"), json.at("roster"),
                       json.at("encoding")};
    term.time_zone = json.value("time_zone", "");
    for (const Json& student : json.at("students")) {
      term.students.push_back(read_term_student(student));
    }
    const Json& assignments = json.at("assignments");
    for (const Json& assignment : assignments) {
      term.assignments.push_back(
          read_term_assignment(assignment, term.students.size(), assignments.size()));
    }
    for (const Json& assignment : json.value("unlisted", Json::array())) {
      term.unlisted.push_back(
          read_term_assignment(assignment, term.students.size(), assignments.size()));
    }
    return term;
  } catch (const std::exception& error) {
    throw Error(
        "{}: not the record of a term: {}\nIf it is damaged, delete it and run 'gradekit term' "
        "again. Only what it knew of earlier rosters is lost.",
        file.string(), error.what());
  }
}

std::vector<Account> settle_term(const TermRecord& term) {
  std::vector<Account> accounts;
  for (std::size_t place = 0; place < term.students.size(); ++place) {
    std::vector<TermWork> all;
    for (const TermAssignment& assignment : term.assignments) {
      const auto cell = assignment.cells.find(place);
      TermWork& work =
          all.emplace_back(cell == assignment.cells.end() ? assignment.usual : cell->second.work);
      work.max_score = assignment.usual.max_score;
      work.penalty_per_day = assignment.usual.penalty_per_day;
      work.penalty_cap = assignment.usual.penalty_cap;
      work.retake = assignment.usual.retake;
      work.is_uncertain |= !assignment.error.empty();
    }
    accounts.push_back(settle_account(all, term.students[place].bank, term.per_assignment));
  }
  return accounts;
}

}  // namespace gradekit
