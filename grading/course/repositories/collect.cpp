// A collection fetches, keeps what is no longer on any branch, writes the log, and only then checks
// out. git never tidies these clones, so a kill between two steps loses nothing, and the next
// collection does the rest.

#include "grading/course/repositories/collect.hpp"

#include <algorithm>
#include <set>

#include "grading/course/repositories/collection_log.hpp"
#include "grading/course/repositories/git.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

const std::string branch_refs = "refs/remotes/origin/";
const std::string default_ref = "refs/gradekit/remote/HEAD";
const std::string kept_refs = "refs/gradekit/kept/";

class Collector {
public:
  explicit Collector(fs::path folder) : m_folder(std::move(folder)), m_git(m_folder / ".git") {}

  // From here on the clone's settings are ours.
  void take_over() const {
    require_self_contained(m_git);
    const std::string config = plain_git_config(head_commit(m_git).size());
    if (const std::string found = read_git_file(m_git / "config"); found != config) {
      write_file(m_git / ("config-replaced-" + digest_of(found).substr(0, 8)), found);
      write_file_atomically(m_git / "config", config);
    }
  }

  void fetch(const std::string& url, Collected& outcome) const {
    CollectionLog log = CollectionLog::read(m_folder);
    const Instant start = time_now();
    const std::map<std::string, std::string> before = branches();
    // As a pattern, HEAD may be absent, as it is in an empty repository.
    run_git({m_git,
             {"fetch", "--quiet", "--prune", "--no-tags", "--no-recurse-submodules", "--", url,
              "+refs/heads/*:" + branch_refs + "*", "+HEAD*:" + default_ref + "*"},
             {},
             GitCall::Settings::users});
    const std::map<std::string, std::string> after = branches();
    const std::string head = default_of(after);
    std::set<std::string> present;
    for (const std::string& line :
         git({"rev-list", "--timestamp", "--remotes=origin", "--glob=" + default_ref + "*"})) {
      const Commit commit = {line.substr(line.find(' ') + 1),
                             Instant(cctz::seconds(std::atoll(line.c_str())))};
      present.insert(commit.id);
      if (log.commits.emplace(commit.id, Sighting{time_now(), log.collected_at}).second) {
        ++outcome.new_commits;
        if (log.contradiction(commit.id, commit.time)) {
          outcome.backdated.push_back(commit);
        }
      }
    }
    // The checked-out commit may be the instructor's own.
    std::set<std::string> tips = {log.head, head_commit(m_git)};
    std::ranges::transform(before, std::inserter(tips, tips.end()),
                           [](const auto& branch) { return branch.second; });
    for (const std::string& tip : tips) {
      if (!tip.empty() && !present.contains(tip)) {
        git({"update-ref", kept_refs + tip, tip});
      }
    }
    if (!log.head.empty() && log.head != head &&
        (head.empty() || !git({"rev-list", "--max-count=1", log.head, "^" + head}).empty())) {
      git({"update-ref", kept_refs + log.head, log.head});
      log.replaced.push_back(log.head);
      outcome.replaced.push_back(log.head);
    }
    if (log.commits.contains(head)) {
      log.commits[head].head_at = start;
    }
    log.collected_at = start;
    log.head = head;
    log.write(m_folder);
    outcome.is_empty = head.empty();
  }

  // git refuses if that would overwrite a change that was not committed.
  void check_out() const {
    const std::string head = CollectionLog::read(m_folder).head;
    if (head.empty() || head == head_commit(m_git)) {
      return;
    }
    try {
      git({"checkout", "--quiet", "--detach", "--no-overwrite-ignore", head});
    } catch (const Error& error) {
      throw Error("it was fetched, but cannot be checked out. {}", error.what());
    }
  }

private:
  std::vector<std::string> git(const std::vector<std::string>& arguments) const {
    return split_lines(
        run_git({m_git, arguments, {"GIT_WORK_TREE=" + fs::absolute(m_folder).string()}}));
  }

  std::map<std::string, std::string> branches() const {
    std::map<std::string, std::string> tips;
    for (const std::string& line :
         git({"for-each-ref", "--format=%(objectname) %(refname)", branch_refs, default_ref})) {
      tips[line.substr(line.find(' ') + 1)] = line.substr(0, line.find(' '));
    }
    tips.erase(branch_refs + "HEAD");
    return tips;
  }

  // A server's default may name a branch that nobody pushed.
  static std::string default_of(const std::map<std::string, std::string>& tips) {
    if (tips.contains(default_ref)) {
      return tips.at(default_ref);
    }
    if (tips.size() > 1 && !tips.contains(branch_refs + "main")) {
      throw Error("it has several branches and no default one. Set one on the server");
    }
    return tips.empty()       ? ""
           : tips.size() == 1 ? tips.begin()->second
                              : tips.at(branch_refs + "main");
  }

  fs::path m_folder;
  fs::path m_git;
};

}  // namespace

Collected collect_repository(const std::string& url, const fs::path& folder) {
  Collected outcome;
  std::error_code ignored;
  outcome.is_new = !fs::exists(fs::symlink_status(folder, ignored));
  // A first clone gets its name only when it is whole. Intake passes over names that start so.
  const fs::path draft = folder.parent_path() / (".git-draft-" + folder.filename().string());
  try {
    if (outcome.is_new) {
      remove_tree(draft);
      make_git_folder(draft / ".git");
      // The files are then the commit's bytes, whatever its .gitattributes say.
      write_file(draft / ".git/info/attributes", "* -text -ident -filter -working-tree-encoding\n");
    } else if (fs::is_symlink(folder) ||
               !fs::exists(fs::symlink_status(folder / ".git", ignored))) {
      throw Error("{} is in the way, and is no clone", folder.string());
    }
    const Collector collector(outcome.is_new ? draft : folder);
    collector.take_over();
    collector.fetch(url, outcome);
    collector.check_out();
    if (outcome.is_new) {
      fs::rename(draft, folder);
    }
  } catch (const std::exception& error) {
    outcome.failure = error.what();
    remove_tree(draft);
  }
  return outcome;
}

}  // namespace gradekit
