#include "harness/source/lexing.hpp"

#include <algorithm>
#include <cctype>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Just past the string or character literal that starts at `at`.
std::size_t end_of_literal(std::string_view text, std::size_t at) {
  if (text[at] == '"' && at > 0 && text[at - 1] == 'R') {
    const std::string_view start = text.substr(at + 1, 17);
    if (const auto open = start.find('('); open != std::string_view::npos) {
      const std::string close = ')' + std::string(start.substr(0, open)) + '"';
      const auto end = text.find(close, at);
      return end == std::string_view::npos ? text.size() : end + close.size();
    }
  }
  std::size_t end = at + 1;
  while (end < text.size() && text[end] != text[at] && text[end] != '\n') {
    end += text[end] == '\\' ? 2 : 1;
  }
  return std::min(end + 1, text.size());
}

// As the quote in 1'000 is, and those in case'q' and u8'q' are not.
bool is_within_number(std::string_view text, std::size_t at) {
  std::size_t start = at;
  while (start > 0 && (is_name_character(text[start - 1]) || text[start - 1] == '\'')) {
    --start;
  }
  return std::isdigit(static_cast<unsigned char>(text[start])) != 0;
}

bool may_open_stretch(char c) {
  return c == '/' || c == '"' || c == '\'';
}

// The comment, the literal or else the one character that starts at `at`.
std::string_view token_at(std::string_view text, std::size_t at) {
  if (!may_open_stretch(text[at])) {
    return {&text[at], 1};
  }
  const std::string_view pair = text.substr(at, 2);
  std::size_t end = at + 1;
  if (pair == "//") {
    end = std::min(text.find('\n', at), text.size());
  } else if (pair == "/*") {
    end = std::min(text.find("*/", at + 2), text.size() - 2) + 2;
  } else if (text[at] == '"' || (text[at] == '\'' && !is_within_number(text, at))) {
    end = end_of_literal(text, at);
  }
  return text.substr(at, end - at);
}

}  // namespace

std::string without_comments(std::string_view text) {
  std::string kept(text);
  for (std::size_t at = 0; at < text.size();) {
    if (!may_open_stretch(text[at])) {
      ++at;
      continue;
    }
    const std::string_view token = token_at(text, at);
    const bool is_comment = token.starts_with("/*") || token.starts_with("//");
    const bool spans_lines = token.size() > 1 && contains(token, "\n");
    for (const char letter : token) {
      // No line within a raw string is a directive.
      kept[at++] = (is_comment && letter != '\n') || (spans_lines && letter == '#') ? ' ' : letter;
    }
  }
  return kept;
}

std::string bare_code(std::string_view text) {
  std::string code;
  bool in_directive = false;
  while (code.size() < text.size()) {
    const std::size_t at = code.size();
    const std::string_view token = token_at(text, at);
    if (text[at] == '#' || text[at] == '\n') {
      in_directive = text[at] == '#' || (in_directive && text[at - 1] == '\\');
    }
    for (const char letter : token) {
      code += letter == '\n' || (token.size() == 1 && !in_directive) ? letter : ' ';
    }
  }
  return code;
}

std::string rewrite_stretches(std::string_view text,
                              const std::function<std::string(std::string_view, Stretch)>& change) {
  std::string rewritten;
  for (std::size_t start = 0; start < text.size();) {
    std::size_t end = start;
    while (end < text.size() && (!may_open_stretch(text[end]) || token_at(text, end).size() == 1)) {
      ++end;
    }
    const std::string_view stretch =
        end > start ? text.substr(start, end - start) : token_at(text, start);
    const Stretch quoted = stretch.starts_with('/') ? Stretch::comment : Stretch::literal;
    rewritten += change(stretch, end > start ? Stretch::code : quoted);
    start += stretch.size();
  }
  return rewritten;
}

bool is_name_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

std::vector<std::string> words_of(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace_if(spaced, std::not_fn(is_name_character), ' ');
  std::vector<std::string> words = split(spaced, ' ');
  std::erase(words, "");
  return words;
}

std::vector<std::size_t> find_mentions(std::string_view text, std::string_view word) {
  std::vector<std::size_t> offsets;
  for (auto at = text.find(word); at < text.size(); at = text.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_name_character(text[at - 1])) &&
        (end >= text.size() || !is_name_character(text[end]))) {
      offsets.push_back(at);
    }
  }
  return offsets;
}

}  // namespace gradekit
