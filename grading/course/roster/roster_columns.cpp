#include "grading/course/roster/roster_columns.hpp"

#include <algorithm>
#include <tuple>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct RoleTitles {
  std::string_view role;
  std::string_view titles;  ///< Folded, each between spaces
};

// Both the roles and the titles stand in the order of their priority.
constexpr RoleTitles titles_by_role[] = {
    {"canvas", ""},
    {"moodle", ""},
    {"id", " id identifier rosteridentifier userid folder "},
    {"login", " sisloginid username login loginid netid user "},
    {"student_id",
     " sisuserid orgdefinedid studentid studentnumber studentno sid idnumber "
     "matriculationnumber "},
    {"email", " emailaddress email mail "},
    {"github", " githubusername github "},
    {"name", " fullname name studentname student "},
    {"first", " firstname first givenname forename "},
    {"last", " lastname last surname familyname "},
    {"team", " team teamname "},
    {"group", " group groupname "},
    {"repository", " studentrepositoryname studentrepositoryurl "}};

bool has_columns(const Roster& roster, std::initializer_list<std::string_view> titles) {
  return std::ranges::all_of(titles, [&](auto title) { return roster.column(title).has_value(); });
}

void set_role(Roster& roster, std::string_view title, const char* role) {
  if (const auto column = roster.column(title)) {
    roster.roles[*column] = role;
  }
}

// For a sheet whose titles are not English.
void find_addresses(Roster& roster) {
  for (std::size_t column = 0; column < roster.roles.size(); ++column) {
    const auto count = std::ranges::count_if(
        roster.rows, [&](const RosterRow& row) { return is_address(row.cells[column]); });
    if (roster.roles[column].empty() && 2 * static_cast<std::size_t>(count) > roster.rows.size()) {
      roster.roles[column] = "email";
      return;
    }
  }
}

void assign_worksheet_roles(Roster& roster, const Worksheet& sheet) {
  std::vector<std::string>& roles = roster.roles;
  roles[sheet.identifier] = "moodle";
  if (sheet.name && roles[*sheet.name].empty()) {
    roles[*sheet.name] = "name";
  }
  for (const std::size_t column : sheet.groups) {
    if (roles[column].empty() && column != sheet.status) {
      roles[column] = "group";
    }
  }
  roster.submitted = sheet.submitted;
}

}  // namespace

std::string role_of(std::string_view title) {
  const std::string word = ' ' + folded(title) + ' ';
  for (const auto& [role, titles] : titles_by_role) {
    if (contains(titles, word)) {
      return std::string(role);
    }
  }
  return "";
}

bool identifies(const std::string& role) {
  return !role.empty() && role != "team" && role != "group" && role != "repository";
}

bool is_address(std::string_view cell) {
  const auto at = cell.find('@');
  return at != std::string_view::npos && at > 0 && contains(cell.substr(at), ".") &&
         !contains(trim(cell), " ");
}

bool is_classroom50(const Roster& roster) {
  return has_columns(roster, {"username", "first_name", "section", "github_id"}) ||
         has_columns(roster, {"username", "submission_tag"}) ||
         has_columns(roster, {"usernames", "max_score"});
}

void assign_roles(Roster& roster) {
  std::ranges::transform(roster.header, std::back_inserter(roster.roles), role_of);
  const bool has_titles = std::ranges::any_of(roster.roles, identifies);
  // "ID" and "Identifier" are a platform's own numbers only in that platform's sheet.
  if (!roster.points_possible.empty() || roster.column("SIS Login ID") ||
      roster.column("SIS User ID")) {
    set_role(roster, "ID", "canvas");
  }
  if (roster.worksheet) {
    assign_worksheet_roles(roster, *roster.worksheet);
  }
  // In GitHub Classroom's roster, the name is whatever the student put in their profile.
  if (has_columns(roster, {"identifier", "github_username", "github_id"})) {
    set_role(roster, "name", "");
  }
  if (is_classroom50(roster)) {
    set_role(roster, "username", "github");
    set_role(roster, "usernames", "github");
    for (const char* link : {"review_url", "review", "commit"}) {
      set_role(roster, link, "repository");
    }
    roster.submitted = roster.column("datetime");
  }
  for (const char* title : {"submission_timestamp", "Last modified (submission)", "submitted_at"}) {
    roster.submitted = roster.column(title) ? roster.column(title) : roster.submitted;
  }
  if ((!has_titles || roster.worksheet) && std::ranges::count(roster.roles, "email") == 0) {
    find_addresses(roster);
  }
}

std::vector<std::size_t> columns_by_priority(const Roster& roster) {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < roster.roles.size(); ++column) {
    if (!roster.roles[column].empty()) {
      columns.push_back(column);
    }
  }
  std::ranges::stable_sort(columns, {}, [&](std::size_t column) {
    const RoleTitles* entry =
        std::ranges::find(titles_by_role, roster.roles[column], &RoleTitles::role);
    return std::tuple(entry, entry->titles.find(' ' + folded(roster.header[column]) + ' '));
  });
  return columns;
}

}  // namespace gradekit
