#include "harness/source/mutants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "gradekit/dice.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Token = std::string_view;  // Into the bare code

const std::multimap<Token, Token> swaps = {
    {"<", "<="},  {"<", ">"},   {"<=", "<"},       {"<=", ">="},     {">", ">="},  {">", "<"},
    {">=", ">"},  {">=", "<="}, {"==", "!="},      {"!=", "=="},     {"&&", "||"}, {"||", "&&"},
    {"!", ""},    {"+", "-"},   {"-", "+"},        {"*", "/"},       {"/", "*"},   {"%", "/"},
    {"++", "--"}, {"--", "++"}, {"+=", "-="},      {"-=", "+="},     {"*=", "/="}, {"/=", "*="},
    {"%=", "/="}, {"|=", "&="}, {"true", "false"}, {"false", "true"}};

// `list` has a space on each side of each word.
bool is_in(std::string_view list, Token token) {
  return contains(list, fmt::format(" {} ", token));
}

bool is_word_letter(char letter) {
  return is_name_character(letter) || (letter & 0x80) != 0;
}

bool is_word(Token token) {
  return !token.empty() && is_word_letter(token.front());
}

std::size_t token_size(std::string_view code) {
  if (is_word(code)) {
    const bool is_number = std::isdigit(static_cast<unsigned char>(code.front())) != 0;
    return static_cast<std::size_t>(
        std::ranges::find_if_not(code,
                                 [&](char letter) {
                                   return is_word_letter(letter) ||
                                          (is_number && (letter == '.' || letter == '\''));
                                 }) -
        code.begin());
  }
  constexpr std::string_view long_signs =
      " <=> <<= >>= <= >= == != && || ++ -- += -= *= /= %= |= &= ^= << >> -> :: ";
  for (const std::size_t size : {3, 2}) {
    const Token sign = code.substr(0, size);
    if (sign.size() == size && !contains(sign, " ") && is_in(long_signs, sign)) {
      return size;
    }
  }
  return 1;
}

class Mutator {
public:
  Mutator(const std::string& file, const std::string& text, std::vector<Mutant>& found)
      : m_file(file), m_text(text), m_code(bare_code(text)), m_found(found) {
    for (std::string_view rest = trim(m_code); !rest.empty();) {
      m_tokens.push_back(rest.substr(0, token_size(rest)));
      rest = trim(rest.substr(m_tokens.back().size()));
    }
  }

  void find_all() {
    std::string open;  // The brackets that the token is in
    for (std::size_t i = 0; i < m_tokens.size(); ++i) {
      const Token token = at(i);
      if (is_in(" assert static_assert operator ", token)) {
        i = token == "operator" ? i + 1 : end_of_statement(i);
        continue;
      }
      if (token == "<" && end_of_template_arguments(i) > i) {
        i = end_of_template_arguments(i);
        continue;
      }
      if (open.ends_with('{') && is_in(" ; { } ) : else ", at(i - 1))) {
        drop_statement(i);
      }
      swap_operator(i);
      change_number(token);
      if (is_in(" ( { ", token)) {
        open += token;
      } else if (is_in(" ) } ", token) && !open.empty()) {
        open.pop_back();
      }
    }
  }

private:
  Token at(std::size_t index) const { return index < m_tokens.size() ? m_tokens[index] : ""; }
  std::size_t offset_of(Token token) const {
    return static_cast<std::size_t>(token.data() - m_code.data());
  }

  // The index of its semicolon or brace.
  std::size_t end_of_statement(std::size_t index) const {
    while (index < m_tokens.size() && !is_in(" ; { } ", at(index))) {
      ++index;
    }
    return index;
  }

  // Or `start` itself, if this "<" compares.
  std::size_t end_of_template_arguments(std::size_t start) const {
    int depth = 0;
    int parentheses = 0;
    for (std::size_t i = start; is_word(at(i)) || is_in(" < > >> :: , * & . ( ) ", at(i)); ++i) {
      depth += static_cast<int>(std::ranges::count(at(i), '<') - std::ranges::count(at(i), '>'));
      parentheses += static_cast<int>(at(i) == "(") - static_cast<int>(at(i) == ")");
      if (parentheses < 0 || is_in(" and or ", at(i))) {
        break;
      }
      if (depth <= 0) {
        return i;
      }
    }
    return start;
  }

  void swap_operator(std::size_t index) {
    const Token token = at(index);
    const std::size_t offset = offset_of(token);
    // "int *p", "T&& x" and "*p" are spaced unevenly, or follow no operand.
    if ((token == "*" || token == "&&") && offset > 0 &&
        ((m_text[offset - 1] == ' ') != contains(" \n", m_text.substr(offset + token.size(), 1)) ||
         (token == "*" && is_in(" ( [ , = return int char void double const ", at(index - 1))))) {
      return;
    }
    for (auto [swap, end] = swaps.equal_range(token); swap != end; ++swap) {
      add(offset, token.size(), std::string(swap->second));
    }
  }

  // Only the whole part of a decimal number changes, so "2.5f" stays a float.
  void change_number(Token token) {
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), value);
    const auto size = static_cast<std::size_t>(end - token.data());
    const bool is_decimal = !token.starts_with('0') || token.size() == 1 || token[1] == '.';
    if (error == std::errc() && is_decimal) {
      add(offset_of(token), size, std::to_string(std::uint64_t{value} + 1));
      if (value > 0) {
        add(offset_of(token), size, std::to_string(value - 1));
      }
    }
  }

  // An assignment, a call or a jump. Without a declaration, the rest would not compile.
  void drop_statement(std::size_t start) {
    std::size_t name = start;
    while (at(name + 1) == "::") {
      name += 2;
    }
    const bool acts =
        is_word(at(name)) &&
        is_in(" = += -= *= /= %= |= &= ^= ++ -- ( [ . -> << >> ", at(name + 1)) &&
        !is_in(" if else for while switch return const noexcept override auto ", at(name));
    const bool jumps = is_in(" break continue delete throw ", at(start)) ||
                       (at(start) == "return" && m_text[offset_of(at(start)) + 6] == ';');
    const Token last = at(end_of_statement(start));
    if ((acts || jumps || is_in(" ++ -- * ", at(start))) && last == ";") {
      add(offset_of(at(start)), offset_of(last) + 1 - offset_of(at(start)), ";");
    }
  }

  void add(std::size_t offset, std::size_t size, const std::string& to) {
    const std::size_t start = m_text.rfind('\n', offset) + 1;
    std::string line = m_text.substr(start, m_text.find('\n', offset) - start);
    if (offset + size > start + line.size()) {
      return;
    }
    const auto number = std::ranges::count(std::string_view(m_text).substr(0, start), '\n') + 1;
    Mutant mutant{m_file, static_cast<int>(number), offset, m_text.substr(offset, size), to};
    mutant.before = trim(line);
    mutant.after = trim(line.replace(offset - start, size, to));
    m_found.push_back(std::move(mutant));
  }

  const std::string& m_file;
  const std::string& m_text;
  std::string m_code;
  std::vector<Token> m_tokens;
  std::vector<Mutant>& m_found;
};

}  // namespace

std::vector<Mutant> find_mutants(const FileSet& files, std::uint64_t seed) {
  std::vector<Mutant> mutants;
  for (const auto& [name, text] : files) {
    if (is_code_name(name)) {
      Mutator(name, text, mutants).find_all();
    }
  }
  Dice(seed).shuffle(mutants);
  return mutants;
}

FileSet with_mutant(FileSet files, const Mutant& mutant) {
  files.at(mutant.file).replace(mutant.offset, mutant.from.size(), mutant.to);
  return files;
}

}  // namespace gradekit
