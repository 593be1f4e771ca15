#include "grading/course/classroom/commit_choice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/course/policy/grade_adjustments.hpp"
#include "grading/course/repositories/git.hpp"
#include "grading/intake/file_names.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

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
        list(Concern::no_time, "Work that was not committed has no date.");
      }
    }
    if (!m_clone.log.replaced.empty()) {
      std::vector<std::string> ids;
      std::ranges::transform(m_clone.log.replaced, std::back_inserter(ids), short_id);
      list(Concern::forced_push, "Kept below refs/gradekit/kept: " + short_list(ids) + '.');
    }
    if (m_choice.commit) {
      check_date(*m_choice.commit);
    }
    return m_choice;
  }

private:
  int days_at(Instant time) const { return m_due ? days_late(m_policy, *m_due, time) : 0; }
  std::string when(Instant time) const { return clock_time(time, m_policy.zone); }
  void list(Concern cause, std::string detail) {
    m_choice.attention.push_back({cause, m_id, std::move(detail)});
  }

  // A late rebase gives new dates to work that was on time, so what it replaced counts too.
  void rewind() {
    const auto on_time = [&](const Commit& commit) { return days_at(commit.time) == 0; };
    m_choice.is_rewound = true;
    m_choice.commit.reset();
    const auto consider = [&](const std::vector<Commit>& history) {
      const auto found = std::ranges::find_if(history, on_time);
      if (found != history.end() && (!m_choice.commit || found->time > m_choice.commit->time)) {
        m_choice.commit = *found;
      }
    };
    consider(m_clone.history);
    std::ranges::for_each(m_clone.replaced, consider);
    if (m_choice.commit &&
        std::ranges::count(m_clone.history, m_choice.commit->id, &Commit::id) == 0) {
      list(Concern::uncertain_sender,
           fmt::format("Commit {} was graded, as the last that is on time. A forced push has "
                       "replaced it since, and the student may have meant to withdraw it.",
                       short_id(m_choice.commit->id)));
    }
    const auto late = std::ranges::find_if(m_clone.history, on_time) - m_clone.history.begin();
    m_choice.notes.push_back(fmt::format("Ignored {} after your deadline, {}.",
                                         count_of(static_cast<std::size_t>(late), "commit"),
                                         when(*m_due)));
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
    const auto place = std::ranges::find(m_clone.history, commit.id, &Commit::id);
    const auto latest = std::ranges::max_element(place, m_clone.history.end(), {}, &Commit::time);
    if (latest != m_clone.history.end() && days_at(latest->time) > days_at(commit.time)) {
      list(Concern::backdated_commit, fmt::format("{}, but it builds on {} of {}.", claim,
                                                  short_id(latest->id), when(latest->time)));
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
