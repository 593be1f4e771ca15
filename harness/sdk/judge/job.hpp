#pragma once

// What gradekit and a judge say to each other, through wire.hpp. Both sides are trusted.

#include <cstdint>
#include <map>
#include <optional>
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

/// What the reference answered in one check. A handout has this in place of its program.
struct RecordedCalls {
  /// Whether an answer may depend on earlier trials, and so is known by all that came before it.
  bool has_memory = false;
  std::map<std::uint64_t, std::string> answers;  ///< By a hash of the question and those before it
};

struct CheckRequest {
  std::string id;
  bool hidden = false;
  bool reproduce = false;                 ///< Whether a failure is wanted with its reproducer
  std::optional<RecordedCalls> recorded;  ///< If set, it answers for the reference
};

struct Job {
  enum class Kind { describe, check, task, record };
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
  std::vector<RecordedCalls> recordings;  ///< One for each check
};

}  // namespace gradekit
