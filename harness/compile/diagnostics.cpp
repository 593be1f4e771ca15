#include "harness/compile/diagnostics.hpp"

#include <charconv>
#include <utility>

#include "harness/compile/advice.hpp"
#include "harness/compile/symbols.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t most_diagnostics = 5;
constexpr std::size_t longest_line = 300;
constexpr std::size_t longest_excerpt = 900;

struct Message {
  std::optional<Location> location;
  std::string text;                  ///< After "error: " or "note: "
  std::vector<std::string> excerpt;  ///< The source lines under it
};

// One error, with what the compiler said before it about how it got there, and its notes after.
struct Report {
  std::vector<Location> approach;
  Message error;
  std::vector<Message> notes;
};

std::optional<std::string> text_after(const std::string& line, std::string_view label) {
  const auto at = line.find(label);
  return at == std::string::npos ? std::nullopt : std::optional(line.substr(at + label.size()));
}

std::optional<Location> approach_location(const std::string& line) {
  const std::string_view text = trim(line);
  for (const std::string_view lead : {"In file included from ", "from "}) {
    if (text.starts_with(lead)) {
      return leading_location(text.substr(lead.size()));
    }
  }
  return contains(line, "required from") || contains(line, "required by") ||
                 contains(line, "expansion of")
             ? leading_location(line)
             : std::nullopt;
}

std::vector<Report> split_into_reports(const std::string& log) {
  std::vector<Report> reports;
  std::vector<Location> approach;
  Message* open = nullptr;  // What the next source lines belong to
  bool in_error = false;
  for (const std::string& line : split_lines(log)) {
    const bool indented = line.starts_with(' ');
    const auto error = text_after(line, contains(line, "Error: ") ? "Error: " : "error: ");
    const auto note = text_after(line, ": note: ");
    if (!indented && note) {
      open = in_error ? &reports.back().notes.emplace_back(Message{leading_location(line), *note})
                      : nullptr;
    } else if (!indented && contains(line, ": warning: ")) {
      approach.clear();
      in_error = false;
      open = nullptr;
    } else if (!indented && error && !line.starts_with('"') &&
               (leading_location(line) || open == nullptr || !contains(line, ";"))) {
      reports.push_back({std::exchange(approach, {}), {leading_location(line), *error}});
      in_error = true;
      open = &reports.back().error;
    } else if (const auto step = approach_location(line)) {
      approach.push_back(*step);
      open = nullptr;
    } else if (open != nullptr && (indented || open->excerpt.empty()) && !contains(line, ": In ") &&
               !line.ends_with(" generated.") && line != "compilation terminated.") {
      open->excerpt.push_back(line);
    }
  }
  return reports;
}

Diagnostic to_diagnostic(const Report& report, const FileFilter& own) {
  const auto is_own = [&](const std::optional<Location>& place) {
    return place && own(place->file);
  };
  Diagnostic diagnostic{{}, tidy_message(report.error.text)};
  if (const std::string advice = advice_on(diagnostic.message); !advice.empty()) {
    diagnostic.message += " (" + advice + ')';
  }
  std::vector<std::string> excerpt;
  if (is_own(report.error.location)) {
    diagnostic.location = *report.error.location;
    for (const std::string& line : report.error.excerpt) {
      excerpt.push_back(with_invisible_shown(abridge(line, longest_line)));
    }
  }
  for (const Location& step : report.approach) {
    if (!is_own(report.error.location) && own(step.file)) {
      diagnostic.location = step;
    }
  }
  for (const Message& note : report.notes) {
    if (!is_own(note.location)) {
      if (note.location && note.location->file.starts_with('/') &&
          note.text.starts_with("previous")) {
        diagnostic.message += " (the library's " +
                              fs::path(note.location->file).filename().string() +
                              " has that name already; choose another)";
      }
      continue;
    }
    if (!is_own(report.error.location) &&
        (diagnostic.location.file.empty() || contains(note.text, "requested here"))) {
      diagnostic.location = *note.location;
    } else if (join(excerpt, "").size() < longest_excerpt) {
      excerpt.push_back(note.location->file + ':' + std::to_string(note.location->line) +
                        ": note: " + tidy_message(note.text));
    }
  }
  diagnostic.excerpt = abridge(join(excerpt, "\n"), 2 * longest_excerpt);
  return diagnostic;
}

}  // namespace

std::string tidy_message(std::string text) {
  for (auto at = text.find(" {aka '"); at != std::string::npos; at = text.find(" {aka '")) {
    text.erase(at, std::min(text.find("'}", at), text.size()) + 2 - at);
  }
  return with_invisible_shown(abridge(simplify_types(text), longest_line));
}

std::optional<Location> leading_location(std::string_view line) {
  for (auto colon = line.find(':'); colon != std::string_view::npos;
       colon = line.find(':', colon + 1)) {
    int number = 0;
    if (std::from_chars(line.data() + colon + 1, line.data() + line.size(), number).ec ==
        std::errc()) {
      return Location{fs::path(line.substr(0, colon)).lexically_normal(), number};
    }
  }
  return std::nullopt;
}

std::vector<Diagnostic> read_diagnostics(const std::string& log, const FileFilter& own) {
  std::vector<Diagnostic> diagnostics;
  for (const Report& report : split_into_reports(log)) {
    Diagnostic diagnostic = to_diagnostic(report, own);
    const bool repeats_line = !diagnostics.empty() &&
                              diagnostics.back().location.file == diagnostic.location.file &&
                              diagnostics.back().location.line == diagnostic.location.line;
    if (diagnostics.empty() || (!diagnostic.location.file.empty() && !repeats_line &&
                                diagnostics.size() < most_diagnostics)) {
      diagnostics.push_back(std::move(diagnostic));
    }
  }
  return diagnostics;
}

std::vector<TracedError> trace_errors(const std::string& log, const FileFilter& own) {
  std::vector<TracedError> errors;
  for (const Report& report : split_into_reports(log)) {
    std::vector<Location> places = report.approach;
    if (report.error.location) {
      places.insert(places.begin(), *report.error.location);
    }
    for (const Message& note : report.notes) {
      if (note.location &&
          (contains(note.text, "expan") || contains(note.text, "requested here"))) {
        places.push_back(*note.location);
      }
    }
    errors.push_back({to_diagnostic(report, own), std::move(places)});
  }
  return errors;
}

std::vector<int> lines_blamed(const std::string& log, const std::string& file) {
  std::vector<int> lines;
  for (const TracedError& error : trace_errors(log, [](const std::string&) { return false; })) {
    for (const Location& place : error.places) {
      if (place.file == file) {
        lines.push_back(place.line);
      }
    }
  }
  return lines;
}

}  // namespace gradekit
