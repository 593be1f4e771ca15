#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grading/course/marks/class_marks.hpp"
#include "grading/course/marks/standing.hpp"
#include "grading/report/failure_groups.hpp"

namespace gradekit {

/// One submission, which partners share.
struct Work {
  std::string key;                       ///< Names it to the page, and gives away no name
  std::vector<const Student*> students;  ///< At least one

  const Student& first() const { return *students.front(); }
};

/// A results folder as the marking pages see it. It takes no lock, so `grade` can run meanwhile. A
/// new mark costs it only the work on the submissions that the mark is on.
class OpenClass {
public:
  enum class Care { quick, thorough };
  /// By check.
  using Standings = std::map<std::string, MarkStanding>;

  explicit OpenClass(fs::path results);

  /// Catches up with what any process has written. What was returned before may then be invalid.
  void refresh(Care care);
  /// Rises with every change.
  int version() const { return m_version; }
  /// Is the same for every server on this folder.
  std::string id() const;

  const ClassManifest& manifest() const { return *m_manifest; }
  const MarkBook& book() const { return m_book; }
  const ClassMarks& marks() const { return *m_marks; }
  const std::vector<Work>& works() const { return m_works; }
  /// In the order of works().
  const std::vector<StudentSummary>& summaries() const { return m_summaries; }
  const std::vector<FailureGroup>& groups() const { return m_groups; }

  /// Throws an Error for an unknown key.
  const Work& work(const std::string& key) const;
  const History& history_of(const Work& work) const;
  const Standings& standings_of(const Work& work) const;
  /// With the marks as they are now. While `grade` runs, it may be newer than the manifest.
  Result result_of(const Work& work) const;
  FileSet attachments_of(const Work& work) const;

  void record(Action action);

private:
  struct Stored {
    fs::file_time_type time;
    StudentSummary summary;
  };

  void read_class();
  void give_keys(const ClassManifest& before);
  void list_works();
  void take_in(const Action& action);
  void sort_marks();
  void count_marks(const std::string& submission);
  const StudentSummary& summary_of(const Student& student);
  fs::path result_file(const Student& student) const;
  FileSet stored_files(const std::string& digest) const;

  fs::path m_path;
  fs::file_time_type m_manifest_time;
  std::shared_ptr<const ClassManifest> m_manifest;
  MarkBook m_book;
  /// Grades change with every mark, and this copy only with what decides whose a mark is.
  std::shared_ptr<const ClassManifest> m_manifest_of_marks;
  std::optional<ClassMarks> m_marks;
  std::map<std::string, Standings> m_standings;
  std::map<std::string, std::string> m_keys;  ///< By submission
  std::vector<Work> m_works;
  std::map<std::string, std::size_t> m_places;  ///< In m_works, by key
  std::vector<StudentSummary> m_summaries;
  std::vector<FailureGroup> m_groups;
  std::map<std::string, Stored> m_stored;
  int m_version = 0;
};

/// Of the files that result_of() gave.
std::string version_of(const Work& work, const Result& result);

}  // namespace gradekit
