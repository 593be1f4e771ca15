#pragma once

// Sorts the items of a download by who sent them.

#include <string>
#include <vector>

#include "grading/intake/attempts.hpp"

namespace gradekit {

/// The platform that named most of them.
Platform recognise_platform(const std::vector<DownloadItem>& items);

/// Whether an item that no platform has named can be a student's work, unlike a roster or a README.
bool may_be_submission(const DownloadItem& item);

/// Adds the names of what belongs to nobody to `ignored`. It throws an Error rather than merge what
/// different people may have sent.
std::vector<SenderUploads> sort_by_sender(Platform platform, std::vector<DownloadItem> items,
                                          std::vector<std::string>& ignored);

}  // namespace gradekit
