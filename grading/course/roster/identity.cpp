#include "grading/course/roster/identity.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <set>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

enum class Fit { none, loose, equal, same_kind };

std::vector<std::string> folded_words(std::string_view text) {
  utf8proc_uint8_t* mapped = nullptr;
  const auto options = UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK |
                       UTF8PROC_LUMP | UTF8PROC_IGNORE;
  const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                   static_cast<utf8proc_ssize_t>(text.size()), &mapped,
                                   static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  if (length >= 0) {
    text = {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(length)};
  }
  std::vector<std::string> words(1);
  for (const char letter : text) {
    if ((letter & 0x80) != 0 || std::isalnum(letter) != 0) {
      words.back() += letter;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

// Every rotation of the words, so that "Fake, Zed Q." matches "Zed Q. Fake".
std::set<std::string> name_forms(std::string_view name) {
  auto words = folded_words(name);
  std::set<std::string> forms;
  for (std::size_t turn = 0; turn < std::min<std::size_t>(words.size(), 12); ++turn) {
    forms.insert(join(words, ""));
    std::rotate(words.begin(), words.begin() + 1, words.end());
  }
  forms.erase("");
  return forms;
}

// Without an address's host, or the leading zeros that a spreadsheet may have dropped.
std::string stem(const std::string& value) {
  std::string text = to_lower(value.substr(0, value.find('@')));
  if (text.find_first_not_of("0123456789") == std::string::npos) {
    text.erase(0, text.find_first_not_of('0'));
  }
  return text;
}

Fit fit_of(const Key& left, const Key& right) {
  const auto either = [&](std::string_view kind) {
    return left.kind == kind || right.kind == kind;
  };
  // A platform's own numbers mean nothing elsewhere, and may equal a student number by chance.
  if (left.kind != right.kind && (either("moodle") || (either("canvas") && !either("id")))) {
    return Fit::none;
  }
  if (to_lower(left.value) == to_lower(right.value)) {
    return left.kind == right.kind ? Fit::same_kind : Fit::equal;
  }
  const bool two_addresses = contains(left.value, "@") && contains(right.value, "@");
  return !two_addresses && stem(left.value) == stem(right.value) ? Fit::loose : Fit::none;
}

// Moodle numbers its groups too, and its participants anew for each assignment.
bool moodle_names_agree(const Identity& left, const Identity& right) {
  const auto ends_with_name_of = [](const Identity& one, const Identity& other) {
    const std::string name = folded(one.name);
    // Under blind marking the name is a word, with or without the number.
    return name.empty() || name == "participant" || one.is_anonymous() ||
           std::ranges::any_of(name_forms(other.name),
                               [&](const std::string& form) { return name.ends_with(form); });
  };
  return ends_with_name_of(left, right) || ends_with_name_of(right, left);
}

Fit fit_of(const Identity& left, const Identity& right) {
  Fit best = Fit::none;
  for (const Key& one : left.keys) {
    for (const Key& other : right.keys) {
      if (one.kind != "moodle" || moodle_names_agree(left, right)) {
        best = std::max(best, fit_of(one, other));
      }
    }
  }
  return best;
}

}  // namespace

void Identity::add(const std::string& kind, const std::string& value) {
  if (!value.empty() && std::ranges::count(keys, Key{kind, value}) == 0) {
    keys.push_back({kind, value});
  }
}

std::string Identity::key(std::string_view kind) const {
  const auto found = std::ranges::find(keys, kind, &Key::kind);
  return found == keys.end() ? "" : found->value;
}

bool Identity::is_anonymous() const {
  return keys.size() == 1 && keys[0].kind == "moodle" && name.ends_with(' ' + keys[0].value);
}

Identity identity_of_word(const std::string& word) {
  return {word, {{"id", word}}};
}

std::string folded(std::string_view text) {
  return join(folded_words(text), "");
}

bool is_name_of(std::string_view name, const Identity& person) {
  // A Canvas quiz drops every letter that is not ASCII.
  std::string ascii = person.name;
  std::erase_if(ascii, [](char letter) { return (letter & 0x80) != 0; });
  const std::string wanted = folded(name);
  return wanted == folded(ascii) || name_forms(person.name).contains(wanted) ||
         name_forms(ascii).contains(wanted);
}

bool keys_differ(const Identity& left, const Identity& right) {
  constexpr std::string_view kinds[] = {"canvas", "moodle", "login", "student_id"};
  return std::ranges::any_of(kinds, [&](std::string_view kind) {
    return !left.key(kind).empty() && !right.key(kind).empty() &&
           stem(left.key(kind)) != stem(right.key(kind));
  });
}

Directory::Directory(std::vector<Identity> people) : m_people(std::move(people)) {
  for (std::size_t index = 0; index < m_people.size(); ++index) {
    for (const Key& key : m_people[index].keys) {
      m_by_key.emplace(stem(key.value), index);
    }
    for (const std::string& form : name_forms(m_people[index].name)) {
      m_by_name.emplace(form, index);
    }
  }
}

std::vector<std::size_t> Directory::named(const Identity& wanted) const {
  // The name as written comes first, so that Lee Kim is not taken for Kim Lee.
  std::set<std::size_t> as_written;
  std::set<std::size_t> turned;
  for (const std::string& form : name_forms(wanted.name)) {
    for (auto [hit, end] = m_by_name.equal_range(form); hit != end; ++hit) {
      const Identity& person = m_people[hit->second];
      if (!keys_differ(person, wanted)) {
        const bool same = to_lower(person.name) == to_lower(wanted.name);
        (same ? as_written : turned).insert(hit->second);
      }
    }
  }
  const auto& found = as_written.empty() ? turned : as_written;
  return {found.begin(), found.end()};
}

std::vector<std::size_t> Directory::find(const Identity& wanted) const {
  std::map<Fit, std::set<std::size_t>> by_fit;
  for (const Key& key : wanted.keys) {
    for (auto [hit, end] = m_by_key.equal_range(stem(key.value)); hit != end; ++hit) {
      by_fit[fit_of(wanted, m_people[hit->second])].insert(hit->second);
    }
  }
  by_fit.erase(Fit::none);
  std::vector<std::size_t> by_name = named(wanted);
  if (by_fit.empty()) {
    return by_name;
  }
  auto& [fit, by_key] = *by_fit.rbegin();
  std::vector<std::size_t> by_both;
  std::ranges::set_intersection(by_key, by_name, std::back_inserter(by_both));
  if (!by_both.empty()) {
    return by_both;
  }
  if (fit != Fit::same_kind) {
    by_key.insert(by_name.begin(), by_name.end());
  }
  return {by_key.begin(), by_key.end()};
}

std::vector<std::size_t> Directory::find_by_ending(const std::string& name) const {
  for (auto at = name.find_first_of("-_"); at != std::string::npos;
       at = name.find_first_of("-_", at + 1)) {
    // A short number is more likely an attempt's than a student's.
    const std::string ending = name.substr(at + 1);
    const bool is_count =
        ending.size() < 4 && ending.find_first_not_of("0123456789") == std::string::npos;
    if (auto found = find({"", {{"id", ending}}}); !found.empty() && !is_count) {
      return found;
    }
  }
  return {};
}

}  // namespace gradekit
