#pragma once

// What the platforms say in the names of the files and folders of a download.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "grading/intake/download.hpp"

namespace gradekit {

struct PlatformName {
  std::string sender;  ///< Equal for all that one student or group sent
  Person person;
  std::string attempt;       ///< The time as it is written, which is equal within an attempt
  std::string submitted_at;  ///< The same in ISO 8601. Empty if it cannot be read
  bool marked_late = false;
  std::uint64_t upload = 0;  ///< Canvas's number for the file, which grows with time
  /// Moodle's kind of submission, a Canvas quiz's question, or Blackboard's word for "attempt".
  std::string part;
  std::string file;         ///< The student's own name for it. Empty for a folder or a receipt
  std::string return_name;  ///< See DownloadEntry
  std::string doubt;        ///< See DownloadEntry
};

/// "Zed Fake_77", for a participant or a group. Empty without a number.
std::string moodle_return_name(std::string_view name, const std::string& number);

/// "Zed Fake_77_assignsubmission_file_main.cpp", or a folder without the last part.
std::optional<PlatformName> parse_moodle_name(std::string_view name);
/// "Stack_zfake_attempt_2031-02-03-16-05-06_main.cpp", with "attempt" in any language, or a
/// receipt, which ends "-06.txt". The sender is "Stack_zfake", since either half may hold a '_'.
std::optional<PlatformName> parse_blackboard_name(std::string_view name);
/// "11-22 - Zed Fake - Feb 3, 2031 405 PM - main.cpp", or a folder without the last part.
std::optional<PlatformName> parse_brightspace_name(std::string_view name);

/// See DownloadEntry::id. A name that is safe already stays as it is.
std::string safe_id(std::string_view name);

}  // namespace gradekit
