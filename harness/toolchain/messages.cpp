#include "harness/toolchain/messages.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "harness/util/files.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Colours are "ESC [ ... letter". Links are "ESC ] ...", ended by a bell or by "ESC \".
std::string without_escapes(std::string_view log) {
  std::string plain;
  for (std::size_t at = log.find('\033'); at != std::string_view::npos; at = log.find('\033')) {
    plain += log.substr(0, at);
    log.remove_prefix(at + 1);
    const std::size_t last = log.starts_with('[')   ? log.find_first_not_of("0123456789;", 1)
                             : log.starts_with(']') ? log.find_first_of("\a\\\n")
                                                    : std::string_view::npos;
    if (last != std::string_view::npos && log[last] != '\n') {
      log.remove_prefix(last + 1);
    }
  }
  return plain.append(log);
}

// Takes ":12" off the end, and returns 0 if that is not how it ends.
int take_number(std::string_view& place) {
  const std::size_t colon = place.rfind(':');
  const char* end = place.data() + place.size();
  int number = 0;
  if (colon == std::string_view::npos ||
      std::from_chars(place.data() + colon + 1, end, number).ptr != end) {
    return 0;
  }
  place = place.substr(0, colon);
  return number;
}

enum class Label { error, warning, note };

struct LabelledLine {
  Label label;
  CompilerRemark remark;
};

std::optional<LabelledLine> read_labelled(std::string_view line) {
  // The assembler's has a capital.
  constexpr std::pair<std::string_view, Label> labels[] = {
      {"error: ", Label::error},
      {"fatal error: ", Label::error},
      {"internal compiler error: ", Label::error},
      {"Error: ", Label::error},
      {"warning: ", Label::warning},
      {"note: ", Label::note}};
  for (std::size_t at = 0; !line.starts_with(' ');) {
    for (const auto& [word, label] : labels) {
      if (!line.substr(at).starts_with(word)) {
        continue;
      }
      CompilerRemark remark{.text = std::string(line.substr(at + word.size()))};
      std::string_view place = trim_end(line.substr(0, at), ": ");
      if (const int last = take_number(place); last > 0) {
        const int before = take_number(place);
        remark.location = {fs::path(place).lexically_normal(), before > 0 ? before : last};
        remark.column = before > 0 ? last : 0;
      }
      return LabelledLine{label, std::move(remark)};
    }
    at = line.find(": ", at);
    if (at == std::string_view::npos) {
      break;
    }
    at += 2;
  }
  return std::nullopt;
}

CompilerMessage to_message(LabelledLine line) {
  CompilerMessage message{std::move(line.remark)};
  message.severity = line.label == Label::error ? CompilerMessage::Severity::error
                                                : CompilerMessage::Severity::warning;
  std::string& text = message.text;
  const std::size_t open = text.rfind(" [");
  if (open != std::string::npos && text.ends_with(']') && !contains(text.substr(open + 1), " ")) {
    message.option = text.substr(open + 2, text.size() - open - 3);
    text.erase(open);
  }
  return message;
}

// g++ spreads some messages over several places, and indents all but the first part. The last is
// the code to change: for -Wreorder, the constructor.
bool continues(const CompilerMessage& part, const CompilerMessage& before) {
  return part.text.starts_with(' ') && part.severity == before.severity &&
         part.option == before.option;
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

bool is_marker_line(std::string_view line) {
  return contains(line, "^") && line.find_first_not_of(" ~^") == std::string_view::npos;
}

}  // namespace

std::vector<CompilerMessage> read_messages(std::string_view log) {
  std::vector<CompilerMessage> messages;
  std::vector<Location> approach;
  CompilerRemark* open = nullptr;  // What the next quoted lines belong to
  const std::vector<std::string> lines = split_lines(without_escapes(log));
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string& line = lines[i];
    // Older clang quotes a source line bare, so only the marker under it tells it from a message.
    const bool is_quoted = open != nullptr && open->excerpt.empty() && i + 1 < lines.size() &&
                           is_marker_line(lines[i + 1]);
    auto labelled = is_quoted ? std::nullopt : read_labelled(line);
    if (labelled && labelled->label == Label::note) {
      open = messages.empty() ? nullptr
                              : &messages.back().notes.emplace_back(std::move(labelled->remark));
    } else if (labelled) {
      CompilerMessage message = to_message(std::move(*labelled));
      message.approach = std::exchange(approach, {});
      if (!messages.empty() && continues(message, messages.back())) {
        message.text = messages.back().text + ' ' + std::string(trim(message.text));
        messages.pop_back();
      }
      open = &messages.emplace_back(std::move(message));
    } else if (const auto step = is_quoted ? std::nullopt : approach_location(line)) {
      approach.push_back(*step);
      open = nullptr;
    } else if (is_quoted || (open != nullptr && (line.starts_with(' ') || is_marker_line(line)))) {
      open->excerpt.push_back(line);
    } else {
      open = nullptr;
    }
  }
  return messages;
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

bool restyles_messages(std::string_view flag) {
  constexpr std::string_view parts[] = {"diagnostics", "-fmessage-length", "-fshow-",
                                        "-fno-show-",  "-fmax-errors",     "-ferror-limit"};
  return flag.starts_with("-f") &&
         std::ranges::any_of(parts, [&](std::string_view part) { return contains(flag, part); });
}

}  // namespace gradekit
