#pragma once

#include <vector>

#include "grading/intake/assembly.hpp"
#include "grading/intake/received_files.hpp"

namespace gradekit {

/// Adds what a build or a script may need beside the code: other text, and empty folders.
void add_files_for_commands(Assembly& assembly, const std::vector<const SentFile*>& others,
                            const std::vector<SentFile>& hidden);

}  // namespace gradekit
