#include "grading/authoring/handout/live_code.hpp"

#include <algorithm>

#include "grading/authoring/handout/fingerprint.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// An #if, up to its #endif.
struct Conditional {
  std::string head;  ///< Without layout: "#ifdefX"
  std::vector<std::string> words;
  std::string first_branch;
  std::string other_branches;
};

// Whether a macro of the condition is set in `original` otherwise than in `code`.
bool is_switched(const Conditional& group, const std::string& code, const std::string& original) {
  const auto settings = [&](const std::string& text) {
    std::string all;
    for (const std::string& line : split_lines(text)) {
      const auto words = trim(line).starts_with('#') ? words_of(line) : std::vector<std::string>();
      if (words.size() > 1 && words[0] == "define" &&
          std::ranges::count(group.words, words[1]) > 0) {
        all += without_layout(line);
      }
    }
    return all;
  };
  return settings(code) != settings(original);
}

// No preprocessor is run, so a branch counts only where something shows that it is meant to be
// built.
std::string live_part_of(const Conditional& group, const std::string& code,
                         const std::string& original) {
  if (group.head == "#if0" || group.head == "#iffalse") {
    return group.other_branches;
  }
  const bool is_guard = group.other_branches.empty() &&
                        (group.head.starts_with("#ifndef") || group.head.starts_with("#if!"));
  const bool is_about_platform = std::ranges::any_of(
      group.words, [](const std::string& word) { return word.starts_with('_'); });
  return is_guard || is_about_platform ||
                 (contains(without_layout(original), group.head) &&
                  !is_switched(group, code, original))
             ? group.first_branch + group.other_branches
             : "";
}

std::string without_dead_branches(const std::string& code, const std::string& original) {
  std::vector<Conditional> open(1);
  const auto append = [&](const std::string& text) {
    Conditional& group = open.back();
    (group.other_branches.empty() ? group.first_branch : group.other_branches) += text;
  };
  for (const std::string& line : split_lines(code)) {
    const std::string bare = without_layout(line);
    if (bare.starts_with("#if")) {
      open.push_back({bare, words_of(line)});
    } else if (open.size() > 1 && bare.starts_with("#el")) {
      open.back().other_branches += '\n';
    } else if (open.size() > 1 && bare.starts_with("#endif")) {
      const std::string kept = live_part_of(open.back(), code, original);
      open.pop_back();
      append(kept);
    } else {
      append(line + '\n');
    }
  }
  return open.front().first_branch;
}

// Where the first statement that `body` cannot reach begins, or else its closing brace.
std::size_t end_of_reach(std::string_view bare, const FunctionBody& body) {
  int depth = 0;
  bool has_returned = false;
  for (std::size_t at = body.open + 1; at < body.close; ++at) {
    depth += bare[at] == '{' ? 1 : bare[at] == '}' ? -1 : 0;
    if (depth == 0 && has_returned && bare[at] == ';') {
      return at + 1;
    }
    if (depth == 0 && bare.substr(at).starts_with("return") && at + 6 < bare.size() &&
        !is_name_character(bare[at + 6])) {
      has_returned = has_returned || contains(";{}", {&trim_end(bare.substr(0, at)).back(), 1});
    }
  }
  return body.close;
}

}  // namespace

std::string live_code(const std::string& text, const std::string& original) {
  std::string code = without_dead_branches(without_comments(text), without_comments(original));
  const std::string bare = bare_code(code);
  const auto blank = [&](std::size_t from, std::size_t to) {
    code.replace(from, to - from, to - from, ' ');
  };
  for (const FunctionBody& body : function_bodies(code)) {
    blank(end_of_reach(bare, body), body.close);
  }
  for (const std::size_t at : find_mentions(bare, "if")) {
    const std::string head = without_layout(std::string_view(bare).substr(at, 40));
    if (head.starts_with("if(0){") || head.starts_with("if(false){")) {
      std::size_t end = bare.find('{', at) + 1;
      for (int depth = 1; depth > 0 && end < bare.size(); ++end) {
        depth += bare[end] == '{' ? 1 : bare[end] == '}' ? -1 : 0;
      }
      blank(at, end);
    }
  }
  return code;
}

}  // namespace gradekit
