#pragma once

// The tables of assignment.toml. Each reader expects the earlier ones' part of the assignment.

#include "grading/assignment/assignment.hpp"
#include "harness/util/named_files.hpp"

namespace gradekit {

/// The values of `compare`, in the order of Comparison::Mode.
inline constexpr const char* comparison_modes[] = {"lines", "exact", "words", "pattern"};

/// Calls `visit(key, field)` for each key of `[limits]`.
template <class SomeLimits, class Visitor>
void visit_limits(SomeLimits& limits, const Visitor& visit) {
  visit("cpu_seconds", limits.cpu_seconds);
  visit("program_cpu_seconds", limits.program_cpu_seconds);
  visit("check_cpu_seconds", limits.check_cpu_seconds);
  visit("wall_seconds", limits.wall_seconds);
  visit("memory_mb", limits.memory_mb);
  visit("stack_mb", limits.stack_mb);
  visit("output_mb", limits.output_mb);
  visit("file_mb", limits.file_mb);
  visit("threads", limits.threads);
  visit("compile_seconds", limits.compile_seconds);
  visit("compile_memory_mb", limits.compile_memory_mb);
  visit("diagnostics_kb", limits.diagnostics_kb);
}

/// Refuses a file whose `format` is not 1.
void read_format(const Table& top);

/// Whether it is made of letters, digits, '_', '-' and '.', and so is safe in a path or a command.
bool is_plain_name(const std::string& name);

/// `[submission]`, `[build]`, `[limits]` and `[judge]`.
void read_specification(const Table& top, const BaseFolder& home, Assignment& assignment);

/// Every `[[googletest]]`.
void read_test_files(const Table& top, const BaseFolder& home, Assignment& assignment);

/// The runs of one input and output check. An expected file that is missing reads as empty.
void read_runs(const Table& entry, const BaseFolder& home, Check& check);

/// Every `[[check]]`.
void read_rubric(const Table& top, const BaseFolder& home, Assignment& assignment);

}  // namespace gradekit
