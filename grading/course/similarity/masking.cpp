#include "grading/course/similarity/masking.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_letter_or_digit(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return byte >= 0x80 || std::isalnum(byte) != 0;
}

void blot(std::string& text, std::size_t start, std::size_t end) {
  std::replace_if(text.data() + start, text.data() + end, is_letter_or_digit, 'x');
}

// Calls `visit(start, end)` for each run of letters and digits.
template <class Visit>
void visit_words(std::string_view text, const Visit& visit) {
  for (std::size_t start = 0, end = 0; start < text.size(); start = ++end) {
    while (end < text.size() && is_letter_or_digit(text[end])) {
      ++end;
    }
    if (end > start) {
      visit(start, end);
    }
  }
}

void blot_signatures(std::string& comment) {
  static const std::set<std::string> labels = {"author",  "authors",   "name", "student",
                                               "partner", "copyright", "mail", "email"};
  constexpr std::size_t digits_of_an_id = 5;
  const std::string text = comment;
  std::size_t blotted = 0;
  visit_words(text, [&](std::size_t start, std::size_t end) {
    const std::string word = to_lower(text.substr(start, end - start));
    const auto digits = std::ranges::count_if(word, [](char c) { return c >= '0' && c <= '9'; });
    if (start >= blotted && labels.contains(word)) {
      blotted = std::min(text.find('\n', end), text.size());
      blot(comment, end, blotted);
    } else if (static_cast<std::size_t>(digits) >= digits_of_an_id) {
      blot(comment, start, end);
    }
  });
}

void blot_addresses(std::string& text) {
  const auto is_part = [](char c) { return is_letter_or_digit(c) || contains("._-+", {&c, 1}); };
  for (auto at = text.find('@'); at != std::string::npos; at = text.find('@', at + 1)) {
    std::size_t start = at;
    std::size_t end = at + 1;
    while (start > 0 && is_part(text[start - 1])) {
      --start;
    }
    while (end < text.size() && is_part(text[end])) {
      ++end;
    }
    if (start < at) {
      blot(text, start, end);
    }
  }
}

}  // namespace

void NameMask::add_authors_of(const Work& work) {
  for (const std::string& identifier : work.identifiers) {
    m_names.add(identifier);
  }
}

std::string NameMask::without_names(std::string_view text, std::size_t shortest) const {
  std::string masked(text);
  for (const std::string_view name : m_names.find_in(text, shortest)) {
    const auto start = static_cast<std::size_t>(name.data() - text.data());
    blot(masked, start, start + name.size());
  }
  return masked;
}

std::string NameMask::applied_to_text(std::string_view text) const {
  std::string masked = without_names(text, 2);
  blot_addresses(masked);
  return masked;
}

std::string NameMask::applied_to(std::string_view source) const {
  bool is_at_top = true;
  return rewrite_stretches(source, [&](std::string_view part, Stretch stretch) {
    if (stretch == Stretch::code) {
      is_at_top = is_at_top && trim(part).empty();
      // In code, a short word such as "max" or "long" is nobody's name.
      return without_names(part, 5);
    }
    std::string masked(part);
    if (stretch == Stretch::comment) {
      blot(masked, 0, is_at_top ? masked.size() : 0);
      blot_signatures(masked);
    }
    return applied_to_text(masked);
  });
}

}  // namespace gradekit
