#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <set>

#include "harness/explain/traced_run.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::string_view number_parts = "-0123456789.";

// The number in the output that has this byte, or that ends just before it.
std::string number_around(std::string_view output, std::size_t offset) {
  offset = std::min(offset, output.size());
  const std::size_t start = output.substr(0, offset).find_last_not_of(number_parts) + 1;
  const std::size_t end = std::min(output.find_first_not_of(number_parts, offset), output.size());
  const std::string_view number = trim_end(output.substr(start, end - start), "-.");
  return start + number.size() >= offset ? std::string(number) : "";
}

bool is_printed_as(double value, const std::string& number) {
  if (number.empty()) {
    return false;
  }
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

// As `best` in "best + 1".
bool is_operand(const Statement& statement, const Use& use) {
  const auto token = std::ranges::find(statement.tokens, use.offset, &Statement::Token::offset);
  const auto index = static_cast<std::size_t>(token - statement.tokens.begin());
  return std::ranges::any_of(std::array{"+", "-", "*", "/"}, [&](const char* sign) {
    return statement.at(index - 1) == sign || statement.at(index + 1) == sign;
  });
}

// As `i` in "a[i]".
bool is_index(const Statement& statement, const Use& use) {
  int depth = 0;
  for (const auto& [text, offset] : statement.tokens) {
    depth += offset > use.offset ? 0 : text == "[" ? 1 : text == "]" ? -1 : 0;
  }
  return depth > 0;
}

bool is_helper(const std::string& name) {
  return !name.empty() && std::isalpha(static_cast<unsigned char>(name[0])) != 0 &&
         !name.ends_with("printf") &&
         !contains(
             " print println putchar format to_string int long float double setw setprecision ",
             ' ' + name + ' ');
}

// As `n` in printf("%d", total(a, n)): what is printed is the result, which may only equal it.
bool is_passed_to_helper(const Statement& statement, const Use& use) {
  std::vector<std::string> callees;
  for (std::size_t i = 0; i < statement.tokens.size() && statement.tokens[i].offset < use.offset;
       ++i) {
    if (statement.at(i) == "(") {
      callees.push_back(statement.at(i - 1));
    } else if (statement.at(i) == ")" && !callees.empty()) {
      callees.pop_back();
    }
  }
  return std::ranges::any_of(callees, is_helper);
}

// Of several in one printf, any may have given the wrong text.
bool calls_several_helpers(const Statement& statement) {
  int count = 0;
  int depth = 0;  // Within a helper's brackets
  for (std::size_t i = 0; i < statement.tokens.size(); ++i) {
    if (statement.at(i) == "(" && (depth > 0 || is_helper(statement.at(i - 1)))) {
      count += depth++ == 0 ? 1 : 0;
    } else if (statement.at(i) == ")" && depth > 0) {
      --depth;
    }
  }
  return count > 1;
}

// Where each number ends that equals `number`, in what the statement of `step` printed this time.
std::vector<std::size_t> ends_of_equal_numbers(const TracedRun& run, std::size_t step,
                                               const std::string& number) {
  const std::size_t first = run.start_of_statement(step);
  std::size_t last = step;
  while (last + 1 < run.trace.steps.size() && run.start_of_statement(last + 1) == first) {
    ++last;
  }
  const std::size_t start = std::min(run.trace.steps[first].printed, run.output.size());
  const std::string_view text = run.output.substr(start, run.trace.steps[last].printed - start);
  std::vector<std::size_t> ends;
  for (std::size_t at = 0; (at = text.find_first_of("0123456789", at)) != text.npos;) {
    const double value = std::atof(number_around(text, at).c_str());
    at = std::min(text.find_first_not_of(number_parts, at), text.size());
    if (is_printed_as(value, number)) {
      ends.push_back(start + at);
    }
  }
  return ends;
}

// Where the variable that was printed at `offset` last changed, unless it holds the `wanted`
// number. With `is_computed`, the statement's only variable will do, if it is part of a
// calculation.
std::optional<LineNote> origin_of_number(const TracedRun& run, std::size_t step, std::size_t offset,
                                         const std::string& wanted, bool is_computed) {
  const std::string number = number_around(run.output, offset);
  Memory memory(run.trace);
  const VariableScope scope(run.info, memory, run.trace.steps[step]);
  const Statement& statement = run.statement_at(step);
  std::vector<Use> uses = uses_in(statement, scope);
  const bool is_alone = uses.size() == 1;
  std::erase_if(uses, [&](const Use& use) {
    const auto value = scope.number(use.object);
    return !value || number.empty() || scope.is_unset(use.object) || is_index(statement, use) ||
           is_passed_to_helper(statement, use) ||
           !(is_computed ? is_alone && is_operand(statement, use)
                         : is_printed_as(*value, number) && !is_printed_as(*value, wanted));
  });
  // Equal values are told apart by their order, if each was printed once.
  const std::vector<std::size_t> ends = ends_of_equal_numbers(run, step, number);
  const auto index =
      static_cast<std::size_t>(std::ranges::lower_bound(ends, offset) - ends.begin());
  if (uses.size() != ends.size() || index == uses.size()) {
    return std::nullopt;
  }
  const Use& use = uses[index];
  const auto change = last_change(run, use.object, step);
  if (!change || (use.object.variable != nullptr && use.object.variable->is_parameter)) {
    return std::nullopt;
  }
  return LineNote{
      run.trace.steps[*change].site.location,
      fmt::format("Before that, '{}' last changed here, to {}.", use.text, scope.text(use.object))};
}

// The return of a function that the statement of `step` has called, if that came last.
std::optional<LineNote> return_before(const TracedRun& run, std::size_t step) {
  const Statement* caller = &run.statement_at(step);
  if (calls_several_helpers(*caller)) {
    return std::nullopt;
  }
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

// The `if` or `switch` that led straight to this step.
const Trace::Site* branching_before(const TracedRun& run, std::size_t step) {
  const MemoryAddress frame = run.trace.steps[step].frame();
  while (step-- > 0 && run.trace.steps[step].frame() <= frame) {
    const Statement& statement = run.statement_at(step);
    if (run.trace.steps[step].frame() == frame && !statement.is_bare()) {
      const bool branches = statement.keyword() == "if" || statement.keyword() == "switch";
      return branches ? &run.trace.steps[step].site : nullptr;
    }
  }
  return nullptr;
}

}  // namespace

std::optional<LineNote> fall_through_before(const TracedRun& run, std::size_t step) {
  const MemoryAddress frame = run.trace.steps[step].frame();
  const Trace::Site* label = nullptr;
  for (std::size_t i = step + 1; i-- > 0 && run.trace.steps[i].frame() <= frame;) {
    const Statement& statement = run.statement_at(i);
    if (run.trace.steps[i].frame() < frame || statement.is_bare()) {
      continue;
    }
    if (statement.has("switch") || statement.has("break") || statement.has("continue") ||
        statement.has("goto")) {
      break;
    }
    if (label != nullptr &&
        statement.tokens.back().offset < run.statements.at(*label).tokens.front().offset) {
      return LineNote{label->location,
                      "No break ended the case above, so it ran on into this one."};
    }
    if (statement.at(0) == "case" || statement.at(0) == "default") {
      label = &run.trace.steps[i].site;
    }
  }
  return std::nullopt;
}

bool prints_another_number(const TracedRun& run, const RunRecord& record, const Finding& finding) {
  if (!record.output || record.output->empty() || record.output_ended) {
    return false;
  }
  // The number must go on after the wrong byte, as the runs agree up to there.
  const std::size_t offset = record.output->size() - 1;
  return contains(number_parts, record.output->substr(offset)) &&
         !contains(finding.actual, number_around(run.output, offset));
}

std::vector<LineNote> notes_on_output(const TracedRun& run, const RunRecord& record,
                                      const Finding& finding) {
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
  auto print = std::ranges::upper_bound(run.trace.prints, offset, {}, &Trace::Print::end);
  if (print == run.trace.prints.end() || print->location.file.empty()) {
    return {};
  }
  const char* what = record.output_ended ? "the end of the output" : "the first wrong character";
  // What is missing before the endl of a long statement belongs to the part before it.
  if (!record.output_ended && record.output->back() == '\n' && print != run.trace.prints.begin()) {
    const auto before = std::prev(print);
    if (before->end == offset && before->step && print->step &&
        before->location.line < print->location.line &&
        &run.statement_at(*before->step) == &run.statement_at(*print->step)) {
      print = before;
      what = "the last right character";
    }
  }
  std::vector<LineNote> notes = {{print->location, fmt::format("This line printed {}.", what)}};
  const std::size_t wrong = record.output_ended ? offset + 1 : offset;
  const std::string number = number_around(run.output, wrong);
  const int column = finding.mismatch.column;
  const std::string wanted =
      column > 0 ? number_around(finding.expected, static_cast<std::size_t>(column) - 1) : "";
  const bool is_only_form =
      finding.mismatch.kind != OutputMismatch::Kind::other ||
      (!number.empty() && number != wanted && is_printed_as(std::atof(number.c_str()), wanted));
  if (is_only_form || !print->step || prints_another_number(run, record, finding)) {
    return notes;
  }
  if (const auto fall = fall_through_before(run, *print->step)) {
    notes.push_back(*fall);
    return notes;
  }
  auto earlier = origin_of_number(run, *print->step, wrong, wanted, false);
  earlier = earlier ? earlier : return_before(run, *print->step);
  earlier = earlier ? earlier : condition_before(run, *print->step);
  earlier = earlier || number == wanted ? earlier
                                        : origin_of_number(run, *print->step, wrong, wanted, true);
  if (earlier && !same_line(earlier->location, print->location)) {
    notes.push_back(*earlier);
  }
  return notes;
}

std::vector<LineNote> notes_on_coverage(const TracedRun& run, const RunRecord& record,
                                        const std::vector<Trace>& passing) {
  std::vector<LineNote> notes;
  std::set<std::pair<std::string, int>> seen;
  for (std::size_t i = 0; i < run.trace.steps.size(); ++i) {
    const Trace::Step& step = run.trace.steps[i];
    if (record.output && !record.output_ended && step.printed >= record.output->size()) {
      break;
    }
    const Location& place = step.site.location;
    if (run.statement_at(i).is_bare() || !seen.emplace(place.file, place.line).second ||
        std::ranges::any_of(passing, [&](const Trace& other) { return other.executes(place); })) {
      continue;
    }
    // A run that never came to the condition says nothing of its branches.
    const Trace::Site* condition = branching_before(run, i);
    const auto count = std::ranges::count_if(passing, [&](const Trace& other) {
      return condition != nullptr && other.executes(condition->location);
    });
    if (count > 0) {
      notes.push_back({place, fmt::format("The failing run executes this line, and {} not.",
                                          count == 1 ? "a passing one does"
                                                     : fmt::format("{} passing ones do", count))});
    }
  }
  return notes;
}

}  // namespace gradekit
