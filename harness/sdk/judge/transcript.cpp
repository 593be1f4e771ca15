#include "harness/sdk/judge/transcript.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/sandbox/program_runner.hpp"
#include "harness/sdk/judge/entries.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Kind = detail::Entry::Kind;

// More than can be queued at once, so the call that failed is always among them.
constexpr std::size_t lines_kept = 300;
constexpr std::size_t longest_line = 400;

std::string show_invocation(const Invocation& invocation) {
  const std::string command = show_command_line(invocation.args);
  if (invocation.input.empty()) {
    return command;
  }
  std::string input = replace_all(replace_all(invocation.input, "\\", "\\\\"), "%", "%%");
  input = replace_all(replace_all(input, "\n", "\\n"), "'", "'\\''");
  return fmt::format("printf {}'{}' | {}", input.starts_with('-') ? "-- " : "", input, command);
}

}  // namespace

std::string detail::show_object(const ObjectId& object) {
  const std::string type = object.type;
  const std::string name = to_lower(type.substr(0, 1)) + (type.empty() ? "" : type.substr(1));
  return object.ordinal > 1 ? name + std::to_string(object.ordinal) : name;
}

int Transcript::keep(Line line, std::deque<Line>& lines) {
  if (lines.size() == lines_kept) {
    lines.pop_front();
  }
  lines.push_back(std::move(line));
  return m_count;
}

int Transcript::add(const detail::Call& call) {
  Line line{++m_count, call.entry, call.self, call.created, call.show_arguments};
  if (call.created.number != 0) {
    keep(line, m_constructions);
  }
  return keep(std::move(line), call.in_bulk ? m_bulk : m_recent);
}

int Transcript::add(const Invocation& invocation) {
  return keep({++m_count, nullptr, {}, {}, [invocation] { return show_invocation(invocation); }},
              m_recent);
}

std::string Transcript::show_line(const Line& line) {
  if (line.entry == nullptr) {
    return abridge(line.arguments(), 10 * longest_line);
  }
  const detail::Entry& entry = *line.entry;
  const std::string arguments = abridge(line.arguments(), longest_line);
  const std::string created = detail::show_object(line.created);
  if (entry.kind == Kind::fact) {
    return entry.target;
  }
  if (entry.kind == Kind::constructor) {
    return fmt::format("{} {}{};", entry.owner, created,
                       arguments.empty() ? "" : "(" + arguments + ")");
  }
  return fmt::format("{}{}({});", created.empty() ? "" : "auto " + created + " = ",
                     entry.kind == Kind::method
                         ? detail::show_object(line.self) + '.' + entry.target
                         : entry_place(entry),
                     arguments);
}

std::string Transcript::show(std::size_t count, int failed_call) const {
  std::map<int, const Line*> chosen;
  for (const Line& line : m_bulk) {
    if (line.number == failed_call) {
      chosen[line.number] = &line;
    }
  }
  for (auto line = m_recent.rbegin(); line != m_recent.rend() && chosen.size() < count; ++line) {
    if (failed_call == 0 || line->number <= failed_call) {
      chosen[line->number] = &*line;
    }
  }
  for (const Line& construction : m_constructions) {
    if (std::ranges::any_of(chosen, [&](const auto& other) {
          return other.second->self.number == construction.created.number;
        })) {
      chosen[construction.number] = &construction;
    }
  }
  std::vector<std::string> lines;
  int previous = 0;
  for (const auto& [number, line] : chosen) {
    const auto lies_between = [previous, number = number](const Line& other) {
      return other.number > previous && other.number < number;
    };
    if (previous != 0 && std::ranges::any_of(m_recent, lies_between)) {
      lines.emplace_back("...");
    }
    lines.push_back(show_line(*line));
    previous = number;
  }
  return join(lines, "\n");
}

std::string Transcript::last_callee() const {
  if (m_recent.empty()) {
    return "";
  }
  const detail::Entry* entry = m_recent.back().entry;
  if (entry == nullptr) {
    return "The program";
  }
  return entry->kind == Kind::constructor ? "A constructor" : entry_place(*entry);
}

}  // namespace gradekit
