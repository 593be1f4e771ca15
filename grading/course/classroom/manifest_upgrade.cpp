#include "grading/course/classroom/manifest_upgrade.hpp"

#include <algorithm>
#include <set>

#include "grading/course/classroom/class_manifest.hpp"
#include "grading/course/classroom/folder_files.hpp"
#include "grading/intake/platform_names.hpp"
#include "grading/result/json.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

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

std::vector<Attention> asked_in_stored_result(const fs::path& file) {
  try {
    return asked_by_checks(result_from_json(try_read_file(file).value_or(""), file));
  } catch (const Error&) {
    return {};  // What is missing or damaged is found, and said, where the result is needed
  }
}

// Format 1 knew an item of attention by its heading, and left what checks ask in the results.
void recover_attention(Json& manifest, const fs::path& results) {
  const std::map<std::string, std::string> causes = {
      {"Sender or last attempt uncertain", "uncertain_sender"},
      {"Partners with several submissions", "several_submissions"},
      {"Marked late, time unknown", "late_without_time"},
      {"Time of submission unknown", "no_time"},
      {"No submission", "no_submission"},
      {"Not a submission", "not_a_submission"},
      {"Not on the roster", "not_on_roster"},
      {"A group's download, partners unknown", "unknown_partners"},
      {"Extension not used", "unused_extension"},
      {"Tournament points not given", "unused_tournament_points"},
      {"Still to mark by hand", "unmarked"},
      {"Marks that need another look", "outdated_marks"},
      {"Marks in conflict", "conflicting_marks"},
      {"Marks that count for nothing", "unused_marks"},
      {"Above the maximum", "above_maximum"},
  };
  Json& items = manifest.at("attention");
  for (Json& item : items) {
    const std::string& cause = causes.at(item.at("kind").get<std::string>());
    const auto who = item.at("who").get<std::string>();
    item["cause"] = cause;
    item["ids"] = Json::array();
    for (const Json& student : manifest.at("students")) {
      const auto id = student.at("id").get<std::string>();
      const bool is_untimed = student.at("submitted_at").get<std::string>().empty() &&
                              !student.at("submission").get<std::string>().empty();
      if ((cause == "no_time" && is_untimed) ||
          (cause == "no_submission" && who.ends_with(" (" + id + ')')) ||
          (cause == "several_submissions" && contains(", " + who + ", ", ", " + id + ", "))) {
        item["ids"].push_back(id);
      }
    }
  }
  for (const Json& student : manifest.at("students")) {
    const fs::path name = fs::path(student.at("id").get<std::string>() + ".json").filename();
    for (const Attention& item : asked_in_stored_result(results / "results" / name)) {
      items.push_back({{"cause", concern_name(item.cause)},
                       {"who", item.who},
                       {"detail", item.detail},
                       {"ids", item.ids}});
    }
  }
  manifest["reviewed"] = Json::array();
}

// Format 1 gained fields as it went, and never had the names under which Moodle takes feedback.
void upgrade_from_format_1(Json& manifest, const fs::path& results) {
  add_missing(manifest, {{"platform", ""}, {"by_hand", Json::array()}, {"marks_digest", ""}});
  Json& students = manifest.at("students");
  for (Json& student : students) {
    add_missing(student, {{"adjustments", Json::object()},
                          {"return_name", ""},
                          {"sources_digest", ""},
                          {"attachments_digest", ""}});
    if (student["sources_digest"].get<std::string>().empty()) {
      student["sources_digest"] = digest_of_kept_sources(student, results);
    }
  }
  if (manifest["platform"].get<std::string>().empty()) {
    const bool is_moodle = std::any_of(students.begin(), students.end(), is_named_by_moodle);
    manifest["platform"] = is_moodle ? "moodle" : unknown_platform;
  }
  if (manifest["platform"] == "moodle") {
    recover_moodle_return_names(students);
  }
  recover_attention(manifest, results);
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
