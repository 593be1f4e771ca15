#include "grading/result/json.hpp"

#include "grading/result/json_names.hpp"
#include "grading/result/json_writer.hpp"

namespace gradekit {
namespace {

template <std::size_t Size, class Enum>
std::string_view name_in(const json_names::Names<Size>& names, Enum value) {
  return names.at(static_cast<std::size_t>(value));
}

// An array and not an object: shapes are most of a failing result's bytes.
JsonText shape_json(const Shape& shape) {
  std::vector<JsonText> coordinates;
  for (const Point& point : shape.points) {
    coordinates.push_back(to_json(point.x));
    coordinates.push_back(to_json(point.y));
  }
  std::vector<JsonText> parts = {to_json(name_in(json_names::shape, shape.kind)),
                                 json_array(coordinates),
                                 to_json(name_in(json_names::colour, shape.fill)),
                                 to_json(name_in(json_names::colour, shape.stroke))};
  if (shape.kind == Shape::Kind::text) {
    parts.push_back(to_json(shape.text));
    parts.push_back(to_json(shape.size));
  }
  return json_array(parts);
}

JsonText picture_json(const Picture& picture) {
  return JsonObject()
      .add("caption", picture.caption)
      .add("width", picture.width)
      .add("height", picture.height)
      .add("shapes", json_array_of(picture.shapes, shape_json))
      .line();
}

void add_location(JsonObject& json, const Location& location) {
  json.add_if_any("file", location.file);
  if (location.line != 0) {
    json.add("line", location.line);
  }
}

JsonText check_json(const CheckResult& check) {
  const Finding& finding = check.finding;
  JsonObject json;
  json.add("id", check.id)
      .add("status", status_name(check.status))
      .add("score", check.score)
      .add("max_score", check.max_score)
      .add("title", check.title)
      .add("share", check.share)
      .add("hidden", check.hidden)
      .add("extra_credit", check.extra_credit)
      .add("message", finding.message)
      .add("counterexample", finding.counterexample)
      .add("hint", check.hint)
      .add_if_any("mistake", check.mistake)
      .add_if_any("call", finding.call)
      .add_if_any("expected", finding.expected)
      .add_if_any("actual", finding.actual)
      .add_if_any("details", finding.details)
      .add_if_any("replay", check.replay);
  add_location(json, finding.location);
  if (!finding.pictures.empty()) {
    json.add("pictures", json_array_of(finding.pictures, picture_json));
  }
  return json.line();
}

JsonText diagnostic_json(const Diagnostic& diagnostic) {
  JsonObject json;
  add_location(json, diagnostic.location);
  return json.add("message", diagnostic.message).add("excerpt", diagnostic.excerpt).line();
}

JsonText adjustment_json(const Adjustment& adjustment) {
  return JsonObject()
      .add("kind", adjustment.kind)
      .add("points", adjustment.points)
      .add("extra_credit", adjustment.extra_credit)
      .add("reason", adjustment.reason)
      .line();
}

JsonText sender_json(const Sender& sender) {
  return JsonObject()
      .add("id", sender.id)
      .add("name", sender.name)
      .add("partners", sender.partners)
      .add("submitted_at", sender.submitted_at)
      .add("late", sender.late)
      .line();
}

}  // namespace

std::string_view status_name(ResultStatus status) {
  return name_in(json_names::result_status, status);
}

std::string_view status_name(CheckStatus status) {
  return name_in(json_names::check_status, status);
}

std::string result_to_json(const Result& result) {
  constexpr std::string_view indent = "    ";
  const Provenance& provenance = result.provenance;
  JsonObject json;
  json.add("format", json_names::format)
      .add("assignment", result.assignment)
      .add("title", result.title)
      .add("status", status_name(result.status))
      .add("message", result.message)
      .add("score", result.score)
      .add("max_score", result.max_score)
      .add("extra_credit", result.extra_credit)
      .add("max_extra_credit", result.max_extra_credit)
      .add("withheld_points", result.withheld_points);
  if (!result.sender.id.empty()) {
    json.add("student", sender_json(result.sender));
  }
  return json.add("adjustments", json_array_of(result.adjustments, adjustment_json, indent))
      .add("notes", result.notes)
      .add("root", result.root)
      .add("diagnostics", json_array_of(result.diagnostics, diagnostic_json, indent))
      .add("checks", json_array_of(result.checks, check_json, indent))
      .add("seed", provenance.seed)
      .add("compiler", provenance.compiler)
      .add("gradekit", provenance.gradekit)
      .add("submission_digest", provenance.submission_digest)
      .add("assignment_digest", provenance.assignment_digest)
      .add("grader_digest", provenance.grader_digest)
      .add("barriers", provenance.barriers)
      .document();
}

}  // namespace gradekit
