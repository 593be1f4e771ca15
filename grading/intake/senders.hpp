#pragma once

// Sorts the items of a download by who sent them.

#include <string>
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
  std::vector<Upload> uploads;  ///< Of the last attempt
  bool is_plain = false;        ///< One folder or archive, which no platform has named
};

/// The platform that named most of them.
Platform recognise_platform(const std::vector<DownloadItem>& items);

/// Whether an item that no platform has named can be a student's work, unlike a roster or a README.
bool may_be_submission(const DownloadItem& item);

/// Adds the names of what belongs to nobody to `ignored`.
std::vector<SenderUploads> sort_by_sender(Platform platform, std::vector<DownloadItem> items,
                                          std::vector<std::string>& ignored);

}  // namespace gradekit
