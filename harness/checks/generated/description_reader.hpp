#pragma once

#include "gradekit/table.hpp"
#include "harness/checks/generated/description.hpp"

namespace gradekit {

/// Reads a check's `generate` and `values`, and the names in `args` and in those of its `files`
/// that are strings. A mistake is thrown as an Error with its line.
Description read_description(const Table& entry, const std::vector<std::string>& args);

}  // namespace gradekit
