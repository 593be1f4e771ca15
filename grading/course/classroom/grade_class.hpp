#pragma once

#include <cstddef>
#include <vector>

#include "grading/course/classroom/plan.hpp"
#include "grading/course/classroom/results_folder.hpp"
#include "grading/pipeline/pipeline.hpp"

namespace gradekit {

/// Of the checks that are not extra credit.
double max_score_of(const Assignment& assignment);

/// The record of a run, still without its students.
ClassRecord record_header(const Assignment& assignment, const Grader& grader, const Plan& plan,
                          Shard shard);

/// Partners always fall in one shard.
bool is_in_shard(const Student& student, Shard shard);

struct ClassWork {
  const Assignment& assignment;
  const Grader& grader;
  const Download& download;
  const Plan& plan;
  int jobs = 1;
};

struct GradedClass {
  ClassRecord record;
  std::vector<StudentSummary> summaries;
  std::size_t submissions = 0;
  std::size_t reused = 0;  ///< Of those, how many were not run
};

/// Stores a result for each student of the header's shard, in a folder that has begun. It runs
/// only the submissions that have no result to reuse, and keeps no whole result in memory.
GradedClass grade_class(const ClassWork& work, const ClassRecord& header,
                        const ResultsFolder& folder);

}  // namespace gradekit
