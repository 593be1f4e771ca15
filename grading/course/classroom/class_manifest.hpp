#pragma once

// class.json: what a results folder knows beside the results themselves.

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grading/course/classroom/student.hpp"
#include "grading/course/cluster/shard.hpp"
#include "grading/report/pages.hpp"
#include "harness/checks/by_hand/hand_check.hpp"

namespace gradekit {

constexpr const char* manifest_file_name = "class.json";
/// The platform of a class whose download's ids were not kept.
constexpr const char* unknown_platform = "unknown";

struct ClassManifest {
  std::string assignment;
  std::string title;
  double max_score = 0;
  std::string assignment_digest;  ///< Of the checks and their points
  std::string plan_digest;
  std::string graded_with;  ///< "gradekit 1.0.0 and g++ 12.2.0"
  Shard shard;
  /// Where the "roster", "policy" and "tournament" were last read from, and any "encoding".
  std::map<std::string, std::string> inputs;
  std::vector<Student> students;     ///< This shard's, sorted by id
  std::vector<Attention> attention;  ///< The whole class's
  std::vector<HandCheck> by_hand;
  std::string marks_digest;        ///< Of the marks by hand that the grades take in. Empty for none
  std::string platform;            ///< Of the download: a platform_name(), or unknown_platform
  std::string compiler;            ///< The value of --compiler, if there was one
  std::set<std::string> reviewed;  ///< The doubts that a person has looked at. See OpenDoubt

  /// The --encoding of the inputs, or an empty string.
  std::string encoding() const { return inputs.contains("encoding") ? inputs.at("encoding") : ""; }
};

std::string manifest_to_json(const ClassManifest& manifest);
/// Reads the text of `file`, in this format or an earlier one. It throws an Error that starts with
/// the file's name. No id or digest in the result can act as a path.
ClassManifest manifest_from_json(std::string_view json, const fs::path& file);

std::string grades_csv(const ClassManifest& manifest);

}  // namespace gradekit
