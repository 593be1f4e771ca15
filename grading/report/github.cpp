#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "grading/report/content.hpp"
#include "grading/report/platforms.hpp"
#include "grading/report/problems.hpp"
#include "grading/report/text.hpp"
#include "grading/result/scoring.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// GitHub shows ten annotations of a level, cuts each at 4,096 characters, and drops a summary of
// more than 1 MiB.
constexpr std::size_t annotations_per_level = 10;
constexpr std::size_t annotation_bytes = 3900;
constexpr std::size_t block_bytes = 16'000;
constexpr std::size_t summary_bytes = 900'000;

// The runner also obeys the old "##[command]" anywhere in a line.
std::string command_text(std::string_view text) {
  const std::string defused = replace_all(printable(text), "##[", "## [");
  return replace_all(replace_all(defused, "%", "%25"), "\n", "%0A");
}

std::string command_property(std::string_view text) {
  return replace_all(replace_all(command_text(text), ":", "%3A"), ",", "%2C");
}

struct Annotation {
  Location location;
  std::string title;
  std::string text;
};

std::string command(std::string_view level, const Result& result, const Annotation& annotation) {
  std::string place;
  if (!annotation.location.file.empty()) {
    place = "file=" + command_property(path_of(result, annotation.location)) + ",";
    place += annotation.location.line > 0 ? fmt::format("line={},", annotation.location.line) : "";
  }
  return fmt::format("::{} {}title={}::{}\n", level, place, command_property(annotation.title),
                     command_text(abridge(printable(trim(annotation.text)), annotation_bytes)));
}

std::string listed(const std::string& heading, const std::vector<const CheckResult*>& checks) {
  return checks.empty() ? "" : heading + " " + ids_of(checks) + "\n";
}

std::string problem_text(const Result& result, const Problem& problem) {
  return check_text(result, *problem.first) + listed(others_text(problem), problem.others) +
         listed(followers_text(problem), problem.followers);
}

std::string heading_of(const CheckResult& check) {
  return fmt::format("{} {} ({})", check.id, status_words(check.status), points_text(check));
}

std::string annotations(const Result& result) {
  std::vector<Annotation> errors;
  std::vector<Annotation> warnings;
  for (const Diagnostic& diagnostic : result.diagnostics) {
    errors.push_back(
        {diagnostic.location, "Build error", diagnostic.message + "\n" + diagnostic.excerpt});
  }
  if (result.status != ResultStatus::graded && errors.empty()) {
    errors.push_back({{}, "Not graded", join(verdict_of(result), "\n")});
  }
  for (const Problem& problem : problems_of(result).explained) {
    const CheckResult& check = *problem.first;
    (check.extra_credit || errors.size() >= annotations_per_level ? warnings : errors)
        .push_back({check.finding.location, heading_of(check), problem_text(result, problem)});
  }
  for (const CheckResult& check : result.checks) {
    for (const LineNote& note : check.finding.line_notes) {
      warnings.push_back({note.location, check.id, note.message});
    }
  }
  for (const LineNote& warning : result.warnings) {
    warnings.push_back({warning.location, "Compiler warning", warning.message});
  }
  std::string commands;
  for (std::size_t i = 0; i < annotations_per_level; ++i) {
    commands += i < errors.size() ? command("error", result, errors[i]) : "";
  }
  for (std::size_t i = 0; i < annotations_per_level; ++i) {
    commands += i < warnings.size() ? command("warning", result, warnings[i]) : "";
  }
  return commands + command("notice", result, {{}, title_of(result), score_text(result)});
}

std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char c : abridge(printable_line(text), 2000)) {
    if (c == '<' || c == '>' || c == '&') {
      escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&gt;";
    } else {
      escaped.append(contains("\\`*_[]|#~$!:@", {&c, 1}) ? "\\" : "") += c;
    }
  }
  return escaped;
}

// The fence is longer than any in the text, which therefore cannot close it.
std::string markdown_block(std::string_view text) {
  std::string body = abridge(printable(text), block_bytes);
  std::size_t longest = 2;
  std::size_t run = 0;
  for (const char c : body) {
    run = c == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return fmt::format("{0}text\n{1}{2}{0}\n\n", std::string(longest + 1, '`'), body,
                     body.ends_with('\n') ? "" : "\n");
}

std::vector<std::string> summary_sections(const Result& result) {
  std::vector<std::string> sections;
  for (const std::string& sentence : verdict_of(result)) {
    sections.push_back(markdown_text(sentence) + "\n\n");
  }
  if (const std::string remarks = remarks_text(result); !remarks.empty()) {
    sections.push_back(markdown_block(remarks));
  }
  if (!has_points_to_list(result)) {
    return sections;
  }
  for (const Problem& problem : problems_of(result).explained) {
    sections.push_back(fmt::format("### {}\n\n{}", markdown_text(heading_of(*problem.first)),
                                   markdown_block(problem_text(result, problem))));
  }
  sections.emplace_back(
      "### All checks\n\n| Check | About | Result | Points |\n|---|---|---|--:|\n");
  for (const CheckResult& check : result.checks) {
    sections.push_back(fmt::format(
        "| {0} | {1} | {2}{3}{2} | {4} |\n", markdown_text(check.id), markdown_text(check.title),
        check.status == CheckStatus::passed || is_undecided(check.status) ? "" : "**",
        status_words(check.status), points_text(check)));
  }
  return sections;
}

}  // namespace

std::string without_workflow_commands(const std::string& text) {
  std::random_device random;
  const std::string token =
      fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
  return fmt::format("::stop-commands::{0}\n{1}::{0}::\n", token, text);
}

std::string github_log(const Result& result) {
  return without_workflow_commands(text_report(result)) + annotations(result);
}

std::string github_summary(const Result& result) {
  std::string summary =
      fmt::format("## {}: {}\n\n", markdown_text(title_of(result)), score_text(result));
  for (const std::string& section : summary_sections(result)) {
    if (summary.size() + section.size() > summary_bytes) {
      return summary + "\nThe rest does not fit here: see the job's log.\n";
    }
    summary += section;
  }
  return summary;
}

}  // namespace gradekit
