#pragma once

#include <string>
#include <vector>

#include "grading/result/result.hpp"

namespace gradekit {

/// Which checks were mended or newly broken since each last ran on the submission at that path, in
/// a sentence each. This run is remembered in the cache for the next.
std::vector<std::string> news_since_last_run(const Result& result, const fs::path& submission);

}  // namespace gradekit
