#pragma once

// Knowing a secret in a copy that was indented anew, commented out, quoted or changed a little.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace gradekit {

/// What a copy keeps when it is indented anew, saved as UTF-16, or quoted in a string.
std::string without_layout(std::string_view text);
/// The line of `text` on which the character at `offset` of without_layout(text) stands.
std::size_t line_at(std::string_view text, std::size_t offset);

struct Fingerprint {
  static constexpr std::size_t nowhere = std::string::npos;
  static constexpr std::size_t whole_file = nowhere - 1;

  std::string name;
  /// The offset of the secret in a text without layout, or one of the above.
  std::function<std::size_t(const std::string&)> find_in;
};

/// Finds all of `text`, or two thirds of the lines of its `essence`. Lines that are in `known` tell
/// nothing. Nor do any, if they are shorter than `least` in all.
Fingerprint print_of_text(std::string name, const std::string& text, const std::string& essence,
                          const std::string& known, std::size_t least);

struct FunctionPrint {
  std::string function;
  std::string body;  ///< Without layout
  /// It finds every line of the body, in order, whatever the copy is called. A body that is too
  /// short to be told from chance is found only just after the function's name.
  Fingerprint print;
  bool is_short = false;
};

/// `owner` follows each function's name in messages.
std::vector<FunctionPrint> prints_of_functions(const std::string& text, const std::string& owner);

}  // namespace gradekit
