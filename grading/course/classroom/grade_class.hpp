#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "grading/course/classroom/class_plan.hpp"
#include "grading/course/classroom/results_folder.hpp"
#include "grading/pipeline/pipeline.hpp"

namespace gradekit {

/// Of the checks that are not extra credit.
double max_score_of(const Assignment& assignment);

/// The stub, the course's files and the tests as one text: what `similar` never counts.
std::string base_code_of(const Assignment& assignment);

/// The manifest of a run, still without its students.
ClassManifest manifest_header(const Assignment& assignment, const Pipeline& pipeline,
                              const ClassPlan& plan, Shard shard);

/// Partners always fall in one shard.
bool is_in_shard(const Student& student, Shard shard);

struct ClassWork {
  const Assignment& assignment;
  const Pipeline& pipeline;
  const Download& download;
  const ClassPlan& plan;
  int jobs = 1;
  std::set<std::string> rerun = {};  ///< Students whose stored results are not to be reused
};

struct GradedClass {
  ClassManifest manifest;
  std::vector<StudentSummary> summaries;
  std::size_t submissions = 0;
  std::size_t reused = 0;  ///< Of those, how many were not run
};

/// Stores a result for each student of the header's shard, in a folder that has begun. It runs
/// only the submissions that have no result to reuse, and keeps no whole result in memory.
GradedClass grade_class(const ClassWork& work, const ClassManifest& header,
                        const ResultsFolder& folder);

}  // namespace gradekit
