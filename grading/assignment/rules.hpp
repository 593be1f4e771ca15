#pragma once

// The tables of assignment.toml. Each reader expects the earlier ones' part of the assignment.

#include "grading/assignment/assignment.hpp"
#include "grading/assignment/named_files.hpp"

namespace gradekit {

/// Refuses a file whose `format` is not 1.
void read_format(const Table& top);

/// Whether it is made of letters, digits, '_', '-' and '.', and so is safe in a path or a command.
bool is_plain_name(const std::string& name);

/// `[submission]`, `[build]`, `[limits]` and `[judge]`.
void read_specification(const Table& top, const Home& home, Assignment& assignment);

/// Every `[[check]]`.
void read_rubric(const Table& top, const Home& home, Assignment& assignment);

}  // namespace gradekit
