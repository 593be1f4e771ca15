#include "harness/source/pasted_text.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <mutex>
#include <set>

#include "harness/source/lexing.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string without_invisible_characters(std::string_view source) {
  return rewrite_stretches(source, [](std::string_view stretch, Stretch kind) {
    std::string text(stretch);
    if (kind == Stretch::code &&
        std::ranges::any_of(text, [](char c) { return (c & 0x80) != 0; })) {
      for (const InvisibleCharacter& character : invisible_characters()) {
        text = replace_all(text, character.bytes, character.is_space ? " " : "");
      }
    }
    return text;
  });
}

// In UTF-8 such a literal would no longer fit a char.
std::string with_one_byte_literals(std::string_view source, std::string_view encoding) {
  std::map<std::string, std::string, std::less<>> escapes;
  for (int byte = 0x80; byte <= 0xFF; ++byte) {
    const std::string literal = {'\'', static_cast<char>(byte), '\''};
    escapes[decode_text(literal, encoding).text] = fmt::format("'\\x{:02x}'", byte);
  }
  bool is_wide = false;
  return rewrite_stretches(source, [&](std::string_view stretch, Stretch kind) {
    const auto escape =
        kind == Stretch::literal && !is_wide ? escapes.find(stretch) : escapes.end();
    is_wide = kind == Stretch::code && contains("LuU", stretch.substr(stretch.size() - 1));
    return escape != escapes.end() ? escape->second : std::string(stretch);
  });
}

}  // namespace

const std::vector<InvisibleCharacter>& invisible_characters() {
  static const std::vector<InvisibleCharacter> all = [] {
    std::vector<InvisibleCharacter> found;
    for (int code = 0x80; code <= 0xFFFF; ++code) {
      const utf8proc_category_t category = utf8proc_category(code);
      const bool is_space = category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP;
      if (is_space || category == UTF8PROC_CATEGORY_CF) {
        utf8proc_uint8_t bytes[4] = {};
        found.push_back({code, {bytes, bytes + utf8proc_encode_char(code, bytes)}, is_space});
      }
    }
    return found;
  }();
  return all;
}

DecodedText decode_source(std::string_view bytes, std::string_view encoding) {
  DecodedText source = decode_text(bytes, encoding);
  if (source.decoding == Decoding::named || source.decoding == Decoding::assumed) {
    source.text = with_one_byte_literals(source.text, encoding);
  }
  if (std::string text = without_invisible_characters(source.text); text != source.text) {
    source.text = std::move(text);
    source.mended.emplace_back("no-break spaces or invisible characters");
  }
  return source;
}

std::string guess_note(const std::string& files) {
  return fmt::format(
      "Read {} as {}, since it is not UTF-8. If letters come out wrong, save it as UTF-8, or name "
      "the encoding in assignment.toml with 'encoding' under [submission].",
      files, default_encoding);
}

void tell_of_guess(const fs::path& path) {
  static std::mutex mutex;
  static std::set<fs::path> told;
  const std::lock_guard lock(mutex);
  if (told.insert(path).second) {
    std::cerr << "gradekit: " << printable_line(guess_note(path.string())) << '\n';
  }
}

std::string read_source(const fs::path& path, std::string_view encoding) {
  const DecodedText source = decode_source(read_file(path), encoding);
  if (source.decoding == Decoding::assumed) {
    tell_of_guess(path);
  }
  return source.text;
}

}  // namespace gradekit
