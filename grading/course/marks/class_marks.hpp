#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "grading/course/marks/history.hpp"
#include "grading/course/marks/ledger.hpp"
#include "grading/course/marks/owners.hpp"

namespace gradekit {

/// A class's actions, sorted into one history for each of today's submissions. There the marks bear
/// today's ids of checks, and the work's version if their own means the same files.
class ClassMarks {
public:
  using Submissions = std::set<std::string>;

  /// It points into the manifest and the actions.
  ClassMarks(const ClassManifest& manifest, const Actions& actions, MarksLedger ledger = {});

  /// Takes in one more of the actions, at a cost that depends on its own submissions alone. Returns
  /// false, having done nothing, if it calls for a new ClassMarks.
  bool add(const Action& action);

  const Owners& owners() const { return m_owners; }
  const History& history_of(const std::string& submission) const;
  const Submissions& touched_by(const std::string& action_id) const;
  /// The standing marks that are nobody's, or are on a submission that a partner's has replaced.
  Marks unused() const;
  /// Whether a digest that starts so was of the files that the student has now.
  bool had_same_sources(const std::string& digest_start, const Student& student) const;
  /// With all of the class and of the actions in it.
  MarksLedger ledger() const;

private:
  void file_additions(const Action& action);
  void file_withdrawals(const Action& action);
  void file_missing(const std::string& id, const Submissions& suspects);
  History::Entry& entry_for(const std::string& submission, const Action& action);
  void make_history(const std::string& submission);

  const Actions& m_actions;
  Owners m_owners;
  MarksLedger m_ledger;
  std::map<std::string, History::Entries> m_entries;  ///< Nobody's are under ""
  std::map<std::string, Submissions> m_touched;
  std::map<std::string, History> m_histories;
  std::map<std::string, History> m_replaced;  ///< Of partners' submissions that no longer count
};

}  // namespace gradekit
