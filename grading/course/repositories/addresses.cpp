#include "grading/course/repositories/addresses.hpp"

#include <algorithm>
#include <set>

#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::size_t column_for(const Roster& roster, const std::string& word) {
  // A roster has often only one of the words that a server may know a student by.
  const std::vector<std::string> roles =
      word == "login"  ? std::vector<std::string>{"login", "github", "id"}
      : word == "team" ? std::vector<std::string>{"team", "group"}
                       : std::vector{word};
  for (const std::string& role : roles) {
    if (const auto found = std::ranges::find(roster.roles, role);
        found != roster.roles.end() && !role.empty()) {
      return static_cast<std::size_t>(found - roster.roles.begin());
    }
  }
  if (const auto column = roster.column(word); column && !word.empty()) {
    return *column;
  }
  throw Error("--url has {{{}}}, and {} has no such column. It has: {}", word, roster.name,
              join(roster.header, ", "));
}

// Students choose these words, which become part of an address and a folder's name.
bool is_plain_word(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter == '.' ||
           letter == '@';
  };
  return std::ranges::all_of(word, is_plain) && !word.starts_with('.') && !word.starts_with('-') &&
         word.size() <= 100;
}

}  // namespace

std::vector<Address> addresses_of(const Roster& roster, const std::string& pattern) {
  const std::vector<std::string> pieces = split(pattern, '{');
  if (pieces.size() < 2) {
    throw Error("--url needs a placeholder for each student, as in 'BASE/lab1-{}.git'", "{login}");
  }
  std::vector<std::size_t> columns;
  for (std::size_t index = 1; index < pieces.size(); ++index) {
    if (!contains(pieces[index], "}")) {
      throw Error("--url has a '{}' that is not closed", '{');
    }
    columns.push_back(column_for(roster, pieces[index].substr(0, pieces[index].find('}'))));
  }
  std::vector<Address> addresses;
  std::set<std::string> names;
  for (const RosterRow& row : roster.rows) {
    Address address = {"", pieces.front()};
    for (std::size_t index = 0; index < columns.size(); ++index) {
      const std::string word = replace_all(trim(row.cells[columns[index]]), " ", "-");
      address.url += word + pieces[index + 1].substr(pieces[index + 1].find('}') + 1);
      // The last placeholder names the student, after any for an organisation or a section.
      address.name = word;
      if (word.empty() || !is_plain_word(word)) {
        const auto& [name, keys] = row.identity;
        address = {printable_line(name.empty() && !keys.empty() ? keys.front().value : name), "",
                   printable_line(fmt::format(
                       "{}:{}: their '{}' {}", roster.name, row.line, roster.header[columns[index]],
                       word.empty() ? "is empty" : "cannot be part of an address"))};
        break;
      }
    }
    if (row.is_staff) {
      continue;
    }
    if (address.url.empty() || names.insert(to_lower(address.name)).second) {
      addresses.push_back(std::move(address));
    } else if (std::ranges::none_of(addresses, [&](const Address& other) {
                 return to_lower(other.url) == to_lower(address.url);
               })) {
      throw Error(
          "{}:{}: two repositories would share the folder {}. It is named by the last "
          "placeholder of --url",
          roster.name, row.line, address.name);
    }
  }
  return addresses;
}

}  // namespace gradekit
