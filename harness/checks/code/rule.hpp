#pragma once

#include <string>

#include "gradekit/table.hpp"
#include "harness/util/toml_writer.hpp"

namespace gradekit {

/// One of a check's `rules`.
struct Rule {
  enum class Subject { recurse, loop, call, go_to, mutable_global, private_data, length };

  Subject subject = Subject::recurse;
  bool is_required = false;  ///< `must`, as against `must_not`
  std::string function;      ///< Empty for all of the student's code
  std::string callee;
  std::string class_name;
  int max_lines = 0;
};

Rule read_rule(const Table& table);
void write_rule(const Rule& rule, const TomlWriter& table);

}  // namespace gradekit
