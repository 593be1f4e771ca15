#pragma once

// What the commands that take a whole class make of their arguments.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grading/cli/command.hpp"
#include "grading/course/classroom/grade_class.hpp"
#include "grading/course/cluster/slurm.hpp"
#include "grading/intake/download.hpp"

namespace gradekit {

struct ClassOptions {
  std::string assignment;
  std::string submissions;
  std::string out;
  std::map<std::string, std::string> inputs;  ///< Paths by kind: "roster", "policy"
  std::string marks;                          ///< A sheet of marks by hand
  std::string encoding;
  std::vector<std::string> rerun;  ///< Ids whose stored results are not to be reused
  std::string compiler;
  std::string shard;
  std::optional<std::uint64_t> jobs;
  std::optional<std::uint64_t> slurm;
  std::optional<std::uint64_t> slurm_throttle;
  std::optional<std::uint64_t> slurm_wait;
  std::vector<std::string> sbatch_options;
  bool allow_unconfined = false;
};

/// Adds the arguments that `grade` and `tournament` describe in the same words.
Command with_class_options(Command command, ClassOptions& options);

/// Throws an Error unless the value of --encoding is empty or known.
void require_known_encoding(const std::string& encoding);

/// How the work is divided, by --shard, --jobs and --slurm.
struct Division {
  Shard shard;
  int jobs = 1;
  bool on_slurm = false;
};

Division division_of(const ClassOptions& options);

/// `command` as a job array in `folder`. The caller adds the inputs, and how to judge a shard.
ShardedJob sharded_job(const std::string& command, const ClassOptions& options, fs::path folder);

/// The download's entries. `out` may lie among the students' folders, but not within one.
std::vector<DownloadEntry> senders_in(const Download& download, const std::string& submissions,
                                      const std::string& out);

/// Lists what lies among the submissions and is neither one of them nor one of the inputs.
void note_strays(const Download& download, const ClassOptions& options, const Inputs& inputs,
                 ClassPlan& plan);

/// The compiler, and all that the submissions' code must not read.
BuildOptions build_options(const Assignment& assignment, const ClassOptions& options,
                           const Inputs& inputs);

}  // namespace gradekit
