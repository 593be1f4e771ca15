#include "grading/course/similarity/class_names.hpp"

#include <utf8proc.h>

#include <algorithm>

#include "grading/course/roster/identity.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

enum class Glyph { other, upper, lower, caseless, digit, mark };

namespace {

// Shorter than these, chance would spell too many names.
constexpr std::size_t shortest_full_name = 4;
constexpr std::size_t shortest_within_word = 6;

// The first character's kind, and its length in bytes.
std::pair<Glyph, std::size_t> first_glyph(std::string_view text) {
  utf8proc_int32_t code = 0;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &code);
  if (length <= 0) {
    return {Glyph::other, 1};
  }
  const auto size = static_cast<std::size_t>(length);
  switch (utf8proc_category(code)) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LT:
      return {Glyph::upper, size};
    case UTF8PROC_CATEGORY_LL:
      return {Glyph::lower, size};
    case UTF8PROC_CATEGORY_LO:
      return {Glyph::caseless, size};
    case UTF8PROC_CATEGORY_ND:
      return {Glyph::digit, size};
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
      return {Glyph::mark, size};
    default:
      return {Glyph::other, size};
  }
}

std::string plain_word(std::string_view word) {
  const auto is_ascii = [](unsigned char c) { return c < 0x80; };
  return std::ranges::all_of(word, is_ascii) ? to_lower(word) : folded(word);
}

bool may_part_a_name(std::string_view gap) {
  constexpr std::string_view gaps[] = {" ", "  ", "\t", "_", "-", ".", ". ", ",", ", ", "'", "’"};
  return std::ranges::count(gaps, gap) > 0;
}

}  // namespace

/// "ZedFake2" has three.
struct ClassNames::Part {
  std::string_view text;
  std::string_view gap;  ///< Since the part before
  Glyph first = Glyph::other;
  std::string plain;
};

std::vector<ClassNames::Part> ClassNames::parts_of(std::string_view text) {
  std::vector<Part> parts;
  Glyph last = Glyph::other;
  bool was_escape = false;
  for (std::size_t at = 0, start = 0, end = 0; at < text.size();) {
    auto [glyph, size] = first_glyph(text.substr(at));
    glyph = glyph == Glyph::mark ? last : glyph;
    if (glyph != Glyph::other) {
      const bool goes_on = last == Glyph::upper && glyph == Glyph::upper
                               ? first_glyph(text.substr(at + size)).first != Glyph::lower
                               : glyph == last || (last == Glyph::upper && glyph == Glyph::lower);
      if (!goes_on || was_escape) {
        parts.push_back({.gap = text.substr(end, at - end), .first = glyph});
        start = at;
      }
      end = at + size;
      parts.back().text = text.substr(start, end - start);
    }
    // The letter of "\n", "%s" or "[1m" is a part of its own, which may yet start "C:\nick".
    was_escape = glyph == Glyph::lower && at > 0 &&
                 (last == Glyph::digit || text[at - 1] == '\\' || text[at - 1] == '%');
    last = glyph;
    at += size;
  }
  for (Part& part : parts) {
    part.plain = plain_word(part.text);
  }
  return parts;
}

void ClassNames::add(std::string_view identifier) {
  const std::vector<Part> parts = parts_of(identifier.substr(0, identifier.find('@')));
  std::vector<std::string> words;
  bool has_digits = false;
  for (const Part& part : parts) {
    if (words.empty() || !part.gap.empty()) {
      words.emplace_back();
    }
    words.back() += part.plain;
    has_digits = has_digits || part.first == Glyph::digit;
    // One character alone is a common word too.
    const std::size_t initial = first_glyph(part.text).second;
    if (part.first == Glyph::caseless && part.text.size() > initial) {
      m_caseless.emplace(part.text);
      // A Chinese or Korean name of three characters ends in the given name.
      if (initial > 2 && part.text.size() == 3 * initial) {
        m_caseless.emplace(part.text.substr(initial));
      }
    }
  }
  const std::string whole = join(words, "");
  m_words.insert(words.begin(), words.end());
  m_words.insert(whole);
  if (has_digits || words.empty()) {
    return;
  }
  if (words.size() > 1) {
    m_full_names.insert({whole, words.front() + words.back(), words.back() + words.front()});
    if (parts.front().first == Glyph::caseless) {
      m_caseless.insert(std::string(parts.front().text).append(parts.back().text));
    }
  } else if (whole.size() >= shortest_within_word) {
    m_full_names.insert(whole);
    for (std::size_t size = shortest_full_name; size < whole.size(); ++size) {
      m_ends.insert({whole.substr(0, size), whole.substr(whole.size() - size)});
    }
  }
}

bool ClassNames::has_full_name_at_an_end(const std::string& word) const {
  constexpr std::size_t longest_name = 40;
  for (std::size_t size = shortest_within_word; size < std::min(word.size(), longest_name);
       ++size) {
    if (m_full_names.contains(word.substr(0, size)) ||
        m_full_names.contains(word.substr(word.size() - size))) {
      return true;
    }
  }
  return false;
}

bool ClassNames::is_name(std::span<const Part> parts, std::size_t shortest) const {
  std::string joined;
  for (const Part& part : parts) {
    joined += part.plain;
  }
  const bool is_one_word =
      std::ranges::all_of(parts.subspan(1), &std::string_view::empty, &Part::gap);
  if (is_one_word && joined.size() >= shortest && m_words.contains(joined)) {
    return true;
  }
  if (joined.size() < shortest_full_name ||
      std::ranges::count(parts, Glyph::digit, &Part::first) > 0) {
    return false;
  }
  if (parts.size() == 1 && (m_full_names.contains(joined) || has_full_name_at_an_end(joined))) {
    return true;
  }
  // Where a name that came run together parts is a guess, so it takes a capital or some length.
  const bool may_be_an_end =
      joined.size() >= shortest &&
      (parts.front().first == Glyph::upper || (is_one_word && joined.size() > shortest_full_name));
  // Every rotation, so that "Zed Fake" is found as "fakezed".
  return std::ranges::any_of(parts, [&](const Part& part) {
    std::ranges::rotate(joined, joined.begin() + std::ssize(part.plain));
    return (may_be_an_end && m_ends.contains(joined)) ||
           (parts.size() > 1 && (m_full_names.contains(joined) || m_words.contains(joined)));
  });
}

std::vector<std::string_view> ClassNames::find_in(std::string_view text,
                                                  std::size_t shortest) const {
  constexpr std::size_t most_parts = 16;
  constexpr std::size_t most_gaps = 4;
  std::vector<std::string_view> found;
  const std::vector<Part> parts = parts_of(text);
  for (std::size_t first = 0; first < parts.size(); ++first) {
    const std::size_t end = std::min(parts.size(), first + most_parts);
    for (std::size_t last = first, gaps = 0; last < end; ++last) {
      const Part& part = parts[last];
      if (last > first && !part.gap.empty() && (!may_part_a_name(part.gap) || ++gaps > most_gaps)) {
        break;
      }
      if (is_name(std::span(parts).subspan(first, last + 1 - first), shortest)) {
        found.emplace_back(parts[first].text.begin(), part.text.end());
      }
    }
  }
  if (std::ranges::count(parts, Glyph::caseless, &Part::first) > 0) {
    for (const std::string& name : m_caseless) {
      for (auto at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
        found.push_back(text.substr(at, name.size()));
      }
    }
  }
  return found;
}

}  // namespace gradekit
