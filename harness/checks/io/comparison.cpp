#include "harness/checks/io/comparison.hpp"

#include <re2/re2.h>
#include <utf8proc.h>

#include <algorithm>
#include <cctype>

#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Mode = Comparison::Mode;
using matching::without_trailing_space;

std::string fold_case(std::string_view text) {
  std::string folded;
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         static_cast<utf8proc_ssize_t>(text.size()), &code);
    utf8proc_uint8_t bytes[4] = {static_cast<utf8proc_uint8_t>(text.front())};
    const auto size = length > 0 ? utf8proc_encode_char(utf8proc_tolower(code), bytes) : 1;
    folded.append(bytes, bytes + size);
    text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
  }
  return folded;
}

RE2::Options pattern_options(bool ignore_case) {
  RE2::Options options;
  options.set_log_errors(false);
  options.set_case_sensitive(!ignore_case);
  return options;
}

// Its first group is the text itself.
std::string pattern_for_whole_words(std::string_view expected, const Comparison& comparison) {
  const bool is_exact = comparison.mode == Mode::exact;
  const std::string text = is_exact ? std::string(expected) : essence(expected, {Mode::words});
  const auto edge = [](unsigned char letter, const char* of_number) {
    if (std::isdigit(letter) != 0) {
      return of_number;
    }
    return std::isalpha(letter) != 0 ? "\\b" : "";
  };
  return edge(text.front(), R"((?:^|[^\d.-]|\D\.))") +
         ('(' + replace_all(RE2::QuoteMeta(text), "\\ ", is_exact ? " " : "\\s+") + ')') +
         edge(text.back(), R"((?:$|[^\d.]|\.$|\.\D))");
}

// Lines keep their numbers, so that a difference can be shown in the original.
std::string prepared(std::string_view text, const Comparison& comparison) {
  const std::string tidy = matching::tidied(text, comparison);
  return comparison.ignore_case ? fold_case(tidy) : tidy;
}

}  // namespace

std::optional<Difference> first_difference(std::string_view expected, std::string_view actual,
                                           const Comparison& comparison) {
  if (comparison.mode == Mode::pattern) {
    const RE2 pattern(std::string(trim_end(expected)), pattern_options(comparison.ignore_case));
    const bool matches =
        RE2::FullMatch(std::string(trim_end(without_trailing_space(actual))), pattern);
    return matches ? std::nullopt : std::optional(Difference{});
  }
  return matching::first_difference(prepared(expected, comparison), prepared(actual, comparison),
                                    comparison);
}

std::optional<std::size_t> end_of_match(std::string_view expected, std::string_view text,
                                        const Comparison& comparison) {
  if (trim(expected).empty()) {
    return 0;
  }
  const bool is_pattern = comparison.mode == Mode::pattern;
  const RE2 pattern(
      is_pattern ? std::string(trim_end(expected)) : pattern_for_whole_words(expected, comparison),
      pattern_options(comparison.ignore_case));
  re2::StringPiece groups[2];
  const int wanted = is_pattern ? 0 : 1;
  if (!pattern.Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, groups,
                     wanted + 1)) {
    return std::nullopt;
  }
  return static_cast<std::size_t>(groups[wanted].data() - text.data()) + groups[wanted].size();
}

std::string essence(std::string_view text, const Comparison& comparison) {
  std::string tidy = prepared(text, comparison);
  if (comparison.mode != Mode::words) {
    return tidy;
  }
  std::string words;
  for (matching::Cursor cursor{trim(tidy)}; !cursor.ended();) {
    words += cursor.skip_space() ? ' ' : cursor.text[cursor.at++];
  }
  return words;
}

bool is_text(std::string_view bytes) {
  // Besides white space, a terminal takes the bell, backspace and escape.
  const bool has_control = std::ranges::any_of(bytes, [](unsigned char byte) {
    return byte < '\a' || (byte > '\r' && byte < ' ' && byte != '\033');
  });
  return !has_control && (bytes.ends_with('\n') || is_valid_utf8(bytes));
}

std::string pattern_error(const std::string& pattern) {
  return RE2(std::string(trim_end(pattern)), pattern_options(false)).error();
}

}  // namespace gradekit
