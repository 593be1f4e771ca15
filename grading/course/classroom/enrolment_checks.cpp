// The part of Enrolment that draws conclusions from work which fits nobody on the roster.

#include <algorithm>

#include "grading/course/classroom/enrolment.hpp"
#include "grading/intake/file_names.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool shares_a_word(const std::string& run_together, const std::string& name) {
  return std::ranges::any_of(split(name, ' '), [&](const std::string& word) {
    return folded(word).size() > 2 && contains(folded(run_together), folded(word));
  });
}

}  // namespace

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
    if (member.row == nullptr || member.sent == nullptr || member.bears_name_of(*member.sent) ||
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

}  // namespace gradekit
