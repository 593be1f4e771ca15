#pragma once

#include <cstddef>
#include <functional>

namespace gradekit {

/// How many jobs this process has the processors and the memory for, a container's limits included.
int default_jobs();

/// Calls `work(0)` to `work(count - 1)` on up to `jobs` threads. After an exception no more work
/// starts, and it is thrown again here.
void parallel_for(std::size_t count, int jobs, const std::function<void(std::size_t)>& work);

}  // namespace gradekit
