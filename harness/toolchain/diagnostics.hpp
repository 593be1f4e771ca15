#pragma once

// A compiler's errors as a student is shown them.

#include <functional>
#include <string>
#include <vector>

#include "harness/model/build.hpp"
#include "harness/toolchain/messages.hpp"

namespace gradekit {

using FileFilter = std::function<bool(const std::string& path)>;

/// Shorter, and with types spelled as people write them.
std::string tidy_message(std::string text);

/// The first few errors of a compiler's log. One inside another's header is put at the line of an
/// `own` file that led to it, and no other file's path or text is kept.
std::vector<Diagnostic> read_diagnostics(const std::string& log, const FileFilter& own);

/// All the errors of a log, each told as `read_diagnostics` would.
std::vector<TracedError> trace_errors(const std::string& log, const FileFilter& own);

/// Every line of `file` that an error, or the account of how it came about, points to.
std::vector<int> lines_blamed(const std::string& log, const std::string& file);

}  // namespace gradekit
