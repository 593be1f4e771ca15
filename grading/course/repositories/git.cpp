#include "grading/course/repositories/git.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstring>

#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/fd.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::chrono::minutes most_git_time(10);
constexpr std::size_t most_git_bytes = std::size_t{64} << 20;

std::vector<std::string> git_environment(const GitCall& call) {
  std::vector<std::string> variables = call.environment;
  variables.insert(variables.end(), {"GIT_DIR=" + fs::absolute(call.git_folder).string(),
                                     "GIT_TERMINAL_PROMPT=0", "GIT_NO_REPLACE_OBJECTS=1"});
  if (call.settings == GitCall::Settings::none) {
    const char* path = std::getenv("PATH");
    variables.insert(variables.end(), {"GIT_CONFIG_NOSYSTEM=1", "GIT_ATTR_NOSYSTEM=1",
                                       fmt::format("PATH={}", path != nullptr ? path : "")});
    return variables;
  }
  // Of git's own variables, only those that say how to connect. The rest name a repository.
  const auto connects = [](std::string_view variable) {
    constexpr std::string_view starts[] = {
        "GIT_SSH",  "GIT_SSL_",  "GIT_ASKPASS=",       "GIT_CONFIG_",
        "GIT_HTTP", "GIT_PROXY", "GIT_ALLOW_PROTOCOL="};
    return std::ranges::any_of(starts, [&](auto start) { return variable.starts_with(start); });
  };
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("GIT_") || connects(*variable)) {
      variables.emplace_back(*variable);
    }
  }
  return variables;
}

std::vector<char*> as_c_strings(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  std::ranges::transform(words, std::back_inserter(pointers), [](auto& one) { return one.data(); });
  pointers.push_back(nullptr);
  return pointers;
}

pid_t start_git(const GitCall& call, const Pipe& output, const Pipe& errors) {
  std::vector<std::string> words = {"git"};
  for (const char* setting : {"core.hooksPath=/dev/null", "core.fsmonitor=false", "gc.auto=0",
                              "maintenance.auto=false", "submodule.recurse=false"}) {
    words.insert(words.end(), {"-c", setting});
  }
  words.insert(words.end(), call.arguments.begin(), call.arguments.end());
  std::vector<std::string> variables = git_environment(call);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output.write.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors.write.get(), STDERR_FILENO);
  pid_t id = 0;
  const int cause = posix_spawnp(&id, "git", &actions, nullptr, as_c_strings(words).data(),
                                 as_c_strings(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  if (cause != 0) {
    throw Error("cannot start git: {}. Install the package git", std::strerror(cause));
  }
  return id;
}

// Returns false if the time or the room ran out first.
bool read_until_closed(const Pipe& output, const Pipe& errors, std::string (&texts)[2]) {
  const auto end = std::chrono::steady_clock::now() + most_git_time;
  pollfd streams[] = {{output.read.get(), POLLIN, 0}, {errors.read.get(), POLLIN, 0}};
  // A shared ssh connection may outlive git and keep the errors open, so only the output counts.
  while (poll(streams, 2, streams[0].fd >= 0 ? 1000 : 0) != 0 || streams[0].fd >= 0) {
    for (int index = 0; index < 2; ++index) {
      if (streams[index].revents != 0) {
        char buffer[1 << 16];
        const ssize_t size = read(streams[index].fd, buffer, sizeof buffer);
        texts[index].append(buffer, static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
        streams[index].fd = size > 0 ? streams[index].fd : -1;
      }
    }
    if (std::chrono::steady_clock::now() > end ||
        texts[0].size() + texts[1].size() > most_git_bytes) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::string run_git(const GitCall& call) {
  Pipe output;
  Pipe errors;
  const pid_t id = start_git(call, output, errors);
  output.write.close();
  errors.write.close();
  std::string texts[2];
  const bool has_ended = read_until_closed(output, errors, texts);
  if (!has_ended) {
    kill(id, SIGTERM);
  }
  int status = 0;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
  }
  if (!has_ended) {
    throw Error("git took more than {} minutes, or wrote more than {} MB", most_git_time.count(),
                most_git_bytes >> 20);
  }
  if (status != 0) {
    std::vector<std::string> lines = split_lines(trim(texts[1]));
    lines.resize(std::min<std::size_t>(lines.size(), 2));
    throw Error("git says: {}", printable_line(abridge(join(lines, " "), 400)));
  }
  return std::move(texts[0]);
}

std::string plain_git_config(std::size_t id_length) {
  return id_length == 64
             ? "[core]\n\trepositoryformatversion = 1\n[extensions]\n\tobjectformat = sha256\n"
             : "[core]\n\trepositoryformatversion = 0\n";
}

void make_git_folder(const fs::path& git_folder, std::size_t id_length) {
  write_folder(git_folder,
               {{"HEAD", "ref: refs/heads/main\n"}, {"config", plain_git_config(id_length)}});
  make_folders(git_folder / "refs");
  make_folders(git_folder / "objects");
}

void require_self_contained(const fs::path& git_folder) {
  std::error_code error;
  if (!fs::is_directory(fs::symlink_status(git_folder, error))) {
    throw Error("its .git is no folder, and what it names is not followed");
  }
  for (const char* name : {"commondir", "objects/info/alternates"}) {
    if (fs::exists(fs::symlink_status(git_folder / name, error))) {
      throw Error("its .git/{} names another repository, which is not followed", name);
    }
  }
  for (fs::recursive_directory_iterator entry(git_folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry.depth() == 0 && entry->path().filename() == "hooks") {
      entry.disable_recursion_pending();
    } else if (entry->is_symlink() || !(entry->is_directory() || entry->is_regular_file())) {
      throw Error("its .git holds a link or a device, and those are never followed");
    }
  }
  if (error) {
    throw Error("its .git cannot be read: {}", error.message());
  }
}

std::string read_git_file(const fs::path& file) {
  std::error_code error;
  const fs::file_status status = fs::symlink_status(file, error);
  if (!fs::exists(status)) {
    return "";
  }
  if (!fs::is_regular_file(status) || fs::file_size(file, error) > most_git_bytes) {
    throw Error("{} in its .git is no plain file", printable_line(file.filename().string()));
  }
  return read_file(file);
}

std::string head_commit(const fs::path& git_folder) {
  std::string head(trim(read_git_file(git_folder / "HEAD")));
  if (head.starts_with("ref: refs/") && !contains(head, "..") && !head.ends_with("/.invalid")) {
    const std::string branch = head.substr(head.find("refs/"));
    head = trim(read_git_file(git_folder / branch));
    if (head.empty()) {
      for (const std::string& line : split_lines(read_git_file(git_folder / "packed-refs"))) {
        head = line.ends_with(' ' + branch) ? line.substr(0, line.find(' ')) : head;
      }
    }
    if (head.empty()) {
      return head;
    }
  }
  if (!is_object_id(head)) {
    throw Error("its .git/HEAD names no commit in a form that gradekit reads");
  }
  return head;
}

bool is_object_id(const std::string& text) {
  return (text.size() == 40 || text.size() == 64) &&
         text.find_first_not_of("0123456789abcdef") == std::string::npos;
}

std::string short_id(const std::string& id) {
  return id.substr(0, 10);
}

}  // namespace gradekit
