// What may match what. A key proves who somebody is only within its own namespace.
// - A GitHub account and a platform's number match only their own kind, or a bare word, such as a
//   folder's name. A word that is two people's keys fits both.
// - A school's login, number and address often stand in each other's columns. Such a match is a
//   guess, which holds if the names agree, or else if nothing speaks against it.
// - A name alone matches only where no two keys of one kind differ.

#include "grading/course/roster/identity.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <set>

#include "grading/intake/file_names.hpp"
#include "harness/util/error.hpp"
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

bool is_bare_word(const Identity& who) {
  return who.keys.size() == 1 && who.keys[0].kind == "id";
}

Fit fit_of(const Key& left, const Key& right, bool is_word) {
  const auto either = [&](std::string_view kind) {
    return left.kind == kind || right.kind == kind;
  };
  const bool is_equal = to_lower(left.value) == to_lower(right.value);
  if (is_equal && left.kind == right.kind) {
    return Fit::same_kind;
  }
  // Anybody may choose any account, such as another student's login.
  if (either("github")) {
    return is_equal && is_word ? Fit::equal : Fit::none;
  }
  // A platform's own numbers mean nothing elsewhere, and may equal a student number by chance.
  if (left.kind != right.kind && (either("moodle") || (either("canvas") && !either("id")))) {
    return Fit::none;
  }
  const bool two_addresses = contains(left.value, "@") && contains(right.value, "@");
  if (is_equal && (either("id") || two_addresses)) {
    return Fit::equal;
  }
  return !two_addresses && stem(left.value) == stem(right.value) ? Fit::loose : Fit::none;
}

// Two addresses or accounts may be one person's, but only a person can tell.
bool may_be_two_people(const Identity& left, const Identity& right) {
  const auto differ_in = [&](const auto& is_compared) {
    bool has_pair = false;
    for (const Key& one : left.keys) {
      for (const Key& other : right.keys) {
        if (is_compared(one) && is_compared(other)) {
          if (to_lower(one.value) == to_lower(other.value)) {
            return false;
          }
          has_pair = true;
        }
      }
    }
    return has_pair;
  };
  return keys_differ(left, right) ||
         differ_in([](const Key& key) { return key.kind == "github"; }) ||
         differ_in([](const Key& key) {
           return key.kind == "email" || (key.kind == "id" && contains(key.value, "@"));
         });
}

bool has_real_name(const Identity& who) {
  const std::string name = folded(who.name);
  return !name.empty() && name != "participant" && !who.is_anonymous() &&
         std::ranges::count(who.keys, who.name, &Key::value) == 0;
}

// One of them may have a middle name more.
bool names_agree(const Identity& left, const Identity& right) {
  const auto is_part_of = [](const Identity& one, const Identity& other) {
    const std::vector<std::string> words = folded_words(other.name);
    return is_name_of(one.name, other) ||
           std::ranges::all_of(folded_words(one.name), [&](const std::string& word) {
             return word.empty() || std::ranges::count(words, word) > 0;
           });
  };
  return is_part_of(left, right) || is_part_of(right, left);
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

Fit fit_of(const Identity& wanted, const Identity& person) {
  Fit best = Fit::none;
  for (const Key& one : wanted.keys) {
    for (const Key& other : person.keys) {
      if (one.kind != "moodle" || moodle_names_agree(wanted, person)) {
        best = std::max(best, fit_of(one, other, is_bare_word(wanted)));
      }
    }
  }
  const bool has_names = has_real_name(wanted) && has_real_name(person);
  if (best == Fit::same_kind || (has_names && names_agree(wanted, person))) {
    return best;
  }
  return may_be_two_people(wanted, person) || (has_names && best == Fit::loose) ? Fit::none : best;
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

std::string name_and_id(const std::string& name, const std::string& id) {
  return name.empty() || name == id ? id : name + " (" + id + ')';
}

std::string team_name(std::string_view text) {
  return fold_name(trim(text));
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
      if (!may_be_two_people(person, wanted)) {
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
  if (fit == Fit::same_kind && is_bare_word(wanted)) {
    by_key.merge(by_fit[Fit::equal]);
  }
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

std::size_t Directory::require(const std::string& word, const std::vector<std::string>& ids,
                               const std::string& prefix) const {
  if (const auto own = std::ranges::find(ids, word); own != ids.end()) {
    return static_cast<std::size_t>(own - ids.begin());
  }
  const std::vector<std::size_t> found = find(identity_of_word(word));
  if (found.empty()) {
    throw Error("{}no student has the id '{}'{}", prefix, word, suggestion(word, ids));
  }
  if (found.size() > 1) {
    throw Error("{}'{}' could be {} or {}: give one of those ids", prefix, word, ids[found[0]],
                ids[found[1]]);
  }
  return found.front();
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
