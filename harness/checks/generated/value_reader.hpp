#pragma once

#include "gradekit/table.hpp"
#include "harness/checks/generated/description.hpp"

namespace gradekit {

/// Splits `text`, which is the key's or a part of it, at each `{name}`. The names must be keys of
/// `values`.
Template read_template(const Table& table, const std::string& key, const std::string& text,
                       const Table& values);

/// Adds the rule that `values` gives this name, and for a word or a line that of its letters.
void read_value(const Table& values, const std::string& name,
                std::map<std::string, ValueRule>& rules);

}  // namespace gradekit
