#include "grading/course/term/kept_work.hpp"

#include <algorithm>
#include <map>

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

// Today's deadline for each lost submission: the latest that the plan gives any of its owners.
std::map<std::string, Instant> deadlines_of(const std::vector<Student>& owners,
                                            const ClassPlan& plan) {
  const Directory directory = directory_of(
      plan.students, [](const PlannedStudent& planned) { return planned.student.identity; });
  std::map<std::string, Instant> deadlines;
  for (const Student& owner : owners) {
    const std::vector<std::size_t> found = directory.find(owner.identity);
    if (const auto due = found.size() == 1 ? plan.students[found.front()].due : std::nullopt) {
      Instant& latest = deadlines.emplace(owner.submission, *due).first->second;
      latest = std::max(latest, *due);
    }
  }
  return deadlines;
}

// What the platform knew of their deadline has left with them, and only the notes tell of it.
bool platform_had_a_say(const Student& student, const Deadline& deadline,
                        const ClassManifest& before) {
  return std::ranges::any_of(before.attention, [&](const Attention& item) {
    return (item.cause == Concern::platform_extension ||
            (item.cause == Concern::lateness_disagrees && !deadline.overrules_platform)) &&
           item.bears_on(student.sender.id);
  });
}

void judge_again(Student& student, const std::optional<Instant>& due, const Policy& policy,
                 const ClassManifest& before) {
  Sender& sender = student.sender;
  GradeAdjustments& adjustments = student.adjustments;
  if (!policy.deadline) {
    sender.late &= sender.days_late == 0;
    sender.days_late = 0;
    adjustments.late_reason.clear();
  } else if (due && !sender.submitted_at.empty()) {
    const Instant time = parse_time(sender.submitted_at, policy.zone, DateOrder::unknown).instant;
    if (days_late(policy, *due, time) < sender.days_late ||
        !platform_had_a_say(student, *policy.deadline, before)) {
      adjustments.late_reason.clear();
      sender.days_late = charge_lateness(adjustments, policy, *due, time);
      sender.late = sender.days_late > 0;
    }
  }
  // The ledger waives by today's policy, so days that stand are charged by that too.
  const Deadline deadline = policy.deadline.value_or(Deadline());
  const double uncapped = sender.days_late * deadline.penalty_per_day;
  adjustments.late_penalty = std::min(uncapped, deadline.penalty_cap.value_or(uncapped));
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
    if ((puts_score_in_doubt(item.cause) || item.cause == Concern::platform_extension) &&
        item.cause != Concern::incomplete_ledger && is_about_kept(item)) {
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
  const Directory directory = directory_of(students, &Student::identity);
  std::set<std::string> kept;
  std::vector<Student> owners = owners_of_lost_work(leavers, work.download, before);
  const std::map<std::string, Instant> deadlines = deadlines_of(owners, work.plan);
  for (Student& student : owners) {
    const std::string id = student.sender.id;
    const std::vector<std::size_t> found = directory.find(student.identity);
    Student* now = found.size() == 1 ? &students[found.front()] : nullptr;
    const auto holder = std::ranges::find(students, id, id_of);
    if ((now != nullptr && !now->submission.empty()) ||
        (holder != students.end() && &*holder != now)) {
      continue;
    }
    if (now != nullptr) {
      student.adjustments.override = now->adjustments.override;
      student.adjustments.excused = now->adjustments.excused;
    }
    const auto due = deadlines.find(student.submission);
    try {
      judge_again(student, due == deadlines.end() ? std::nullopt : std::optional(due->second),
                  policy, before);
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
