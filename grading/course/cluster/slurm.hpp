#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "grading/course/cluster/shard.hpp"

namespace gradekit {

/// A gradekit command to be run once for each shard, as a Slurm job array.
struct ShardedJob {
  /// Such as {"grade", "stack", "downloads"}. Each task adds --shard, --out and --jobs, and runs in
  /// the current folder. It must resume, since a task may be killed and started again.
  std::vector<std::string> arguments;
  fs::path folder;  ///< For the shards, the script and the logs
  int count = 1;
  int cpus_per_task = 1;
  int throttle = 0;  ///< The most tasks that may run at once. 0 is any number
  std::vector<std::string> sbatch_options;  ///< The instructor's, which override ours
  /// How long a shared file system may take to show what a task wrote.
  std::chrono::seconds patience = std::chrono::minutes(1);

  /// Judges a shard by its folder. No exit code is believed.
  std::function<bool(const fs::path&)> is_complete;
  /// For the progress bar: the work done in a shard's folder, and that of all shards together.
  std::function<std::size_t(const fs::path&)> work_done;
  std::size_t total_work = 0;

  fs::path shard_folder(int index) const;
};

/// Submits the array and waits, submitting again what ends incomplete. Returns the shards' folders
/// once all are complete, or throws an Error that names the others and their logs. An interrupt
/// cancels the array.
std::vector<fs::path> run_on_slurm(const ShardedJob& job);

}  // namespace gradekit
