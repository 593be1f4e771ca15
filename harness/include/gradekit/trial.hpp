#pragma once

// How a check fails, and what it adds to the report. A trial is one input of `for_all` or
// `for_each`, or else the whole check.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gradekit/picture.hpp"

namespace gradekit {

struct Mismatch {
  std::string message;  ///< One sentence. If empty: that the last call gave the wrong result
  std::string expected;
  std::string actual;
  /// A known mistake is recognised by giving the same `actual` on the same inputs. Where that
  /// depends on chance or on a free choice, name the kind of wrong answer here: the set of these
  /// names, over all the trials, is then compared instead.
  std::string symptom;
  /// How `check --reproduce` tells that the mistake is mended; if empty, by any other answer than
  /// this one. After a call it is a C++ condition: `$result` is the last value returned, `$results`
  /// all those of a call that was repeated, and `$name` the last argument of that name. After
  /// run_program it is Bash, with `$status` and the files `$output` and `$errors`.
  std::string mended_if;
};

/// Ends the trial as a failure.
[[noreturn]] void fail(Mismatch mismatch);

/// Adds text under the counterexample, should this trial fail.
void note(std::string text);

/// Adds a picture to the page, should this trial fail. Outside a trial it is shown on a pass too.
void illustrate(Picture picture);

/// What the report says if the check passes.
void remark(std::string text);

/// Fails unless a call in `calls` throws `type`, such as "std::out_of_range", or a class derived
/// from that standard exception.
void expect_throws(const std::string& type, const std::function<void()>& calls);

/// Runs `calls`, and returns why they failed, as the report would say it, instead of failing.
std::optional<std::string> attempt(const std::function<void()>& calls);

/// Runs `calls` as `attempt` does. If they reached a function that is declared and never defined,
/// returns its name, such as "Stack::pop".
std::optional<std::string> find_undefined_function(const std::function<void()>& calls);

namespace detail {

/// Says that the failure to come is a wrong value, so that a reproducer can ask for the right one.
/// Both values are C++ source.
void note_wrong_value(const std::string& actual, const std::string& expected, double tolerance);

struct Candidate;
using Candidates = std::function<std::optional<Candidate>()>;

/// One input bound to the body of its check, with the type erased.
struct Candidate {
  std::function<void()> run;
  std::function<std::string()> text;
  std::function<Picture()> picture;
  std::function<Candidates()> smaller;
};

void run_examples(const std::vector<Candidate>& examples);

}  // namespace detail

}  // namespace gradekit
