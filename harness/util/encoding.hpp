#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gradekit {

constexpr std::string_view default_encoding = "windows-1252";

/// What decided how some bytes were read.
enum class Decoding {
  utf8,     ///< They are valid as such
  marked,   ///< A byte order mark
  named,    ///< The encoding that the caller gave
  assumed,  ///< Nothing, so it was the default encoding
};

struct DecodedText {
  std::string text;                 ///< UTF-8, with "\n" line ends
  std::vector<std::string> mended;  ///< For a report, such as "UTF-16" and "CRLF line ends"
  Decoding decoding = Decoding::utf8;
};

/// Reads a file as people's editors save it. A byte order mark decides. Without one it is UTF-8 if
/// it can be, and otherwise in `encoding`, which may be empty for the default. That is an Error
/// unless cmake/trim_icu.sh lists it.
DecodedText decode_text(std::string_view bytes, std::string_view encoding = "");

bool is_valid_utf8(std::string_view bytes);

/// Valid UTF-8 that is safe on a terminal and legal in JSON and XML. Invalid bytes and control
/// characters other than tab and newline become visible escapes. Applying it twice changes nothing.
std::string printable(std::string_view bytes);

/// The same, with tabs and newlines escaped too.
std::string printable_line(std::string_view bytes);

}  // namespace gradekit
