#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/model/rubric.hpp"
#include "harness/util/files.hpp"
#include "harness/util/toml_writer.hpp"

namespace gradekit {

/// A folder that loads as an assignment.
struct PublicPart {
  FileSet files;
  std::vector<std::string> programs;  ///< Which of `files` must be made executable
};

/// Students get no hidden check. A platform's autograder keeps them, still marked as hidden.
enum class HiddenChecks { omit, keep };

/// Gathers the assignment as a handout carries it. Its assignment.toml is written afresh, so that
/// no comment of the instructor's gets out.
class HandoutWriter {
public:
  /// Starts a `[[check]]` for each item that is not withheld.
  HandoutWriter(const Rubric& rubric, HiddenChecks hidden);

  /// For anything with a flag `hidden`.
  template <class Part>
  bool withholds(const Part& part) const {
    return m_hidden == HiddenChecks::omit && part.hidden;
  }

  const TomlWriter& top() const { return m_top; }
  /// The `[[check]]` with this id, or nothing if it is withheld.
  std::optional<TomlWriter> entry(const std::string& id) const;

  /// These return the path by which assignment.toml names what was added.
  std::string add_file(const std::string& name, const std::string& bytes);
  std::string add_program(const std::string& name, const std::string& bytes);
  std::string add_folder(const std::string& name, const FileSet& files);
  /// For files that must keep their own paths, as tests that include each other do.
  void add_in_place(const FileSet& files);
  /// Sets the key to a string, or to `{ file = ..., binary = true }` if the bytes are not text.
  void set_bytes(const TomlWriter& table, const std::string& key, const std::string& bytes);

  PublicPart finish();

private:
  HiddenChecks m_hidden;
  TomlWriter m_top;
  std::map<std::string, TomlWriter> m_entries;
  PublicPart m_part;
};

}  // namespace gradekit
