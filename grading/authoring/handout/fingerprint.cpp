#include "grading/authoring/handout/fingerprint.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "harness/source/definitions.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_layout(char letter) {
  return letter == ' ' || (letter >= '\t' && letter <= '\r') || letter == '"' || letter == '\\' ||
         letter == '\0';
}

struct BodyLine {
  std::string text;
  std::size_t gap = 0;  ///< How much else may stand before it
};

std::size_t find_in_order(const std::vector<BodyLine>& lines, std::string_view text) {
  const std::string& first = lines.front().text;
  for (auto start = text.find(first); start < text.size(); start = text.find(first, start + 1)) {
    std::size_t end = start;
    if (std::ranges::all_of(lines, [&](const BodyLine& line) {
          const std::size_t at = text.substr(end, line.gap + line.text.size()).find(line.text);
          end += at + line.text.size();
          return at != std::string_view::npos;
        })) {
      return start;
    }
  }
  return Fingerprint::nowhere;
}

}  // namespace

std::string without_layout(std::string_view text) {
  std::string kept(text);
  std::erase_if(kept, is_layout);
  return kept;
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  std::size_t line = 1;
  for (const char letter : text) {
    if (!is_layout(letter) && offset-- == 0) {
      break;
    }
    line += letter == '\n' ? 1 : 0;
  }
  return line;
}

Fingerprint print_of_text(std::string name, const std::string& text, const std::string& essence,
                          const std::string& known, std::size_t least) {
  constexpr std::size_t shortest_line = 8;
  std::set<std::string> lines;
  std::size_t size = 0;
  for (const std::string& raw : split_lines(essence)) {
    const std::string line = without_layout(raw);
    if (line.size() >= shortest_line && !line.starts_with("#include") && !contains(known, line) &&
        lines.insert(line).second) {
      size += line.size();
    }
  }
  if (size < least) {
    lines.clear();
  }
  return {std::move(name), [=, whole = without_layout(text)](const std::string& other) {
            if (other == whole && !other.empty()) {
              return Fingerprint::whole_file;
            }
            if (whole.size() >= least && contains(other, whole)) {
              return other.find(whole);
            }
            std::size_t first = Fingerprint::nowhere;
            std::size_t missing = 0;
            for (const std::string& line : lines) {
              const std::size_t at = other.find(line);
              first = std::min(first, at);
              missing += at == std::string::npos ? line.size() : 0;
              if (3 * missing > size) {
                return Fingerprint::nowhere;
              }
            }
            return first;
          }};
}

std::vector<FunctionPrint> prints_of_functions(const std::string& text, const std::string& owner) {
  constexpr std::size_t least_alone = 40;
  constexpr std::size_t least_with_name = 10;
  // Room for a comment's marks or a line number, but not for the head of another function.
  constexpr std::size_t margin = 10;
  constexpr std::size_t longest_head = 120;
  const std::string code = without_comments(text);
  std::vector<FunctionPrint> prints;
  for (const FunctionBody& function : function_bodies(text)) {
    std::vector<BodyLine> lines;
    std::string body;
    std::size_t gap = longest_head;
    for (std::size_t at = function.open + 1; at < function.close;) {
      const std::size_t size = std::min(code.find('\n', at), function.close) - at;
      const std::string line = without_layout(code.substr(at, size));
      const std::size_t comments = without_layout(text.substr(at, size)).size() - line.size();
      gap += margin + comments;
      if (!line.empty()) {
        lines.push_back({line, std::exchange(gap, comments)});
        body += line;
      }
      at += size + 1;
    }
    if (body.size() < least_with_name) {
      continue;
    }
    const bool is_short = body.size() < least_alone;
    if (is_short) {
      lines.insert(lines.begin(), {function.name + '('});
    }
    prints.push_back({function.name,
                      body,
                      {"the function '" + function.name + "' of " + owner,
                       [lines](const std::string& other) { return find_in_order(lines, other); }},
                      is_short});
  }
  return prints;
}

}  // namespace gradekit
