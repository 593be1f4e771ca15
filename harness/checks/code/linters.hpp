#pragma once

// Tools that say by themselves what is wrong. Each finding is on a line that the student wrote.

#include "harness/checks/code/inspection.hpp"

namespace gradekit {

Findings compiler_warnings(const Inspection& code, const Toolchain& toolchain,
                           const Arguments& warning_flags);
/// Those in templates, which a compiler gives only for the instances that `tests` make. They must
/// be `suspected`, by the builds of public checks, so that no hidden test changes the verdict.
std::vector<LineNote> warnings_in_instances(const Inspection& code, const Toolchain& toolchain,
                                            const Arguments& warning_flags, const FileSet& tests,
                                            std::vector<LineNote> suspected,
                                            const std::vector<LineNote>& counted);

/// `settings` is the text of a .clang-tidy.
Findings tidy_findings(const Inspection& code, const fs::path& tool, const std::string& settings);

/// `settings` is the text of a .clang-format. A line is one finding, however much is wrong in it.
Findings format_findings(const Inspection& code, const fs::path& tool, const std::string& settings);

// "is refused by ...", if the tool does not take the instructor's flags or settings. Else empty.
std::string warning_flags_error(const BuildEnvironment& environment,
                                const Arguments& warning_flags);
std::string tidy_settings_error(const BuildEnvironment& environment, const fs::path& tool,
                                const std::string& settings);
std::string format_settings_error(const BuildEnvironment& environment, const fs::path& tool,
                                  const std::string& settings);

}  // namespace gradekit
