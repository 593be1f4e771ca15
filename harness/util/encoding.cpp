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

void append_character(std::string& text, utf8proc_int32_t code) {
  utf8proc_uint8_t bytes[4];
  const auto length = utf8proc_encode_char(utf8proc_codepoint_valid(code) ? code : 0xFFFD, bytes);
  text.append(reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(length));
}

std::string from_utf16(std::string_view bytes, std::size_t high_byte) {
  const auto unit = [&](std::size_t at) {
    return static_cast<unsigned char>(bytes[at + high_byte]) << 8 |
           static_cast<unsigned char>(bytes[at + 1 - high_byte]);
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    int code = unit(at);
    if ((code & 0xFC00) == 0xD800 && at + 3 < bytes.size() && (unit(at + 2) & 0xFC00) == 0xDC00) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10) + (unit(at) & 0x3FF);
    }
    append_character(text, code);
  }
  return text;
}

std::string from_windows_1252(std::string_view bytes) {
  // 0x80 to 0x9F, the only range in which it differs from Latin-1.
  constexpr std::u16string_view specials =
      u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  std::string text;
  for (const unsigned char byte : bytes) {
    append_character(text, byte >= 0x80 && byte < 0xA0 ? specials[byte - 0x80] : byte);
  }
  return text;
}

// Mostly-ASCII text in UTF-16 has a zero in most of its high bytes.
bool looks_like_utf16(std::string_view bytes, std::size_t high_byte) {
  std::size_t zeros = 0;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    zeros += bytes[at + high_byte] == 0 && bytes[at + 1 - high_byte] != 0 ? 1 : 0;
  }
  return bytes.size() % 2 == 0 && zeros * 4 > bytes.size();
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

DecodedText decode_text(std::string_view bytes) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  DecodedText decoded;
  const bool little_endian = bytes.starts_with("\xFF\xFE") || looks_like_utf16(bytes, 1);
  if (little_endian || bytes.starts_with("\xFE\xFF") || looks_like_utf16(bytes, 0)) {
    decoded = {from_utf16(bytes, little_endian ? 1 : 0), {"UTF-16"}};
    if (decoded.text.starts_with(byte_order_mark)) {
      decoded.text.erase(0, byte_order_mark.size());
    }
  } else {
    if (bytes.starts_with(byte_order_mark)) {
      bytes.remove_prefix(byte_order_mark.size());
      decoded.mended.emplace_back("a byte order mark");
    }
    if (is_valid_utf8(bytes)) {
      decoded.text = bytes;
    } else {
      decoded.text = from_windows_1252(bytes);
      decoded.mended.emplace_back("Latin-1");
    }
  }
  if (contains(decoded.text, "\r\n")) {
    decoded.text = replace_all(decoded.text, "\r\n", "\n");
    decoded.mended.emplace_back("CRLF line ends");
  } else if (contains(decoded.text, "\r") && !contains(decoded.text, "\n")) {
    std::ranges::replace(decoded.text, '\r', '\n');
    decoded.mended.emplace_back("CR line ends");
  }
  return decoded;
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
