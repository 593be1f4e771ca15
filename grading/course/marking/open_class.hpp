#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grading/course/classroom/class_manifest.hpp"
#include "grading/course/marks/mark_book.hpp"

namespace gradekit {

/// One submission, which partners share.
struct Work {
  std::string key;                       ///< Names it to the page, and gives away no name
  std::vector<const Student*> students;  ///< At least one

  const Student& first() const { return *students.front(); }
};

/// A results folder as the marking pages see it. It takes no lock, so `grade` can run meanwhile.
class OpenClass {
public:
  explicit OpenClass(fs::path results);

  /// Catches up with what any process has written. What was returned before may then be invalid.
  void refresh();
  /// Rises with every change.
  int version() const { return m_version; }

  const ClassManifest& manifest() const { return m_manifest; }
  const MarkBook& book() const { return m_book; }
  const Owners& owners() const { return m_owners; }
  const std::vector<Work>& works() const { return m_works; }
  /// In the order of works().
  const std::vector<StudentSummary>& summaries() const { return m_summaries; }

  /// Throws an Error for an unknown key.
  const Work& work(const std::string& key) const;
  const Marks& marks_of(const Work& work) const;
  /// With the marks as they are now.
  Result result_of(const Work& work) const;

  std::string record(Action action);

private:
  struct Stored {
    fs::file_time_type time;
    StudentSummary summary;
  };

  void list_works();
  const StudentSummary& summary_of(const Student& student);
  fs::path result_file(const Student& student) const;
  FileSet files_of(const Result& result) const;

  fs::path m_path;
  fs::file_time_type m_manifest_time;
  ClassManifest m_manifest;
  MarkBook m_book;
  Owners m_owners;
  std::vector<Work> m_works;
  std::vector<StudentSummary> m_summaries;
  std::map<std::string, Stored> m_stored;
  std::map<std::string, Marks> m_live;
  int m_version = 0;
};

}  // namespace gradekit
