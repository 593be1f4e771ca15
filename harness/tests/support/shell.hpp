#pragma once

// For end-to-end tests. The built programs are first on the PATH.

#include <string>

#include "harness/util/files.hpp"

namespace gradekit {

fs::path build_folder();
fs::path source_folder();

struct ShellResult {
  int code = 0;
  std::string out;
  std::string err;
};

/// Runs a command line with sh, in `folder`, with no input.
ShellResult shell(const std::string& command, const fs::path& folder = ".");

/// As one word of such a command line.
std::string quote(const std::string& word);

}  // namespace gradekit
