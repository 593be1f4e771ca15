#include <fmt/core.h>

#include <algorithm>

#include "harness/explain/traced_run.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Calls `visit` with each read of a variable, in order, until it returns true. What follows && or
// || is read only if a step gets that far.
template <class Visit>
void for_each_read(const TracedRun& run, const Visit& visit) {
  Memory memory(run.trace);
  std::pair<const Statement*, std::size_t> last;
  for (const Trace::Step& step : run.trace.steps) {
    const Statement& statement = run.statements.at(step.site);
    const std::size_t branches = statement.branches_up_to(run.statements.offset_of(step.site));
    if (last.first == &statement && branches <= last.second) {
      continue;
    }
    const std::size_t first_branch = last.first == &statement ? last.second + 1 : 0;
    last = {&statement, branches};
    const VariableScope scope(run.info, memory, step);
    for (const Use& use : uses_in(statement, scope)) {
      const std::size_t branch = statement.branches_up_to(use.offset);
      if (use.is_read && first_branch <= branch && branch <= branches && visit(use, scope, step)) {
        return;
      }
    }
  }
}

// The argument of a call that starts at this token, without its spaces.
std::string argument_at(const Statement& statement, std::size_t index) {
  std::string text;
  for (int depth = 0; index < statement.tokens.size(); ++index) {
    const std::string& token = statement.at(index);
    depth += token == "(" ? 1 : token == ")" ? -1 : 0;
    if (depth < 0 || (depth == 0 && token == ",")) {
      break;
    }
    text += token;
  }
  return text;
}

bool ever_changes(const Trace& trace, const DataObject& global) {
  return std::ranges::any_of(trace.changes, [&](const Trace::Change& change) {
    return !change.size && change.address == global.address;
  });
}

}  // namespace

std::optional<Lead> unset_read(const TracedRun& run) {
  std::optional<Lead> lead;
  for_each_read(run, [&](const Use& use, const VariableScope& scope, const Trace::Step& step) {
    if (scope.is_unset(use.object)) {
      lead = {{step.site.location, fmt::format("'{}' is read here before it is set.", use.text)},
              use.text.ends_with(']')
                  ? "Nothing has written this element. Check the loop that fills the array, and "
                    "the index here."
                  : "Give it a value on every path that leads here."};
    }
    return lead.has_value();
  });
  return lead;
}

std::optional<Lead> hidden_global(const TracedRun& run) {
  const auto& all = run.info.variables();
  const auto local_named = [&](const std::string& name) {
    return std::ranges::find_if(all, [&](const DebugVariable& one) {
      return one.name == name && !one.is_global() && !one.is_parameter;
    });
  };
  std::optional<Lead> lead;
  // Only a whole trace shows that something never changed.
  if (!run.trace.is_whole || std::ranges::none_of(all, [&](const DebugVariable& one) {
        return one.is_global() && local_named(one.name) != all.end();
      })) {
    return lead;
  }
  for_each_read(run, [&](const Use& use, const VariableScope& scope, const Trace::Step& step) {
    const DebugVariable* global = use.object.variable;
    if (global == nullptr || !global->is_global() || scope.number(use.object) != 0 ||
        ever_changes(run.trace, use.object) || local_named(global->name) == all.end()) {
      return false;
    }
    const DebugVariable& local = *local_named(global->name);
    const auto inside = std::ranges::find_if(run.trace.steps, [&](const Trace::Step& one) {
      return local.first_pc <= one.pc && one.pc < local.end_pc;
    });
    if (inside != run.trace.steps.end()) {
      lead = {{{inside->site.location.file, local.line},
               fmt::format("This '{}' hides the global one, which is still 0 when {}:{} reads it.",
                           local.name, step.site.location.file, step.site.location.line)},
              "To use the global variable here, leave out this declaration's type."};
    }
    return lead.has_value();
  });
  return lead;
}

std::optional<Lead> missing_ampersand(const TracedRun& run, const std::vector<LineNote>& warnings) {
  const std::optional<Trace::Step>& step = run.trace.last_step;
  if (!step || std::ranges::none_of(warnings, [&](const LineNote& warning) {
        return same_line(warning.location, step->site.location);
      })) {
    return std::nullopt;
  }
  const Statement& statement = run.statements.at(step->site);
  const auto call = std::ranges::find(statement.tokens, "scanf", &Statement::Token::text);
  Memory memory(run.trace);
  const VariableScope scope(run.info, memory, *step);
  std::vector<std::string> mended;
  for (auto token = call; token != statement.tokens.end(); ++token) {
    const auto index = static_cast<std::size_t>(token - statement.tokens.begin());
    for (const Use& use : uses_in(statement, scope)) {
      if (use.offset == token->offset && statement.at(index - 1) == "," &&
          scope.number(use.object)) {
        mended.push_back('&' + argument_at(statement, index));
      }
    }
  }
  if (mended.empty()) {
    return std::nullopt;
  }
  return Lead{{step->site.location,
               fmt::format("scanf needs the address of each variable: {}.", join(mended, ", "))}};
}

std::optional<Lead> missing_string(const TracedRun& run, const std::vector<LineNote>& warnings) {
  const std::optional<Trace::Step>& step = run.trace.last_step;
  const auto asks_for_string = [&](const LineNote& warning) {
    // In the words of GCC, and of Clang.
    return same_line(warning.location, step->site.location) &&
           (contains(warning.message, "expects argument of type 'char *'") ||
            contains(warning.message, "format specifies type 'char *'"));
  };
  const auto prints = [](const Statement::Token& token) { return token.text.ends_with("printf"); };
  if (!step || std::ranges::none_of(warnings, asks_for_string) ||
      std::ranges::none_of(run.statements.at(step->site).tokens, prints)) {
    return std::nullopt;
  }
  return Lead{{step->site.location, "A %s in this format is not given a string."},
              "%s takes its argument for the address of a string. Print one character with %c, and "
              "an int with %d."};
}

}  // namespace gradekit
