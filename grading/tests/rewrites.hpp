#pragma once

// Changes to a solution that leave its meaning as it was, and its look quite different.

#include <cstdint>

#include "harness/util/files.hpp"

namespace gradekit {

/// With a few of them made to each source, as the seed decides.
FileSet rewritten(const FileSet& files, std::uint32_t seed);

}  // namespace gradekit
