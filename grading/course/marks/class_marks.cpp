#include "grading/course/marks/class_marks.hpp"

#include <algorithm>

namespace gradekit {
namespace {

bool has_mark_on(const History::Entry& entry, const std::set<std::string>& submissions) {
  return std::ranges::any_of(
      entry.adds, [&](const Mark& mark) { return submissions.contains(mark.owner.submission); });
}

// Marks come to a submission from others, when a student is renamed or joins a partner. They count
// if it has none of its own, or if its own carry on from them. This returns those that count.
std::set<std::string> origins_that_count(const History::Entries& entries,
                                         const std::string& submission) {
  std::set<std::string> origins = {submission};
  const auto first_on_origins = [&] {
    return std::ranges::find_if(entries,
                                [&](const auto& one) { return has_mark_on(one.second, origins); });
  };
  for (auto last = entries.rbegin(); last != entries.rend(); ++last) {
    if (!last->second.adds.empty()) {
      if (first_on_origins() == entries.end()) {
        origins = {last->second.adds.front().owner.submission};
      }
      break;
    }
  }
  std::set<std::string> all;
  for (const auto& [id, entry] : entries) {
    for (const Mark& mark : entry.adds) {
      all.insert(mark.owner.submission);
    }
  }
  if (all.size() <= 1) {
    return origins;
  }
  const History whole(entries);
  for (std::size_t known = 0; std::exchange(known, origins.size()) < origins.size();) {
    const History::Entry& first = first_on_origins()->second;
    for (const History::Entry& entry : whole.entries()) {
      for (const Mark& mark : entry.adds) {
        if (whole.saw(whole.place_of(first.id), whole.place_of(entry.id)) &&
            !has_mark_on(first, {mark.owner.submission})) {
          origins.insert(mark.owner.submission);
        }
      }
    }
  }
  return origins;
}

}  // namespace

ClassMarks::ClassMarks(const ClassManifest& manifest, const Actions& actions, MarksLedger ledger)
    : m_actions(actions), m_owners(manifest, actions), m_ledger(std::move(ledger)) {
  m_ledger.add_sources(manifest);
  for (const auto& [id, action] : actions) {
    file_additions(action);
  }
  // An undo bears on whomever its action does, so it comes last.
  for (const bool undos : {false, true}) {
    for (const auto& [id, action] : actions) {
      if (action.undoes.empty() != undos) {
        file_withdrawals(action);
      }
    }
  }
  for (const auto& [id, submissions] : m_ledger.actions) {
    file_missing(id, {});
  }
  for (const auto& [submission, entries] : m_entries) {
    make_history(submission);
  }
}

bool ClassMarks::add(const Action& action) {
  const auto is_filed = [&](const std::string& id) { return m_touched.contains(action_of(id)); };
  if (!action.moves.empty() || is_filed(action.id) || !std::ranges::all_of(action.saw, is_filed) ||
      (!action.undoes.empty() && !is_filed(action.undoes))) {
    return false;
  }
  file_additions(action);
  file_withdrawals(action);
  for (const std::string& submission : touched_by(action.id)) {
    make_history(submission);
  }
  return true;
}

History::Entry& ClassMarks::entry_for(const std::string& submission, const Action& action) {
  m_touched[action.id].insert(submission);
  return m_entries[submission]
      .try_emplace(action.id, History::Entry{action.id, &action})
      .first->second;
}

void ClassMarks::file_additions(const Action& action) {
  m_touched.try_emplace(action.id);
  for (Mark mark : action.adds) {
    const Student* student = m_owners.of(mark.owner);
    mark.check = m_owners.check_named(mark.check);
    if (student != nullptr && !mark.digest.empty() && had_same_sources(mark.digest, *student)) {
      mark.digest = work_version(*student);
    }
    // Under another name, it is still the same work.
    if (student != nullptr && !m_owners.is_shared(student->submission) &&
        mark.digest == work_version(*student)) {
      mark.owner.submission = student->submission;
    }
    entry_for(student != nullptr ? student->submission : "", action).adds.push_back(mark);
  }
}

void ClassMarks::file_withdrawals(const Action& action) {
  std::set<std::string> named = action.saw;
  for (const std::string& id : action.removes) {
    named.insert(action_of(id));
    if (const Mark* mark = find_mark(m_actions, id)) {
      const Student* student = m_owners.of(mark->owner);
      entry_for(student != nullptr ? student->submission : "", action).removes.push_back(id);
    }
  }
  if (m_actions.contains(action.undoes)) {
    for (const std::string& submission : Submissions(touched_by(action.undoes))) {
      entry_for(submission, action);
    }
  }
  for (const std::string& id : named) {
    file_missing(id, touched_by(action.id));
  }
}

// The ledger knows whose a missing action was. Failing that, it is whosever's names it.
void ClassMarks::file_missing(const std::string& id, const Submissions& suspects) {
  if (m_actions.contains(id)) {
    return;
  }
  m_touched.try_emplace(id);
  const auto known = m_ledger.actions.find(id);
  for (const std::string& then : known != m_ledger.actions.end() ? known->second : suspects) {
    if (const Student* student = m_owners.of({then, then})) {
      m_entries[student->submission].try_emplace(id, History::Entry{id});
      m_touched[id].insert(student->submission);
    }
  }
}

void ClassMarks::make_history(const std::string& submission) {
  History::Entries own = m_entries.at(submission);
  if (!submission.empty()) {
    const std::set<std::string> origins = origins_that_count(own, submission);
    History::Entries replaced = own;
    const auto counts = [&](const Mark& mark) { return origins.contains(mark.owner.submission); };
    std::size_t left_out = 0;
    for (auto& [id, entry] : own) {
      left_out += std::erase_if(entry.adds, std::not_fn(counts));
      std::erase_if(replaced.at(id).adds, counts);
    }
    m_replaced[submission] = left_out > 0 ? History(std::move(replaced)) : History();
  }
  m_histories[submission] = History(std::move(own));
}

const History& ClassMarks::history_of(const std::string& submission) const {
  static const History none;
  const auto found = m_histories.find(submission);
  return found == m_histories.end() ? none : found->second;
}

const ClassMarks::Submissions& ClassMarks::touched_by(const std::string& action_id) const {
  static const Submissions none;
  const auto found = m_touched.find(action_id);
  return found == m_touched.end() ? none : found->second;
}

Marks ClassMarks::unused() const {
  Marks marks = history_of("").live();
  for (const auto& [submission, history] : m_replaced) {
    marks.insert(marks.end(), history.live().begin(), history.live().end());
  }
  return marks;
}

bool ClassMarks::had_same_sources(const std::string& digest_start, const Student& student) const {
  constexpr std::size_t shortest = 8;
  const auto found = m_ledger.sources.lower_bound(digest_start);
  return digest_start.size() >= shortest && found != m_ledger.sources.end() &&
         found->first.starts_with(digest_start) && found->second == student.sources_digest;
}

MarksLedger ClassMarks::ledger() const {
  MarksLedger ledger = m_ledger;
  for (const auto& [id, submissions] : m_touched) {
    if (!submissions.empty() && !submissions.contains("")) {
      ledger.actions[id] = submissions;
    }
  }
  return ledger;
}

}  // namespace gradekit
