#pragma once

// Code as a row of tokens, from the one lexer. Nothing is parsed, so any text will do.

#include <cstdint>
#include <string_view>
#include <vector>

#include "harness/util/files.hpp"

namespace gradekit {

using Hash = std::uint64_t;

constexpr Hash mix_hash(Hash hash, Hash value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15;
  return hash ^ (hash >> 29);
}

/// FNV-1a, so that scores are the same with any library.
constexpr Hash hash_text(std::string_view text) {
  Hash hash = 0xCBF29CE484222325;
  for (const char c : text) {
    hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  }
  return hash;
}

struct CodeToken {
  enum class Kind : std::uint8_t { name, type, number, string, character, fixed, comment };

  std::string_view text;  ///< Within its file
  /// Of the text, but equal for all built-in types, all numbers, all strings and all characters.
  Hash word = 0;
  std::uint32_t file = 0;  ///< By place in the FileSet
  std::uint32_t line = 0;  ///< From 0
  /// Each function is a unit, and so is the code between two. No feature spans two units, so the
  /// order of files and functions does not matter.
  std::uint32_t unit = 0;
  Kind kind = Kind::fixed;
  bool in_directive = false;
  bool is_base = false;  ///< Part of the code that the course gave out
};

using CodeTokens = std::vector<CodeToken>;

/// It points into the files that it was read from.
struct LexedCode {
  CodeTokens tokens;
  CodeTokens comments;  ///< One for each line of a comment
};

LexedCode lex_code(const FileSet& files);

/// Without base code, and without what can be added or removed at no risk: braces, `const`,
/// `std::`, and variables of built-in types that are never used.
CodeTokens significant_tokens(const CodeTokens& tokens);

}  // namespace gradekit
