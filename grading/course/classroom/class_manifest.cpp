#include "grading/course/classroom/class_manifest.hpp"

#include "grading/course/classroom/doubts.hpp"
#include "grading/course/classroom/manifest_upgrade.hpp"
#include "grading/course/classroom/rescoring_json.hpp"
#include "grading/course/roster/csv.hpp"
#include "grading/result/json_text.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

Json student_json(const Student& student) {
  const Grade& grade = student.grade;
  return {{"id", student.sender.id},
          {"name", student.sender.name},
          {"keys", student.identity.keys},
          {"submission", student.submission},
          {"submission_digest", student.submission_digest},
          {"submitted_at", student.sender.submitted_at},
          {"late", student.sender.late},
          {"days_late", student.sender.days_late},
          {"commit", student.sender.commit},
          {"sender_notes", student.sender.notes},
          {"status", grade.status},
          {"score", grade.score ? Json(*grade.score) : Json()},
          {"extra_credit", grade.extra_credit},
          {"notes", grade.notes},
          {"return_name", student.return_name},
          {"sources_digest", student.sources_digest},
          {"attachments_digest", student.attachments_digest},
          {"adjustments", adjustments_json(student.adjustments)}};
}

Json attention_json(const Attention& note) {
  return {{"cause", concern_name(note.cause)},
          {"kind", heading_of(note.cause)},
          {"who", note.who},
          {"detail", note.detail},
          {"ids", note.ids}};
}

std::string text(const Json& object, const char* key) {
  return object.at(key).get<std::string>();
}

std::string file_name(const Json& object, const char* key) {
  std::string name = text(object, key);
  if (contains(name, "/") || name.starts_with('.') || name.find('\0') != std::string::npos) {
    throw Error("'{}' cannot be a student's {}", name, key);
  }
  return name;
}

Student read_student(const Json& json) {
  Student student;
  student.sender.id = file_name(json, "id");
  student.identity.name = student.sender.name = text(json, "name");
  json.at("keys").get_to(student.identity.keys);
  student.submission = file_name(json, "submission");
  student.submission_digest = file_name(json, "submission_digest");
  student.sender.submitted_at = text(json, "submitted_at");
  student.sender.late = json.at("late").get<bool>();
  student.sender.days_late = json.value("days_late", 0);
  student.sender.commit = json.value("commit", "");
  student.sender.notes = json.value("sender_notes", std::vector<std::string>());
  student.grade = {text(json, "status"), std::nullopt, json.at("extra_credit").get<double>(),
                   text(json, "notes")};
  if (!json.at("score").is_null()) {
    student.grade.score = json.at("score").get<double>();
  }
  student.adjustments = read_adjustments(json.at("adjustments"));
  student.return_name = file_name(json, "return_name");
  student.sources_digest = text(json, "sources_digest");
  student.attachments_digest = file_name(json, "attachments_digest");
  return student;
}

Attention read_attention(const Json& json) {
  const auto cause = concern_named(text(json, "cause"));
  if (!cause) {
    throw Error("'{}' is not a known cause", text(json, "cause"));
  }
  return {*cause, text(json, "who"), text(json, "detail"),
          json.at("ids").get<std::vector<std::string>>()};
}

ClassManifest read_manifest(const Json& json) {
  ClassManifest manifest = {text(json, "assignment"),           text(json, "title"),
                            json.at("max_score").get<double>(), text(json, "assignment_digest"),
                            text(json, "plan_digest"),          text(json, "graded_with"),
                            parse_shard(text(json, "shard"))};
  json.at("inputs").get_to(manifest.inputs);
  for (const Json& student : json.at("students")) {
    manifest.students.push_back(read_student(student));
  }
  for (const Json& note : json.at("attention")) {
    manifest.attention.push_back(read_attention(note));
  }
  for (const Json& check : json.at("by_hand")) {
    manifest.by_hand.push_back(read_hand_check(check));
  }
  manifest.marks_digest = text(json, "marks_digest");
  manifest.platform = text(json, "platform");
  manifest.compiler = json.value("compiler", "");
  json.at("reviewed").get_to(manifest.reviewed);
  return manifest;
}

}  // namespace

std::string manifest_to_json(const ClassManifest& manifest) {
  return json_document({{"format", manifest_format},
                        {"assignment", manifest.assignment},
                        {"title", manifest.title},
                        {"max_score", manifest.max_score},
                        {"assignment_digest", manifest.assignment_digest},
                        {"plan_digest", manifest.plan_digest},
                        {"graded_with", manifest.graded_with},
                        {"shard", manifest.shard.text()},
                        {"platform", manifest.platform},
                        {"compiler", manifest.compiler},
                        {"inputs", manifest.inputs},
                        {"by_hand", json_array_of(manifest.by_hand, hand_check_json)},
                        {"marks_digest", manifest.marks_digest},
                        {"students", json_array_of(manifest.students, student_json)},
                        {"attention", json_array_of(manifest.attention, attention_json)},
                        {"reviewed", manifest.reviewed}});
}

ClassManifest manifest_from_json(std::string_view json, const fs::path& file) {
  try {
    return read_manifest(upgrade_manifest(Json::parse(json), file.parent_path()));
  } catch (const std::exception& error) {
    throw Error("{}: not the manifest of a class: {}", file.string(), error.what());
  }
}

std::string grades_csv(const ClassManifest& manifest) {
  std::string text =
      csv_line({"id", "score", "max_score", "extra_credit", "status", "name", "student_id",
                "submission", "submitted_at", "late", "notes", "attention"});
  const std::vector<std::string> attention = attention_texts(manifest);
  for (std::size_t index = 0; index < attention.size(); ++index) {
    const Student& student = manifest.students[index];
    const auto& [status, score, extra_credit, notes] = student.grade;
    // A roster's keys come before the download's.
    const auto& keys = student.identity.keys;
    std::string school_id = student.identity.key("student_id");
    if (school_id.empty() && !keys.empty()) {
      school_id = keys.front().value;
    }
    text += csv_line({student.sender.id, score ? format_points(*score) : "",
                      format_points(manifest.max_score), score ? format_points(extra_credit) : "",
                      status, student.sender.name, school_id, student.submission,
                      student.sender.submitted_at, student.sender.late ? "late" : "", notes,
                      attention[index]});
  }
  return text;
}

}  // namespace gradekit
