// Why a statement went outside the bounds of some memory. The sanitizer tells only that it did.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "harness/explain/traced_run.hpp"
#include "harness/sandbox/advice.hpp"

namespace gradekit {
namespace {

// The advice on the block that starts with `first`, if its malloc cannot have been meant so.
std::string advice_on_block(const TracedRun& run, const DataObject& first) {
  const Trace& trace = run.trace;
  const auto made = std::find_if(
      trace.changes.rbegin(), trace.changes.rend(),
      [&](const Trace::Change& change) { return change.size && change.address == first.address; });
  const auto step =
      std::ranges::lower_bound(trace.steps, static_cast<std::size_t>(trace.changes.rend() - made),
                               {}, &Trace::Step::changes);
  if (made == trace.changes.rend() || step == trace.steps.end() || first.type->size == 0) {
    return "";
  }
  const Statement& statement = run.statements.at(step->site);
  const auto& tokens = statement.tokens;
  const auto call = std::ranges::find(tokens, "malloc", &Statement::Token::text);
  const auto find = [&](const char* text) {
    return std::ranges::find(call, tokens.end(), text, &Statement::Token::text);
  };
  if (call == tokens.end() || find("*") != tokens.end()) {
    return "";
  }
  Memory memory(trace);
  const VariableScope scope(run.info, memory, *step);
  const auto measure = static_cast<std::size_t>(find("sizeof") - tokens.begin());
  const std::size_t name = measure + (statement.at(measure + 1) == "(" ? 2 : 1);
  const auto measured =
      statement.at(name + 1) == ")" ? scope.find(statement.at(name)) : std::nullopt;
  const char* remedy = "For n elements, ask malloc for n times the size of one.";
  if (measured && measured->is_scalar()) {
    return fmt::format("sizeof gives the size of the variable '{}' itself, whatever it holds. {}",
                       statement.at(name), remedy);
  }
  return *made->size % first.type->size != 0 && find("+") == tokens.end()
             ? fmt::format("malloc counts bytes, and one element takes {}. {}", first.type->size,
                           remedy)
             : "";
}

// Whether the array, or the block that is pointed to, is known to end before any zero.
bool lacks_final_zero(const VariableScope& scope, const DataObject& string) {
  constexpr std::int64_t longest = 4096;
  for (std::int64_t i = 0; i < longest; ++i) {
    const auto letter = scope.element(string, i);
    const auto value = letter ? scope.integer(*letter) : std::nullopt;
    if (value.value_or(0) == 0) {
      return !value && i > 0;
    }
  }
  return false;
}

// Whether the statement reads on until it finds this string's zero.
bool seeks_final_zero(const Statement& statement, const Use& use) {
  const auto token = std::ranges::find(statement.tokens, use.offset, &Statement::Token::offset);
  const auto index = static_cast<std::size_t>(token - statement.tokens.begin());
  const auto has = [&](const char* name) { return statement.has(name); };
  const std::string& before = statement.at(index - 1);
  if (before == "*" || before == "sizeof" || statement.at(index - 2) == "sizeof") {
    return false;
  }
  if (has("strcpy") || has("sprintf")) {
    return statement.at(index - 2) != "strcpy" && statement.at(index - 2) != "sprintf";
  }
  return std::ranges::any_of(std::array{"printf", "fprintf", "puts", "fputs", "cout", "strlen",
                                        "strcmp", "strcat", "strchr", "strstr", "strdup"},
                             has);
}

}  // namespace

std::string advice_on_allocation(const TracedRun& run) {
  const Trace::Step& step = *run.trace.last_step;
  Memory memory(run.trace);
  const VariableScope scope(run.info, memory, step);
  for (const Use& use : uses_in(run.statements.at(step.site), scope)) {
    const bool is_outside = !memory.bytes(use.object.address, use.object.type->size);
    const DataObject& pointer = use.pointer && is_outside ? *use.pointer : use.object;
    const auto first =
        pointer.is(DebugType::Kind::pointer) ? scope.element(pointer, 0) : std::nullopt;
    if (std::string advice = first ? advice_on_block(run, *first) : ""; !advice.empty()) {
      return advice;
    }
  }
  return "";
}

std::string advice_on_access(const TracedRun& run, FaultCause cause) {
  const Trace::Step& step = *run.trace.last_step;
  const Statement& statement = run.statements.at(step.site);
  Memory memory(run.trace);
  const VariableScope scope(run.info, memory, step);
  bool passes_string = false;
  for (const Use& use : uses_in(statement, scope)) {
    if (use.is_whole && scope.is_c_string(use.object) && statement.handles_strings()) {
      if (seeks_final_zero(statement, use) && lacks_final_zero(scope, use.object)) {
        return fmt::format(
            R"('{}' has no final zero. A string needs a '\0' after its last character, and room for it.)",
            use.text);
      }
      passes_string = true;
    }
  }
  if (passes_string || !statement.has("[")) {
    return "";
  }
  return cause == FaultCause::heap_bounds
             ? "The indexes of n elements run from 0 to n - 1. Compare this index with the number "
               "of elements that were allocated: either may be wrong."
             : advice_on_fault({.cause = FaultCause::undefined_index});
}

}  // namespace gradekit
