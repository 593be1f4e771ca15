#include "grading/course/term/term_roll.hpp"

#include <algorithm>
#include <span>

#include "grading/course/classroom/enrolment.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Moodle numbers its participants anew for each assignment.
Identity lasting_part(Identity identity) {
  if (identity.is_anonymous()) {
    return {};
  }
  std::erase_if(identity.keys, [](const Key& key) { return key.kind == "moodle"; });
  return identity;
}

// Earlier downloads still use them. They go after today's, which name the student in an export.
// One that the roster has since given to somebody else is that person's alone.
void add_former_ids(Identity& identity, const Identity& former, std::size_t place,
                    const Directory& enrolled) {
  for (const Key& key : former.keys) {
    if (std::ranges::count(identity.keys, key) > 0) {
      continue;
    }
    const std::vector<std::size_t> holders = enrolled.find({"", {key}});
    if (std::ranges::all_of(holders, [&](std::size_t holder) { return holder == place; })) {
      identity.add(key.kind, key.value);
    }
  }
}

void place_in(const Roster& roster, RosterRow& row, const Placement& placement) {
  if (const auto section = roster.column("Section")) {
    row.cells[*section] = placement.section;
  }
  if (roster.submitted) {
    row.cells[*roster.submitted] = placement.submitted;
  }
  row.team = placement.team;
  row.groups = placement.groups;
}

}  // namespace

std::vector<Placement> placements_in(const Roster& roster) {
  const auto section = roster.column("Section");
  std::vector<Placement> placements;
  for (const RosterRow& row : roster.rows) {
    placements.push_back(
        {section ? row.cells[*section] : "", row.team, row.groups,
         roster.submitted && !roster.worksheet ? row.cells[*roster.submitted] : ""});
  }
  // Someone in two sections is listed twice, and their first row stands for them.
  std::map<std::vector<Key>, std::size_t> first_rows;
  for (std::size_t row = 0; row < placements.size(); ++row) {
    const std::vector<Key>& keys = roster.rows[row].identity.keys;
    if (const auto [listed, is_new] = first_rows.emplace(keys, row); !is_new && !keys.empty()) {
      Placement& first = placements[listed->second];
      first.section +=
          first.section == placements[row].section ? "" : ", " + placements[row].section;
      first.team = first.team.empty() ? placements[row].team : first.team;
    }
  }
  return placements;
}

TermRoll::TermRoll(Roster roster, const std::vector<TermStudent>& former)
    : m_roster(std::move(roster)) {
  // What it says of submissions is about one assignment at most.
  m_roster.submitted.reset();
  m_roster.worksheet.reset();
  const std::vector<Placement> placements = placements_in(m_roster);
  std::map<std::vector<Key>, std::size_t> by_keys;
  for (RosterRow& row : m_roster.rows) {
    row.record = {};
    row.identity = lasting_part(row.identity);
    const auto [listed, is_new] = by_keys.emplace(row.identity.keys, m_students.size());
    const Placement& placement = placements[m_row_places.size()];
    if (is_new || row.identity.keys.empty()) {
      listed->second = add(
          {.id = file_name_for(row.identity), .identity = row.identity, .placement = placement});
    }
    m_row_places.push_back(listed->second);
    if (row.is_staff) {
      m_staff.insert(listed->second);
    }
  }
  const Directory enrolled = directory_of(m_students, &TermStudent::identity);
  std::vector<std::vector<std::size_t>> fits;
  std::set<std::size_t> taken;
  // Those whose ids are unchanged go first, so that one who left is not taken for a namesake.
  for (std::size_t place = 0; place < former.size(); ++place) {
    fits.push_back(enrolled.find(former[place].identity));
    for (const std::size_t now : fits.back()) {
      if (m_students[now].id == former[place].id && taken.insert(now).second) {
        m_moves[place] = now;
      }
    }
  }
  for (std::size_t place = 0; place < former.size(); ++place) {
    if (m_moves.contains(place)) {
      continue;
    }
    if (fits[place].size() == 1 && taken.insert(fits[place].front()).second) {
      m_moves[place] = fits[place].front();
    } else if (former[place].standing != TermStudent::Standing::stranger) {
      m_moves[place] = add(former[place]);
      m_students.back().standing = TermStudent::Standing::dropped;
    }
  }
  for (const auto& [was, now] : m_moves) {
    if (m_students[now].standing == TermStudent::Standing::enrolled) {
      add_former_ids(m_students[now].identity, former[was].identity, now, enrolled);
    }
  }
  m_listed = m_students.size();
  m_directory = directory_of(m_students, &TermStudent::identity);
}

std::size_t TermRoll::add(TermStudent student) {
  const std::string stem = student.id;
  for (int copy = 2; !m_ids.insert(to_lower(student.id)).second; ++copy) {
    student.id = fmt::format("{}-{}", stem, copy);
  }
  m_students.push_back(std::move(student));
  return m_students.size() - 1;
}

bool TermRoll::owes_work(std::size_t place) const {
  return m_students[place].standing == TermStudent::Standing::enrolled && !m_staff.contains(place);
}

std::size_t TermRoll::require(const Mention& student) const {
  std::vector<std::string> ids;
  std::ranges::transform(std::span(m_students).first(m_listed), std::back_inserter(ids),
                         &TermStudent::id);
  return m_directory.require(student.text, ids, student.where + ": ");
}

// Two people of the sheet who fit one student are both left for a person to tell apart.
std::vector<std::optional<std::size_t>> TermRoll::places_in(const Roster& sheet) const {
  std::vector<std::optional<std::size_t>> places;
  std::map<std::size_t, std::set<std::vector<Key>>> claims;
  for (const RosterRow& row : sheet.rows) {
    const std::vector<std::size_t> found = m_directory.find(lasting_part(row.identity));
    places.push_back(found.size() == 1 ? std::optional(found.front()) : std::nullopt);
    if (places.back()) {
      claims[found.front()].insert(row.identity.keys);
    }
  }
  for (std::optional<std::size_t>& place : places) {
    place = place && claims[*place].size() == 1 ? place : std::nullopt;
  }
  return places;
}

Leavers TermRoll::leavers_in(const TermAssignment* former) const {
  Leavers leavers;
  for (const auto& [was, now] : m_moves) {
    if (former != nullptr && former->cells.contains(was) &&
        (m_students[now].standing == TermStudent::Standing::dropped ||
         former->cells.at(was).is_kept)) {
      leavers[now] = &former->cells.at(was);
    }
  }
  return leavers;
}

std::map<std::size_t, TermCell> TermRoll::cells_of(const TermAssignment& former) const {
  std::map<std::size_t, TermCell> cells;
  for (const auto& [was, cell] : former.cells) {
    if (m_moves.contains(was)) {
      cells[m_moves.at(was)] = cell;
    }
  }
  return cells;
}

Placement TermRoll::placement_of(std::size_t place, const Leavers& leavers) const {
  const TermStudent& student = m_students[place];
  if (student.standing != TermStudent::Standing::dropped) {
    return student.placement;
  }
  return leavers.contains(place) ? leavers.at(place)->placement
                                 : Placement{student.placement.section};
}

AssignmentRoster TermRoll::roster_for(const std::optional<Roster>& sheet,
                                      const TermAssignment* former) const {
  const Leavers leavers = leavers_in(former);
  AssignmentRoster result = {sheet.value_or(m_roster), {m_row_places.begin(), m_row_places.end()}};
  Roster& roster = result.roster;
  if (sheet) {
    result.places = places_in(*sheet);
  }
  const std::set<std::optional<std::size_t>> present(result.places.begin(), result.places.end());
  for (std::size_t place = 0; place < m_listed; ++place) {
    if (present.contains(place)) {
      continue;
    }
    // A worksheet lists everyone who was set the work. Another row that fits nobody may be theirs.
    RosterRow row = {.cells = Cells(roster.header.size()),
                     .is_staff = roster.worksheet || present.contains(std::nullopt)};
    if (roster.worksheet && roster.worksheet->status) {
      row.cells[*roster.worksheet->status] = "No submission";
    }
    if (m_students[place].standing == TermStudent::Standing::dropped) {
      place_in(roster, row, placement_of(place, leavers));
    }
    roster.rows.push_back(std::move(row));
    result.places.emplace_back(place);
  }
  for (std::size_t index = 0; index < roster.rows.size(); ++index) {
    if (const auto place = result.places[index]) {
      RosterRow& row = roster.rows[index];
      const TermStudent& student = m_students[*place];
      row.identity.name = row.identity.name.empty() ? student.identity.name : row.identity.name;
      for (const auto& [kind, value] : student.identity.keys) {
        row.identity.add(kind, value);
      }
      // No submission is expected of them, and one that they sent still counts.
      row.is_staff |= !owes_work(*place);
    }
  }
  if (sheet) {
    add_sections_and_teams(result, leavers);
  }
  if (former != nullptr && former->is_closed) {
    keep_placements(result, sheet, *former);
  }
  return result;
}

// What the assignment's own sheet says stands. No section or group was only a gap, but no team was
// work alone.
void TermRoll::keep_placements(AssignmentRoster& result, const std::optional<Roster>& sheet,
                               const TermAssignment& former) const {
  std::map<std::size_t, TermCell> cells = cells_of(former);
  const auto section =
      sheet && sheet->column("Section") ? std::nullopt : result.roster.column("Section");
  const bool has_own_teams =
      sheet && (std::ranges::count(sheet->roles, "team") > 0 ||
                std::ranges::count(sheet->rows, "", &RosterRow::team) < std::ssize(sheet->rows));
  std::set<std::string> moved;
  for (std::size_t index = 0; index < result.places.size(); ++index) {
    const auto place = result.places[index];
    if (!place || !owes_work(*place)) {
      continue;
    }
    RosterRow& row = result.roster.rows[index];
    const TermStudent& student = m_students[*place];
    const Placement& then = cells[*place].placement;
    const auto keep = [&](auto& value, const auto& old, const auto& today) {
      if (old != today) {
        value = old;
        moved.insert(student.id);
      }
    };
    if (section && !then.section.empty()) {
      keep(row.cells[*section], then.section, student.placement.section);
    }
    if (!has_own_teams) {
      keep(row.team, then.team, student.placement.team);
    }
    if (!sheet && !then.groups.empty()) {
      keep(row.groups, then.groups, student.placement.groups);
    }
  }
  result.moved.assign(moved.begin(), moved.end());
}

void TermRoll::add_sections_and_teams(AssignmentRoster& result, const Leavers& leavers) const {
  Roster& roster = result.roster;
  const bool adds_sections = !roster.column("Section") && m_roster.column("Section");
  const bool has_teams = std::ranges::count(roster.roles, "team") > 0;
  if (adds_sections) {
    roster.header.emplace_back("Section");
    roster.roles.emplace_back();
  }
  for (std::size_t index = 0; index < roster.rows.size(); ++index) {
    RosterRow& row = roster.rows[index];
    const std::optional<std::size_t> place = result.places[index];
    const Placement placement = place ? placement_of(*place, leavers) : Placement();
    if (adds_sections) {
      row.cells.push_back(placement.section);
    }
    if (!has_teams && row.team.empty()) {
      row.team = placement.team;
    }
  }
}

std::vector<std::size_t> TermRoll::place_strangers(const std::vector<TermStudent>& strangers) {
  const Directory earlier =
      directory_of(std::span(m_students).subspan(m_listed), &TermStudent::identity);
  std::vector<std::size_t> places;
  std::set<std::size_t> taken;
  for (const TermStudent& stranger : strangers) {
    const Identity identity = lasting_part(stranger.identity);
    const std::vector<std::size_t> found = earlier.find(identity);
    places.push_back(found.size() == 1 && taken.insert(found.front()).second
                         ? m_listed + found.front()
                         : add({stranger.id, identity, TermStudent::Standing::stranger}));
  }
  return places;
}

}  // namespace gradekit
