#include "harness/source/enclosing_function.hpp"

#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// The word before the first parenthesis of what leads up to a brace. A class or namespace has none.
std::string_view function_named_in(std::string_view heading) {
  const std::size_t parenthesis = heading.find('(');
  if (parenthesis == std::string_view::npos) {
    return "";
  }
  const std::string_view before = trim_end(heading.substr(0, parenthesis));
  return before.substr(before.find_last_of(" \t\n:*&>") + 1);
}

}  // namespace

std::string enclosing_function(std::string_view text, int line) {
  const std::string code = bare_code(text);
  std::string_view function;
  int depth = 0;  // Of braces, within the function
  std::size_t heading = 0;
  for (std::size_t at = 0; at < code.size() && line > 0; ++at) {
    const char letter = code[at];
    if (letter == '{' && depth == 0) {
      function = function_named_in(std::string_view(code).substr(heading, at - heading));
    }
    depth += letter == '{' && !function.empty() ? 1 : 0;
    depth -= letter == '}' && depth > 0 ? 1 : 0;
    heading = letter == '{' || letter == '}' || letter == ';' ? at + 1 : heading;
    if (letter == '\n' && --line > 0 && depth == 0) {
      function = "";
    }
  }
  return std::string(function);
}

}  // namespace gradekit
