#pragma once

// The one reader of what compilers and clang-tidy print. g++ 12 and clang 14 share no structured
// format, so it reads their text.

#include <optional>
#include <string>
#include <vector>

#include "harness/model/outcome.hpp"

namespace gradekit {

/// A line "file:line:column: label: text", and what is quoted under it.
struct CompilerRemark {
  Location location;  ///< The file is empty if it names none
  int column = 0;     ///< 0 if it names none
  std::string text;
  std::vector<std::string> excerpt;
};

/// One error or warning, however many lines it took.
struct CompilerMessage : CompilerRemark {
  enum class Severity { warning, error };

  Severity severity = Severity::error;
  std::string option;  ///< What stood in brackets after the text, such as "-Wreorder"
  /// The includes, instantiations and macros by which the compiler got there.
  std::vector<Location> approach;
  std::vector<CompilerRemark> notes;

  bool is_error() const { return severity == Severity::error; }
  std::string text_with_option() const {
    return option.empty() ? text : text + " [" + option + ']';
  }
};

/// In the order of the log, with or without colour and columns.
std::vector<CompilerMessage> read_messages(std::string_view log);

/// The place that a line such as "./a.cpp:12:5: error: ..." starts with.
std::optional<Location> leading_location(std::string_view line);

/// Whether a flag changes how messages are printed, or how many are, and nothing else.
bool restyles_messages(std::string_view flag);

}  // namespace gradekit
