#include "grading/authoring/validate/unreached.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/source/lexing.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/check_runner.hpp"
#include "harness/workbench/line_coverage.hpp"

namespace gradekit {
namespace {

// The compiler has blocks of its own on many a line, such as those that clean up after a throw.
// g++ gives all those of a statement to the line on which it starts.
bool holds_choice(const std::vector<std::string>& lines, std::size_t first) {
  std::string code;
  for (std::size_t i = first; i < lines.size() && code.find_first_of(";{") == std::string::npos;
       ++i) {
    code += lines[i] + '\n';
  }
  return contains(code, "?") || mentions(code, "if") || mentions(code, "case");
}

LineCoverage coverage_of_reference(const Pipeline& pipeline) {
  const Assignment& assignment = pipeline.assignment();
  const CheckRunner runner(*pipeline.reference(), assignment.checks, assignment.kind_of_check,
                           {.seed = assignment.seed, .verdicts_only = true});
  const Variant variant{Instrumentation::coverage};
  const std::vector<RubricItem> checks = runner.about(Aspect::behaviour);
  const std::vector<Outcome> outcomes = runner.run_again(checks, variant);
  LineCoverage all;
  // A check that goes otherwise in this build might have reached any line.
  if (!std::ranges::all_of(outcomes, [](auto& one) { return one.status == CheckStatus::passed; })) {
    return all;
  }
  std::set<std::string> seen;
  for (const Build& build : runner.builds(checks, variant)) {
    if (build.sources == nullptr || !seen.insert(build.executable.path).second) {
      continue;
    }
    for (const auto& [file, lines] : line_coverage(pipeline.environment(), build)) {
      for (const auto& [line, reach] : lines) {
        // Two programs may each reach another part, which cannot be told from the same part.
        Reach& known = all[file][line];
        known = known == Reach::part && reach == Reach::part ? Reach::all : std::max(known, reach);
      }
    }
  }
  return all;
}

}  // namespace

std::vector<UnreachedLine> find_unreached_lines(const Pipeline& pipeline) {
  std::vector<UnreachedLine> found;
  // What a command builds records nothing, and may reach any line.
  if (pipeline.assignment().specification.runs_commands) {
    return found;
  }
  for (const auto& [file, lines] : coverage_of_reference(pipeline)) {
    const std::string& source = pipeline.reference()->files().at(file);
    const std::vector<std::string> texts = split_lines(source);
    const std::vector<std::string> code = split_lines(bare_code(source));
    for (const auto& [line, reach] : lines) {
      const auto index = static_cast<std::size_t>(line) - 1;
      if (reach == Reach::none || (reach == Reach::part && holds_choice(code, index))) {
        found.push_back({{file, line}, std::string(trim(texts.at(index))), reach == Reach::part});
      }
    }
  }
  return found;
}

std::string unreached_text(const std::vector<UnreachedLine>& lines) {
  constexpr std::size_t most_shown = 20;
  if (lines.empty()) {
    return "";
  }
  std::string text =
      "\nNo check reaches these lines of the reference, so a mistake there is free:\n";
  for (const UnreachedLine& line : std::span(lines).first(std::min(lines.size(), most_shown))) {
    text += fmt::format("  {}:{}{}: {}\n", line.location.file, line.location.line,
                        line.is_reached_in_part ? " (a part of it)" : "",
                        printable_line(abridge(line.text, 100)));
  }
  if (lines.size() > most_shown) {
    text += fmt::format("  and {} more, which --format json lists\n", lines.size() - most_shown);
  }
  return text;
}

}  // namespace gradekit
