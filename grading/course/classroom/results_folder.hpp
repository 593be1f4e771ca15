#pragma once

// The folder that `grade` and `merge` write:
//
//   class.json  grades.csv  grade-changes.csv  index.html  results/<id>.json  pages/<id>.html
//   state/      copies of the inputs, base-code.txt, sources/<digest>/, former/<id>.json,
//   `unfinished`
//
// Every file is replaced atomically, and only if it would change. `unfinished` exists from begin()
// to finish(), so a folder that a killed run left behind is resumed and never exported.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grading/course/classroom/class_manifest.hpp"
#include "harness/util/fd.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

/// A file of the instructor's, of which the folder keeps a copy.
struct Input {
  std::string origin;  ///< Its absolute path
  std::string name;    ///< For messages
  std::string bytes;
  std::string encoding;  ///< The value of --encoding, if there was one
};

/// By kind: "roster", "policy" or "tournament".
using Inputs = std::map<std::string, Input>;

class ResultsFolder {
public:
  /// An `update` changes a finished folder with store() and finish() alone. It stays finished
  /// throughout, so what is done to it must be safe to do again after a kill.
  enum class Use { read, write, update };

  /// Waits until no other run is in its way, and holds the folder from then on. For reading it must
  /// be finished. For writing it is made if need be, and refused if a file of someone else's stands
  /// where one of ours would go.
  ResultsFolder(fs::path path, Use use);

  const fs::path& path() const { return m_path; }
  /// As it was on opening. Nothing for a new folder.
  const std::optional<ClassManifest>& manifest() const { return m_manifest; }

  /// Throws an Error if it is one shard of several.
  void require_whole_class() const;
  fs::path input_copy(const std::string& kind) const;
  Inputs input_copies() const;
  fs::path result_file(const std::string& id) const;
  fs::path sources(const std::string& digest) const;
  /// These throw an Error, which says to grade again, if what was stored is edited or gone.
  Result read_result(const std::string& id) const;
  FileSet read_sources(const Student& student) const;
  FileSet read_attachments(const Student& student) const;
  /// Likewise, unless every grade is that of its result.
  void require_results_intact() const;
  /// See base_code_of. Nothing if an earlier release wrote the folder.
  std::optional<std::string> read_base_code() const;

  /// Refuses another assignment or shard than the folder's, and remembers the inputs.
  void begin(const ClassManifest& header, const Inputs& inputs);

  // Between begin() and finish(), from any thread.

  /// What is stored under these ids, from this run or a former one. An edited one is set aside.
  std::vector<Result> earlier_results(const std::set<std::string>& ids) const;
  /// Under its sender's id, with its page.
  StudentSummary store(const Result& result) const;
  void store_sources(const std::string& digest, const FileSet& files) const;
  void store_base_code(const std::string& code) const;
  /// Returns their digest, or an empty string if there is none.
  std::string store_attachments(const FileSet& files) const;

  /// Writes the grades, their changes and the class page, and sets aside the results of those who
  /// are gone. Returns the manifest as it is stored, with the doubts and their reviews.
  ClassManifest finish(ClassManifest manifest, std::vector<StudentSummary> summaries);

  static bool is_new_or_ours(const fs::path& path);
  static bool is_finished(const fs::path& path);
  /// How many results the latest run has stored, for an onlooker.
  static std::size_t stored_count(const fs::path& path);

private:
  void lock(Use use);
  void write_grades(const ClassManifest& manifest) const;
  void set_aside_unlisted(const ClassManifest& manifest) const;

  fs::path m_path;
  Fd m_lock;
  Fd m_unfinished;
  std::optional<ClassManifest> m_manifest;
  std::map<std::string, std::string> m_origins;
};

}  // namespace gradekit
