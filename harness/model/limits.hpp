#pragma once

namespace gradekit {

/// The `[limits]` of an assignment.
struct Limits {
  double cpu_seconds = 3;          ///< One call
  double program_cpu_seconds = 8;  ///< One run of the whole program, or one GoogleTest test
  double check_cpu_seconds = 30;   ///< All the calls of one check
  /// Wall time that one call spends asleep or blocked; a program gets this in proportion to its
  /// CPU time. Waiting for a busy machine's processor never counts.
  double wall_seconds = 3;
  int memory_mb = 512;
  int stack_mb = 64;
  int output_mb = 32;  ///< One call or run
  int file_mb = 16;    ///< All that a program writes in its working folder
  int threads = 128;
  double compile_seconds = 40;  ///< CPU time for one file
  int compile_memory_mb = 2048;
  int diagnostics_kb = 2048;
  int processes = 0;           ///< That a program may have started, at one time
  double hang_seconds = 40;    ///< Shared by a check's runs that hang where another of them has
  double total_seconds = 600;  ///< Lost to one check's hangs, before a run is cut short anywhere
};

}  // namespace gradekit
