#include "harness/util/encoding.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// The length of the first character, or 0 if it is not UTF-8.
std::size_t first_character(std::string_view bytes, utf8proc_int32_t& code) {
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                                       static_cast<utf8proc_ssize_t>(bytes.size()), &code);
  return length > 0 ? static_cast<std::size_t>(length) : 0;
}

// Controls, the marks that reorder or break a line unseen, and the two that XML forbids.
bool is_unsafe(utf8proc_int32_t code) {
  return (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7F && code < 0xA0) ||
         (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069) ||
         code == 0xFFFE || code == 0xFFFF;
}

}  // namespace

bool is_valid_utf8(std::string_view bytes) {
  utf8proc_int32_t code = 0;
  while (!bytes.empty()) {
    const std::size_t length = (bytes.front() & 0x80) == 0 ? 1 : first_character(bytes, code);
    if (length == 0) {
      return false;
    }
    bytes.remove_prefix(length);
  }
  return true;
}

std::string printable(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    utf8proc_int32_t code = 0;
    const std::size_t length = first_character(bytes, code);
    if (length > 0 && !is_unsafe(code)) {
      text.append(bytes.substr(0, length));
    } else if (length > 1) {
      text += fmt::format("\\u{:04x}", code);
    } else if (bytes.front() == '\r') {
      text += "\\r";
    } else {
      text += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes.front()));
    }
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return text;
}

std::string printable_line(std::string_view bytes) {
  return replace_all(replace_all(printable(bytes), "\n", "\\n"), "\t", "\\t");
}

}  // namespace gradekit
