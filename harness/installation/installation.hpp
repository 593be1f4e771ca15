#pragma once

// Where gradekit's own files are. The build folder is laid out like an installation.

#include <string>
#include <string_view>

#include "harness/util/files.hpp"

namespace gradekit {

std::string_view gradekit_version();

/// Changes whenever this program does, so that nothing made by another build is reused.
const std::string& gradekit_build_id();

fs::path own_executable();
/// <prefix>/share/gradekit: the bundled cases/, reference/ and student_stub/.
fs::path share_folder();
/// <prefix>/lib/gradekit: the judge's libraries, the handouts' runner and prebuilt judges.
fs::path lib_folder();

/// A file built into the program, by its path in the source tree. These are the files of
/// harness/include/, harness/sdk/runtime/ and every folder named assets.
std::string_view resource(std::string_view path);
/// All of them below a folder, by their path within it.
FileSet resources_in(std::string_view folder);

}  // namespace gradekit
