#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "harness/explain/traced_run.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// The number in the output that has this byte, or that ends just before it.
std::string number_around(std::string_view output, std::size_t offset) {
  constexpr std::string_view parts = "-0123456789.";
  offset = std::min(offset, output.size());
  const std::size_t start = output.substr(0, offset).find_last_not_of(parts) + 1;
  const std::size_t end = std::min(output.find_first_not_of(parts, offset), output.size());
  const std::string_view number = trim_end(output.substr(start, end - start), "-.");
  return start + number.size() >= offset ? std::string(number) : "";
}

bool is_printed_as(double value, const std::string& number) {
  const std::size_t point = number.find('.');
  const auto decimals = static_cast<double>(point == number.npos ? 0 : number.size() - point - 1);
  return std::abs(value - std::atof(number.c_str())) <= 0.51 * std::pow(10, -decimals);
}

// The step during which the object last got another value, before step `end`.
std::optional<std::size_t> last_change(const TracedRun& run, const DataObject& object,
                                       std::size_t end) {
  Memory memory(run.trace);
  std::optional<std::string> before;
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i <= end; ++i) {
    memory.advance_to(run.trace.steps[i]);
    const auto now = memory.bytes(object.address, object.type->size);
    found = i > 0 && now != before ? std::optional(i - 1) : found;
    before = now;
  }
  return found;
}

std::optional<LineNote> origin_of_number(const TracedRun& run, std::size_t step,
                                         const std::string& number) {
  Memory memory(run.trace);
  const VariableScope scope(run.info, memory, run.trace.steps[step]);
  std::vector<Use> uses = uses_in(run.statement_at(step), scope);
  std::erase_if(uses, [&](const Use& use) {
    const auto value = scope.number(use.object);
    return !value || !is_printed_as(*value, number);
  });
  const auto change = uses.empty() ? std::nullopt : last_change(run, uses.front().object, step);
  if (!change ||
      (uses.front().object.variable != nullptr && uses.front().object.variable->is_parameter)) {
    return std::nullopt;
  }
  return LineNote{run.trace.steps[*change].site.location,
                  fmt::format("Before that, '{}' last changed here, to {}.", uses.front().text,
                              scope.text(uses.front().object))};
}

// The return of a function that the statement of `step` has called, if that came last.
std::optional<LineNote> return_before(const TracedRun& run, std::size_t step) {
  const Statement* caller = &run.statement_at(step);
  const MemoryAddress frame = run.trace.steps[step].frame();
  while (step-- > 0) {
    const Statement& statement = run.statement_at(step);
    if (statement.keyword() == "return" && run.trace.steps[step].frame() < frame) {
      return LineNote{run.trace.steps[step].site.location, "Its call returned from here."};
    }
    if (&statement != caller && statement.at(0) != "}") {
      break;
    }
  }
  return std::nullopt;
}

// Only if no other statement came between them.
std::optional<LineNote> condition_before(const TracedRun& run, std::size_t step) {
  const Statement* printing = &run.statement_at(step);
  const MemoryAddress frame = run.trace.steps[step].frame();
  while (step > 0 && (&run.statement_at(step) == printing || run.statement_at(step).at(0) == "}")) {
    --step;
  }
  const Statement& statement = run.statement_at(step);
  if ((statement.keyword() != "if" && statement.keyword() != "switch") ||
      run.trace.steps[step].frame() != frame) {
    return std::nullopt;
  }
  Memory memory(run.trace);
  const std::string values =
      values_in(statement, VariableScope(run.info, memory, run.trace.steps[step]));
  return LineNote{
      run.trace.steps[step].site.location,
      fmt::format("This was tested just before{}.", values.empty() ? "" : ": " + values)};
}

// For a run that printed nothing: the nearest condition above a line that would have printed.
std::optional<LineNote> condition_above_printing(const TracedRun& run, const std::string& file) {
  constexpr int farthest = 6;
  const std::vector<std::string> lines = split_lines(bare_code(run.sources.at(file)));
  for (int line = 1; line <= std::ssize(lines); ++line) {
    const auto is_there = [&](const char* word) {
      return mentions(lines[static_cast<std::size_t>(line) - 1], word);
    };
    if (std::ranges::none_of(std::array{"printf", "puts", "putchar", "cout"}, is_there) ||
        run.trace.executes({file, line})) {
      continue;
    }
    const Trace::Step* nearest = nullptr;
    for (const Trace::Step& step : run.trace.steps) {
      const Location& place = step.site.location;
      const int least = nearest == nullptr ? line - farthest : nearest->site.location.line + 1;
      if (place.file == file && least <= place.line && place.line < line) {
        const Statement& statement = run.statements.at(step.site);
        const bool is_condition =
            statement.keyword() == "if" || statement.keyword() == "while" ||
            (!statement.has("=") && (statement.has("<") || statement.has("<=")));
        nearest = is_condition ? &step : nearest;
      }
    }
    if (nearest != nullptr) {
      Memory memory(run.trace);
      const std::string values =
          values_in(run.statements.at(nearest->site), VariableScope(run.info, memory, *nearest));
      return LineNote{nearest->site.location,
                      fmt::format("The printing below this condition never ran.{}",
                                  values.empty() ? "" : " At its first test, " + values + '.')};
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<LineNote> notes_on_output(const TracedRun& run, const RunRecord& record,
                                      bool looks_back) {
  if (!record.output) {
    return {};
  }
  if (record.output->empty()) {
    for (const auto& [file, text] : run.sources) {
      if (const auto note =
              is_source_name(file) ? condition_above_printing(run, file) : std::nullopt) {
        return {*note};
      }
    }
    return {};
  }
  const std::size_t offset = record.output->size() - 1;
  const auto print = std::ranges::upper_bound(run.trace.prints, offset, {}, &Trace::Print::end);
  if (print == run.trace.prints.end() || print->location.file.empty()) {
    return {};
  }
  std::vector<LineNote> notes = {
      {print->location, record.output_ended ? "This line printed the end of the output."
                                            : "This line printed the first wrong character."}};
  if (!looks_back || !print->step) {
    return notes;
  }
  const std::string number = number_around(run.output, record.output_ended ? offset + 1 : offset);
  auto earlier = number.empty() ? std::nullopt : origin_of_number(run, *print->step, number);
  earlier = earlier ? earlier : return_before(run, *print->step);
  earlier = earlier ? earlier : condition_before(run, *print->step);
  if (earlier && !same_line(earlier->location, print->location)) {
    notes.push_back(*earlier);
  }
  return notes;
}

std::vector<LineNote> notes_on_coverage(const TracedRun& run, const std::vector<Trace>& passing) {
  constexpr int same_stretch = 2;
  std::vector<Trace::Site> sites = run.trace.sites;
  std::erase_if(sites, [&](const Trace::Site& site) {
    const Statement& statement = run.statements.at(site);
    // A brace, or the head of a function.
    const bool does_nothing = statement.tokens.size() < 2 || statement.tokens.back().text == "{";
    return passing.empty() || does_nothing || std::ranges::any_of(passing, [&](const Trace& other) {
             return other.executes(site.location);
           });
  });
  std::ranges::sort(sites, {}, &Trace::Site::first_time);
  const std::string words =
      passing.size() == 1
          ? "The failing run executes this line, and a passing one does not."
          : fmt::format("The failing run executes this line, and {} passing ones do not.",
                        passing.size());
  std::vector<LineNote> notes;
  for (auto site = sites.begin(); site != sites.end(); ++site) {
    if (std::none_of(sites.begin(), site, [&](const Trace::Site& earlier) {
          return earlier.location.file == site->location.file &&
                 std::abs(earlier.location.line - site->location.line) <= same_stretch;
        })) {
      notes.push_back({site->location, words});
    }
  }
  return notes;
}

}  // namespace gradekit
