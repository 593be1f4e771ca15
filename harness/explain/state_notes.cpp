#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "harness/explain/traced_run.hpp"
#include "harness/locate/loop_finder.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// " price is declared on line 4.", for the first array whose index is out of bounds.
std::string declaration_of_array(const Statement& statement, const VariableScope& scope, int line) {
  for (const Use& use : uses_in(statement, scope)) {
    const DebugVariable* variable = use.object.variable;
    if (!use.is_whole && use.object.is(DebugType::Kind::array) && variable != nullptr &&
        !variable->is_global() && variable->line != line) {
      return fmt::format(" {} is declared on line {}.", variable->name, variable->line);
    }
  }
  return "";
}

// What is known of each variable that has another value than in `known`.
std::vector<std::string> changes_in(const VariableScope& scope,
                                    std::map<MemoryAddress, std::string>& known) {
  std::vector<std::string> changes;
  for (const DataObject& object : scope.variables()) {
    const std::string value = scope.text(object);
    const std::string change = value.empty() ? "" : object.variable->name + " = " + value;
    const bool is_first = !known.contains(object.address);
    if (std::exchange(known[object.address], change) != change && !change.empty() &&
        !(is_first && object.variable->is_global())) {
      changes.push_back(change);
    }
  }
  return changes;
}

// What was once set stays so, whatever value it gets, until its declaration runs again.
void remember_what_is_set(const VariableScope& scope, Memory& memory, int line) {
  constexpr std::uint64_t most_bytes = 256;
  for (const DataObject& object : scope.variables()) {
    const std::uint64_t size = std::min(scope.size_of(object).value_or(0), most_bytes);
    if (object.variable->line == line) {
      memory.forget(object.address, size);
    }
    memory.remember_as_set(object.address, size);
  }
}

}  // namespace

// A loop's next pass starts where the address stops rising. Calls lie in deeper frames.
std::size_t TracedRun::start_of_statement(std::size_t step) const {
  const MemoryAddress frame = trace.steps[step].frame();
  for (std::size_t i = step; i-- > 0 && trace.steps[i].frame() <= frame;) {
    if (trace.steps[i].frame() < frame) {
      continue;
    }
    if (&statement_at(i) != &statement_at(step) || trace.steps[i].pc >= trace.steps[step].pc) {
      break;
    }
    step = i;
  }
  return step;
}

std::optional<LineNote> note_on_crash(const TracedRun& run, const Location& location, Moment moment,
                                      bool with_unset) {
  const std::optional<Trace::Step>& step = run.trace.last_step;
  if (!step || run.trace.ending != trace_format::Ending::crashed ||
      !same_line(step->site.location, location)) {
    return std::nullopt;
  }
  const Statement& statement = run.statements.at(step->site);
  // The k of a[k++] has moved on by the time of the crash, so the values before it are given.
  const bool counts = statement.has("++") || statement.has("--");
  if (counts && (!run.trace.is_whole || run.trace.steps.empty())) {
    return std::nullopt;
  }
  Memory memory(run.trace);
  const VariableScope scope(
      run.info, memory,
      counts ? run.trace.steps[run.start_of_statement(run.trace.steps.size() - 1)] : *step);
  const std::string values = values_in(statement, scope, moment, with_unset);
  if (values.empty()) {
    return std::nullopt;
  }
  return LineNote{location, fmt::format("Here {}.{}", values,
                                        declaration_of_array(statement, scope, location.line))};
}

std::optional<LineNote> note_on_hang(const TracedRun& run) {
  std::vector<Trace::Site> late = run.trace.sites;
  std::erase_if(late, [&](const Trace::Site& site) { return site.last_time < run.trace.time / 2; });
  if (late.empty() || !run.trace.last_step ||
      run.trace.ending != trace_format::Ending::out_of_steps) {
    return std::nullopt;
  }
  const Trace::Site outermost = std::ranges::max(late, {}, &Trace::Site::last_frame);
  std::erase_if(late,
                [&](const Trace::Site& site) { return site.last_frame != outermost.last_frame; });
  const auto [first, last] =
      std::ranges::minmax(late, {}, [](const Trace::Site& site) { return site.location.line; });
  const std::string& file = outermost.location.file;
  const auto loop =
      run.sources.contains(file)
          ? loop_around(run.sources.at(file), {first.location.line, last.location.line})
          : std::nullopt;
  if (!loop) {
    return std::nullopt;
  }
  // The registers of that frame are as they were at its first steps, if the loop began so early.
  Trace::Step step = *run.trace.last_step;
  for (const Trace::Step& early : run.trace.steps) {
    if (early.frame() == outermost.last_frame &&
        same_line(early.site.location, {file, loop->head})) {
      step = early;
      step.changes = run.trace.last_step->changes;
    }
  }
  Memory memory(run.trace);
  const VariableScope scope(run.info, memory, step);
  std::string values;
  for (const Trace::Site& site : late) {
    const std::string more = site.location.line == loop->head && step.frame() == site.last_frame
                                 ? values_in(run.statements.at(site), scope)
                                 : "";
    values = more.size() > values.size() ? more : values;
  }
  return LineNote{{file, loop->head},
                  fmt::format("After a million steps it was still in this loop{}.",
                              values.empty() ? "" : ": " + values)};
}

std::string trace_listing(const TracedRun& run) {
  constexpr std::size_t most_rows = 60;
  constexpr std::size_t longest_output = 60;
  std::vector<Trace::Step> steps = run.trace.steps;
  if (run.trace.is_whole && run.trace.last_step) {
    steps.push_back(*run.trace.last_step);
  }
  Memory memory(run.trace);
  std::map<MemoryAddress, std::string> known;
  std::vector<std::string> rows;
  std::size_t printed = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Trace::Step& next = steps[std::min(i + 1, steps.size() - 1)];
    const bool stays = next.frame() == steps[i].frame();
    if (i == 0) {
      changes_in(VariableScope(run.info, memory, steps[i]), known);
      std::erase_if(known, [&](const auto& one) { return one.first >= steps[i].registers[7]; });
    }
    // A line that holds a whole loop gets a row for each pass.
    if (i + 1 < steps.size() && stays && same_line(next.site.location, steps[i].site.location) &&
        &run.statements.at(next.site) == &run.statements.at(steps[i].site)) {
      continue;
    }
    Trace::Step after = steps[i];
    after.changes = next.changes;
    after.registers = stays ? next.registers : after.registers;
    const VariableScope scope(run.info, memory, after);
    remember_what_is_set(scope, memory, after.site.location.line);
    std::vector<std::string> events = changes_in(scope, known);
    // What a closing brace changes is being destroyed.
    if (run.statements.at(after.site).at(0) == "}") {
      events.clear();
    }
    if (const std::size_t end = std::min(after.printed, run.output.size()); end > printed) {
      const auto text = run.output.substr(printed, end - printed);
      events.push_back("prints \"" + printable_line(abridge(text, longest_output)) + '"');
      printed = end;
    }
    if (next.frame() > after.frame()) {
      known.erase(known.lower_bound(after.registers[7]), known.lower_bound(after.frame()));
      memory.forget(after.registers[7], after.frame() - after.registers[7]);
    }
    if (!events.empty() && rows.size() == most_rows) {
      return join(rows, "\n") + "\n... and so on";
    }
    if (!events.empty()) {
      const Location& place = after.site.location;
      rows.push_back(fmt::format("{}:{}  {}", place.file, place.line, join(events, ", ")));
    }
  }
  return join(rows, "\n") + (run.trace.is_whole ? "" : "\n... and so on");
}

}  // namespace gradekit
