#pragma once

// Sorts the items of a download by who sent them.

#include <string>
#include <vector>

#include "grading/intake/download.hpp"
#include "grading/intake/listing.hpp"
#include "grading/intake/platform_names.hpp"

namespace gradekit {

struct Upload {
  Item item;
  PlatformName name;
};

struct Sending {
  DownloadEntry entry;          ///< Its id is not yet safe or unique
  std::vector<Upload> uploads;  ///< Of the last attempt
  bool is_plain = false;        ///< One folder or archive, which no platform has named
};

/// The platform that named most of them.
Platform recognise_platform(const std::vector<Item>& items);

/// Whether an item that no platform has named can be a student's work, unlike a roster or a README.
bool may_be_submission(const Item& item);

/// Adds the names of what belongs to nobody to `ignored`.
std::vector<Sending> sort_by_sender(Platform platform, std::vector<Item> items,
                                    std::vector<std::string>& ignored);

}  // namespace gradekit
