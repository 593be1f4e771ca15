#pragma once

// What gradekit and a judge say to each other, through wire.hpp. Both sides are trusted.

#include <cstdint>
#include <string>
#include <vector>

#include "harness/model/build.hpp"
#include "harness/model/limits.hpp"
#include "harness/model/outcome.hpp"
#include "harness/sandbox/confinement.hpp"

namespace gradekit {

/// On standard error, before the id of each check that the judge starts.
constexpr const char* running_marker = "gradekit: running ";

struct CaseFile {
  std::string name;  ///< For messages
  std::string text;
  bool hidden = false;
};

struct CheckRequest {
  std::string id;
  bool hidden = false;
  bool reproduce = false;  ///< Whether a failure is wanted with its reproducer
};

struct Job {
  enum class Kind { describe, check, task };
  Kind kind = Kind::describe;
  std::vector<CaseFile> cases;
  Confinement confinement;
  Limits limits;
  std::uint64_t seed = 0;
  std::vector<Executable> programs;  ///< The student's, or a task's contestants
  Executable reference;
  std::vector<CheckRequest> checks;
  std::string task;
  std::string task_request;
};

struct DefinedCheck {
  std::string id;
  Location location;  ///< Among JudgeRules::files
};

struct JudgeDescription {
  std::vector<DefinedCheck> checks;
  std::vector<DeclaredMethod> methods;
  std::vector<std::string> tasks;
  bool uses_reference = false;
};

struct JudgeAnswer {
  std::string error;  ///< The assignment's or the machine's fault. If set, nothing else counts
  JudgeDescription description;
  std::vector<Outcome> outcomes;
  std::string task_answer;
};

}  // namespace gradekit
