#pragma once

#include <cstdint>
#include <vector>

namespace gradekit::adapter {

/// The stack from which this thread last threw. By the time of the catch it is gone.
std::vector<std::uint64_t> last_throw_site();

}  // namespace gradekit::adapter
