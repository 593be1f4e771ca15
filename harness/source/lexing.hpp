#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace gradekit {

/// With spaces for its comments, so that every offset and line number holds.
std::string without_comments(std::string_view text);

/// The same, with spaces for its literals and directives too.
std::string bare_code(std::string_view text);

enum class Stretch { code, literal, comment };

/// With what `change` gives for each literal, each comment, and the code between two of them.
std::string rewrite_stretches(std::string_view text,
                              const std::function<std::string(std::string_view, Stretch)>& change);

bool is_name_character(char c);
/// Its names and numbers.
std::vector<std::string> words_of(std::string_view text);
/// The offsets at which `word` occurs other than as part of a longer name.
std::vector<std::size_t> find_mentions(std::string_view text, std::string_view word);

}  // namespace gradekit
