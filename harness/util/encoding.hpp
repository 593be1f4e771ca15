#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gradekit {

struct DecodedText {
  std::string text;                 ///< UTF-8, with "\n" line ends
  std::vector<std::string> mended;  ///< Such as "UTF-16" and "CRLF line ends"
};

/// Reads a file as people's editors save it: UTF-8 with or without a byte order mark, UTF-16 in
/// either order, or else Windows-1252, which covers Latin-1.
DecodedText decode_text(std::string_view bytes);

bool is_valid_utf8(std::string_view bytes);

/// Valid UTF-8 that is safe on a terminal and legal in JSON and XML. Invalid bytes and control
/// characters other than tab and newline become visible escapes. Applying it twice changes nothing.
std::string printable(std::string_view bytes);

/// The same, with tabs and newlines escaped too.
std::string printable_line(std::string_view bytes);

}  // namespace gradekit
