#include "grading/authoring/validate/table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/model/failure_text.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Row = std::vector<std::string>;

bool is_mistake(const SampleRun& run) {
  return run.sample->kind == Sample::Kind::mistake;
}

std::string label_of(const SampleRun& run) {
  if (run.sample->kind == Sample::Kind::reference) {
    return fmt::format("reference, seed {}", run.seed);
  }
  if (run.sample->kind == Sample::Kind::stub) {
    return "stub";
  }
  return (is_mistake(run) ? "mistake " : "variant ") + run.sample->id;
}

std::string score_of(const Result& result) {
  return format_points(result.score) + '/' + format_points(result.max_score) +
         (result.max_extra_credit > 0 ? " +" + format_points(result.extra_credit) : "");
}

Row row_of(const SampleRun& run) {
  Row row = {label_of(run), score_of(run.result), run.flaw.empty() ? "ok" : "FLAW: " + run.flaw};
  if (is_mistake(run) && run.flaw.empty()) {
    const std::vector<std::string>& meant = run.sample->caught_by;
    const std::size_t failed = failed_ids(run).size();
    row.back() =
        fmt::format("caught by {}{}", join(meant, ", "),
                    failed > meant.size() ? fmt::format(" (+{})", failed - meant.size()) : "");
    row.back() += run.why_unnamed.empty() ? "; named" : "; not named: " + run.why_unnamed;
  }
  return row;
}

std::string table_of(const std::vector<SampleRun>& runs) {
  std::vector<Row> rows = {{"Sample", "Score", "Verdict"}};
  std::ranges::transform(runs, std::back_inserter(rows), row_of);
  std::size_t widths[2] = {};
  for (const Row& row : rows) {
    widths[0] = std::max(widths[0], row[0].size());
    widths[1] = std::max(widths[1], row[1].size());
  }
  std::string text;
  for (const Row& row : rows) {
    text += fmt::format("{:<{}}  {:>{}}  {}\n", row[0], widths[0], row[1], widths[1], row[2]);
  }
  return text;
}

std::string indented(std::string_view label, std::string_view text, int depth) {
  constexpr std::size_t longest = 1500;
  const std::vector<std::string> lines = split_lines(printable(abridge(text, longest)));
  std::string block;
  for (const std::string& line : lines) {
    block +=
        fmt::format("{:{}}{:<{}}{}\n", "", depth, block.empty() ? label : "", label.size(), line);
  }
  return block;
}

std::string failures_of(const SampleRun& run) {
  constexpr int most_in_full = 3;
  int shown = 0;
  std::string text;
  for (const Outcome& outcome : run.examination.outcomes) {
    if (!falls_short(outcome)) {
      continue;
    }
    const Finding& finding = outcome.finding;
    text += indented(outcome.id + ": ", diagnostic_text({finding.location, finding.message}), 2);
    if (++shown <= most_in_full) {
      text += indented("call:     ", finding.call, 4) +
              indented("input:    ", finding.counterexample, 4) +
              indented("expected: ", finding.expected, 4) +
              indented("actual:   ", finding.actual, 4) + indented("", finding.details, 4);
    }
  }
  return text;
}

std::string evidence_of(const SampleRun& run) {
  const Build& build = run.examination.build;
  if (!build.failure.empty()) {
    return indented("", failure_text(build), 2);
  }
  if (is_mistake(run)) {
    const std::vector<std::string> failed = failed_ids(run);
    return failed.empty() ? "  No check fails it.\n" : indented("It fails ", join(failed, ", "), 2);
  }
  if (run.sample->kind != Sample::Kind::stub) {
    return failures_of(run);
  }
  std::vector<std::string> earned;
  for (const CheckResult& check : run.result.checks) {
    if (check.score > 0) {
      earned.push_back(fmt::format("{} ({})", check.id, format_points(check.score)));
    }
  }
  return indented("It earns ", join(earned, ", "), 2);
}

std::string details_of_flaws(const std::vector<SampleRun>& runs) {
  std::string text;
  const SampleRun* last = nullptr;
  for (const SampleRun& run : runs) {
    const bool repeats =
        last != nullptr && last->sample == run.sample && failed_ids(*last) == failed_ids(run);
    if (run.flaw.empty() || repeats) {
      continue;
    }
    const std::string& where = run.sample->where;
    text += fmt::format("\n{}{}: {}\n{}", where.empty() ? "" : where + ": ", label_of(run),
                        run.flaw, evidence_of(run));
    last = &run;
  }
  return text;
}

std::string unproven_checks(const Assignment& assignment, const std::vector<SampleRun>& runs) {
  std::set<std::string> proven;
  for (const SampleRun& run : runs) {
    for (const Outcome& outcome : run.examination.outcomes) {
      if (outcome.status == CheckStatus::pending ||
          (is_mistake(run) && went_wrong(outcome.status))) {
        proven.insert(outcome.id);
      }
    }
  }
  std::vector<std::string> unproven;
  for (const RubricItem& check : assignment.checks) {
    if (!proven.contains(check.id)) {
      unproven.push_back(check.id);
    }
  }
  return unproven.empty() ? "Every check is failed by some mistake.\n"
                          : fmt::format("No mistake fails: {}\n", join(unproven, ", "));
}

}  // namespace

std::string validation_text(const Assignment& assignment, const std::vector<SampleRun>& runs,
                            Coverage coverage) {
  std::size_t flaws = 0;
  std::size_t mistakes = 0;
  std::size_t caught = 0;
  std::size_t named = 0;
  for (const SampleRun& run : runs) {
    flaws += run.flaw.empty() ? 0 : 1;
    mistakes += is_mistake(run) ? 1 : 0;
    caught += is_mistake(run) && run.flaw.empty() ? 1 : 0;
    named += is_mistake(run) && run.why_unnamed.empty() ? 1 : 0;
  }
  std::string text = table_of(runs) + details_of_flaws(runs) + '\n';
  if (mistakes > 0) {
    text += fmt::format("{}: {} caught, {} named.\n", count_of(mistakes, "mistake"), caught, named);
    text += coverage == Coverage::every_sample ? unproven_checks(assignment, runs) : "";
  } else if (coverage == Coverage::every_sample && flaws == 0) {
    text += "No known mistakes are listed, so nothing shows that the checks catch one.\n";
  }
  return text + fmt::format("{}: {}{}.\n", assignment.name,
                            flaws == 0 ? "no flaws" : count_of(flaws, "flaw"),
                            coverage == Coverage::every_sample ? "" : " in these samples");
}

}  // namespace gradekit
