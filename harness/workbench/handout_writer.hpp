#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/model/outcome.hpp"
#include "harness/model/rubric.hpp"
#include "harness/util/files.hpp"
#include "harness/util/toml_writer.hpp"

namespace gradekit {

/// Something of a check's that a handout must not hold, such as a hidden input.
struct Secret {
  std::string name;  ///< For messages: "the input of the hidden check 'large'"
  std::string text;
  /// If it is a file that a check lays beside the program: a stub that has it by this name means
  /// students to have it.
  std::string file_name;
};

/// A folder that loads as an assignment, and what must be known to inspect it.
struct PublicPart {
  FileSet files;
  std::vector<std::string> programs;  ///< Which of `files` must be made executable
  FileSet compiled;                   ///< The sources of those programs
  std::set<std::string> recordings;   ///< Which of `files` hold the reference's answers
  std::vector<Secret> secrets;        ///< Of the checks that are withheld
  std::vector<std::string> shown;     ///< The like of public checks, which is then no secret
  /// What a student who looks can find in it, beyond what a report shows: "the checkers, as ...".
  std::set<std::string> disclosures;
};

/// Students get no hidden check. A platform's autograder keeps them, still marked as hidden.
enum class HiddenChecks { omit, keep };

/// Without the reference's program, checks that need it get its recorded answers.
enum class ReferenceProgram { omit, keep };

/// Of a check that asks the reference something which a handout has no recorded answer to.
Outcome unrecorded_outcome(const std::string& id, bool has_other_seed);

/// Gathers the assignment as a handout carries it. Its assignment.toml is written afresh, so that
/// no comment of the instructor's gets out.
class HandoutWriter {
public:
  /// Starts a `[[check]]` for each item that is not withheld.
  HandoutWriter(const Rubric& rubric, std::uint64_t seed, HiddenChecks hidden,
                ReferenceProgram reference);

  std::uint64_t seed() const { return m_seed; }
  bool carries_reference() const { return m_reference == ReferenceProgram::keep; }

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
  std::string add_recording(const std::string& name, const std::string& bytes);
  std::string add_folder(const std::string& name, const FileSet& files);
  /// For files that must keep their own paths, as tests that include each other do.
  void add_in_place(const FileSet& files);
  FileSet added_in_place() const;
  /// Sets the key to a string, or to `{ file = ..., binary = true }` if the bytes are not text.
  void set_bytes(const TomlWriter& table, const std::string& key, const std::string& bytes);

  /// These fill the parts of PublicPart by which the finished handout is inspected and described.
  void note_compiled(const FileSet& sources);
  /// `part` has a flag `hidden`, and `data` is one of its inputs, answers or tests.
  template <class Part>
  void note_data(const Part& part, Secret data) {
    if (withholds(part)) {
      m_part.secrets.push_back(std::move(data));
    } else {
      m_part.shown.push_back(std::move(data.text));
    }
  }
  void note_disclosure(std::string what);

  PublicPart finish();

private:
  std::uint64_t m_seed;
  HiddenChecks m_hidden;
  ReferenceProgram m_reference;
  TomlWriter m_top;
  std::map<std::string, TomlWriter> m_entries;
  PublicPart m_part;
};

}  // namespace gradekit
