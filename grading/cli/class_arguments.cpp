#include "grading/cli/class_arguments.hpp"

#include "grading/course/classroom/results_folder.hpp"
#include "grading/course/tournament/folder.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"

namespace gradekit {
namespace {

// The value of an option such as --jobs. An Error if it is 0 or absurd.
int count_from(const std::optional<std::uint64_t>& given, std::string_view option, int fallback) {
  constexpr std::uint64_t most = 4096;
  if (given && (*given < 1 || *given > most)) {
    throw Error("{} takes a number from 1 to {}", option, most);
  }
  return given ? static_cast<int>(*given) : fallback;
}

}  // namespace

Division division_of(const ClassOptions& options) {
  const Division division = {parse_shard(options.shard),
                             count_from(options.jobs, "--jobs", default_jobs()),
                             count_from(options.slurm, "--slurm", 0) > 0};
  if (division.on_slurm && !options.shard.empty()) {
    throw Error("--slurm makes the shards itself: leave out --shard");
  }
  return division;
}

ShardedJob sharded_job(const std::string& command, const ClassOptions& options, fs::path folder) {
  ShardedJob job;
  job.arguments = {command, options.assignment, fs::absolute(options.submissions)};
  if (!options.compiler.empty()) {
    job.arguments.insert(job.arguments.end(), {"--compiler", options.compiler});
  }
  if (options.allow_unconfined) {
    job.arguments.emplace_back("--allow-unconfined");
  }
  job.folder = std::move(folder);
  job.count = count_from(options.slurm, "--slurm", 1);
  job.cpus_per_task = count_from(options.jobs, "--jobs", 1);
  return job;
}

fs::path resolved(const std::string& path) {
  return (fs::weakly_canonical(fs::absolute(path)) / "").parent_path();
}

std::vector<DownloadEntry> senders_in(const Download& download, const std::string& submissions,
                                      const std::string& out) {
  std::vector<DownloadEntry> entries = download.entries();
  if (is_within(resolved(out), resolved(submissions))) {
    const fs::path inner = resolved(out).lexically_relative(resolved(submissions));
    const bool is_free = ResultsFolder::is_new_or_ours(out) || TournamentFolder::is_one(out);
    if (inner == "." || inner.has_parent_path() || !is_free) {
      throw Error("--out {} would mix results with the submissions: choose a folder outside them",
                  out);
    }
    std::erase_if(entries, [&](const DownloadEntry& entry) { return entry.id == inner; });
  }
  return entries;
}

}  // namespace gradekit
