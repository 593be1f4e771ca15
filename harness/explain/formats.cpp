// Compares the format of a scanf with the variables that it is given.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "harness/explain/traced_run.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct ScanfCall {
  std::vector<std::string> conversions;  // Those that store a value: "%lld"
  std::vector<std::size_t> arguments;    // The first token of each one after the format
  bool has_literals = false;
};

void read_scanf_format(std::string_view format, ScanfCall& call) {
  for (std::size_t at = 0; at < format.size(); ++at) {
    if (format[at] != '%') {
      call.has_literals = call.has_literals || (format[at] != ' ' && format[at] != '\\');
      at += format[at] == '\\' ? 1U : 0U;
      continue;
    }
    std::size_t last = format.find_first_not_of("*0123456789hlLjztm", at + 1);
    if (last != format.npos && format[last] == '[') {
      last = format.find(']', last + (format.substr(last).starts_with("[^") ? 3 : 2));
    }
    if (last == format.npos) {
      return;
    }
    if (format[at + 1] != '*' && format[last] != '%') {
      call.conversions.emplace_back(format.substr(at, last + 1 - at));
    }
    at = last;
  }
}

// Empty unless the statement calls scanf, fscanf or sscanf with one literal for its format.
ScanfCall scanf_call_at(const TracedRun& run, const Trace::Site& site) {
  const Statement& statement = run.statements.at(site);
  const auto& tokens = statement.tokens;
  const auto name = std::ranges::find_if(tokens, [](const Statement::Token& token) {
    return token.text == "scanf" || token.text == "fscanf" || token.text == "sscanf";
  });
  std::vector<std::size_t> starts;  // The bracket or comma before each argument
  int depth = 0;
  for (auto i = static_cast<std::size_t>(name - tokens.begin()) + 1; i < tokens.size(); ++i) {
    depth += tokens[i].text == "(" ? 1 : tokens[i].text == ")" ? -1 : 0;
    if (depth <= 0) {
      break;
    }
    if (depth == 1 && (starts.empty() || tokens[i].text == ",")) {
      starts.push_back(i);
    }
  }
  ScanfCall call;
  const std::size_t place = name != tokens.end() && name->text == "scanf" ? 0 : 1;
  if (starts.size() < place + 2) {
    return call;
  }
  const std::string_view format =
      trim(run.code(site, tokens[starts[place]].offset + 1, tokens[starts[place + 1]].offset));
  if (format.starts_with('"') && format.find('"', 1) == format.size() - 1) {
    read_scanf_format(format.substr(1, format.size() - 2), call);
    for (std::size_t i = place + 1; i < starts.size(); ++i) {
      call.arguments.push_back(starts[i] + 1);
    }
  }
  return call;
}

// A narrow integer is stored well enough in a wider one whose other bytes are set.
bool spoils_value(const std::string& conversion, const Use& use, const Memory& memory) {
  const auto has = [&](const char* part) { return contains(conversion, part); };
  const std::size_t size = use.object.type->size;
  const char letter = conversion.back();
  if (letter == 's' || letter == ']') {
    return !use.text.ends_with(']');
  }
  if (contains("aefgAEFG", std::string(1, letter))) {
    return !use.object.is(DebugType::Kind::real) || size != (has("L") || has("ll") ? 16U
                                                             : has("l")            ? 8U
                                                                                   : 4U);
  }
  const std::size_t stored = letter == 'c' || has("hh")                                ? 1
                             : has("h")                                                ? 2
                             : conversion.find_first_of("lLjztp") != std::string::npos ? 8
                                                                                       : 4;
  return use.object.is(DebugType::Kind::real) || stored > size ||
         memory.is_unset(use.object.address + stored, size - stored);
}

}  // namespace

std::optional<Lead> misfit_conversion(const TracedRun& run) {
  Memory memory(run.trace);
  std::set<const Statement*> seen;
  for (const Trace::Step& step : run.trace.steps) {
    const Statement& statement = run.statements.at(step.site);
    const ScanfCall call =
        seen.insert(&statement).second ? scanf_call_at(run, step.site) : ScanfCall();
    for (std::size_t i = 0; i < std::min(call.conversions.size(), call.arguments.size()); ++i) {
      const std::size_t name = call.arguments[i] + 1;
      if (statement.at(name - 1) != "&" || name >= statement.tokens.size()) {
        continue;
      }
      const std::vector<Use> uses = uses_in(statement, VariableScope(run.info, memory, step));
      const auto use = std::ranges::find(uses, statement.tokens[name].offset, &Use::offset);
      if (use != uses.end() && use->is_whole && use->object.is_scalar() &&
          !use->object.is(DebugType::Kind::pointer) &&
          spoils_value(call.conversions[i], *use, memory)) {
        return Lead{
            {step.site.location, fmt::format("scanf's {} does not fit the type of '{}'.",
                                             call.conversions[i], use->text)},
            use->object.is(DebugType::Kind::character)
                ? R"(Read one character with " %c". A word needs an array, and %d an int.)"
                : "%d is for an int, %lld for a long long, %f for a float and %lf for a double."};
      }
    }
  }
  return std::nullopt;
}

bool has_literal_format(const TracedRun& run, const Trace::Site& site) {
  return scanf_call_at(run, site).has_literals;
}

}  // namespace gradekit
