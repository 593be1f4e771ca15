#pragma once

// Who is in the class, who sent what, and who are partners.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grading/course/policy/policy.hpp"
#include "grading/course/repositories/clones.hpp"
#include "grading/course/roster/roster_index.hpp"
#include "grading/intake/download.hpp"
#include "grading/report/pages.hpp"

namespace gradekit {

/// It points into the roster, the download, its clones and the Enrolment.
struct Member {
  std::string id;
  Identity identity;
  const RosterRow* row = nullptr;
  const DownloadEntry* sent = nullptr;  ///< Their own submission
  std::size_t team = 0;                 ///< Equal for partners, and for nobody else
  /// A submission may be theirs although none could be tied to them, so they are given no zero.
  bool may_have_sent = false;
  bool sent_for_group = false;   ///< The platform holds `sent` as the work of their whole team
  const Clone* clone = nullptr;  ///< Of `sent`, if it is one

  SubmissionRecord::State state() const {
    return row != nullptr ? row->record.state : SubmissionRecord::State::unknown;
  }
  /// True too if the roster has no name to compare.
  bool bears_name_of(const DownloadEntry& entry) const {
    return identity.name.empty() || is_name_of(entry.people.front().name, identity);
  }
};

class Enrolment {
public:
  /// A submission that cannot be tied to one student of the roster is a member by itself. If
  /// that is so of most, and of most of the roster too, it is the wrong roster: an Error.
  Enrolment(Platform platform, const std::vector<DownloadEntry>& entries,
            const std::optional<Roster>& roster, const Policy& policy, const Clones& clones);

  const std::vector<Member>& members() const { return m_members; }
  const std::vector<Attention>& attention() const { return m_attention; }

  /// Nothing if nobody fits. It throws an Error if several do.
  std::optional<std::size_t> find(const Mention& student) const;
  /// Throws an Error if nobody fits, too.
  std::size_t require(const Mention& student) const;

private:
  void enrol(const Roster& roster);
  void place_senders(const std::vector<DownloadEntry>& entries, const Policy& policy);
  void drop_earlier_clones(std::vector<const DownloadEntry*>& entries);
  const Clone* clone_of(const DownloadEntry* entry) const;
  Identity sender_of(const DownloadEntry& entry) const;
  std::vector<std::size_t> group_of(const DownloadEntry& entry) const;
  void add_stranger(const DownloadEntry& entry, const std::string& doubt,
                    const std::vector<std::size_t>& candidates);
  void add_partners(std::size_t sender, const Directory& directory);
  void form_teams(const Policy& policy);
  void require_right_roster(const Roster& roster, std::size_t submissions) const;
  void notice_canvas_groups(const Roster& roster);
  void notice_possible_owners();
  std::size_t add(Identity identity);
  void unite(std::size_t one, std::size_t other);
  std::string describe(const std::vector<std::size_t>& some) const;
  /// Gives each new member an id, and returns the directory of all.
  Directory list_members();

  Platform m_platform;
  bool m_has_roster;
  const Clones& m_clones;
  Clones m_joined_clones;  ///< These go before m_clones
  std::optional<RosterIndex> m_index;
  std::string m_repository_prefix;  ///< The "lab-1-" of "lab-1-red-team"
  std::vector<Member> m_members;
  std::map<const RosterRow*, std::size_t> m_by_row;
  std::vector<std::vector<std::size_t>> m_teams;  ///< The members, by Member::team
  std::vector<const DownloadEntry*> m_unknown;    ///< Those that fit nobody
  std::vector<Attention> m_attention;
  Directory m_directory{{}};
};

/// The id of someone who has no submission to be named by. It may not be unique.
std::string file_name_for(const Identity& identity);

/// Throws an Error unless the download has it.
const DownloadEntry& find_submission(const std::vector<DownloadEntry>& entries,
                                     const Mention& submission);

}  // namespace gradekit
