#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/source/source_tree.hpp"
#include "harness/workbench/workbench.hpp"

namespace gradekit {

/// What a check of the code itself found.
struct Findings {
  std::vector<LineNote> notes;
  std::string doubt;  ///< Why they may be wrong or incomplete, if they may
};

/// One submission's code, made ready for tools that read it.
class Inspection {
public:
  /// A file to give to a tool: one of the student's sources, or one that includes a header which
  /// none of those does.
  struct Unit {
    std::string path;
    Arguments flags;  ///< The assignment's, less those about warnings
  };

  Inspection(const Workbench& submission, const FileSet& stub);

  /// The student's sources and headers, as they were sent.
  const FileSet& own_files() const { return m_own; }
  const std::vector<Unit>& units() const { return m_units; }
  /// All that the units need, with nothing left in it that would silence a tool.
  const FileSet& files() const { return m_tree.files(); }

  /// Confined like the compiler. Throws an Error if it breaks a limit, which is not the student's
  /// doing: their code has compiled within the same.
  ToolResult run(const fs::path& tool, const Arguments& arguments, const FileSet& files) const;

  /// The student's file that a tool means by this path, if it is one.
  std::optional<std::string> own_path(const std::string& printed) const;
  /// Empty if the student has no such line.
  std::string_view line_at(const Location& place) const;
  /// False for a line that the stub's file of that name has too.
  bool was_written_by_student(const Location& place) const;

  /// The doubt that a tool's errors raise, or nothing if it printed none.
  std::string doubt_from(const std::string& printed) const;

private:
  void add_unit(const std::string& path, const Workshop& workshop);

  FileSet m_own;
  SourceTree m_tree;
  std::vector<Unit> m_units;
  std::map<std::string, std::vector<std::string>> m_lines;
  std::map<fs::path, std::set<std::string>> m_stub_lines;  ///< By file name
  ToolRunner m_tools;
};

}  // namespace gradekit
