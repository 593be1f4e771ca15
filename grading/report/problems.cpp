#include "grading/report/problems.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "grading/report/content.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// A time limit shrinks after the first hang, so the same hang is reported with other numbers.
std::vector<std::string> without_numbers(const std::string& message) {
  std::vector<std::string> words = split(message, ' ');
  std::erase_if(words, [](const std::string& word) {
    return word.find_first_not_of("0123456789.") == std::string::npos;
  });
  return words;
}

// Findings about the code itself, such as its style, have lines but explain no other failure.
bool has_faulty_line(const Finding& finding) {
  return finding.location.line != 0 && (finding.line_notes.empty() || !finding.call.empty());
}

bool look_alike(const CheckResult& left, const CheckResult& right) {
  const Finding& a = left.finding;
  const Finding& b = right.finding;
  // Line notes are a check's own findings or comments, which no other check can stand for.
  return left.status == right.status && a.message == b.message && a.actual == b.actual &&
         a.details == b.details && (b.line_notes.empty() || !b.call.empty());
}

// Two traced runs with the same difference in their output, and notes on the same lines.
bool go_wrong_alike(const Finding& a, const Finding& b) {
  const auto place = [](const LineNote& note) {
    return std::tie(note.location.file, note.location.line);
  };
  const bool differ_alike = a.mismatch.words.empty()
                                ? a.expected == b.expected && a.actual == b.actual
                                : a.mismatch.words == b.mismatch.words;
  return a.warnings && b.warnings && !a.line_notes.empty() && !a.actual.empty() && differ_alike &&
         std::ranges::equal(a.line_notes, b.line_notes, {}, place, place);
}

bool fail_alike(const Result& result, const CheckResult& left, const CheckResult& right) {
  // An instructor who asks for hidden checks gets each in full, and no mark by hand has a cause.
  if (left.hidden || right.hidden || left.by_hand || right.by_hand ||
      left.not_started != right.not_started) {
    return false;
  }
  if (!left.mistake.empty() || !right.mistake.empty()) {
    return left.mistake == right.mistake;
  }
  const Finding& a = left.finding;
  const Finding& b = right.finding;
  if (a.location.file != b.location.file || a.location.line != b.location.line) {
    return false;
  }
  if (has_faulty_line(a) && has_faulty_line(b)) {
    // A wrong answer cannot stand for the sanitizer's account of its cause.
    return a.expected.empty() || !b.expected.empty() || right.status != CheckStatus::failed ||
           b.advice.empty() || b.advice == a.advice;
  }
  if (left.status != right.status) {
    return false;
  }
  if (left.status == CheckStatus::timed_out) {
    return without_numbers(a.message) == without_numbers(b.message);
  }
  if (left.status == CheckStatus::crashed) {
    return a.message == b.message;
  }
  if (go_wrong_alike(a, b)) {
    return true;
  }
  if (!look_alike(left, right)) {
    return false;
  }
  // Two checks with the same wrong answer on different inputs may be chance. Three seldom are.
  constexpr std::ptrdiff_t many = 3;
  const auto is_alike = [&](const CheckResult& check) { return look_alike(left, check); };
  return (a.expected == b.expected && (a.actual.empty() || a.counterexample == b.counterexample)) ||
         std::ranges::count_if(result.checks, is_alike) >= many;
}

void add_problem(const Result& result, std::vector<Problem>& problems, const CheckResult& check) {
  const auto same = std::ranges::find_if(
      problems, [&](const Problem& problem) { return fail_alike(result, *problem.first, check); });
  if (same == problems.end()) {
    problems.push_back({&check});
  } else {
    same->others.push_back(&check);
  }
}

bool is_withheld(const CheckResult& check) {
  return check.hidden && check.finding.message.empty() && check.replay.empty();
}

// Findings at lines, such as a variable that is never set, are worth reading whatever the cause.
bool is_follower(const Result& result, const CheckResult& check) {
  const auto cause = std::ranges::find(result.checks, check.follows, &CheckResult::id);
  return !check.follows.empty() && !check.not_started && cause != result.checks.end() &&
         (check.finding.line_notes.empty() || !cause->finding.line_notes.empty());
}

void add_follower(std::vector<Problem>& problems, const CheckResult& check) {
  const auto cause = std::ranges::find_if(problems, [&](const Problem& problem) {
    return problem.first->id == check.follows ||
           std::ranges::count(problem.others, check.follows, &CheckResult::id) > 0;
  });
  if (cause == problems.end()) {
    problems.push_back({&check});
  } else {
    cause->followers.push_back(&check);
  }
}

auto rank_of(const Problem& problem) {
  const CheckResult& check = *problem.first;
  return std::tuple(check.by_hand, check.extra_credit,
                    check.not_started && problem.followers.empty(),
                    check.mistake.empty() && !has_faulty_line(check.finding));
}

std::string function_at(const Result& result, const Location& location) {
  const auto file = result.sources.find(location.file);
  return file == result.sources.end() ? "" : enclosing_function(file->second, location.line);
}

bool involves(const Result& result, const Problem& problem, const std::string& function) {
  const Finding& finding = problem.first->finding;
  return !function.empty() &&
         (mentions(finding.message, function) || mentions(finding.call, function) ||
          function_at(result, finding.location) == function);
}

bool lies_on_path(const Result& result, const Problem& problem, const LineNote& warning) {
  const auto& known = problem.first->finding.warnings;
  if (!known) {
    return involves(result, problem, function_at(result, warning.location));
  }
  return std::ranges::any_of(*known, [&](const LineNote& one) {
    return one.message == warning.message &&
           place_of(result, one.location) == place_of(result, warning.location);
  });
}

// A stray semicolon is both an empty body and a cause of misleading indentation.
bool repeats_another(const Result& result, const LineNote& warning) {
  return contains(warning.message, "-Wmisleading-indentation") &&
         std::ranges::any_of(result.warnings, [&](const LineNote& other) {
           return contains(other.message, "-Wempty-body") &&
                  place_of(result, other.location) == place_of(result, warning.location);
         });
}

// As a check of warnings does. A build with sanitizers may name another line of the function.
bool lists_warning(const Result& result, const Problem& problem, const LineNote& warning) {
  return std::ranges::any_of(problem.first->finding.line_notes, [&](const LineNote& note) {
    return note.message == warning.message && note.location.file == warning.location.file &&
           function_at(result, note.location) == function_at(result, warning.location);
  });
}

// A warning goes with the first failure on whose path it lies. Where no run was traced, the
// failure's function stands for its path. A line that a failure's notes explain needs no warning.
void place_warnings(const Result& result, Problems& problems) {
  std::vector<Problem>& all = problems.explained;
  for (const LineNote& warning : result.warnings) {
    if (repeats_another(result, warning)) {
      continue;
    }
    const auto home = std::ranges::find_if(all, [&](const Problem& problem) {
      return !problem.first->not_started && !problem.first->by_hand &&
             !lists_warning(result, problem, warning) && lies_on_path(result, problem, warning);
    });
    const auto explains = [&](const Problem& problem) {
      if (lists_warning(result, problem, warning)) {
        return true;
      }
      const Finding& finding = problem.first->finding;
      return finding.warnings && std::ranges::any_of(finding.line_notes, [&](const LineNote& note) {
               return place_of(result, note.location) == place_of(result, warning.location);
             });
    };
    if (home != all.end()) {
      home->warnings.push_back(warning);
    } else if (std::ranges::none_of(all, explains)) {
      problems.other_warnings.push_back(warning);
    }
  }
}

}  // namespace

Problems problems_of(const Result& result) {
  Problems problems;
  std::vector<const CheckResult*> followers;
  const bool ran = result.status == ResultStatus::graded;
  for (const bool extra_credit : {false, true}) {
    for (const CheckResult& check : result.checks) {
      if (check.extra_credit != extra_credit) {
        continue;
      }
      if (check.status == CheckStatus::skipped && ran) {
        problems.skipped.push_back(&check);
      } else if (is_follower(result, check)) {
        followers.push_back(&check);
      } else if (went_wrong(check.status) && !is_withheld(check)) {
        add_problem(result, problems.explained, check);
      } else if (went_wrong(check.status) && (ran || check.by_hand || check.score > 0)) {
        problems.unexplained.push_back(&check);
      }
    }
  }
  for (const CheckResult* follower : followers) {
    add_follower(problems.explained, *follower);
  }
  std::ranges::stable_sort(problems.explained, {}, rank_of);
  place_warnings(result, problems);
  return problems;
}

std::string others_text(const Problem& problem) {
  const std::size_t count = problem.others.size();
  return fmt::format("{} {} in the same way:", count_of(count, "more check"),
                     count == 1 ? "fails" : "fail");
}

std::string followers_text(const Problem& problem) {
  return count_of(problem.followers.size(), "more check") +
         " may fail only because of this, so mend it first:";
}

}  // namespace gradekit
