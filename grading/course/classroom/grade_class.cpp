#include "grading/course/classroom/grade_class.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <set>

#include "grading/result/scoring.hpp"
#include "harness/checks/by_hand/by_hand_kind.hpp"
#include "harness/installation/installation.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/pasted_text.hpp"
#include "harness/source/test_frameworks.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"
#include "harness/util/progress.hpp"

namespace gradekit {
namespace {

/// One submission, and the students for whom it counts.
struct Task {
  const PlannedStudent* first = nullptr;
  std::vector<std::size_t> students;  ///< By place in the manifest
};

// A damaged clone is not the student's fault, and stops nobody else. Its cause is the refusal.
std::pair<Submission, bool> load_for_grading(const PlannedStudent& planned, const ClassWork& work) {
  try {
    return {planned.load(work.download, work.assignment), false};
  } catch (const Error& error) {
    if (!planned.is_commit) {
      throw;
    }
    return {{.refusal = error.what()}, true};
  }
}

// The points stand, as a tournament may close before the assignment does, but a person must agree.
void doubt_changed_entries(const ClassPlan& plan, ClassManifest& manifest) {
  auto student = manifest.students.begin();
  for (const PlannedStudent& planned : plan.students) {
    if (!is_in_shard(planned.student, manifest.shard)) {
      continue;
    }
    if (planned.entry != nullptr && !planned.tournament_digest.empty() &&
        planned.tournament_digest != student->sources_digest) {
      manifest.attention.push_back(
          {Concern::changed_since_tournament, student->sender.id,
           "Other files played for the tournament's points. Run the tournament again, or review "
           "the grade to keep them."});
    }
    ++student;
  }
}

}  // namespace

double max_score_of(const Assignment& assignment) {
  double total = 0;
  for (const RubricItem& check : assignment.checks) {
    total += check.extra_credit ? 0 : check.points;
  }
  return std::round(total * 100) / 100;
}

std::string base_code_of(const Assignment& assignment) {
  const BuildRules& rules = assignment.specification.build;
  const FileSet stub = assignment.stub.empty() ? FileSet() : read_folder(assignment.stub);
  std::string code;
  for (const FileSet* files : {&stub, &rules.course, &rules.test_signs.files}) {
    for (const auto& [path, bytes] : *files) {
      if (is_code_name(path) && !is_part_of_framework(path)) {
        code += decode_source(bytes, rules.encoding).text + '\n';
      }
    }
  }
  return code;
}

ClassManifest manifest_header(const Assignment& assignment, const Pipeline& pipeline,
                              const ClassPlan& plan, Shard shard) {
  std::vector<std::string> rubric;
  for (const RubricItem& check : assignment.checks) {
    rubric.push_back(
        fmt::format("{} {} {} {}", check.id, check.points, check.hidden, check.extra_credit));
  }
  return {.assignment = assignment.name,
          .title = assignment.title,
          .max_score = max_score_of(assignment),
          .assignment_digest = digest_of(assignment.digest, rubric),
          .plan_digest = plan.digest(),
          .graded_with = fmt::format("gradekit {} and {}", gradekit_version(),
                                     pipeline.environment().toolchain().name),
          .shard = shard,
          .attention = plan.attention,
          .by_hand = assignment.kind<ByHandKind>().checks(),
          .platform = std::string(platform_name(plan.platform))};
}

bool is_in_shard(const Student& student, Shard shard) {
  return shard.has(student.submission.empty() ? student.sender.id : student.submission);
}

GradedClass grade_class(const ClassWork& work, const ClassManifest& header,
                        const ResultsFolder& folder) {
  GradedClass graded = {header};
  std::vector<Student>& students = graded.manifest.students;
  std::vector<Task> tasks;
  std::map<const DownloadEntry*, std::size_t> task_of;
  for (const PlannedStudent& planned : work.plan.students) {
    if (!is_in_shard(planned.student, header.shard)) {
      continue;
    }
    if (planned.entry != nullptr) {
      if (task_of.emplace(planned.entry, tasks.size()).second) {
        tasks.push_back({&planned});
      }
      tasks[task_of[planned.entry]].students.push_back(students.size());
    }
    students.push_back(planned.student);
  }
  graded.submissions = tasks.size();
  folder.store_base_code(base_code_of(work.assignment));

  Progress progress("Grading", tasks.size());
  std::mutex mutex;
  parallel_for(tasks.size(), work.jobs, [&](std::size_t index) {
    const Task& task = tasks[index];
    const Progress::Piece piece(progress, task.first->entry->id);
    const auto [submission, is_unread] = load_for_grading(*task.first, work);
    std::set<std::string> ids = {task.first->entry->id};
    for (const std::size_t place : task.students) {
      ids.insert(students[place].sender.id);
    }
    const bool is_forced =
        std::ranges::any_of(ids, [&](const std::string& id) { return work.rerun.contains(id); });
    auto [result, reused] = work.pipeline.grade(
        submission, {}, is_forced ? std::vector<Result>() : folder.earlier_results(ids));
    if (is_unread) {
      result.status = ResultStatus::grader_error;
    }
    const std::string digest = result.provenance.submission_digest;
    folder.store_sources(digest, submission.files);
    const std::string attachments = folder.store_attachments(submission.attachments);
    std::vector<StudentSummary> summaries;
    for (const std::size_t place : task.students) {
      Student& student = students[place];
      apply_rubric(result, work.assignment);
      apply_adjustments(result, student.adjustments);
      result.sender = student.sender;
      result.sender.notes = student.notes();
      summaries.push_back(folder.store(result));
      student.submission_digest = digest;
      student.sources_digest = digest_of(submission.files);
      student.attachments_digest = attachments;
      student.grade = grade_of(result);
    }
    const std::lock_guard lock(mutex);
    graded.reused += reused ? 1 : 0;
    std::ranges::move(summaries, std::back_inserter(graded.summaries));
  });
  doubt_changed_entries(work.plan, graded.manifest);
  return graded;
}

}  // namespace gradekit
