#include "harness/toolchain/diagnostics.hpp"

#include <utility>

#include "harness/toolchain/advice.hpp"
#include "harness/toolchain/symbols.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t most_diagnostics = 5;
constexpr std::size_t longest_line = 300;
constexpr std::size_t longest_excerpt = 900;

std::vector<CompilerMessage> errors_in(const std::string& log) {
  std::vector<CompilerMessage> messages = read_messages(log);
  std::erase_if(messages, [](const CompilerMessage& message) { return !message.is_error(); });
  return messages;
}

Diagnostic to_diagnostic(const CompilerMessage& error, const FileFilter& own) {
  const auto is_own = [&](const Location& place) { return !place.file.empty() && own(place.file); };
  Diagnostic diagnostic{{}, tidy_message(error.text_with_option())};
  if (const std::string advice = advice_on(diagnostic.message); !advice.empty()) {
    diagnostic.message += " (" + advice + ')';
  }
  std::vector<std::string> excerpt;
  if (is_own(error.location)) {
    diagnostic.location = error.location;
    for (const std::string& line : error.excerpt) {
      excerpt.push_back(with_invisible_shown(abridge(line, longest_line)));
    }
  }
  for (const Location& step : error.approach) {
    if (!is_own(error.location) && own(step.file)) {
      diagnostic.location = step;
    }
  }
  for (const CompilerRemark& note : error.notes) {
    if (!is_own(note.location)) {
      if (note.location.file.starts_with('/') && note.text.starts_with("previous")) {
        diagnostic.message += " (the library's " +
                              fs::path(note.location.file).filename().string() +
                              " has that name already; choose another)";
      }
      continue;
    }
    if (!is_own(error.location) &&
        (diagnostic.location.file.empty() || contains(note.text, "requested here"))) {
      diagnostic.location = note.location;
    } else if (join(excerpt, "").size() < longest_excerpt) {
      excerpt.push_back(note.location.file + ':' + std::to_string(note.location.line) +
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

std::vector<Diagnostic> read_diagnostics(const std::string& log, const FileFilter& own) {
  std::vector<Diagnostic> diagnostics;
  for (const CompilerMessage& error : errors_in(log)) {
    Diagnostic diagnostic = to_diagnostic(error, own);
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
  for (const CompilerMessage& error : errors_in(log)) {
    std::vector<Location> places = error.approach;
    if (!error.location.file.empty()) {
      places.insert(places.begin(), error.location);
    }
    for (const CompilerRemark& note : error.notes) {
      if (!note.location.file.empty() &&
          (contains(note.text, "expan") || contains(note.text, "requested here"))) {
        places.push_back(note.location);
      }
    }
    errors.push_back({to_diagnostic(error, own), std::move(places)});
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
