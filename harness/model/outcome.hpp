#pragma once

// What the harness finds out about one check. Every string may hold a student's bytes.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gradekit/picture.hpp"
#include "harness/model/fault_cause.hpp"
#include "harness/model/reproducer.hpp"

namespace gradekit {

enum class CheckStatus {
  passed,
  failed,
  crashed,
  timed_out,
  skipped,
  pending,      ///< A person has yet to mark it
  not_checked,  ///< It needs a tool that a student's machine lacks
};

/// Whether the check ran and the submission got it wrong.
inline bool went_wrong(CheckStatus status) {
  return status == CheckStatus::failed || status == CheckStatus::crashed ||
         status == CheckStatus::timed_out;
}

/// A place in the student's own files, as a path within the submission. Line 0 is unknown.
struct Location {
  std::string file;
  int line = 0;
};

/// A remark on one of the student's lines.
struct LineNote {
  Location location;
  std::string message;
};

/// What a solution used to give its right answers. Less is better.
struct Measurement {
  std::string unit;  ///< "instructions" or "bytes". Empty if nothing was measured
  std::uint64_t amount = 0;
  std::uint64_t reference = 0;  ///< What the reference used on the same input
};

/// How a text differs from the one that was expected.
struct OutputMismatch {
  /// All that is wrong, in every run that failed.
  enum class Kind { other, white_space, letter_case, punctuation };

  Kind kind = Kind::other;
  int column = 0;     ///< Of the first wrong character in Finding::actual, from 1. Or 0
  std::string words;  ///< 'a "." is missing at the end'. May be empty
};

/// What a report can show. Any part may be empty, and any but `message` may span lines.
struct Finding {
  std::string message;
  std::string call;            ///< The call or command line, and the calls that led to it
  std::string counterexample;  ///< The smallest input found, drawn as text
  std::string expected;
  std::string actual;
  std::string details;  ///< A diff, the end of the student's output, or the path to a crash
  Location location;
  std::vector<Picture> pictures;
  std::vector<LineNote> line_notes;
  std::string advice;  ///< About the cause of a crash or hang, which the check's hint is not
  Measurement measurement;
  OutputMismatch mismatch;
  /// The compiler's warnings on the lines that the failing run executed, if those are known.
  std::optional<std::vector<LineNote>> warnings;
  std::string trace;  ///< How the variables changed, if that was asked for
  /// The parts of `message` and `details` that tell of the check's other tests or runs.
  std::vector<std::string> tallies;

  /// Appends one of those to `text`, which is `message` or `details`.
  void add_tally(std::string& text, const std::string& tally) {
    text += tallies.emplace_back(tally);
  }
};

/// Code addresses, from the innermost call outwards.
using CallStack = std::vector<std::uint64_t>;

/// What a program was doing when it was stopped at a limit.
struct Activity {
  std::vector<CallStack> samples;  ///< Taken one shortly after another
  bool input_ended = false;        ///< A read had met the end of standard input
  bool input_refused = false;      ///< std::cin had met text that does not fit, and was not cleared
};

/// The words of a message that say where a crash or hang was: "the program".
struct PlaceInMessage {
  std::size_t start = 0;
  std::size_t size = 0;
  bool is_test = false;  ///< A function's name then goes before them, and not in their stead
};

/// One of a check's runs or tests, so that it can be made again to explain a failure.
struct RunRecord {
  std::string request;  ///< For CheckKind::repeat
  bool passed = false;
  std::string symptom;
  /// What it printed, as far as the first wrong byte. Absent unless its standard output was wrong.
  std::optional<std::string> output;
  bool output_ended = false;  ///< The wrong byte is one that is missing after `output`
};

/// Why a check that has no memory error may have a leak all the same.
enum class LeakSearch {
  as_usual,
  unclear,        ///< Memory was left by a test that stopped at a failure
  never_reached,  ///< Whatever passed did so in a run that then hung
};

struct Outcome {
  std::string id;
  CheckStatus status = CheckStatus::skipped;
  double share = 0;  ///< Of the check's points, from 0 to 1
  Finding finding;
  bool missing = false;  ///< It failed because something that it calls is absent or undefined
  std::string symptom;   ///< Equal for submissions that give the same wrong answers
  std::vector<std::uint64_t> stack;  ///< Code addresses of a crash, until they become `location`
  std::string needs_person;          ///< Why the course's staff should look at this, if they should
  Activity activity;                 ///< Of a hang, until it becomes `location`
  PlaceInMessage place;
  /// A sanitizer ended it, or found a leak. Of several runs that fail, such a one is the one shown.
  bool memory_error = false;
  LeakSearch leak_search = LeakSearch::as_usual;
  Reproducer reproducer;
  FaultCause cause = FaultCause::none;  ///< Of the crash, hang or leak that the finding tells of
  CallStack allocation;  ///< Where the memory of a crash came from, until it becomes a line note
  std::vector<RunRecord> runs;  ///< A few. If it failed, the first is the one that is shown

  /// A check of several tests may be `missing` for just one of them.
  bool ran_nothing() const { return missing && share == 0; }

  /// Whether it failed in a way that is quick to see again. A hang or using up the memory is not.
  bool is_cheap_failure() const {
    return went_wrong(status) && status != CheckStatus::timed_out && cause != FaultCause::memory;
  }
};

}  // namespace gradekit
