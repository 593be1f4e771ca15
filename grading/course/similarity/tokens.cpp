#include "grading/course/similarity/tokens.hpp"

#include <algorithm>
#include <unordered_map>

#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using TokenKind = CodeToken::Kind;

constexpr Hash open_brace = hash_text("{");
constexpr Hash close_brace = hash_text("}");
constexpr Hash semicolon = hash_text(";");

TokenKind kind_of_word(Hash word) {
  static const auto kinds = [] {
    std::unordered_map<Hash, TokenKind> all;
    for (const std::string& type :
         words_of("bool char double float int long short signed size_t unsigned void")) {
      all[hash_text(type)] = TokenKind::type;
    }
    for (const std::string& keyword :
         words_of("auto break case catch class const continue default delete do else enum explicit "
                  "extern false for friend goto if inline namespace new NULL nullptr operator "
                  "private protected public return sizeof static struct switch template this throw "
                  "true try typedef typename union using virtual while")) {
      all[hash_text(keyword)] = TokenKind::fixed;
    }
    return all;
  }();
  const auto found = kinds.find(word);
  return found == kinds.end() ? TokenKind::name : found->second;
}

bool is_word_byte(char c) {
  return is_name_character(c) || static_cast<unsigned char>(c) >= 0x80;
}

bool is_operator_of_two(char first, char second) {
  const std::string_view firsts = second == '=' ? "+-*/%=!<>" : second == first ? "+-&|<>:" : "";
  return firsts.find(first) != std::string_view::npos || (first == '-' && second == '>');
}

bool ends_statement(const CodeToken& token) {
  return token.word == semicolon || token.word == open_brace || token.word == close_brace;
}

/// Cuts the lexer's stretches of one file into tokens.
class TokenCutter {
public:
  TokenCutter(LexedCode& code, std::uint32_t file) : m_code(code), m_file(file) {}

  void cut(std::string_view text, Stretch stretch) {
    if (stretch == Stretch::code) {
      cut_code(text);
    } else if (stretch == Stretch::literal) {
      add(text, text.starts_with('"') ? TokenKind::string : TokenKind::character);
      m_line += static_cast<std::uint32_t>(std::ranges::count(text, '\n'));
    } else {
      cut_comment(text);
    }
  }

private:
  void cut_comment(std::string_view text) {
    for (;; ++m_line) {
      const std::size_t end = text.find('\n');
      m_code.comments.push_back({.text = text.substr(0, end),
                                 .file = m_file,
                                 .line = m_line,
                                 .kind = TokenKind::comment});
      if (end == std::string_view::npos) {
        return;
      }
      text.remove_prefix(end + 1);
    }
  }

  void cut_code(std::string_view text) {
    for (std::size_t at = 0, end = 1; at < text.size(); at = end++) {
      const char first = text[at];
      if (first == '\n') {
        ++m_line;
        m_in_directive = m_in_directive && at > 0 && text[at - 1] == '\\';
      } else if (is_word_byte(first)) {
        const bool is_number = first >= '0' && first <= '9';
        while (end < text.size() && (is_word_byte(text[end]) ||
                                     (is_number && (text[end] == '.' || text[end] == '\'')))) {
          ++end;
        }
        add(text.substr(at, end - at), is_number ? TokenKind::number : TokenKind::name);
      } else if (first > ' ' && first != '\\') {
        end += end < text.size() && is_operator_of_two(first, text[end]) ? 1 : 0;
        m_in_directive = m_in_directive || first == '#';
        add(text.substr(at, end - at), TokenKind::fixed);
      }
    }
  }

  void add(std::string_view text, TokenKind kind) {
    const Hash word = hash_text(text);
    if (kind == TokenKind::name) {
      kind = kind_of_word(word);
    }
    if (kind == TokenKind::name && m_in_directive) {
      kind = TokenKind::fixed;  // The name of a header is no name that a student chose.
    }
    const bool is_kept = kind == TokenKind::name || kind == TokenKind::fixed;
    m_code.tokens.push_back({.text = text,
                             .word = is_kept ? word : static_cast<Hash>(kind),
                             .file = m_file,
                             .line = m_line,
                             .kind = kind,
                             .in_directive = m_in_directive});
  }

  LexedCode& m_code;
  std::uint32_t m_file;
  std::uint32_t m_line = 0;
  bool m_in_directive = false;
};

// A function is a statement in which a brace opens after a parenthesis has closed.
void number_units(CodeTokens& tokens) {
  std::uint32_t unit = 0;
  std::size_t statement = 0;
  int depth = 0;
  bool has_parameters = false;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    CodeToken& token = tokens[at];
    if (at > 0 && token.file != tokens[at - 1].file) {
      ++unit;
      statement = at;
      depth = 0;
      has_parameters = false;
    }
    token.unit = unit;
    if (depth > 0) {
      depth += token.word == open_brace ? 1 : token.word == close_brace ? -1 : 0;
      unit += depth == 0 ? 1 : 0;
      statement = at + 1;
    } else if (token.word == open_brace && has_parameters) {
      for (++unit; statement <= at; ++statement) {
        tokens[statement].unit = unit;
      }
      depth = 1;
      has_parameters = false;
    } else if (token.in_directive || ends_statement(token)) {
      statement = at + 1;
      has_parameters = false;
    } else {
      has_parameters = has_parameters || token.word == hash_text(")");
    }
  }
}

}  // namespace

LexedCode lex_code(const FileSet& files) {
  LexedCode code;
  std::size_t bytes = 0;
  for (const auto& [path, text] : files) {
    bytes += text.size();
  }
  code.tokens.reserve(bytes / 2);
  std::uint32_t file = 0;
  for (const auto& [path, text] : files) {
    TokenCutter cutter(code, file++);
    rewrite_stretches(text, [&](std::string_view part, Stretch stretch) {
      cutter.cut(part, stretch);
      return std::string();
    });
  }
  number_units(code.tokens);
  return code;
}

CodeTokens significant_tokens(const CodeTokens& tokens) {
  std::unordered_map<Hash, int> mentions;
  for (const CodeToken& token : tokens) {
    if (token.kind == TokenKind::name) {
      ++mentions[token.word];
    }
  }
  constexpr Hash const_word = hash_text("const");
  constexpr Hash std_word = hash_text("std");
  CodeTokens kept;
  kept.reserve(tokens.size());
  for (auto at = tokens.begin(); at != tokens.end(); ++at) {
    if (at->kind == TokenKind::type && at != tokens.begin() && ends_statement(at[-1])) {
      const auto end = std::find_if(at, tokens.end(), ends_statement);
      const auto name = std::ranges::find(at, end, TokenKind::name, &CodeToken::kind);
      if (end != tokens.end() && end->word == semicolon && name != end &&
          mentions[name->word] == 1) {
        at = end;
        continue;
      }
    }
    if (at->word == std_word && at + 1 != tokens.end() && at[1].text == "::") {
      ++at;
    } else if (!at->is_base && at->word != open_brace && at->word != close_brace &&
               at->word != const_word) {
      kept.push_back(*at);
    }
  }
  return kept;
}

}  // namespace gradekit
