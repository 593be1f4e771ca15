#pragma once

// Which of one sender's uploads make the submission.

#include <vector>

#include "grading/intake/download.hpp"
#include "grading/intake/download_items.hpp"
#include "grading/intake/platform_names.hpp"

namespace gradekit {

struct Upload {
  DownloadItem item;
  PlatformName name;
};

struct SenderUploads {
  DownloadEntry entry;             ///< Its id is not yet safe or unique
  std::vector<Upload> uploads;     ///< Of one attempt
  bool is_plain = false;           ///< One folder or archive, which no platform has named
  bool has_later_attempt = false;  ///< One with no code
};

/// By the names of the files, those in archives included.
bool holds_code(const std::vector<Upload>& uploads);

/// Of one sender's attempts, which are in order of time, the last that holds code, or else the
/// last. It has a doubt if a later one is passed over.
SenderUploads counted_attempt(std::vector<SenderUploads> attempts);

/// The attempt that counts, or where the times cannot be read each attempt, with a doubt. It throws
/// an Error if an attempt bears two people's names, or holds two different files for one name.
std::vector<SenderUploads> last_attempts(Platform platform, std::vector<Upload> uploads);

}  // namespace gradekit
