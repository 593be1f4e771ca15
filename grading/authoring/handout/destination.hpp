#pragma once

// Writing a handout to a folder, again and again, without ever losing someone's work there.

#include "grading/authoring/handout/handout.hpp"

namespace gradekit {

/// Throws an Error unless `folder` is absent, empty but for .git, or an earlier handout.
void require_handout_folder(const fs::path& folder);

/// Replaces or removes what an earlier handout wrote, and leaves all else. If that would lose an
/// edit, it throws an Error before it changes anything. An interrupt waits until it is done.
void write_handout_folder(const fs::path& folder, const Bundle& bundle);

}  // namespace gradekit
