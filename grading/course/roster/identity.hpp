#pragma once

// Finding a student in a list, by whatever two systems happen to know of them.

#include <compare>
#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gradekit {

struct Key {
  /// "canvas" (a user id), "moodle" (a participant number), "login", "student_id", "email",
  /// "github", or "id" where the kind is not known, as for a folder's name.
  std::string kind;
  std::string value;
  auto operator<=>(const Key&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// For nlohmann-json. A key is stored as a pair.
template <class Json>
void to_json(Json& json, const Key& key) {
  json = Json::array({key.kind, key.value});
}
template <class Json>
void from_json(const Json& json, Key& key) {
  key = {json.at(0), json.at(1)};
}

struct Identity {
  std::string name;
  std::vector<Key> keys;

  /// Ignores an empty value, and one that is there already.
  void add(const std::string& kind, const std::string& value);
  /// The first of that kind, or an empty string.
  std::string key(std::string_view kind) const;
  /// Whether Moodle's number is all that is known, as in the name "Participant 14".
  bool is_anonymous() const;
};

/// Someone who is known by one word, which may be any key or a name.
Identity identity_of_word(const std::string& word);

/// "Zed Fake (zfake)", or the id alone.
std::string name_and_id(const std::string& name, const std::string& id);

/// Equal for two names of one team: only case and surrounding spaces are ignored, since "1-11" and
/// "11-1", or "C++" and "C#", are two teams.
std::string team_name(std::string_view text);
/// Letters and digits alone, without case or accents.
std::string folded(std::string_view text);

/// Whether a platform's `name` is this person's, with its words in any order or run together.
bool is_name_of(std::string_view name, const Identity& person);

/// Whether they have ids of one kind that differ, and so are two people. An address proves nothing,
/// since a person may have several.
bool keys_differ(const Identity& left, const Identity& right);

class Directory {
public:
  explicit Directory(std::vector<Identity> people);

  /// The positions of those who fit best. More than one is a doubt that a person must settle. Keys
  /// come before names, and a name never outweighs a key that differs.
  std::vector<std::size_t> find(const Identity& wanted) const;

  /// The one whom a person means by `word`. `ids` are those that gradekit prints, by position, and
  /// come before any key or name. It throws an Error that starts with `prefix`.
  std::size_t require(const std::string& word, const std::vector<std::string>& ids,
                      const std::string& prefix = "") const;
  /// Those whose key ends a repository's name, as in "homework1-zfake".
  std::vector<std::size_t> find_by_ending(const std::string& name) const;

private:
  std::vector<std::size_t> named(const Identity& wanted) const;

  std::vector<Identity> m_people;
  std::multimap<std::string, std::size_t> m_by_key;
  std::multimap<std::string, std::size_t> m_by_name;
};

/// Its positions are those of `people`.
template <class Range, class Projection>
Directory directory_of(const Range& people, const Projection& identity_of) {
  std::vector<Identity> identities;
  identities.reserve(people.size());
  for (const auto& person : people) {
    identities.push_back(std::invoke(identity_of, person));
  }
  return Directory(std::move(identities));
}

}  // namespace gradekit
