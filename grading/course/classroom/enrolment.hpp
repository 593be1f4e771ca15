#pragma once

// Who is in the class, who sent what, and who are partners.

#include <optional>
#include <string>
#include <vector>

#include "grading/course/policy/policy.hpp"
#include "grading/course/roster/roster.hpp"
#include "grading/intake/download.hpp"
#include "grading/report/pages.hpp"

namespace gradekit {

/// It points into the roster and the download.
struct Member {
  std::string id;
  Identity identity;
  const RosterRow* row = nullptr;
  const DownloadEntry* sent = nullptr;  ///< Their own submission
  std::size_t team = 0;                 ///< Equal for partners, and for nobody else
};

class Enrolment {
public:
  /// A submission that cannot be tied to one student of the roster is a member by itself.
  Enrolment(Platform platform, const std::vector<DownloadEntry>& entries,
            const std::optional<Roster>& roster, const Policy& policy);

  const std::vector<Member>& members() const { return m_members; }
  const std::vector<Attention>& attention() const { return m_attention; }

  /// Nothing if nobody fits. It throws an Error if several do.
  std::optional<std::size_t> find(const Mention& student) const;
  /// Throws an Error if nobody fits, too.
  std::size_t require(const Mention& student) const;

private:
  void enrol(const Roster& roster);
  void place_senders(const std::vector<DownloadEntry>& entries, const Policy& policy);
  void add_stranger(const DownloadEntry& entry, const std::string& doubt);
  void add_partners(std::size_t sender, const Directory& directory);
  void form_teams(const Policy& policy);
  std::size_t add(Identity identity);
  void unite(std::size_t one, std::size_t other);
  /// Gives each new member an id, and returns the directory of all.
  Directory list_members();

  Platform m_platform;
  bool m_has_roster;
  std::vector<Member> m_members;
  std::vector<Attention> m_attention;
  Directory m_directory{{}};
};

/// Throws an Error unless the download has it.
const DownloadEntry& find_submission(const std::vector<DownloadEntry>& entries,
                                     const Mention& submission);

}  // namespace gradekit
