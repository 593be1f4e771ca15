#pragma once

// A class's submissions: a platform's bulk download, zipped or unpacked, or a folder with one
// folder, git clone or archive per student. Every string but `id` is untrusted.

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "grading/intake/submission.hpp"

namespace gradekit {

enum class Platform { folder, canvas, moodle, blackboard, brightspace, gradescope };

/// "folder", "canvas", "moodle", "blackboard", "brightspace" or "gradescope".
std::string_view platform_name(Platform platform);

/// What the platform tells of a student. The rest is empty.
struct Person {
  /// As the platform writes it. Canvas's is the sortable name squeezed to "fakezed", a plain
  /// folder's is the folder's name, and a group's name stands here where members are not given.
  std::string name;
  /// Canvas's user id, Moodle's participant number, or Brightspace's user id.
  std::string platform_id;
  std::string login;       ///< Blackboard's username
  std::string student_id;  ///< The school's number: Gradescope, and some Brightspace sites
  std::string email;       ///< Gradescope
};

/// One sender's last attempt that holds code, or else their last.
struct DownloadEntry {
  /// Unique, printable, and safe as a file name: it has no '/', and starts with no '.' or '-'. A
  /// later download gives the same student the same id. In a plain folder it is the name of the
  /// folder, or of the archive less its extension.
  std::string id;
  std::vector<Person> people;  ///< The sender, then any partners. Never empty
  /// As the platform records it, or empty. Gradescope's has an offset, "2031-02-03T12:05:06Z" or
  /// "...-08:00". Blackboard's and Brightspace's has none: it is the course's local time.
  std::string submitted_at;
  bool marked_late = false;  ///< Canvas's LATE mark, which comes with no time
  int attempts = 1;          ///< How many the download holds
  /// The name under which the platform takes feedback for it. Empty if there is none.
  std::string return_name;
  /// What a person must check about who sent it, or whether it is their last attempt.
  std::string doubt;
  bool is_quiz = false;  ///< Canvas has no groups there, and writes names in another way
  /// False for a comment or a PDF alone. It may open archives, and needs the Download.
  std::function<bool()> holds_code = [] { return true; };
  /// Where it lies, if it is a folder on disk that no platform's download holds.
  fs::path folder;
};

class Download {
public:
  /// Lists the senders. It throws an Error if `path` is missing, cannot be unpacked, holds no
  /// submission, or would give one student the work of several. One student's bad files never do
  /// that: they become a refusal in `load`. `encoding` is as for ArchiveReader.
  explicit Download(const fs::path& path, std::string_view encoding = "");
  Download(Download&& other) noexcept;
  ~Download();

  Platform platform() const;
  /// Sorted by id.
  const std::vector<DownloadEntry>& entries() const;
  /// Names of what belongs to nobody, such as a stray file among the students' folders.
  const std::vector<std::string>& ignored() const;

  /// Reads one of `entries()`, from any thread, and keeps nothing of it. It throws only for a fault
  /// of this machine.
  Submission load(const DownloadEntry& entry, const Assignment& assignment) const;

private:
  struct State;
  std::unique_ptr<State> m_state;
};

}  // namespace gradekit
