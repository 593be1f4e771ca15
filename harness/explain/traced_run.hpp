#pragma once

// A failing run with all that is needed to question it, and the questions. Each answer is a fact
// about that run, in a note on one of the student's lines.

#include <optional>
#include <string>
#include <vector>

#include "harness/explain/statement.hpp"

namespace gradekit {

struct TracedRun {
  const Trace& trace;
  const DebugInfo& info;
  Statements& statements;
  const FileSet& sources;
  std::string_view output;

  const Statement& statement_at(std::size_t step) const {
    return statements.at(trace.steps[step].site);
  }
  /// The first step of this pass through the statement of `step`.
  std::size_t start_of_statement(std::size_t step) const;
  /// The source from one offset up to another, in the file of `site`, with its literals.
  std::string_view code(const Trace::Site& site, std::size_t start, std::size_t end) const {
    return std::string_view(sources.at(site.location.file)).substr(start, end - start);
  }
};

/// A note that may well be the cause, and what to do about it.
struct Lead {
  LineNote note;
  std::string advice;
};

// In input_causes.cpp.

/// A read of a character or a line that got only the newline after an earlier read's value, which
/// the program goes on to use.
std::optional<Lead> leftover_newline(const TracedRun& run, const RunRecord& record);
/// A scanf or >> whose failure the program does not test, or which no passing run shares.
std::optional<Lead> unread_input(const TracedRun& run, const std::vector<Trace>& passing);

// In formats.cpp.

/// The first conversion of a scanf that cannot have stored its value in the variable it was given.
std::optional<Lead> misfit_conversion(const TracedRun& run);
/// Whether the format of this scanf has characters that the input must match.
bool has_literal_format(const TracedRun& run, const Trace::Site& site);

// In overruns.cpp. The run must have crashed outside the bounds of some memory. Each is empty
// unless the crashing statement shows that it applies.

std::string advice_on_allocation(const TracedRun& run);
std::string advice_on_access(const TracedRun& run, FaultCause cause);

// In causes.cpp.

/// The first. The run must have had the usual filling.
std::optional<Lead> unset_read(const TracedRun& run);
/// A local variable that hides a global one, which is read and never changed.
std::optional<Lead> hidden_global(const TracedRun& run);
/// A scanf that the compiler warns is given a number for an address.
std::optional<Lead> missing_ampersand(const TracedRun& run, const std::vector<LineNote>& warnings);
/// A crash in a printf that the compiler warns is given no string for a %s.
std::optional<Lead> missing_string(const TracedRun& run, const std::vector<LineNote>& warnings);

// In path_notes.cpp.

/// The case that `step` is in, if the run came to it from the case above.
std::optional<LineNote> fall_through_before(const TracedRun& run, std::size_t step);
/// The line that printed the first wrong byte. Unless only its form is wrong, also where its number
/// came from, or the condition that was tested before it.
std::vector<LineNote> notes_on_output(const TracedRun& run, const RunRecord& record,
                                      const Finding& finding);
/// Whether the wrong number is another than in the graded run, as garbage may be.
bool prints_another_number(const TracedRun& run, const RunRecord& record, const Finding& finding);
/// The first line of each branch that the run takes before its output goes wrong, where some of
/// `passing` test the same condition and none takes it.
std::vector<LineNote> notes_on_coverage(const TracedRun& run, const RunRecord& record,
                                        const std::vector<Trace>& passing);

// In state_notes.cpp.

/// The values on the line of a crash, if the run crashed there.
std::optional<LineNote> note_on_crash(const TracedRun& run, const Location& location, Moment moment,
                                      bool with_unset);
/// The loop that the run was in for the second half of its steps, and its condition's values.
std::optional<LineNote> note_on_hang(const TracedRun& run);
/// Line by line, what changed and what was printed.
std::string trace_listing(const TracedRun& run);

}  // namespace gradekit
