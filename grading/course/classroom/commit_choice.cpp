#include "grading/course/classroom/commit_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grading/course/policy/grade_adjustments.hpp"
#include "grading/course/repositories/git.hpp"
#include "grading/intake/file_names.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// `id` and what it builds on. The search does not go past a commit that `stops` it.
template <class Stops>
std::vector<const Commit*> reached_from(const std::vector<Commit>& history, const std::string& id,
                                        const Stops& stops) {
  std::vector<const Commit*> reached;
  std::set<std::string> wanted = {id};
  for (const Commit& commit : history) {
    if (wanted.contains(commit.id)) {
      reached.push_back(&commit);
      if (!stops(commit)) {
        wanted.insert(commit.parents.begin(), commit.parents.end());
      }
    }
  }
  return reached;
}

std::vector<const Commit*> ancestry_of(const std::vector<Commit>& history, const std::string& id) {
  return reached_from(history, id, [](const Commit&) { return false; });
}

class CommitChooser {
public:
  CommitChooser(const Clone& clone, const std::string& id, const Policy& policy,
                std::optional<Instant> due)
      : m_clone(clone), m_id(id), m_policy(policy), m_due(due) {}

  CommitChoice choose() {
    if (m_clone.history.empty()) {
      list(Concern::unread_clone,
           fmt::format("Its files were graded as they are, with no time: {}.",
                       m_clone.why_unread.empty() ? "it has no commit" : m_clone.why_unread));
      return m_choice;
    }
    m_choice.commit = m_clone.history.front();
    m_choice.is_exact = m_due && m_policy.deadline->ignores_late_commits;
    if (m_choice.is_exact && days_at(m_choice.commit->time) > 0) {
      rewind();
    }
    if (!m_clone.uncommitted.empty()) {
      list(Concern::uncommitted_changes,
           name_some(m_clone.uncommitted) +
               (m_choice.is_exact ? ". Only what was committed was graded."
                                  : ". The files were graded as they are, with the time of the "
                                    "last commit."));
      if (m_due && !m_choice.is_exact) {
        list(Concern::no_time,
             "Work that was not committed has no date, so lateness goes by the last commit.");
      }
    }
    if (!m_clone.log.replaced.empty()) {
      std::vector<std::string> ids;
      std::ranges::transform(m_clone.log.replaced, std::back_inserter(ids), short_id);
      list(Concern::forced_push, "Kept below refs/gradekit/kept: " + short_list(ids) + '.');
    }
    if (m_choice.commit) {
      check_date(*m_choice.commit);
      check_replaced(*m_choice.commit);
    }
    return m_choice;
  }

private:
  int days_at(Instant time) const { return m_due ? days_late(m_policy, *m_due, time) : 0; }
  std::string when(Instant time) const { return clock_time(time, m_policy.zone); }
  void list(Concern cause, std::string detail) {
    m_choice.attention.push_back({cause, m_id, std::move(detail)});
  }

  bool is_on_time(const Commit& commit) const { return days_at(commit.time) == 0; }

  // The late commits, and the on-time ones that they build on directly.
  std::vector<const Commit*> late_part_of(const std::vector<Commit>& history) const {
    return reached_from(history, history.front().id,
                        [&](const Commit& commit) { return is_on_time(commit); });
  }

  // The commits that may have been the branch's head at the deadline. Any parent of a late merge
  // may have been: `git pull` makes the branch the second one, and `git merge` the first.
  std::vector<const Commit*> heads_at_deadline(const std::vector<Commit>& history) const {
    std::vector<const Commit*> heads = late_part_of(history);
    std::erase_if(heads, [&](const Commit* commit) { return !is_on_time(*commit); });
    for (const Commit* commit : heads) {
      const auto seen = m_clone.log.commits.find(commit->id);
      if (seen != m_clone.log.commits.end() && seen->second.head_at >= m_due) {
        return {commit};
      }
    }
    // A branch that forked earlier, and has only late commits, is no rival to the first parents.
    std::string first = history.front().id;
    for (const Commit& commit : history) {
      if (commit.id == first && !is_on_time(commit)) {
        first = commit.parents.empty() ? "" : commit.parents.front();
      }
    }
    for (const Commit* older : ancestry_of(history, first)) {
      if (older->id != first) {
        std::erase(heads, older);
      }
    }
    return heads;
  }

  // A late rebase gives new dates to work that was on time, so what it replaced counts too.
  void rewind() {
    m_choice.is_rewound = true;
    m_choice.commit.reset();
    std::vector<std::string> rivals;
    const auto consider = [&](const std::vector<Commit>& history) {
      const std::vector<const Commit*> heads = heads_at_deadline(history);
      const auto last = std::ranges::max_element(heads, {}, &Commit::time);
      if (last != heads.end() && (!m_choice.commit || (*last)->time > m_choice.commit->time)) {
        m_choice.commit = **last;
        rivals.clear();
        for (const Commit* head : heads) {
          if (head != *last) {
            rivals.push_back(short_id(head->id));
          }
        }
      }
    };
    consider(m_clone.history);
    std::ranges::for_each(m_clone.replaced, consider);
    if (!rivals.empty()) {
      list(Concern::uncertain_sender,
           fmt::format(
               "Commit {} was graded, as the last that is on time. A late merge joins it "
               "with {}, and no collection shows which was the branch's head at the deadline.",
               short_id(m_choice.commit->id), short_list(rivals)));
    }
    const auto late = std::ranges::count_if(
        late_part_of(m_clone.history), [&](const Commit* commit) { return !is_on_time(*commit); });
    m_choice.notes.push_back(fmt::format("Ignored {} after your deadline, {}.",
                                         count_of(static_cast<std::size_t>(late), "commit"),
                                         when(*m_due)));
  }

  // A forced push leaves no doubt if newer work, which is no later by the policy, took the place of
  // what would have counted.
  void check_replaced(const Commit& graded) {
    const std::vector<const Commit*> ancestry = ancestry_of(m_clone.history, graded.id);
    if (ancestry.empty()) {
      list(Concern::uncertain_sender,
           fmt::format("Commit {} was graded, as the last that is on time. A forced push has "
                       "replaced it since, and the student may have meant to withdraw it.",
                       short_id(graded.id)));
      return;
    }
    std::set<std::string> lost;
    for (const std::vector<Commit>& history : m_clone.replaced) {
      for (const Commit* head :
           m_choice.is_exact ? heads_at_deadline(history) : std::vector{&history.front()}) {
        if (std::ranges::none_of(ancestry, [&](const Commit* commit) {
              return commit->id == head->id ||
                     (commit->time > head->time && days_at(commit->time) == days_at(head->time));
            })) {
          lost.insert(fmt::format("{} of {}", short_id(head->id), when(head->time)));
        }
      }
    }
    if (!lost.empty()) {
      list(Concern::uncertain_sender, fmt::format("Commit {} of {} was graded. A forced push took "
                                                  "away {}, which may earn another grade.",
                                                  short_id(graded.id), when(graded.time),
                                                  short_list({lost.begin(), lost.end()})));
    }
  }

  // A commit is no older than its parents, and was not pushed before a collection that lacked it.
  void check_date(const Commit& commit) {
    const std::string claim =
        fmt::format("Commit {} is dated {}", short_id(commit.id), when(commit.time));
    if (const auto lacking_at = m_clone.log.contradiction(commit.id, commit.time)) {
      const Instant seen = m_clone.log.commits.at(commit.id).first_seen;
      // It holds up the grade if it would be late by either collection's time.
      list(days_at(seen) > days_at(commit.time) ? Concern::backdated_commit
                                                : Concern::commit_pushed_later,
           fmt::format("{}, but the collection of {} lacked it. It was first seen {}. It may only "
                       "have been pushed late.",
                       claim, when(*lacking_at), when(seen)));
      return;
    }
    const std::vector<const Commit*> ancestry = ancestry_of(m_clone.history, commit.id);
    const auto latest = std::ranges::max_element(ancestry, {}, &Commit::time);
    if (latest != ancestry.end() && days_at((*latest)->time) > days_at(commit.time)) {
      list(Concern::backdated_commit, fmt::format("{}, but it builds on {} of {}.", claim,
                                                  short_id((*latest)->id), when((*latest)->time)));
    }
  }

  const Clone& m_clone;
  const std::string& m_id;
  const Policy& m_policy;
  std::optional<Instant> m_due;
  CommitChoice m_choice;
};

}  // namespace

CommitChoice choose_commit(const Clone& clone, const std::string& id, const Policy& policy,
                           std::optional<Instant> due) {
  return CommitChooser(clone, id, policy, due).choose();
}

}  // namespace gradekit
