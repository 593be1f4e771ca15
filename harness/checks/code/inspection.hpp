#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/toolchain/messages.hpp"
#include "harness/workbench/workbench.hpp"

namespace gradekit {

/// Why a tool's findings are no count of what is in the code.
struct ReadFailure {
  enum class Cause {
    code,  ///< The assignment's compiler refuses the file too
    tool,  ///< It does not, so this is no fault of the student's
  };

  Cause cause = Cause::tool;
  LineNote error;  ///< With a place only if that is in the student's files
};

/// What a check of the code itself found.
struct Findings {
  std::vector<LineNote> notes;
  std::optional<ReadFailure> failure;
};

/// One submission's code, made ready for tools that read it.
class Inspection {
public:
  Inspection(const Workbench& submission, const FileSet& stub);

  /// The student's sources and headers, and the files of any other name that those include.
  const FileSet& own_files() const { return m_own; }
  /// The files to give to a tool, so that it sees each of those: the student's sources, and for a
  /// file that none of them includes, a source that does.
  const std::vector<std::string>& units() const { return m_units; }
  /// All that the units need, with nothing left in it that would silence a tool.
  const FileSet& files() const { return m_files; }

  /// The assignment's flags for a unit, less those about warnings and messages.
  Arguments compiler_flags(const std::string& unit) const;
  /// The same for clang's tools, which must take what g++ takes.
  Arguments clang_flags(const std::string& unit) const;

  /// Confined like the compiler. Throws an Error if it breaks a limit, which is not the student's
  /// doing: their code has compiled within the same.
  ToolResult run(const fs::path& tool, const Arguments& arguments, const FileSet& files) const;
  /// Asks the compiler whose fault it is that a tool failed on a unit with this error.
  ReadFailure failure_on(const std::string& unit, const CompilerRemark& error) const;

  /// Within the submission, if a tool means a file there by this path.
  static std::string relative_path(const std::string& printed);
  /// Empty if the student has no such line.
  std::string_view line_at(const Location& place) const;
  bool was_written_by_student(const Location& place) const;

private:
  using Includes = std::map<std::string, std::set<std::string>>;

  Includes list_includes() const;
  void choose_units(const Includes& includes);
  void add_unit_around(const std::string& path, const Includes& includes);
  std::optional<CompilerRemark> compile_error(const std::string& unit) const;

  const BuildEnvironment& m_environment;
  ToolRunner m_tools;
  FileSet m_own;
  FileSet m_as_sent;  ///< `m_files` with the silencers left in
  FileSet m_files;
  Arguments m_include_flags;
  std::vector<std::string> m_units;
  std::map<std::string, std::vector<std::string>> m_lines;
  std::map<std::string, std::set<int>> m_stub_lines;
};

/// A tool's first error. If it failed without one, all that it said.
std::optional<CompilerRemark> first_error(const std::vector<CompilerMessage>& messages,
                                          const ToolResult& result);

}  // namespace gradekit
