#include "harness/checks/code/stub_lines.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Blocks within a function have its name, and a namespace has none.
struct Scope {
  std::string name;
  bool is_function = false;
};

// `heading` is what stands before an opening brace.
Scope scope_after(const std::string& heading) {
  const bool is_function = contains(heading, "(");
  const std::vector<std::string> words =
      words_of(heading.substr(0, heading.find(is_function ? '(' : ':')));
  const bool is_named = !words.empty() && std::ranges::count(words, "namespace") == 0;
  return {is_named ? words.back() : "", is_function};
}

using ScopedLine = std::pair<std::string, std::string>;

// Each line, after the name of the scope in which it starts.
std::vector<ScopedLine> scoped_lines(std::string_view text) {
  const std::vector<std::string> code = split_lines(bare_code(text));
  std::vector<ScopedLine> lines;
  std::vector<Scope> open(1);
  std::string heading;
  for (const std::string& line : split_lines(text)) {
    const std::string bare = lines.size() < code.size() ? code[lines.size()] : "";
    lines.emplace_back(open.back().name, line);
    for (const char letter : bare + ' ') {
      if (letter == '{') {
        open.push_back(open.back().is_function ? open.back() : scope_after(heading));
      } else if (letter == '}' && open.size() > 1) {
        open.pop_back();
      }
      heading += letter;
      if (letter == '{' || letter == '}' || letter == ';') {
        heading.clear();
      }
    }
  }
  return lines;
}

}  // namespace

std::set<int> lines_from_stub(std::string_view text, std::string_view stub) {
  // For each line of the stub that is still to be found, the text above it.
  std::map<ScopedLine, std::multiset<std::string>> unmatched;
  std::string above;
  for (const ScopedLine& line : scoped_lines(stub)) {
    unmatched[line].insert(std::exchange(above, line.second));
  }
  const std::vector<ScopedLine> lines = scoped_lines(text);
  std::set<int> given;
  // Of several copies of a line, the stub's is the one that still follows the same text.
  for (const bool must_follow : {true, false}) {
    for (std::size_t i = 0; i < lines.size(); ++i) {
      std::multiset<std::string>& copies = unmatched[lines[i]];
      const auto copy =
          must_follow ? copies.find(i > 0 ? lines[i - 1].second : "") : copies.begin();
      if (copy != copies.end() && given.insert(static_cast<int>(i) + 1).second) {
        copies.erase(copy);
      }
    }
  }
  return given;
}

}  // namespace gradekit
