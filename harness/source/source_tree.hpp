#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/util/files.hpp"

namespace gradekit {

/// A preprocessor line, or the code between two of them.
struct Piece {
  int line = 0;
  std::string directive;  ///< "include"; empty for code
  std::string text;       ///< The rest, without comments

  /// For an include: the name between its quotes or angle brackets.
  std::string included_name() const;
  /// For a define, undef or ifndef.
  std::string macro_name() const;
  /// 1 if it opens a conditional part, and -1 if it closes one.
  int change_of_depth() const;
};

/// Whether `word` occurs in `text` other than as part of a longer name.
bool mentions(std::string_view text, std::string_view word);

/// Those of `candidates` that an #include of a macro in `code` could stand for: it has their names.
std::vector<std::string> includable_by_macro(const FileSet& code,
                                             std::vector<std::string> candidates);

/// A set of files, and how they include each other. It reads text and runs no preprocessor, so it
/// errs towards finding too many connections.
class SourceTree {
public:
  explicit SourceTree(FileSet files);

  const FileSet& files() const { return m_files; }
  /// Less any include guard.
  const std::vector<Piece>& pieces(const std::string& path) const { return m_pieces.at(path); }

  /// The code that no #if can take away.
  std::string unconditional_code(const std::string& path) const;
  /// Those that the file has a #define for.
  std::set<std::string> macros_of(const std::string& path) const;

  /// The file that `#include "name"` in `from` would find, or an empty string.
  std::string resolve(const std::string& name, const std::string& from) const;

  /// `path` and what it includes, directly or not.
  std::set<std::string> included_by(const std::string& path) const;

  /// `path` and every file that it could read, by an include, a macro or the assembler.
  FileSet view_of(const std::string& path) const;

  /// The flags under which the files of a view find each other, whatever folders they are in.
  std::vector<std::string> include_flags(const FileSet& view) const;

private:
  FileSet m_files;
  std::map<std::string, std::vector<Piece>> m_pieces;
  std::set<std::string> m_folders;
};

}  // namespace gradekit
