#include "grading/course/classroom/merge.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <iostream>
#include <iterator>
#include <set>

#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

// Each open shard holds a lock file, and a Slurm array may have a thousand shards.
void allow_many_open_files() {
  if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
  }
}

void require_same_run(const ResultsFolder& first, const ResultsFolder& other) {
  const ClassManifest& left = *first.manifest();
  const ClassManifest& right = *other.manifest();
  const std::string both = first.path().string() + " and " + other.path().string();
  if (left.assignment != right.assignment) {
    throw Error("{} hold different assignments: '{}' and '{}'", both, left.assignment,
                right.assignment);
  }
  if (left.assignment_digest != right.assignment_digest) {
    throw Error("{} were graded with different versions of the assignment: grade the older again",
                both);
  }
  if (left.plan_digest != right.plan_digest) {
    throw Error("{} were graded with different submissions, rosters or policies", both);
  }
  if (left.graded_with != right.graded_with) {
    std::cerr << printable(fmt::format("Note: {} were graded with different tools: {}; {}.\n", both,
                                       left.graded_with, right.graded_with));
  }
}

}  // namespace

std::vector<ResultsFolder> open_shards(const std::vector<fs::path>& paths) {
  allow_many_open_files();
  std::vector<ResultsFolder> shards;
  std::vector<ShardFolder> parts;
  for (const fs::path& path : paths) {
    shards.emplace_back(path, ResultsFolder::Use::read);
    require_same_run(shards.front(), shards.back());
    shards.back().require_results_intact();
    parts.push_back({path, shards.back().manifest()->shard});
  }
  require_every_shard(parts);
  return shards;
}

ClassManifest merged_header(const std::vector<ResultsFolder>& shards) {
  ClassManifest header = *shards.front().manifest();
  header.shard = {};
  header.students.clear();
  // Only the shard that has read a submission knows whether it changed.
  const auto is_change = [](const Attention& item) {
    return item.cause == Concern::changed_since_tournament;
  };
  std::vector<Attention> changes;
  for (const ResultsFolder& shard : shards) {
    std::ranges::copy_if(shard.manifest()->attention, std::back_inserter(changes), is_change);
  }
  std::ranges::sort(changes, {}, &Attention::who);
  std::erase_if(header.attention, is_change);
  header.attention.insert(header.attention.end(), changes.begin(), changes.end());
  return header;
}

GradedClass merge_shards(const std::vector<ResultsFolder>& shards, const ResultsFolder& folder) {
  GradedClass merged = {merged_header(shards)};
  std::set<std::string> submissions;
  for (const ResultsFolder& shard : shards) {
    if (const auto base_code = shard.read_base_code()) {
      folder.store_base_code(*base_code);
    }
    for (const Student& student : shard.manifest()->students) {
      merged.manifest.students.push_back(student);
      if (student.submission.empty()) {
        continue;
      }
      merged.summaries.push_back(folder.store(shard.read_result(student.sender.id)));
      folder.store_sources(student.submission_digest, shard.read_sources(student));
      folder.store_attachments(shard.read_attachments(student));
      submissions.insert(student.submission);
    }
  }
  merged.submissions = submissions.size();
  std::ranges::sort(merged.manifest.students, [](const Student& left, const Student& right) {
    return left.sender.id < right.sender.id;
  });
  return merged;
}

}  // namespace gradekit
