#include "grading/cli/class_arguments.hpp"

#include <algorithm>

#include "grading/course/classroom/folder_files.hpp"
#include "grading/course/tournament/folder.hpp"
#include "harness/util/encoding.hpp"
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

Command with_class_options(Command command, ClassOptions& options) {
  constexpr auto required = Argument::Need::required;
  command.arguments.insert(
      command.arguments.begin(),
      {{"ASSIGNMENT", &options.assignment, "", "A bundled name, a folder or an assignment.toml",
        required},
       {"SUBMISSIONS", &options.submissions, "",
        "A platform's download, or a folder with one folder or archive per student", required}});
  command.arguments.insert(
      command.arguments.end(),
      {{"--allow-unconfined", &options.allow_unconfined, "",
        "Runs submissions even where they cannot be kept from your files"},
       {"--slurm-throttle", &options.slurm_throttle, "N",
        "With --slurm, runs at most N tasks at once"},
       {"--slurm-wait", &options.slurm_wait, "SECONDS",
        "With --slurm, how long a task's files may take to appear (default: 60)"},
       {"--sbatch", &options.sbatch_options, "OPTION",
        "With --slurm, an option for sbatch, as in --sbatch=--partition=short. May be repeated"},
       {"--encoding", &options.encoding, "NAME",
        "Of sheets that are not UTF-8 (default: windows-1252)"}});
  return command;
}

void require_known_encoding(const std::string& encoding) {
  if (!encoding.empty()) {
    decode_text("\xE9", encoding);  // Only text that is not UTF-8 makes it look the name up
  }
}

Division division_of(const ClassOptions& options) {
  const Division division = {parse_shard(options.shard),
                             count_from(options.jobs, "--jobs", default_jobs()),
                             count_from(options.slurm, "--slurm", 0) > 0};
  if (division.on_slurm && !options.shard.empty()) {
    throw Error("--slurm makes the shards itself: leave out --shard");
  }
  if (!division.on_slurm &&
      (options.slurm_throttle || options.slurm_wait || !options.sbatch_options.empty())) {
    throw Error("--slurm-throttle, --slurm-wait and --sbatch need --slurm");
  }
  for (const std::string& option : options.sbatch_options) {
    if (!option.starts_with('-') || option.starts_with("-a") || option.starts_with("--array")) {
      throw Error(
          "--sbatch cannot take '{}'. Give an option with its value, as in --sbatch=--time=30; the "
          "array is set by --slurm and --slurm-throttle",
          option);
    }
  }
  return division;
}

ShardedJob sharded_job(const std::string& command, const ClassOptions& options, fs::path folder) {
  ShardedJob job;
  job.arguments = {command, options.assignment, fs::absolute(options.submissions)};
  if (!options.compiler.empty()) {
    job.arguments.insert(job.arguments.end(), {"--compiler", options.compiler});
  }
  if (!options.encoding.empty()) {
    job.arguments.insert(job.arguments.end(), {"--encoding", options.encoding});
  }
  if (options.allow_unconfined) {
    job.arguments.emplace_back("--allow-unconfined");
  }
  job.folder = std::move(folder);
  job.throttle = count_from(options.slurm_throttle, "--slurm-throttle", 0);
  job.sbatch_options = options.sbatch_options;
  if (options.slurm_wait) {
    job.patience = std::chrono::seconds(std::min<std::uint64_t>(*options.slurm_wait, 86400));
  }
  job.count = count_from(options.slurm, "--slurm", 1);
  job.cpus_per_task = count_from(options.jobs, "--jobs", 1);
  return job;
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

void note_strays(const Download& download, const ClassOptions& options, const Inputs& inputs,
                 ClassPlan& plan) {
  for (const std::string& name : download.ignored()) {
    const bool is_input = std::ranges::any_of(inputs, [&](const auto& input) {
      return fs::path(input.second.origin).filename() == name;
    });
    if (!is_input && name != resolved(options.out).filename()) {
      plan.attention.push_back(
          {Concern::not_a_submission, printable_line(name), "It was ignored."});
    }
  }
}

BuildOptions build_options(const Assignment& assignment, const ClassOptions& options,
                           const Inputs& inputs) {
  BuildOptions environment = {find_toolchain(options.compiler, assignment.compiler),
                              {resolved(options.submissions)}};
  // A folder that holds the submissions, such as a home folder, may hold the compiler's work too.
  if (is_within(resolved(options.submissions), resolved(options.out))) {
    for (const char* name : {"results", "pages", "state"}) {
      environment.private_paths.push_back(resolved(options.out) / name);
    }
  } else {
    environment.private_paths.push_back(resolved(options.out));
  }
  for (const auto& [kind, input] : inputs) {
    if (fs::is_regular_file(input.origin)) {
      environment.private_paths.push_back(input.origin);
    }
  }
  return environment;
}

}  // namespace gradekit
