#include <algorithm>

#include "grading/result/json.hpp"
#include "grading/result/json_names.hpp"
#include "grading/result/json_text.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

const Json& required(const Json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end()) {
    throw Error("'{}' is missing", key);
  }
  return *found;
}

// Leaves `value` as it is if the field is absent.
template <class Value>
void read(const Json& object, const char* key, Value& value) {
  const auto found = object.find(key);
  if (found == object.end()) {
    return;
  }
  try {
    found->get_to(value);
  } catch (const Json::type_error&) {
    throw Error("'{}' cannot be of type {}", key, found->type_name());
  }
}

template <class Value>
void read_required(const Json& object, const char* key, Value& value) {
  required(object, key);
  read(object, key, value);
}

template <class Element>
std::vector<Element> read_list(const Json& object, const char* key,
                               Element (*read_element)(const Json&)) {
  std::vector<Element> elements;
  if (const auto found = object.find(key); found != object.end()) {
    if (!found->is_array()) {
      throw Error("'{}' is not a list", key);
    }
    elements.reserve(found->size());
    for (const Json& element : *found) {
      elements.push_back(read_element(element));
    }
  }
  return elements;
}

template <class Enum, std::size_t Size>
Enum named(const Json& json, const json_names::Names<Size>& names) {
  const auto& name = json.get_ref<const std::string&>();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw Error("'{}' is not a known value", name);
  }
  return static_cast<Enum>(found - names.begin());
}

Shape read_shape(const Json& json) {
  Shape shape;
  shape.kind = named<Shape::Kind>(json.at(0), json_names::shape);
  const Json& coordinates = json.at(1);
  for (std::size_t i = 0; i < coordinates.size(); i += 2) {
    shape.points.push_back({coordinates.at(i).get<double>(), coordinates.at(i + 1).get<double>()});
  }
  shape.fill = named<Colour>(json.at(2), json_names::colour);
  shape.stroke = named<Colour>(json.at(3), json_names::colour);
  if (shape.kind == Shape::Kind::text) {
    json.at(4).get_to(shape.text);
    json.at(5).get_to(shape.size);
  }
  return shape;
}

Picture read_picture(const Json& json) {
  Picture picture;
  read(json, "caption", picture.caption);
  read(json, "width", picture.width);
  read(json, "height", picture.height);
  picture.shapes = read_list(json, "shapes", read_shape);
  return picture;
}

Location read_location(const Json& json) {
  Location location;
  read(json, "file", location.file);
  read(json, "line", location.line);
  return location;
}

LineNote read_line_note(const Json& json) {
  LineNote note{read_location(json)};
  read(json, "message", note.message);
  return note;
}

// Before 1.3.0 only its advice told of a mismatch in white space.
OutputMismatch read_mismatch(const Json& check, const std::string& advice) {
  const auto json = check.find("mismatch");
  if (json == check.end()) {
    return {advice.starts_with("Only white space differs") ? OutputMismatch::Kind::white_space
                                                           : OutputMismatch::Kind::other};
  }
  OutputMismatch mismatch{
      named<OutputMismatch::Kind>(required(*json, "kind"), json_names::mismatch)};
  read(*json, "column", mismatch.column);
  read(*json, "words", mismatch.words);
  return mismatch;
}

CheckResult read_check(const Json& json) {
  CheckResult check;
  read_required(json, "id", check.id);
  check.status = named<CheckStatus>(required(json, "status"), json_names::check_status);
  read_required(json, "score", check.score);
  read_required(json, "max_score", check.max_score);
  read(json, "title", check.title);
  check.share = check.max_score > 0 ? check.score / check.max_score : 0;
  read(json, "share", check.share);
  read(json, "hidden", check.hidden);
  read(json, "extra_credit", check.extra_credit);
  read(json, "hint", check.hint);
  read(json, "mistake", check.mistake);
  read(json, "replay", check.replay);
  read(json, "symptom", check.symptom);
  read(json, "needs_person", check.needs_person);
  read(json, "follows", check.follows);
  read(json, "not_started", check.not_started);
  read(json, "by_hand", check.by_hand);
  Finding& finding = check.finding;
  read(json, "message", finding.message);
  read(json, "counterexample", finding.counterexample);
  read(json, "call", finding.call);
  read(json, "expected", finding.expected);
  read(json, "actual", finding.actual);
  read(json, "details", finding.details);
  read(json, "advice", finding.advice);
  finding.line_notes = read_list(json, "line_notes", read_line_note);
  finding.mismatch = read_mismatch(json, finding.advice);
  if (json.contains("warnings")) {
    finding.warnings = read_list(json, "warnings", read_line_note);
  }
  read(json, "trace", finding.trace);
  finding.location = read_location(json);
  finding.pictures = read_list(json, "pictures", read_picture);
  if (const auto cost = json.find("cost"); cost != json.end()) {
    read_required(*cost, "unit", finding.measurement.unit);
    read_required(*cost, "amount", finding.measurement.amount);
    read_required(*cost, "reference", finding.measurement.reference);
  }
  return check;
}

Diagnostic read_diagnostic(const Json& json) {
  Diagnostic diagnostic{.location = read_location(json)};
  read(json, "message", diagnostic.message);
  read(json, "excerpt", diagnostic.excerpt);
  return diagnostic;
}

Adjustment read_adjustment(const Json& json) {
  Adjustment adjustment;
  read_required(json, "kind", adjustment.kind);
  read_required(json, "points", adjustment.points);
  read(json, "extra_credit", adjustment.extra_credit);
  read(json, "reason", adjustment.reason);
  return adjustment;
}

Sender read_sender(const Json& json) {
  Sender sender;
  read(json, "id", sender.id);
  read(json, "name", sender.name);
  read(json, "partners", sender.partners);
  read(json, "submitted_at", sender.submitted_at);
  read(json, "late", sender.late);
  read(json, "commit", sender.commit);
  read(json, "days_late", sender.days_late);
  read(json, "notes", sender.notes);
  return sender;
}

Provenance read_provenance(const Json& json) {
  Provenance provenance;
  read(json, "seed", provenance.seed);
  read(json, "compiler", provenance.compiler);
  read(json, "gradekit", provenance.gradekit);
  read(json, "submission_digest", provenance.submission_digest);
  read(json, "assignment_digest", provenance.assignment_digest);
  read(json, "grader_digest", provenance.grader_digest);
  read(json, "barriers", provenance.barriers);
  return provenance;
}

Result read_result(const Json& json) {
  double format = 0;
  read_required(json, "format", format);
  if (format != json_names::format) {
    throw Error("it has format {}, and this gradekit reads format {}", format, json_names::format);
  }
  Result result;
  read_required(json, "assignment", result.assignment);
  result.status = named<ResultStatus>(required(json, "status"), json_names::result_status);
  read_required(json, "score", result.score);
  read_required(json, "max_score", result.max_score);
  read(json, "title", result.title);
  read(json, "message", result.message);
  read(json, "extra_credit", result.extra_credit);
  read(json, "max_extra_credit", result.max_extra_credit);
  read(json, "withheld_points", result.withheld_points);
  read(json, "notes", result.notes);
  read(json, "root", result.root);
  if (const auto sender = json.find("student"); sender != json.end()) {
    result.sender = read_sender(*sender);
  }
  result.adjustments = read_list(json, "adjustments", read_adjustment);
  result.diagnostics = read_list(json, "diagnostics", read_diagnostic);
  result.warnings = read_list(json, "warnings", read_line_note);
  result.comments = read_list(json, "comments", read_line_note);
  required(json, "checks");
  result.checks = read_list(json, "checks", read_check);
  result.without_hidden = read_list(json, "without_hidden", read_check);
  result.provenance = read_provenance(json);
  return result;
}

}  // namespace

Result result_from_json(std::string_view json, const std::string& name) {
  try {
    return read_result(Json::parse(json));
  } catch (const Json::parse_error& error) {
    throw Error("{}: not a result: the JSON is broken at byte {}", name, error.byte);
  } catch (const std::exception& error) {
    throw Error("{}: not a result: {}", name, error.what());
  }
}

}  // namespace gradekit
