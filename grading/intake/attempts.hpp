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
  DownloadEntry entry;          ///< Its id is not yet safe or unique
  std::vector<Upload> uploads;  ///< Of one attempt
  bool is_plain = false;        ///< One folder or archive, which no platform has named
};

/// The last attempt, or where the times cannot be read each attempt, with a doubt. It throws an
/// Error if an attempt bears two people's names, or holds two different files for one name.
std::vector<SenderUploads> last_attempts(Platform platform, std::vector<Upload> uploads);

}  // namespace gradekit
