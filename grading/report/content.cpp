#include "grading/report/content.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "grading/result/json.hpp"
#include "grading/result/scoring.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string capitalized(std::string text) {
  if (!text.empty()) {
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  }
  return text;
}

std::string passes_text(const Result& result) {
  std::size_t count = 0;
  std::size_t passed = 0;
  for (const CheckResult& check : result.checks) {
    count += !check.extra_credit;
    passed += !check.extra_credit && check.status == CheckStatus::passed;
  }
  if (count == 0) {
    return "";
  }
  const std::string_view aside = count < result.checks.size() ? ", extra credit aside" : "";
  if (passed == count && count > 1) {
    return fmt::format("All {} checks passed{}.", count, aside);
  }
  return fmt::format("{} of {} passed{}.", passed, count_of(count, "check"), aside);
}

// A time limit shrinks after the first hang, so the same hang is reported with other numbers.
std::vector<std::string> words_of(const std::string& message) {
  std::vector<std::string> words = split(message, ' ');
  std::erase_if(words, [](const std::string& word) {
    return word.find_first_not_of("0123456789.") == std::string::npos;
  });
  return words;
}

bool look_alike(const CheckResult& left, const CheckResult& right) {
  const Finding& a = left.finding;
  const Finding& b = right.finding;
  return left.status == right.status && a.message == b.message && a.actual == b.actual &&
         a.details == b.details;
}

bool fail_alike(const Result& result, const CheckResult& left, const CheckResult& right) {
  // An instructor who asks for hidden checks gets each in full.
  if (left.hidden || right.hidden) {
    return false;
  }
  if (!left.mistake.empty() || !right.mistake.empty()) {
    return left.mistake == right.mistake;
  }
  const Finding& a = left.finding;
  const Finding& b = right.finding;
  if (left.status != right.status || a.location.file != b.location.file ||
      a.location.line != b.location.line) {
    return false;
  }
  if (left.status == CheckStatus::timed_out) {
    return words_of(a.message) == words_of(b.message);
  }
  if (left.status == CheckStatus::crashed) {
    return a.location.line != 0 || a.message == b.message;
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

}  // namespace

std::string out_of(double score, double max_score) {
  return format_points(score) + " / " + format_points(max_score);
}

std::string score_text(const Result& result) {
  if (!has_grade(result)) {
    return "no grade";
  }
  if (result.max_extra_credit == 0 && result.extra_credit == 0) {
    return out_of(result.score, result.max_score);
  }
  // A tournament can raise extra credit above what the checks alone give.
  return fmt::format("{}, extra credit {}", out_of(result.score, result.max_score),
                     result.extra_credit > result.max_extra_credit
                         ? format_points(result.extra_credit)
                         : out_of(result.extra_credit, result.max_extra_credit));
}

std::string title_of(const Result& result) {
  if (result.title.empty()) {
    return result.assignment.empty() ? "gradekit" : result.assignment;
  }
  return result.title;
}

std::vector<std::string> verdict_of(const Result& result) {
  std::vector<std::string> sentences;
  switch (result.status) {
    case ResultStatus::graded:
      sentences = {passes_text(result)};
      break;
    case ResultStatus::build_failed:
      sentences = {result.message, "No check can run until it builds."};
      break;
    case ResultStatus::refused:
      sentences = {"The submission could not be graded.", result.message};
      break;
    case ResultStatus::grader_error:
      sentences = {"The grader failed. This is not the submission's fault: tell the course staff.",
                   result.message};
      break;
  }
  if (result.withheld_points > 0) {
    sentences.push_back(fmt::format("Hidden checks, which are not run here, are worth {} more {}.",
                                    format_points(result.withheld_points),
                                    result.withheld_points == 1 ? "point" : "points"));
  }
  std::erase(sentences, "");
  return sentences;
}

std::string adjustment_text(const Adjustment& adjustment) {
  return fmt::format("{}: {}{}{}{}", capitalized(adjustment.kind), adjustment.points > 0 ? "+" : "",
                     format_points(adjustment.points),
                     adjustment.extra_credit ? " extra credit" : "",
                     adjustment.reason.empty() ? "" : " (" + adjustment.reason + ")");
}

std::string provenance_text(const Result& result) {
  const Provenance& from = result.provenance;
  if (from.compiler.empty()) {
    return "";
  }
  return fmt::format("Graded by gradekit {} with {} and seed {}.", from.gradekit, from.compiler,
                     from.seed);
}

std::string status_words(CheckStatus status) {
  return replace_all(status_name(status), "_", " ");
}

std::string points_text(const CheckResult& check) {
  return fmt::format("{}{}{}", out_of(check.score, check.max_score),
                     check.extra_credit ? ", extra credit" : "", check.hidden ? ", hidden" : "");
}

std::string path_of(const Result& result, const Location& location) {
  if (location.file.empty()) {
    return "";
  }
  return (fs::path(result.root) / location.file).lexically_normal().string();
}

std::string place_of(const Result& result, const Location& location) {
  const std::string path = path_of(result, location);
  return path.empty() || location.line == 0 ? path : fmt::format("{}:{}", path, location.line);
}

std::vector<FailureDetail> details_of(const Result& result, const CheckResult& check) {
  const Finding& finding = check.finding;
  std::vector<FailureDetail> parts = {{"Where", place_of(result, finding.location)},
                                      {"Input", finding.counterexample},
                                      {"Call", finding.call},
                                      {"Expected", finding.expected},
                                      {"Actual", finding.actual},
                                      {"Details", finding.details},
                                      {"Hint", check.hint, FailureDetail::Kind::prose},
                                      {"Replay", check.replay}};
  std::erase_if(parts, [](const FailureDetail& part) { return part.text.empty(); });
  return parts;
}

Problems problems_of(const Result& result) {
  Problems problems;
  if (result.status != ResultStatus::graded) {
    return problems;
  }
  for (const bool extra_credit : {false, true}) {
    for (const CheckResult& check : result.checks) {
      if (check.status == CheckStatus::passed || check.extra_credit != extra_credit) {
        continue;
      }
      if (check.status == CheckStatus::skipped) {
        problems.skipped.push_back(&check);
      } else if (check.hidden && check.finding.message.empty() && check.replay.empty()) {
        problems.unexplained.push_back(&check);
      } else {
        add_problem(result, problems.explained, check);
      }
    }
  }
  return problems;
}

std::string others_text(const Problem& problem) {
  const std::size_t count = problem.others.size();
  return fmt::format("{} {} in the same way:", count_of(count, "more check"),
                     count == 1 ? "fails" : "fail");
}

std::vector<CheckGroup> groups_of(const Result& result) {
  std::vector<CheckGroup> groups;
  for (const CheckResult& check : result.checks) {
    const std::string name = check.id.substr(0, check.id.find('.'));
    auto group = std::ranges::find_if(groups, [&](const CheckGroup& candidate) {
      return candidate.name == name && candidate.extra_credit == check.extra_credit;
    });
    if (group == groups.end()) {
      group = groups.insert(group, {.name = name, .extra_credit = check.extra_credit});
    }
    group->checks.push_back(&check);
    group->passed += check.status == CheckStatus::passed;
    group->score += check.score;
    group->max_score += check.max_score;
  }
  return groups;
}

}  // namespace gradekit
