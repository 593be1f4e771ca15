#include "harness/source/definitions.hpp"

#include <algorithm>
#include <array>

#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Enough for any head of a function, and it keeps a search linear.
constexpr std::size_t longest_head = 1000;

// Of what leads up to a brace: whether its parameters are followed only by what a function may
// have.
bool is_function_head(std::string_view head) {
  for (const std::string_view word : {"try", "final", "override", "noexcept", "&", "const"}) {
    head = trim_end(head);
    head.remove_suffix(head.ends_with(word) ? word.size() : 0);
  }
  std::string tight(head);
  std::erase_if(tight, [](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; });
  return tight.ends_with(')') || contains(tight, "):") || contains(tight, ")->") ||
         contains(tight, ")const->");
}

std::string function_name_in(std::string_view head) {
  if (!find_mentions(head, "operator").empty()) {
    return "operator";
  }
  if (const std::size_t attribute = head.find("__attribute__"); attribute < head.find('(')) {
    head.remove_prefix(std::min(head.find("))"), head.size()));
  }
  const std::vector<std::string> words = words_of(head.substr(0, head.find('(')));
  return words.empty() ? "" : words.back();
}

}  // namespace

std::vector<FunctionBody> function_bodies(std::string_view text) {
  const std::string code = bare_code(text);
  std::vector<FunctionBody> bodies;
  FunctionBody body;
  int depth = 0;   // Of braces within a function
  int scopes = 0;  // Of those around it
  int line = 1;
  std::size_t head_start = 0;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const char letter = code[at];
    line += letter == '\n' ? 1 : 0;
    if (letter == '{' && depth > 0) {
      ++depth;
    } else if (letter == '{') {
      const std::string_view head = std::string_view(code).substr(head_start, at - head_start);
      body = {function_name_in(head),
              at,
              at,
              line,
              line,
              scopes == 0 && !contains(head.substr(0, head.find('(')), "::")};
      // doctest's TEST_SUITE("name") opens a namespace.
      depth = is_function_head(head) && body.name != "TEST_SUITE" ? 1 : 0;
      scopes += 1 - depth;
    } else if (letter == '}' && depth == 0) {
      --scopes;
    } else if (letter == '}' && --depth == 0) {
      bodies.push_back({body.name, body.open, at, body.first_line, line, body.is_global});
    }
    head_start = letter == '{' || letter == '}' || letter == ';' ? at + 1 : head_start;
  }
  if (depth > 0) {
    bodies.push_back({body.name, body.open, code.size(), body.first_line, line, body.is_global});
  }
  return bodies;
}

bool defines_function(std::string_view text, std::string_view name) {
  return contains(text, name) &&
         std::ranges::count(function_bodies(text), name, &FunctionBody::name) > 0;
}

std::string enclosing_function(std::string_view text, int line) {
  const std::vector<FunctionBody> bodies = function_bodies(text);
  const auto found = std::ranges::find_if(bodies, [&](auto& body) { return body.holds(line); });
  return found == bodies.end() ? "" : found->name;
}

bool defines_class(std::string_view text, std::string_view name) {
  const std::string code = contains(text, name) ? bare_code(text) : "";
  return std::ranges::any_of(find_mentions(code, name), [&](std::size_t at) {
    const std::size_t start = code.find_last_of(";{}", at) + 1;
    const std::string_view head = trim(std::string_view(code).substr(start, at - start));
    const std::string_view after =
        trim(std::string_view(code).substr(at + name.size(), longest_head));
    if (head.empty()) {
      return start > 0 && code[start - 1] == '}' && after.starts_with(';');  // As a typedef ends
    }
    const bool has_attribute = head.ends_with(')') || head.ends_with(']');
    const auto starts_it = [&](std::string_view word) {
      return has_attribute ? !find_mentions(head, word).empty() : head.ends_with(word);
    };
    return std::ranges::any_of(std::array{"struct", "class", "union", "enum"}, starts_it) &&
           (after.starts_with('{') || after.starts_with(':') || after.starts_with("final"));
  });
}

std::string rename_in_code(std::string_view text, std::string_view name,
                           std::string_view replacement) {
  // The bodies of macros are code too.
  const std::string code = rewrite_stretches(text, [](std::string_view part, Stretch stretch) {
    return stretch == Stretch::code ? std::string(part) : std::string(part.size(), ' ');
  });
  std::string renamed;
  std::size_t copied = 0;
  for (const std::size_t at : find_mentions(code, name)) {
    const std::string_view before = trim_end(std::string_view(code).substr(0, at));
    const std::string_view line = trim(before.substr(before.rfind('\n') + 1));
    const bool is_header = line.starts_with('#') && contains(line, "include") &&
                           !contains(line, ">") && contains(line, "<");
    if (!before.ends_with('.') && !before.ends_with("->") && !before.ends_with("std::") &&
        !is_header) {
      renamed.append(text.substr(copied, at - copied)).append(replacement);
      copied = at + name.size();
    }
  }
  return renamed.append(text.substr(copied));
}

}  // namespace gradekit
