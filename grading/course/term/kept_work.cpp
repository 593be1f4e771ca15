#include "grading/course/term/kept_work.hpp"

#include <algorithm>

#include "grading/course/roster/spreadsheet.hpp"
#include "grading/result/scoring.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

// Those of the last run whose submission counted for a leaver, and is not in the download.
std::vector<Student> owners_of_lost_work(const Leavers& leavers, const Download& download,
                                         const ClassManifest& before) {
  std::set<std::string> ids;
  for (const auto& [place, cell] : leavers) {
    ids.insert(cell->student);
  }
  std::set<std::string> lost;
  for (const Student& student : before.students) {
    if (ids.contains(student.sender.id) && !student.submission.empty()) {
      lost.insert(student.submission);
    }
  }
  for (const DownloadEntry& entry : download.entries()) {
    lost.erase(entry.id);
  }
  std::vector<Student> owners;
  std::ranges::copy_if(before.students, std::back_inserter(owners),
                       [&](const Student& student) { return lost.contains(student.submission); });
  return owners;
}

StudentSummary store_again(Student& student, const ClassWork& work, const ResultsFolder& folder,
                           bool has_changed) {
  Result result = folder.read_result(student.sender.id);
  if (has_changed && result.status != ResultStatus::refused) {
    Submission submission;
    submission.files = folder.read_sources(student);
    submission.attachments = folder.read_attachments(student);
    auto [fresh, reused] =
        work.pipeline.grade(submission, {}, folder.earlier_results({student.sender.id}));
    result = std::move(fresh);
    // It is the same work, so marks by hand and the stored sources still belong to it.
    result.provenance.submission_digest = student.submission_digest;
    apply_rubric(result, work.assignment);
  } else {
    undo_adjustments(result);
  }
  apply_adjustments(result, student.adjustments);
  result.sender = student.sender;
  result.sender.notes = student.notes();
  student.grade = grade_of(result);
  return folder.store(result);
}

// The ledger waives by today's policy, so the penalty must be by that too.
void follow_policy(Student& student, const Student* now, const Policy& policy) {
  GradeAdjustments& adjustments = student.adjustments;
  const Deadline deadline = policy.deadline.value_or(Deadline());
  const double uncapped = student.sender.days_late * deadline.penalty_per_day;
  adjustments.late_penalty = std::min(uncapped, deadline.penalty_cap.value_or(uncapped));
  if (now != nullptr) {
    adjustments.override = now->adjustments.override;
    adjustments.excused = now->adjustments.excused;
  }
}

// What was in doubt about kept work still is, and nobody who has it is absent.
void keep_doubts(const std::set<std::string>& kept, const ClassManifest& before,
                 ClassManifest& after) {
  const auto is_about_kept = [&](const Attention& item) {
    return std::ranges::any_of(kept, [&](const std::string& id) { return item.bears_on(id); });
  };
  std::erase_if(after.attention, [&](const Attention& item) {
    return (item.cause == Concern::no_submission || item.cause == Concern::not_downloaded) &&
           is_about_kept(item);
  });
  for (Attention item : before.attention) {
    if (puts_score_in_doubt(item.cause) && item.cause != Concern::incomplete_ledger &&
        is_about_kept(item)) {
      std::erase_if(item.ids, [&](const std::string& id) { return !kept.contains(id); });
      after.attention.push_back(std::move(item));
    }
  }
}

}  // namespace

std::set<std::string> keep_leavers_work(const Leavers& leavers, const ClassWork& work,
                                        const Policy& policy, const ResultsFolder& folder,
                                        GradedClass& graded) {
  if (leavers.empty() || !folder.manifest()) {
    return {};
  }
  const ClassManifest& before = *folder.manifest();
  const bool has_changed = before.assignment_digest != graded.manifest.assignment_digest;
  std::vector<Student>& students = graded.manifest.students;
  const auto id_of = [](const Student& student) -> const std::string& { return student.sender.id; };
  std::vector<Identity> identities;
  std::ranges::transform(students, std::back_inserter(identities), &Student::identity);
  const Directory directory(std::move(identities));
  std::set<std::string> kept;
  for (Student& student : owners_of_lost_work(leavers, work.download, before)) {
    const std::string id = student.sender.id;
    const std::vector<std::size_t> found = directory.find(student.identity);
    Student* now = found.size() == 1 ? &students[found.front()] : nullptr;
    const auto holder = std::ranges::find(students, id, id_of);
    if ((now != nullptr && !now->submission.empty()) ||
        (holder != students.end() && &*holder != now)) {
      continue;
    }
    follow_policy(student, now, policy);
    try {
      graded.summaries.push_back(store_again(student, work, folder, has_changed));
    } catch (const Error& error) {
      print_notes({fmt::format("The work of {} is not in the download, and cannot be kept: {}", id,
                               error.what())});
      continue;
    }
    (now != nullptr ? *now : students.emplace_back()) = std::move(student);
    kept.insert(id);
  }
  std::ranges::sort(students, {}, id_of);
  keep_doubts(kept, before, graded.manifest);
  return kept;
}

}  // namespace gradekit
