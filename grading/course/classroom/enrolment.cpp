#include "grading/course/classroom/enrolment.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grading/intake/file_names.hpp"
#include "grading/intake/platform_names.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

Identity identity_of(const Person& person, Platform platform) {
  Identity identity = {person.name};
  if (platform == Platform::folder) {
    identity.add("id", person.name);
  } else if (platform == Platform::canvas || platform == Platform::moodle) {
    identity.add(std::string(platform_name(platform)), person.platform_id);
  }
  if (platform == Platform::moodle && person.name == "Participant") {
    identity.name += ' ' + person.platform_id;
  }
  identity.add("login", person.login);
  identity.add("student_id", person.student_id);
  identity.add("email", person.email);
  return identity;
}

std::string describe(const Member& member) {
  const std::string& name = member.identity.name;
  return member.row != nullptr
             ? fmt::format("{} (roster line {})",
                           name.empty() ? file_name_for(member.identity) : printable_line(name),
                           member.row->line)
             : member.id;
}

Directory github_accounts_of(const std::vector<Member>& members) {
  std::vector<Identity> accounts;
  for (const Member& member : members) {
    accounts.emplace_back().add("github", member.identity.key("github"));
  }
  return Directory(std::move(accounts));
}

std::string describe(const std::vector<Member>& members, const std::vector<std::size_t>& some) {
  std::vector<std::string> names;
  for (const std::size_t index : some) {
    names.push_back(describe(members[index]));
  }
  return join(names, " or ");
}

// True too if the roster has no name to compare.
bool bears_name_of(const DownloadEntry& entry, const Member& member) {
  return member.identity.name.empty() || is_name_of(entry.people.front().name, member.identity);
}

bool shares_a_word(const std::string& run_together, const std::string& name) {
  return std::ranges::any_of(split(name, ' '), [&](const std::string& word) {
    return folded(word).size() > 2 && contains(folded(run_together), folded(word));
  });
}

// What starts most of the folders' names, and leaves a group's name in the greatest number of them.
std::string repository_prefix(const std::vector<DownloadEntry>& entries, const RosterIndex& index) {
  std::map<std::string, std::pair<std::size_t, std::size_t>> groups_and_folders;
  for (const DownloadEntry& entry : entries) {
    for (auto at = entry.id.find_first_of("-_"); at != std::string::npos;
         at = entry.id.find_first_of("-_", at + 1)) {
      auto& [groups, folders] = groups_and_folders[entry.id.substr(0, at + 1)];
      groups += index.members_of(entry.id.substr(at + 1)).empty() ? 0 : 1;
      ++folders;
    }
  }
  std::string best;
  std::size_t most = 1;
  for (const auto& [prefix, counts] : groups_and_folders) {
    if (counts.first >= most && 2 * counts.second > entries.size()) {
      best = prefix;
      most = counts.first;
    }
  }
  return best;
}

// Of one student's submissions, the one that is known to be the last.
const DownloadEntry* last_of(const std::vector<const DownloadEntry*>& entries,
                             const Policy& policy) {
  std::map<Instant, const DownloadEntry*> by_time;
  for (const DownloadEntry* entry : entries) {
    if (!entry->submitted_at.empty()) {
      by_time[parse_time(entry->submitted_at, policy.zone, DateOrder::unknown).instant] = entry;
    }
  }
  if (by_time.size() == entries.size()) {
    return by_time.rbegin()->second;
  }
  return entries.size() == 1 ? entries.front() : nullptr;
}

}  // namespace

std::string file_name_for(const Identity& identity) {
  std::string text;
  for (const char* kind : {"id", "login", "github", "student_id", "email", "canvas"}) {
    text = text.empty() ? identity.key(kind) : text;
  }
  // "Participant_14" is also the id that their own submission would have.
  const char* joint = identity.is_anonymous() ? "_" : "-";
  return safe_id(text.empty() ? replace_all(identity.name, " ", joint) : text);
}

const DownloadEntry& find_submission(const std::vector<DownloadEntry>& entries,
                                     const Mention& submission) {
  std::vector<std::string> ids;
  for (const DownloadEntry& entry : entries) {
    if (entry.id == submission.text) {
      return entry;
    }
    ids.push_back(entry.id);
  }
  throw Error("{}: there is no submission '{}'{}", submission.where, submission.text,
              suggestion(submission.text, ids));
}

Enrolment::Enrolment(Platform platform, const std::vector<DownloadEntry>& entries,
                     const std::optional<Roster>& roster, const Policy& policy)
    : m_platform(platform), m_has_roster(roster.has_value()) {
  if (roster) {
    m_index.emplace(*roster);
    enrol(*roster);
    m_repository_prefix = platform == Platform::folder ? repository_prefix(entries, *m_index) : "";
  }
  place_senders(entries, policy);
  const Directory senders_and_roster = list_members();
  for (std::size_t index = 0, count = m_members.size(); index < count; ++index) {
    if (m_members[index].sent != nullptr) {
      add_partners(index, senders_and_roster);
    }
  }
  m_directory = list_members();
  form_teams(policy);
  m_directory = list_members();
  if (roster) {
    require_right_roster(*roster, entries.size());
    notice_canvas_groups(*roster);
    notice_possible_owners();
  }
}

std::size_t Enrolment::add(Identity identity) {
  m_members.push_back({"", std::move(identity), nullptr, nullptr, m_members.size()});
  m_teams.push_back({m_members.size() - 1});
  return m_members.size() - 1;
}

void Enrolment::unite(std::size_t one, std::size_t other) {
  std::size_t from = m_members[other].team;
  std::size_t to = m_members[one].team;
  if (m_teams[from].size() > m_teams[to].size()) {
    std::swap(from, to);
  }
  for (const std::size_t index : std::exchange(m_teams[from], {})) {
    m_members[index].team = to;
    m_teams[to].push_back(index);
  }
}

void Enrolment::enrol(const Roster& roster) {
  std::map<std::string, std::size_t> teams;
  std::map<std::vector<Key>, std::size_t> by_keys;
  for (const RosterRow& row : roster.rows) {
    // Someone in two sections is listed twice.
    const auto [listed, is_new] = by_keys.emplace(row.identity.keys, m_members.size());
    if (is_new || row.identity.keys.empty()) {
      listed->second = add(row.identity);
      m_members.back().row = &row;
    }
    const std::size_t index = m_by_row[&row] = listed->second;
    if (const std::string word = folded(row.team);
        !word.empty() && word != "none" && word != "na" && word != "0") {
      unite(teams.emplace(row.team, index).first->second, index);
    }
  }
}

void Enrolment::place_senders(const std::vector<DownloadEntry>& entries, const Policy& policy) {
  m_directory = list_members();
  std::map<std::size_t, const DownloadEntry*> settled;
  std::set<const DownloadEntry*> placed;
  for (const auto& [submission, student] : policy.matches) {
    const DownloadEntry* entry = &find_submission(entries, submission);
    if (!m_has_roster) {
      throw Error("{}: a [[match]] needs a roster", student.where);
    }
    if (!settled.emplace(require(student), entry).second || !placed.insert(entry).second) {
      throw Error("{}: this student or submission is matched twice", student.where);
    }
  }
  std::map<std::size_t, std::vector<const DownloadEntry*>> claims;
  const Directory endings =
      m_index && m_index->is_of_github() ? github_accounts_of(m_members) : m_directory;
  for (const DownloadEntry& entry : entries) {
    if (placed.contains(&entry)) {
      continue;
    }
    auto found = m_directory.find(sender_of(entry));
    // The roster's row for the student of Canvas's Student View is skipped too.
    if (found.empty() && m_has_roster && m_platform == Platform::canvas &&
        is_name_of(entry.people.front().name, {"Student, Test"})) {
      continue;
    }
    if (found.empty() && m_platform == Platform::folder) {
      found = endings.find_by_ending(entry.id);
      // "lab-1-team-bob" is that team's, whoever else is called bob.
      if (const auto group = group_of(entry); !group.empty()) {
        std::erase_if(found, [&](std::size_t one) { return std::ranges::count(group, one) == 0; });
      }
    }
    // A quiz joins the id to the name, so a name that ends in a digit gives another's id.
    if (found.size() == 1 && (!entry.is_quiz || bears_name_of(entry, m_members[found.front()]))) {
      claims[found.front()].push_back(&entry);
    } else {
      add_stranger(entry, found.empty() ? "" : "It could be from " + describe(m_members, found),
                   found);
    }
  }
  for (const auto& [index, claimants] : claims) {
    const DownloadEntry* counted = settled.emplace(index, last_of(claimants, policy)).first->second;
    for (const DownloadEntry* entry : claimants) {
      if (entry != counted) {
        add_stranger(*entry,
                     fmt::format("{} has another submission{}", describe(m_members[index]),
                                 counted == nullptr ? "" : ", " + counted->id + ", which counts"),
                     {index});
      }
    }
  }
  for (Member& member : m_members) {
    member.id.clear();
  }
  for (const auto& [index, entry] : settled) {
    m_members[index].sent = entry;
  }
}

Identity Enrolment::sender_of(const DownloadEntry& entry) const {
  const Identity identity = identity_of(entry.people.front(), m_platform);
  return m_index ? m_index->as_student(identity) : identity;
}

std::vector<std::size_t> Enrolment::group_of(const DownloadEntry& entry) const {
  std::vector<std::size_t> group;
  if (m_index) {
    auto rows = m_index->members_of(entry.people.front().name);
    if (rows.empty() && !m_repository_prefix.empty() && entry.id.starts_with(m_repository_prefix)) {
      rows = m_index->members_of(entry.id.substr(m_repository_prefix.size()));
    }
    for (const RosterRow* row : rows) {
      group.push_back(m_by_row.at(row));
    }
  }
  return group;
}

void Enrolment::add_stranger(const DownloadEntry& entry, const std::string& doubt,
                             const std::vector<std::size_t>& candidates) {
  // An ambiguous sender gets no identity, so that no export gives their grade to the wrong student.
  // Only the platform's own number tells namesakes apart.
  Identity identity = sender_of(entry);
  if (!doubt.empty()) {
    identity.name.clear();
    std::erase_if(identity.keys, [&](const Key& key) {
      return candidates.size() < 2 || entry.is_quiz || key.kind != platform_name(m_platform);
    });
  }
  m_members[add(std::move(identity))].sent = &entry;
  for (const std::size_t index : candidates) {
    m_members[index].may_have_sent = true;
  }
  if (m_has_roster && group_of(entry).empty()) {
    m_attention.push_back({Concern::not_on_roster, entry.id,
                           (doubt.empty() ? "Nobody on the roster fits it" : doubt) +
                               ". A [[match]] in the policy ties a submission to its student."});
    if (doubt.empty()) {
      m_unknown.push_back(&entry);
    }
  }
}

void Enrolment::add_partners(std::size_t sender, const Directory& directory) {
  const DownloadEntry& entry = *m_members[sender].sent;
  for (std::size_t person = 0; person < entry.people.size(); ++person) {
    const Identity identity = identity_of(entry.people[person], m_platform);
    std::size_t index = sender;
    if (person > 0) {
      const auto found = directory.find(identity);
      index = found.size() == 1 ? found.front() : add(identity);
      if (found.size() != 1 && m_has_roster) {
        m_attention.push_back({Concern::not_on_roster,
                               printable_line(identity.name),
                               "A partner in " + entry.id + ".",
                               {entry.id}});
      }
      unite(sender, index);
    }
    // The download adds the kinds of id that the roster lacks, and replaces none. Under another
    // name, Moodle's number may be a group's.
    Member& member = m_members[index];
    for (const auto& [kind, value] : identity.keys) {
      if (member.row != nullptr && member.identity.key(kind).empty() && kind != "id" &&
          (kind != "moodle" || bears_name_of(entry, member))) {
        member.identity.add(kind, value);
      }
    }
  }
  const std::vector<std::size_t> group = group_of(entry);
  for (const std::size_t index : group) {
    unite(sender, index);
  }
  m_members[sender].sent_for_group =
      m_has_roster && (m_members[sender].row == nullptr || !group.empty());
}

void Enrolment::form_teams(const Policy& policy) {
  std::map<std::string, std::size_t> newcomers;
  for (const Team& team : policy.teams) {
    std::vector<std::size_t> indexes;
    for (const Mention& student : team.members) {
      // Without a roster, the policy is all that tells of a partner who sent nothing.
      const auto found = m_has_roster ? require(student) : find(student);
      if (!found && !newcomers.contains(student.text)) {
        newcomers[student.text] = add(identity_of_word(student.text));
      }
      indexes.push_back(found ? *found : newcomers[student.text]);
      unite(indexes.front(), indexes.back());
    }
    for (std::size_t index = 0; index < m_members.size(); ++index) {
      const DownloadEntry* sent = m_members[index].sent;
      if (sent != nullptr && sent->id == team.submission.text) {
        unite(indexes.front(), index);
        std::erase_if(m_attention, [&](const Attention& note) { return note.who == sent->id; });
        std::erase(m_unknown, sent);
      }
    }
  }
}

// One section's roster is no mistake for the whole course's download, nor are a few strangers.
void Enrolment::require_right_roster(const Roster& roster, std::size_t submissions) const {
  const std::size_t placed = submissions - m_unknown.size();
  if (m_unknown.size() < 3 || placed >= m_unknown.size() || 2 * placed >= roster.rows.size()) {
    return;
  }
  std::vector<std::string> ids;
  std::ranges::transform(m_unknown, std::back_inserter(ids), &DownloadEntry::id);
  throw Error(
      "{} of the {} submissions fit nobody in {}: {}. Check that it is this class's, and has the "
      "ids, names or groups that they bear; tie them to students with [[match]] or [[team]]; or "
      "pass --roster none",
      ids.size(), submissions, roster.name, name_some(ids));
}

// Canvas names a group's submission by the group and the id of one member, and lists no others.
void Enrolment::notice_canvas_groups(const Roster& roster) {
  if (m_platform != Platform::canvas) {
    return;
  }
  const bool is_canvas_own = std::ranges::count(roster.roles, "canvas") > 0;
  // Without Canvas's ids, a group's submission simply fits nobody.
  bool lacks_partners = !is_canvas_own && !m_unknown.empty();
  for (Member& member : m_members) {
    // An instructor's own roster may spell a name in another way.
    if (member.row == nullptr || member.sent == nullptr || bears_name_of(*member.sent, member) ||
        member.identity.key("canvas") != member.sent->people.front().platform_id ||
        (!is_canvas_own && shares_a_word(member.sent->people.front().name, member.identity.name))) {
      continue;
    }
    member.sent_for_group = true;
    if (m_teams[member.team].size() == 1) {
      lacks_partners = true;
      const Person& sender = member.sent->people.front();
      m_attention.push_back(
          {Concern::unknown_partners,
           printable_line(fmt::format("\"{}\" is not the name of student {}", sender.name,
                                      sender.platform_id)),
           "Canvas names only one member of a group, and gives that member's grade to all. So a "
           "student with no submission is given no zero, unless a Team column or a [[team]] shows "
           "that their group sent nothing.",
           {member.sent->id}});
    }
  }
  for (Member& member : m_members) {
    member.may_have_sent |= lacks_partners && m_teams[member.team].size() == 1;
  }
}

// Work that fits nobody may be anybody's, unless an id or the platform's record says otherwise.
void Enrolment::notice_possible_owners() {
  for (const Member& stranger : m_members) {
    const DownloadEntry* sent = stranger.sent;
    if (stranger.row != nullptr ||
        (sent != nullptr && !sent->is_quiz && std::ranges::count(m_unknown, sent) == 0)) {
      continue;
    }
    // Moodle's number may be a group's, and a quiz's may have taken a digit from the name.
    Identity sender = sent != nullptr && sent->is_quiz ? Identity() : stranger.identity;
    std::erase_if(sender.keys, [](const Key& key) { return key.kind == "moodle"; });
    // A login may have been changed, so it rules a student out only together with another name.
    Identity without_login = sender;
    std::erase_if(without_login.keys, [](const Key& key) { return key.kind == "login"; });
    const bool is_named = !sender.name.empty() && sender.name != sender.key("login");
    for (Member& member : m_members) {
      if (member.row == nullptr || member.row->record.state == SubmissionRecord::State::none) {
        continue;
      }
      const std::string& name = member.identity.name;
      const bool has_other_name = is_named && !name.empty() && !shares_a_word(sender.name, name) &&
                                  !is_name_of(sender.name, member.identity);
      member.may_have_sent |=
          !keys_differ(member.identity, has_other_name ? sender : without_login);
    }
  }
}

Directory Enrolment::list_members() {
  // Ids that differ only in case would be one file on some disks.
  std::set<std::string> taken;
  for (Member& member : m_members) {
    member.id = member.sent != nullptr ? member.sent->id : member.id;
    taken.insert(to_lower(member.id));
  }
  std::vector<Identity> identities;
  std::map<std::string, int> copies;
  for (Member& member : m_members) {
    while (member.id.empty()) {
      const std::string stem = file_name_for(member.identity);
      const int copy = ++copies[stem];
      const std::string id = stem + (copy > 1 ? fmt::format("-{}", copy) : "");
      member.id = taken.insert(to_lower(id)).second ? id : "";
    }
    identities.push_back(member.identity);
  }
  return Directory(std::move(identities));
}

std::optional<std::size_t> Enrolment::find(const Mention& student) const {
  const auto found = m_directory.find(identity_of_word(student.text));
  const auto by_id = std::ranges::find(m_members, student.text, &Member::id);
  if (found.size() != 1 && by_id != m_members.end() &&
      (found.empty() || by_id->sent != nullptr || by_id->identity.name != student.text)) {
    return by_id - m_members.begin();
  }
  if (found.size() > 1) {
    throw Error("{}: '{}' could be {}: give their id", student.where, student.text,
                describe(m_members, found));
  }
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::size_t Enrolment::require(const Mention& student) const {
  if (const auto found = find(student)) {
    return *found;
  }
  std::vector<std::string> known;
  for (const Member& member : m_members) {
    known.insert(known.end(), {member.id, member.identity.name});
    for (const Key& key : member.identity.keys) {
      known.push_back(key.value);
    }
  }
  throw Error("{}: there is no student '{}' {}{}", student.where, student.text,
              m_has_roster ? "on the roster" : "among the submissions",
              suggestion(student.text, known));
}

}  // namespace gradekit
