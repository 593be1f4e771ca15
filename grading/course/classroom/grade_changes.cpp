#include "grading/course/classroom/grade_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "grading/calendar/time.hpp"
#include "grading/course/roster/csv.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string in_words(const Grade& grade) {
  if (!grade.score) {
    return "no grade";
  }
  return format_points(*grade.score) +
         (grade.extra_credit > 0 ? " + " + format_points(grade.extra_credit) + " extra" : "");
}

// One for each adjustment. A reason, in its brackets, may hold the separator too.
std::vector<std::string> notes_of(const Grade& grade) {
  std::vector<std::string> notes;
  bool is_open = false;
  for (const std::string& part : split(grade.notes, ';')) {
    std::string& note = is_open ? notes.back() += ';' + part : notes.emplace_back(trim(part));
    is_open = std::ranges::count(note, '(') > std::ranges::count(note, ')');
  }
  std::erase(notes, "");
  return notes;
}

std::string change_of_submission(const ClassManifest& before, const Student& was,
                                 const ClassManifest& after, const Student& now) {
  const auto has = [](const ClassManifest& manifest, const std::string& submission) {
    return !submission.empty() &&
           std::ranges::count(manifest.students, submission, &Student::submission) > 0;
  };
  if (now.submission.empty()) {
    return has(after, was.submission)
               ? fmt::format("the submission {} no longer counts for them", was.submission)
               : "the submission is gone";
  }
  if (now.submission != was.submission && has(before, now.submission)) {
    return fmt::format("the submission {} now counts for them", now.submission);
  }
  return was.submission.empty() ? "a submission arrived" : "the submission changed";
}

// All that differs between the two runs and bears on this student.
std::string cause_of(const ClassManifest& before, const Student& was, const ClassManifest& after,
                     const Student& now) {
  std::vector<std::string> causes;
  if (was.submission_digest != now.submission_digest ||
      was.attachments_digest != now.attachments_digest) {
    causes.push_back(change_of_submission(before, was, after, now));
  }
  if (!was.submission.empty() && !now.submission.empty()) {
    if (before.assignment_digest != after.assignment_digest) {
      causes.emplace_back("the assignment's checks or points changed");
    }
    if (before.graded_with != after.graded_with) {
      causes.push_back("graded with " + after.graded_with);
    }
    if (before.marks_digest != after.marks_digest) {
      causes.emplace_back("marks by hand changed");
    }
  }
  const auto add_notes = [&](const Grade& from, const Grade& without, const std::string& prefix) {
    std::vector<std::string> notes = notes_of(from);
    std::erase_if(
        notes, [&](const auto& note) { return std::ranges::count(notes_of(without), note) > 0; });
    if (!notes.empty()) {
      causes.push_back(prefix + join(notes, "; "));
    }
  };
  add_notes(now.grade, was.grade, "");
  add_notes(was.grade, now.grade, "no longer: ");
  if (causes.empty()) {
    return now.submission.empty() ? "the roster or policy changed" : "it was graded again";
  }
  return join(causes, "; ");
}

}  // namespace

std::vector<GradeChange> changes_between(const ClassManifest& before, const ClassManifest& after) {
  if (before.students.empty()) {
    return {};
  }
  std::map<std::string, const Student*> earlier;
  for (const Student& student : before.students) {
    earlier[student.sender.id] = &student;
  }
  // A student's id is that of their submission, so it changes when one arrives or goes.
  std::map<std::vector<Key>, std::string> former_ids;
  for (const Student& student : before.students) {
    const bool is_kept = std::ranges::binary_search(
        after.students, student.sender.id, {},
        [](const Student& one) -> auto& { return one.sender.id; });
    if (!is_kept && !student.identity.keys.empty()) {
      former_ids[student.identity.keys] = student.sender.id;
    }
  }
  const Student nobody;
  std::vector<GradeChange> changes;
  for (const Student& now : after.students) {
    const bool is_renamed =
        !earlier.contains(now.sender.id) && former_ids.contains(now.identity.keys);
    const auto found = earlier.extract(is_renamed ? former_ids[now.identity.keys] : now.sender.id);
    const Student& was = found ? *found.mapped() : nobody;
    if (in_words(was.grade) != in_words(now.grade)) {
      changes.push_back({now.sender.id, in_words(was.grade), in_words(now.grade),
                         cause_of(before, was, after, now)});
    }
  }
  for (const auto& [id, was] : earlier) {
    if (was->grade.score) {
      changes.push_back(
          {id, in_words(was->grade), "no longer listed", "the download or the roster changed"});
    }
  }
  return changes;
}

void keep_changes(const fs::path& file, const std::vector<GradeChange>& changes) {
  if (changes.empty()) {
    return;
  }
  std::string text =
      fs::exists(file) ? read_file(file) : csv_line({"time", "id", "before", "after", "cause"});
  // Each student's last line, less its time.
  std::map<std::string, std::string> last;
  const auto id_in = [](const std::string& line) { return line.substr(0, line.find(',')); };
  for (const std::string& line : split_lines(text)) {
    const std::string rest = line.substr(line.find(',') + 1) + '\n';
    last[id_in(rest)] = rest;
  }
  const std::string time = format_time(time_now(), cctz::local_time_zone());
  for (const auto& [id, before, after, cause] : changes) {
    const std::string rest = csv_line({id, before, after, cause});
    text += last[id_in(rest)] == rest ? "" : fmt::format("{},{}", time, rest);
  }
  write_file_atomically(file, text);
}

}  // namespace gradekit
