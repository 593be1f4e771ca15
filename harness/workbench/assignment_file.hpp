#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "gradekit/table.hpp"
#include "harness/model/specification.hpp"
#include "harness/util/named_files.hpp"
#include "harness/util/toml_writer.hpp"

namespace gradekit {

/// An assignment.toml while it is read, as a kind of check sees it.
struct AssignmentFile {
  Table top;
  BaseFolder home;
  std::string argument;  ///< How the user named it, for commands that an error suggests
  fs::path reference;    ///< Empty in a handout
  fs::path stub;         ///< May be empty
  /// A kind may add what its checks need in every build.
  Specification& specification;
  /// Reads the reference solution. Empty in a handout.
  std::function<FileSet()> reference_files;

  bool is_handout() const { return reference.empty(); }
  /// False in a student's handout, which may leave a check unchecked for want of a tool.
  bool gives_grades() const { return !is_handout() || top.table("handout").flag("gives_grades"); }
  /// Refuses a name that the reference lacks: such a slip would count against every student.
  void expect_in_reference(const Table& table, std::string_view key) const;
};

/// The key's values, each of which must be the path of one file within a submission.
std::vector<std::string> paths_in_submission(const Table& table, std::string_view key);

/// The table's `sanitizers`, if it has that key.
std::optional<Sanitizers> read_sanitizers(const Table& table);
void write_sanitizers(const std::optional<Sanitizers>& sanitizers, const TomlWriter& table);
/// Whether `[build]`, or any check, suite or program, has these.
bool asks_for(Sanitizers sanitizers, const AssignmentFile& file);

}  // namespace gradekit
