#include "harness/source/definitions.hpp"

#include <algorithm>

#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Enough for any head of a function, and it keeps a search linear.
constexpr std::size_t longest_head = 1000;

// `rest` starts with the parameters.
bool has_body(std::string_view rest) {
  int depth = 0;
  bool is_past_parameters = false;
  for (std::size_t at = 0; at < rest.size(); ++at) {
    const char c = rest[at];
    depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    if (depth < 0 || c == ';' || (depth == 0 && contains("=+?", {&c, 1}))) {
      return false;
    }
    if (depth == 0 && c == '{') {
      return is_past_parameters;
    }
    is_past_parameters = is_past_parameters || (depth == 0 && c == ')');
  }
  return false;
}

}  // namespace

bool defines_function(std::string_view text, std::string_view name) {
  const std::string code = contains(text, name) ? bare_code(text) : "";
  return std::ranges::any_of(find_mentions(code, name), [&](std::size_t at) {
    std::string_view rest = trim(std::string_view(code).substr(at + name.size(), longest_head));
    if (name == "operator") {
      rest.remove_prefix(std::min(rest.find('('), rest.size()));
    }
    return rest.starts_with('(') && has_body(rest);
  });
}

bool defines_class(std::string_view text, std::string_view name) {
  const std::string code = contains(text, name) ? bare_code(text) : "";
  return std::ranges::any_of(find_mentions(code, name), [&](std::size_t at) {
    const std::string_view before = trim_end(std::string_view(code).substr(0, at));
    const std::string_view after =
        trim(std::string_view(code).substr(at + name.size(), longest_head));
    return (before.ends_with("struct") || before.ends_with("class")) &&
           (after.starts_with('{') || after.starts_with(':') || after.starts_with("final"));
  });
}

std::string rename_in_code(std::string_view text, std::string_view name,
                           std::string_view replacement) {
  const std::string code = bare_code(text);
  std::string renamed;
  std::size_t copied = 0;
  for (const std::size_t at : find_mentions(code, name)) {
    const std::string_view before = trim_end(std::string_view(code).substr(0, at));
    if (!before.ends_with('.') && !before.ends_with("->") && !before.ends_with("std::")) {
      renamed.append(text.substr(copied, at - copied)).append(replacement);
      copied = at + name.size();
    }
  }
  return renamed.append(text.substr(copied));
}

}  // namespace gradekit
