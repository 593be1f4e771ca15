// Apart from encoding.cpp, so that a judge that reads no files does not link ICU.

#include <unicode/ucnv.h>

#include <algorithm>

#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
  // No byte becomes more than three, and ICU ends the text with a zero.
  std::string text(3 * bytes.size() + 1, '\0');
  UErrorCode status = U_ZERO_ERROR;
  const int size =
      ucnv_convert("UTF-8", encoding.c_str(), text.data(), static_cast<int>(text.size()),
                   bytes.data(), static_cast<int>(bytes.size()), &status);
  if (U_FAILURE(status) != 0) {
    throw Error("cannot read text as '{}': name an encoding such as windows-1251 or Shift_JIS",
                encoding);
  }
  return text.substr(0, static_cast<std::size_t>(size));
}

void unify_line_ends(DecodedText& decoded) {
  if (contains(decoded.text, "\r\n")) {
    decoded.text = replace_all(decoded.text, "\r\n", "\n");
    decoded.mended.emplace_back("CRLF line ends");
  } else if (contains(decoded.text, "\r") && !contains(decoded.text, "\n")) {
    std::ranges::replace(decoded.text, '\r', '\n');
    decoded.mended.emplace_back("CR line ends");
  }
}

}  // namespace

DecodedText decode_text(std::string_view bytes, std::string_view encoding) {
  UErrorCode status = U_ZERO_ERROR;
  int mark_size = 0;
  const char* marked = ucnv_detectUnicodeSignature(bytes.data(), static_cast<int>(bytes.size()),
                                                   &mark_size, &status);
  DecodedText decoded;
  // UTF-7's mark is ordinary ASCII.
  if (const std::string name = marked == nullptr ? "" : marked; !name.empty() && name != "UTF-7") {
    // Reports say "UTF-16" for either byte order.
    decoded = {to_utf8(bytes.substr(static_cast<std::size_t>(mark_size)), name),
               {name == "UTF-8" ? "a byte order mark" : name.substr(0, 6)},
               Decoding::marked};
  } else if (is_valid_utf8(bytes)) {
    decoded.text = bytes;
  } else {
    decoded.text = to_utf8(bytes, std::string(encoding.empty() ? default_encoding : encoding));
    decoded.decoding = encoding.empty() ? Decoding::assumed : Decoding::named;
  }
  unify_line_ends(decoded);
  return decoded;
}

}  // namespace gradekit
