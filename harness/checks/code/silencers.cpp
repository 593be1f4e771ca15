#include "harness/checks/code/silencers.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Just past the line that starts at `at`, and those that backslashes join to it.
std::size_t end_of_logical_line(std::string_view code, std::size_t at) {
  std::size_t end = code.find('\n', at);
  while (end != std::string_view::npos && end > 0 && code[end - 1] == '\\') {
    end = code.find('\n', end + 1);
  }
  return end == std::string_view::npos ? code.size() : end + 1;
}

bool is_silencing_directive(std::string_view line) {
  static const RE2 directive(R"(^\s*(?:#|%:)\s*(?:pragma\s+(?:GCC|clang)\b|line\b|\d))");
  return RE2::PartialMatch(replace_all(line, "\\\n", ""), directive);
}

}  // namespace

std::string without_silencers(std::string_view text) {
  const std::string code = without_comments(text);
  std::string kept(text);
  for (std::size_t start = 0; start < code.size();) {
    const std::size_t end = end_of_logical_line(code, start);
    if (is_silencing_directive(std::string_view(code).substr(start, end - start))) {
      // A comment stays, as it may go on below.
      for (std::size_t at = start; at < end; ++at) {
        kept[at] = code[at] == '\n' || code[at] != text[at] ? text[at] : ' ';
      }
    }
    start = end;
  }
  kept = replace_all(kept, "NOLINT", "nolint");
  return replace_all(replace_all(kept, "__clang", "__Clang"), "__llvm__", "__Llvm__");
}

std::string without_format_switches(std::string_view text) {
  return replace_all(text, "clang-format off", "clang-format Off");
}

}  // namespace gradekit
