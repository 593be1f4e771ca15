#include "grading/course/classroom/manifest_upgrade.hpp"

#include <algorithm>
#include <set>

#include "grading/course/classroom/class_manifest.hpp"
#include "grading/course/classroom/folder_files.hpp"
#include "grading/intake/platform_names.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

void add_missing(Json& object, const Json& defaults) {
  for (const auto& field : defaults.items()) {
    object.emplace(field.key(), Json(field.value()));
  }
}

// Sources that are gone get no digest, so that they are still found to be missing.
std::string digest_of_kept_sources(const Json& student, const fs::path& results) {
  const fs::path name = fs::path(student.at("submission_digest").get<std::string>()).filename();
  if (name.empty() || name.string().starts_with('.')) {
    return "";
  }
  const FileSet files = files_in(results / "state/sources" / name);
  return files.empty() && student.at("status") != "refused" ? "" : digest_of(files);
}

std::string moodle_number_of(const Json& student) {
  for (const Json& key : student.at("keys")) {
    if (key.at(0) == "moodle") {
      return key.at(1).get<std::string>();
    }
  }
  return "";
}

bool is_named_by_moodle(const Json& student) {
  const std::string number = moodle_number_of(student);
  return !number.empty() && student.at("id").get<std::string>().ends_with('_' + number);
}

// A submission's id ends with the number that it bore in the download. One that is no student's id
// is a group's.
void recover_moodle_return_names(Json& students) {
  std::set<std::string> ids;
  for (const Json& student : students) {
    ids.insert(student.at("id").get<std::string>());
  }
  for (Json& student : students) {
    const auto submission = student.at("submission").get<std::string>();
    const std::string sent = is_named_by_moodle(student) ? student.at("id").get<std::string>()
                             : ids.contains(submission)  ? ""
                                                         : submission;
    if (const auto name = parse_moodle_name(sent + "_assignsubmission_file")) {
      student["return_name"] = name->return_name;
    }
  }
}

// Format 1 gained fields as it went, and never had the names under which Moodle takes feedback.
void upgrade_from_format_1(Json& manifest, const fs::path& results) {
  add_missing(manifest, {{"platform", ""}, {"by_hand", Json::array()}, {"marks_digest", ""}});
  Json& students = manifest.at("students");
  for (Json& student : students) {
    add_missing(student,
                {{"adjustments", Json::object()}, {"return_name", ""}, {"sources_digest", ""}});
    if (student["sources_digest"] == "") {
      student["sources_digest"] = digest_of_kept_sources(student, results);
    }
  }
  if (manifest["platform"] == "") {
    const bool is_moodle = std::any_of(students.begin(), students.end(), is_named_by_moodle);
    manifest["platform"] = is_moodle ? "moodle" : unknown_platform;
  }
  if (manifest["platform"] == "moodle") {
    recover_moodle_return_names(students);
  }
}

}  // namespace

Json upgrade_manifest(Json manifest, const fs::path& results) {
  const int format = manifest.at("format").get<int>();
  if (format < 1 || format > manifest_format) {
    throw Error("it has format {}, and this gradekit reads formats up to {}", format,
                manifest_format);
  }
  if (format < 2) {
    upgrade_from_format_1(manifest, results);
  }
  return manifest;
}

}  // namespace gradekit
