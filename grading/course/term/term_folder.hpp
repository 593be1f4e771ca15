#pragma once

// The folder that `term` writes:
//
//   term.json  term.csv  index.html  state/roster.csv  and a results folder for each assignment

#include <optional>

#include "grading/course/term/term_record.hpp"
#include "harness/util/fd.hpp"

namespace gradekit {

class TermFolder {
public:
  /// Makes it if need be, waits for any other run, and holds it from then on. It is refused if a
  /// file of someone else's stands where one of ours would go.
  explicit TermFolder(fs::path path);

  static bool is_one(const fs::path& path);
  /// As read(), for one who holds an assignment's folder and so must not wait for the term's.
  /// Nothing, too, if the file is damaged or someone else's.
  static std::optional<TermRecord> peek(const fs::path& path);

  const fs::path& path() const { return m_path; }
  fs::path roster_copy() const { return m_path / "state/roster.csv"; }

  /// Nothing until a run has finished.
  std::optional<TermRecord> read() const;
  /// The record, the sheet and the page, each only if it would change.
  void write(const TermRecord& term, const std::vector<Account>& accounts) const;

  /// Works out the ledger again from the grades as they are now, with any new marks by hand, and
  /// applies it. An assignment that was graded apart from the term since then gets an error.
  TermRecord refresh() const;

private:
  fs::path m_path;
  Fd m_lock;
};

}  // namespace gradekit
