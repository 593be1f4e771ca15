#include "grading/course/cluster/slurm.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <iostream>
#include <map>
#include <set>
#include <thread>

#include "harness/installation/installation.hpp"
#include "harness/util/error.hpp"
#include "harness/util/progress.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using namespace std::chrono_literals;

constexpr int most_submissions = 3;
constexpr int most_failed_polls = 20;

volatile std::sig_atomic_t interrupted = 0;

class InterruptWatch {
public:
  InterruptWatch() : m_on_int(std::signal(SIGINT, note)), m_on_term(std::signal(SIGTERM, note)) {}
  InterruptWatch(const InterruptWatch&) = delete;
  InterruptWatch& operator=(const InterruptWatch&) = delete;
  ~InterruptWatch() {
    std::signal(SIGINT, m_on_int);
    std::signal(SIGTERM, m_on_term);
  }

private:
  static void note(int /*signal*/) { interrupted = 1; }

  sighandler_t m_on_int;
  sighandler_t m_on_term;
};

std::string shell_words(const std::vector<std::string>& words) {
  std::vector<std::string> quoted;
  for (const std::string& word : words) {
    quoted.push_back(shell_word(word));
  }
  return join(quoted, " ");
}

struct Reply {
  int code = 0;
  std::string text;  ///< Output and errors
};

Reply run_tool(const std::vector<std::string>& words) {
  FILE* pipe = popen((shell_words(words) + " </dev/null 2>&1").c_str(), "re");
  if (pipe == nullptr) {
    throw_system_error("cannot start " + words.front());
  }
  std::string text;
  for (int letter = std::fgetc(pipe); letter != EOF; letter = std::fgetc(pipe)) {
    text += static_cast<char>(letter);
  }
  const int status = pclose(pipe);
  const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 1;
  if (constexpr int not_found = 127; code == not_found) {
    throw Error("--slurm needs {}, which is not on the PATH. Without Slurm, use --shard and merge",
                words.front());
  }
  return {code, std::string(trim(text))};
}

// The script opens its own log, since sbatch gives a meaning to % and \ in a file name.
std::string task_script(const ShardedJob& job) {
  return fmt::format(
      "#!/bin/sh\n"
      "shard={0}/$SLURM_ARRAY_TASK_ID-of-{1}\n"
      "exec >>\"$shard.log\" 2>&1\n"
      "cd {2} || exit 2\n"
      "exec {3} {4} --shard \"$SLURM_ARRAY_TASK_ID/{1}\" --out \"$shard\" --jobs {5}\n",
      shell_words({fs::absolute(job.folder)}), job.count, shell_words({fs::current_path()}),
      shell_words({own_executable()}), shell_words(job.arguments), job.cpus_per_task);
}

struct Array {
  std::string id;
  std::string cluster;  ///< Only where there are several

  Reply ask(std::vector<std::string> words) const {
    if (!cluster.empty()) {
      words.insert(words.begin() + 1, "--clusters=" + cluster);
    }
    return run_tool(words);
  }
};

Array submit(const ShardedJob& job, const std::vector<int>& indexes) {
  std::vector<std::string> list;
  for (const int index : indexes) {
    list.push_back(std::to_string(index));
  }
  const bool all = indexes.size() == static_cast<std::size_t>(job.count);
  std::vector<std::string> words = {
      "sbatch",
      "--parsable",
      "--job-name=gradekit",
      "--requeue",
      "--output=/dev/null",
      "--array=" + (all ? fmt::format("1-{}", job.count) : join(list, ",")) +
          (job.throttle > 0 ? fmt::format("%{}", job.throttle) : ""),
      fmt::format("--cpus-per-task={}", job.cpus_per_task)};
  words.insert(words.end(), job.sbatch_options.begin(), job.sbatch_options.end());
  words.push_back(fs::absolute(job.folder / "task.sh"));
  const Reply reply = run_tool(words);
  // A site may have sbatch print notices around the job's number.
  for (const std::string& line : split_lines(reply.text)) {
    const auto parts = split(line, ';');
    if (!parts[0].empty() && parts[0].find_first_not_of("0123456789") == std::string::npos) {
      return {parts[0], parts.size() > 1 ? parts[1] : ""};
    }
  }
  throw Error("Slurm did not take the job: {}", reply.text);
}

void pause_for(std::chrono::milliseconds pause) {
  for (auto slept = 0ms; slept < pause && interrupted == 0; slept += 100ms) {
    std::this_thread::sleep_for(100ms);
  }
}

// From lines such as "task PENDING JobHeldAdmin". Tasks that only wait for their turn behind our
// own running ones are not worth a word.
std::set<std::string> reasons_to_wait(const std::string& queue) {
  constexpr std::string_view pending = "task PENDING ";
  std::set<std::string> reasons;
  for (const std::string& line : split_lines(queue)) {
    if (line.starts_with(pending)) {
      reasons.emplace(trim(line.substr(pending.size())));
    }
  }
  for (const char* usual : {"", "None", "JobArrayTaskLimit"}) {
    reasons.erase(usual);
  }
  if (contains(queue, "task RUNNING")) {
    reasons.erase("Resources");
    reasons.erase("Priority");
  }
  return reasons;
}

void wait_for(const Array& array, const ShardedJob& job) {
  Progress progress("Slurm job " + array.id, job.total_work);
  std::set<std::string> told;
  int failed_polls = 0;
  // Polling slows down, to spare the controller of a busy cluster.
  for (auto pause = 500ms;; pause = std::min<std::chrono::milliseconds>(pause * 11 / 10, 15s)) {
    pause_for(pause);
    if (interrupted != 0) {
      array.ask({"scancel", array.id});
      throw Error("interrupted, so Slurm job {} is cancelled. The same command resumes", array.id);
    }
    const Reply reply =
        array.ask({"squeue", "--noheader", "--format=task %T %r", "--jobs", array.id});
    if (reply.code == 0 ? !contains(reply.text, "task ") : contains(reply.text, "Invalid job id")) {
      return;
    }
    failed_polls = reply.code == 0 ? 0 : failed_polls + 1;
    if (failed_polls == most_failed_polls) {
      throw Error("lost sight of Slurm job {}: {}\nThe same command resumes", array.id, reply.text);
    }
    for (const std::string& reason : reasons_to_wait(reply.text)) {
      if (told.insert(reason).second) {
        progress.say(
            contains(to_lower(reason), "held")
                ? fmt::format("Slurm job {0} is held: {1}. It waits until 'scontrol release {0}'.",
                              array.id, reason)
                : fmt::format("Slurm job {} is waiting: {}.", array.id, reason));
      }
    }
    std::size_t done = 0;
    for (int index = 1; index <= job.count; ++index) {
      done += job.work_done(job.shard_folder(index));
    }
    progress.set(done);
  }
}

std::string log_path(const ShardedJob& job, int index) {
  return job.shard_folder(index).string() + ".log";
}

std::string log_of(const ShardedJob& job, int index) {
  return try_read_file(log_path(job, index)).value_or("");
}

// NFS may go on showing a folder as it was for a minute. There is nothing to wait for from a task
// that has logged an error. `unfinished` has the size of each log before the array was submitted.
void wait_for_files(const ShardedJob& job, std::map<int, std::size_t>& unfinished) {
  const auto may_appear = [&](const auto& shard) {
    const std::string log = log_of(job, shard.first);
    return !contains('\n' + log.substr(std::min(shard.second, log.size())), "\ngradekit: ");
  };
  for (auto waited = 0s;; ++waited) {
    std::erase_if(unfinished, [&](const auto& shard) {
      return job.is_complete(job.shard_folder(shard.first));
    });
    if (waited >= job.patience || std::ranges::none_of(unfinished, may_appear)) {
      return;
    }
    if (waited == 0s) {
      std::cerr << fmt::format("Waiting up to {} s for the results of {} to appear.\n",
                               job.patience.count(), count_of(unfinished.size(), "shard"));
    }
    pause_for(1s);
    if (interrupted != 0) {
      throw Error("interrupted. The same command resumes");
    }
  }
}

std::string last_words(const ShardedJob& job, int index) {
  const auto lines = split_lines(log_of(job, index));
  return fmt::format("  shard {}/{}: {} ({})", index, job.count,
                     lines.empty() ? "its task was killed, or cannot reach this folder"
                                   : abridge(lines.back(), 300),
                     log_path(job, index));
}

}  // namespace

fs::path ShardedJob::shard_folder(int index) const {
  return folder / fmt::format("{}-of-{}", index, count);
}

std::vector<fs::path> run_on_slurm(const ShardedJob& job) {
  write_file_atomically(job.folder / "task.sh", task_script(job));
  std::vector<fs::path> folders;
  std::map<int, std::size_t> unfinished;
  for (int index = 1; index <= job.count; ++index) {
    folders.push_back(job.shard_folder(index));
    unfinished[index] = 0;
  }
  const InterruptWatch watch;
  for (int round = 0; round < most_submissions && !unfinished.empty(); ++round) {
    std::vector<int> indexes;
    for (auto& [index, log_size] : unfinished) {
      indexes.push_back(index);
      log_size = log_of(job, index).size();
    }
    const Array array = submit(job, indexes);
    std::cerr << fmt::format("Submitted {}{} as Slurm job {}.\n",
                             count_of(unfinished.size(), "shard"), round > 0 ? " again" : "",
                             array.id);
    wait_for(array, job);
    wait_for_files(job, unfinished);
  }
  if (!unfinished.empty()) {
    std::vector<std::string> lines;
    for (const auto& [index, log_size] : unfinished) {
      lines.push_back(last_words(job, index));
    }
    throw Error("{} did not finish in {} tries:\n{}\nThe same command resumes",
                count_of(unfinished.size(), "shard"), most_submissions, join(lines, "\n"));
  }
  return folders;
}

}  // namespace gradekit
