#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "grading/assignment/tournament_settings.hpp"
#include "harness/checks/kinds.hpp"
#include "harness/model/rubric.hpp"
#include "harness/workbench/check_runner.hpp"

namespace gradekit {

/// A rubric, and all that it takes to grade by it.
struct Assignment : Rubric {
  std::string argument;              ///< How the user named it, for commands that a report suggests
  fs::path file;                     ///< assignment.toml
  BaseFolder home;                   ///< The folder of that file
  fs::path reference;                ///< Empty in a handout
  fs::path stub;                     ///< May be empty
  fs::path mistakes;                 ///< The file of known mistakes and variants. May be empty
  bool reference_must_pass = false;  ///< Before anyone loses points in a check
  bool is_handout = false;
  std::uint64_t seed = 1;
  Specification specification;
  std::vector<std::string> required_files;  ///< Without one of these, a submission is refused
  std::optional<TournamentSettings> tournament;
  std::string compiler;  ///< Empty if it names none

  /// Copies of the assignment share these.
  std::vector<std::shared_ptr<const CheckKind>> kinds;
  KindOfCheck kind_of_check;

  /// Of all that can change an outcome, so not of points, titles or hints.
  std::string digest;

  std::string digest_of_kinds() const;
  /// Puts changed copies in the place of the kinds.
  void change_kinds(const std::function<void(CheckKind&)>& change);

  /// For a command that exists for one kind, as the tournament does for calls.
  template <class Kind>
  const Kind& kind() const {
    for (const auto& one : kinds) {
      if (const auto* found = dynamic_cast<const Kind*>(one.get())) {
        return *found;
      }
    }
    throw std::logic_error("this kind of check is not in the table");
  }
};

/// `record` loads an assignment whose expected files are still to be written.
enum class Completeness { required, may_lack_files };

/// `argument` is a bundled name, a folder, or a path to an assignment.toml. A mistake in the file
/// is thrown as an Error with file, line and cause. It compiles nothing.
Assignment load_assignment(const std::string& argument,
                           Completeness completeness = Completeness::required,
                           const CheckKinds& kinds = make_check_kinds());

/// The names that stand for an assignment in any folder.
std::vector<std::string> bundled_assignments();

/// Where `validate` keeps what identifies the known mistakes. It need not exist.
fs::path signatures_file(const Assignment& assignment);

/// The words for an id that is not in the rubric, with the one that was likely meant.
std::string no_such_check(const std::vector<RubricItem>& checks, const std::string& id);

/// The student's own files of the reference or the stub: no course file, no README.
FileSet solution_files(const Assignment& assignment, const fs::path& folder);
/// The same, with whatever else in the folder a command may read.
FileSet submitted_files(const Assignment& assignment, const fs::path& folder);

}  // namespace gradekit
