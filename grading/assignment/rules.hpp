#pragma once

// The tables of assignment.toml. Each reader expects the earlier ones' part of the assignment.

#include "grading/assignment/assignment.hpp"
#include "harness/util/named_files.hpp"

namespace gradekit {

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
  visit("processes", limits.processes);
  visit("hang_seconds", limits.hang_seconds);
  visit("total_seconds", limits.total_seconds);
  visit("compile_seconds", limits.compile_seconds);
  visit("compile_memory_mb", limits.compile_memory_mb);
  visit("diagnostics_kb", limits.diagnostics_kb);
}

/// Refuses a file whose `format` is not 1.
void read_format(const Table& top);

/// `[submission]`, `[build]`, `[[program]]` and `[limits]`.
void read_specification(const AssignmentFile& file, Assignment& assignment);
/// The `flags` of `[build]`, and the headers that `-I` and `-include` lead to.
void read_flags(const Table& table, const AssignmentFile& file, BuildRules& rules);
/// A student's main is looked for where the reference has its own. It comes after the kinds have
/// loaded, since some of the files in the reference's folder may be theirs.
void find_reference_mains(const AssignmentFile& file);
/// What read_specification reads, and the stub's course files, for a handout.
void write_specification(const Assignment& assignment, HandoutWriter& handout);

/// Every `[[check]]`, each of which goes to its kind.
void read_rubric(const AssignmentFile& file, const CheckKinds& kinds, Assignment& assignment);

}  // namespace gradekit
