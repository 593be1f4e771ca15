#include "grading/course/classroom/inputs.hpp"

#include <iostream>

#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"

namespace gradekit {

std::string encoding_for(const std::string& given, const ResultsFolder& folder) {
  return given.empty() && folder.manifest() ? folder.manifest()->encoding() : given;
}

std::string compiler_for(const std::string& given, const ResultsFolder& folder) {
  if (given.empty() && folder.manifest() && !folder.manifest()->compiler.empty()) {
    const std::string& compiler = folder.manifest()->compiler;
    std::cerr << printable(fmt::format("Using the compiler given before: {}\n", compiler));
    return compiler;
  }
  if (fs::path(given).has_parent_path()) {
    return fs::absolute(given).lexically_normal();
  }
  return given == "none" ? "" : given;
}

Inputs gather_inputs(const std::map<std::string, std::string>& given, const std::string& encoding,
                     const ResultsFolder& folder) {
  Inputs inputs;
  for (const auto& [kind, argument] : given) {
    if (argument == "none") {
      continue;
    }
    if (!argument.empty()) {
      const bool is_folder = kind == "tournament" && fs::is_directory(argument);
      const fs::path path = is_folder ? fs::path(argument) / "standings.csv" : fs::path(argument);
      // A pipe such as /dev/stdin cannot be read again by its name on a later run.
      const bool lasts = fs::is_regular_file(path) && !is_within(path, "/dev");
      inputs[kind] = {fs::absolute(lasts ? path : folder.input_copy(kind)).lexically_normal(), path,
                      read_file(path)};
    } else if (folder.manifest() && folder.manifest()->inputs.contains(kind)) {
      const std::string& origin = folder.manifest()->inputs.at(kind);
      std::error_code ignored;
      const bool gone = !fs::exists(origin, ignored);
      const std::string path = gone ? folder.input_copy(kind).string() : origin;
      inputs[kind] = {origin, path, read_file(path)};
      std::cerr << printable(fmt::format("Using the {} given before: {}{}\n", kind, path,
                                         gone ? ", a copy of " + origin + ", which is gone" : ""));
    }
  }
  for (auto& [kind, input] : inputs) {
    input.encoding = encoding;
  }
  return inputs;
}

ClassRules parse_rules(const Inputs& inputs, double max_score,
                       const std::optional<cctz::time_zone>& zone) {
  ClassRules rules;
  for (const auto& [kind, input] : inputs) {
    if (kind == "roster") {
      rules.roster = parse_roster(input.bytes, input.name, input.encoding);
      print_notes(rules.roster->notes);
    } else if (kind == "policy") {
      rules.policy = parse_policy(input.bytes, input.name, max_score, zone);
    } else {
      rules.standings = parse_standings(input.bytes, input.name);
    }
  }
  return rules;
}

}  // namespace gradekit
