#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "harness/explain/traced_run.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string where_input_stopped(const std::string& next) {
  const std::size_t start = std::min(next.find_first_not_of(white_space), next.size());
  return next.empty() ? "the end of the input"
                      : '"' + printable_line(next.substr(0, next.find('\n', start))) + '"';
}

// As in "cin >> n; if (!cin) break;", or by the feof of the loop around it.
bool is_tested_next(const TracedRun& run, const Trace::ShortRead& read) {
  constexpr std::size_t most_steps = 30;
  const std::size_t start = read.step.value_or(run.trace.steps.size());
  for (std::size_t i = start; i < std::min(run.trace.steps.size(), start + most_steps); ++i) {
    const Statement& next = run.statement_at(i);
    if (next.has("feof") || (next.has("cin") && !next.has(">>"))) {
      return true;
    }
    // Whatever else comes first may use the value.
    if (&next != &run.statements.at(read.site) && next.at(0) != "}") {
      break;
    }
  }
  return false;
}

// The function with which a statement reads standard input, or nothing.
std::string_view reader_in(const Statement& statement) {
  if (statement.has("cin")) {
    return statement.has("getline") ? "getline" : statement.has(">>") ? ">>" : "";
  }
  if (statement.has("stdin")) {
    return statement.has("fgets") ? "fgets" : "";
  }
  return statement.has("scanf") ? "scanf" : statement.has("getchar") ? "getchar" : "";
}

// Whether it holds what `reader` stores if it finds a newline first.
bool holds_line_end(const VariableScope& scope, const DataObject& object, std::string_view reader) {
  if (reader == "getline" || reader == "fgets") {
    return scope.text(object) == (reader == "fgets" ? R"("\n")" : R"("")");
  }
  return (reader == "getchar" || (reader == "scanf" && object.is(DebugType::Kind::character))) &&
         scope.integer(object) == '\n';
}

// As in "if (c == '\n') continue;", or "if (line.empty())".
bool expects_line_end(const TracedRun& run, std::size_t step, const DataObject& object) {
  const Statement& statement = run.statement_at(step);
  if (!object.is_scalar() || statement.tokens.empty()) {
    return statement.has("empty");
  }
  const Trace::Site& site = run.trace.steps[step].site;
  const std::size_t start = statement.tokens.front().offset;
  if (statement.has("switch")) {
    return contains(run.code(site, start, std::string::npos), R"(case '\n')");
  }
  const std::string_view code = run.code(site, start, statement.tokens.back().offset);
  return contains(code, R"('\n')") || statement.has("isspace") || statement.has("10");
}

// Whether the line end that step `read` stored is taken for data, and not read to be rid of it.
// With `as_choice`, only a comparison counts.
bool is_taken_for_data(const TracedRun& run, std::size_t read, const DataObject& object,
                       bool as_choice) {
  constexpr std::size_t most_steps = 500;
  const Statement& reading = run.statement_at(read);
  Memory memory(run.trace);
  for (std::size_t i = read + 1; i < std::min(run.trace.steps.size(), read + most_steps); ++i) {
    const VariableScope scope(run.info, memory, run.trace.steps[i]);
    if (!holds_line_end(scope, object, reader_in(reading))) {
      break;
    }
    const Statement& statement = run.statement_at(i);
    if (reader_in(statement).empty() &&
        std::ranges::any_of(uses_in(statement, scope), [&](const Use& use) {
          return use.object.address == object.address && (use.is_read || !use.object.is_scalar());
        })) {
      if (as_choice && statement.has("!=") && statement.has("while")) {
        continue;
      }
      return (!as_choice || statement.has("switch") || statement.has("==")) &&
             !expects_line_end(run, read, object) && !expects_line_end(run, i, object);
    }
  }
  return false;
}

// The last step of the last read before the first wrong byte, unless that byte may be its echo.
std::optional<std::size_t> read_before_wrong_output(const TracedRun& run, const RunRecord& record) {
  if (!record.output || record.output_ended || record.output->ends_with('\n')) {
    return std::nullopt;
  }
  std::optional<std::size_t> read;
  for (std::size_t i = 0; i < run.trace.steps.size(); ++i) {
    if (run.trace.steps[i].printed >= record.output->size()) {
      return read;
    }
    read = reader_in(run.statement_at(i)).empty() ? read : i;
  }
  return std::nullopt;
}

// Input that does not fit may be what an earlier read left, or be meant for another one.
std::string advice_on_short_read(const TracedRun& run, const Trace::ShortRead& read) {
  if (read.next.empty()) {
    return "The program asks for more than the input holds.";
  }
  if (has_literal_format(run, read.site)) {
    return "Compare the format with the input: each character in it must match.";
  }
  const bool is_fraction = read.next.size() > 1 && read.next[0] == '.' &&
                           std::isdigit(static_cast<unsigned char>(read.next[1])) != 0;
  return is_fraction ? "Reading an integer stops at a decimal point. Such a number needs a double."
                     : "";
}

std::string advice_on_line_end(std::string_view reader) {
  return reader == "getline" ? "Skip it first, with std::cin >> std::ws."
         : reader == "fgets" ? R"(Skip it first, with scanf(" ").)"
                             : R"(Use scanf(" %c", ...): the space skips white space.)";
}

}  // namespace

std::optional<Lead> leftover_newline(const TracedRun& run, const RunRecord& record) {
  // Each costs a replay of the trace.
  int tries_left = 20;
  const std::vector<Trace::Step>& steps = run.trace.steps;
  // A read that has failed leaves its variable as it was, and so do those of a stream after it.
  const std::size_t end = run.trace.short_reads.empty()
                              ? steps.size()
                              : run.trace.short_reads.front().step.value_or(steps.size());
  Memory memory(run.trace);
  const auto last_read = read_before_wrong_output(run, record);
  const Statement* earlier = nullptr;
  for (std::size_t i = 0; i + 1 < end && tries_left > 0; ++i) {
    const Statement& statement = run.statement_at(i);
    const std::string_view reader = reader_in(statement);
    if (reader.empty() || &run.statement_at(i + 1) == &statement) {
      continue;
    }
    const Statement* before = std::exchange(earlier, &statement);
    // A loop over characters means to read newlines. A menu does not, and goes wrong at once.
    const bool repeats = before == &statement;
    if (before == nullptr || (repeats && last_read != i) || reader_in(*before) == "getline" ||
        reader_in(*before) == "fgets") {
      continue;
    }
    Trace::Step after = steps[i];
    after.changes = steps[i + 1].changes;
    const VariableScope scope(run.info, memory, after);
    for (const Use& use : uses_in(statement, scope)) {
      if (use.is_whole && holds_line_end(scope, use.object, reader) && tries_left-- > 0 &&
          is_taken_for_data(run, i, use.object, repeats)) {
        return Lead{
            {after.site.location,
             fmt::format("This {} read only the newline that an earlier read left, so {} = {}.",
                         reader, use.text, scope.text(use.object))},
            advice_on_line_end(reader)};
      }
    }
  }
  return std::nullopt;
}

std::optional<Lead> unread_input(const TracedRun& run, const std::vector<Trace>& passing) {
  for (const Trace::ShortRead& read : run.trace.short_reads) {
    const Statement& statement = run.statements.at(read.site);
    const bool is_scanf = statement.has("scanf");
    const bool is_tested = statement.keyword() != (is_scanf ? "scanf" : "cin") ||
                           statement.is_in_head || is_tested_next(run, read);
    const bool is_usual = std::ranges::any_of(passing, [&](const Trace& other) {
      return std::ranges::any_of(other.short_reads, [&](const Trace::ShortRead& one) {
        return same_line(one.site.location, read.site.location);
      });
    });
    if (is_usual || (is_tested && trim(read.next).empty())) {
      continue;
    }
    if (const auto fall = read.step ? fall_through_before(run, *read.step) : std::nullopt) {
      return Lead{*fall, "End a case with break, unless the next one should run too."};
    }
    // Only the first few targets are recorded.
    constexpr std::size_t recorded_targets = 5;
    if (read.target == 0 && read.got < recorded_targets) {
      return Lead{{read.site.location, "This read was given a null pointer, so it stored nothing."},
                  "Point it at an array, or at allocated memory, first."};
    }
    Memory memory(run.trace);
    const std::string name =
        read.step
            ? VariableScope(run.info, memory, run.trace.steps[*read.step]).name_at(read.target)
            : "";
    const std::string what = is_scanf ? fmt::format("This scanf read {} of its {} and stopped",
                                                    read.got, count_of(read.wanted, "value"))
                                      : "This >> failed";
    return Lead{{read.site.location,
                 fmt::format("{} at {}{}.", what, where_input_stopped(read.next),
                             name.empty() ? "" : ", so nothing was read into '" + name + '\'')},
                advice_on_short_read(run, read)};
  }
  return std::nullopt;
}

}  // namespace gradekit
