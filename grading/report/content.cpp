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

std::string points_in_words(double points) {
  return format_points(points) + (points == 1 ? " point" : " points");
}

// With a marker under the first wrong character.
std::string marked_actual(const Finding& finding) {
  constexpr int widest = 1000;
  const auto& [kind, column, words] = finding.mismatch;
  if (column < 1 || column > widest) {
    return finding.actual;
  }
  return fmt::format("{}\n{:>{}}{}", finding.actual, '^', column, words.empty() ? "" : ' ' + words);
}

std::string passes_text(const Result& result) {
  std::size_t count = 0;
  std::size_t passed = 0;
  for (const CheckResult& check : result.checks) {
    if (!check.extra_credit && !check.by_hand) {
      count += !is_undecided(check.status);
      passed += check.status == CheckStatus::passed;
    }
  }
  // The score says as much of a lone check that lost points.
  if (count == 0 || (result.checks.size() == 1 && passed == 0)) {
    return "";
  }
  std::vector<std::string> others;
  if (std::ranges::any_of(result.checks, &CheckResult::extra_credit)) {
    others.emplace_back("extra credit");
  }
  if (std::ranges::any_of(result.checks, &CheckResult::by_hand)) {
    others.emplace_back("marks by hand");
  }
  const std::string aside = others.empty() ? "" : ", " + join(others, " and ") + " aside";
  if (passed == count && count > 1) {
    return fmt::format("All {} checks passed{}.", count, aside);
  }
  return fmt::format("{} of {} passed{}.", passed, count_of(count, "check"), aside);
}

}  // namespace

std::string out_of(double score, double max_score) {
  return format_points(score) + " / " + format_points(max_score);
}

std::string score_text(const Result& result) {
  if (!has_grade(result)) {
    return "no grade";
  }
  if (!result.checks.empty() && std::ranges::all_of(result.checks, [](const CheckResult& check) {
        return check.status == CheckStatus::not_checked;
      })) {
    return status_words(CheckStatus::not_checked);
  }
  std::string text = out_of(result.score, result.max_score);
  // A pending check that has a score was marked before, so what it lacks was deducted.
  double unmarked = 0;
  double marked_before = 0;
  for (const CheckResult& check : result.checks) {
    if (check.status == CheckStatus::pending && !check.extra_credit) {
      (check.score > 0 ? marked_before : unmarked) += check.max_score;
    }
  }
  const auto add_open = [&](double points, const std::string& words) {
    if (points > 0 && !is_overridden(result.adjustments)) {
      text += fmt::format(", {} {}", points_in_words(points), words);
    }
  };
  add_open(unmarked, status_words(CheckStatus::pending));
  add_open(marked_before, "awaiting another look");
  add_open(points_with(result, CheckStatus::not_checked), status_words(CheckStatus::not_checked));
  if (result.max_extra_credit == 0 && result.extra_credit == 0) {
    return text;
  }
  // A tournament can raise extra credit above what the checks alone give.
  return fmt::format("{}, extra credit {}", text,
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
      sentences = {result.message, has_earned_by_running(result)
                                       ? "Your tests keep their points. No other check can run "
                                         "until it builds."
                                       : "No check can run until it builds."};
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
  if (adjustment.kind == "excused") {
    return "Excused: " + adjustment.reason;
  }
  const bool sets = adjustment.kind == "override";
  return fmt::format("{}: {}{}{}{}{}", capitalized(adjustment.kind),
                     sets ? "the course's staff set this grade, a change of " : "",
                     adjustment.points > 0 ? "+" : "", format_points(adjustment.points),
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

std::string ids_of(const std::vector<const CheckResult*>& checks) {
  std::vector<std::string> ids;
  for (const CheckResult* check : checks) {
    ids.push_back(check->id);
  }
  return short_list(ids);
}

std::string name_of(const Sender& sender) {
  return sender.name.empty() ? sender.id : sender.name;
}

std::string status_words(CheckStatus status) {
  if (is_undecided(status)) {
    return status == CheckStatus::pending ? "marked later" : "not checked here";
  }
  return replace_all(status_name(status), "_", " ");
}

std::string status_words(const Result& result, const CheckResult& check) {
  if (check.by_hand && !is_undecided(check.status) && check.status != CheckStatus::skipped) {
    return "marked";
  }
  return check.status == CheckStatus::pending && is_overridden(result.adjustments)
             ? "not marked"
             : status_words(check.status);
}

std::string name_of(const CheckResult& check) {
  return check.title.empty() ? check.id : check.title;
}

std::string score_of(const CheckResult& check) {
  return is_undecided(check.status) && check.score == 0 ? "? / " + format_points(check.max_score)
                                                        : out_of(check.score, check.max_score);
}

std::string points_text(const CheckResult& check) {
  return fmt::format("{}{}{}", score_of(check), check.extra_credit ? ", extra credit" : "",
                     check.hidden ? ", hidden" : "");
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

std::string source_line(const Result& result, const Location& location) {
  const auto file = result.sources.find(location.file);
  if (file == result.sources.end() || location.line <= 0) {
    return "";
  }
  const std::vector<std::string> lines = split_lines(file->second);
  const auto index = static_cast<std::size_t>(location.line - 1);
  return index < lines.size() ? std::string(trim(lines[index])) : "";
}

std::vector<FailureDetail> details_of(const CheckResult& check) {
  const Finding& finding = check.finding;
  // A hint speaks of the check's own function, which may be right if it follows from another.
  std::vector<FailureDetail> parts = {
      {"Input", finding.counterexample},
      {"Call", finding.call, FailureDetail::Kind::pasted},
      {"Expected", finding.expected},
      {"Actual", marked_actual(finding)},
      {"Details", finding.details},
      {"Trace", finding.trace, FailureDetail::Kind::pasted},
      {"Advice", finding.advice, FailureDetail::Kind::prose},
      {"Hint", check.follows.empty() ? check.hint : "", FailureDetail::Kind::prose},
      {"Replay", check.replay}};
  std::erase_if(parts, [](const FailureDetail& part) { return part.text.empty(); });
  return parts;
}

std::vector<LineNote> comments_of(const Result& result) {
  std::vector<LineNote> comments = result.comments;
  for (const CheckResult& check : result.checks) {
    if (!went_wrong(check.status)) {
      for (const auto& [location, message] : check.finding.line_notes) {
        comments.push_back({location, name_of(check) + ": " + message});
      }
    }
  }
  return comments;
}

bool is_overridden(const std::vector<Adjustment>& adjustments) {
  return std::ranges::count(adjustments, "override", &Adjustment::kind) > 0;
}

bool has_earned_by_running(const Result& result) {
  return std::ranges::any_of(
      result.checks, [](const CheckResult& check) { return !check.by_hand && check.score > 0; });
}

bool has_points_to_list(const Result& result) {
  return result.status == ResultStatus::graded || has_earned_by_running(result) ||
         std::ranges::any_of(result.checks, &CheckResult::by_hand);
}

void CheckGroup::add(const CheckResult& check) {
  checks.push_back(&check);
  passed += check.status == CheckStatus::passed;
  undecided += is_undecided(check.status);
  score += check.score;
  max_score += check.max_score;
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
    group->add(check);
  }
  return groups;
}

}  // namespace gradekit
