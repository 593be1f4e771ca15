#pragma once

#include <functional>

#include "harness/checks/cost/profile.hpp"
#include "harness/checks/io/io_run.hpp"
#include "harness/util/error.hpp"
#include "harness/workbench/build_environment.hpp"

namespace gradekit {

/// valgrind is there, but cannot run a program.
struct CounterError : Error {
  using Error::Error;
};

/// With room for valgrind or a sanitizer, for a run of this many instructions. Time is then only a
/// backstop.
Limits limits_under_tool(Limits limits, Measure measure, double instructions);

/// valgrind does not behave quite as the processor does: its long double has only 64 bits. So it is
/// the native run that gives the answer.
struct CountedRun {
  RunResult native;
  RunResult under_valgrind;
};

/// Runs a program natively and under valgrind, confined as any of a student's is.
class Counter {
public:
  /// Empty if it is not installed. $VALGRIND names another, as $CXX does for the compiler.
  static fs::path find_valgrind();
  /// Follows "The check", if that found none.
  static std::string why_no_valgrind();

  Counter(fs::path valgrind, const BuildEnvironment& environment, const Build& build,
          Measure measure);

  /// Whether the program has an instruction that gives orders to valgrind, such as to stop
  /// counting.
  bool steers_valgrind() const;

  /// Fills `profile`. As a count of instructions grows, `has_enough` is asked at the same points on
  /// every run, and must say yes by `most`. The program is then stopped, and there is no result.
  std::optional<CountedRun> count(const IoRun& run, double most, Profile& profile,
                                  const std::function<bool()>& has_enough) const;

private:
  RunResult run_natively(const IoRun& run, std::uint64_t instructions) const;
  std::optional<RunResult> run_under_valgrind(const IoRun& run, double most, Profile& profile,
                                              const std::function<bool()>& has_enough) const;
  Launch launch_for(const Invocation& invocation, const Limits& limits) const;

  fs::path m_valgrind;
  const BuildEnvironment& m_environment;
  const Build& m_build;
  Measure m_measure;
  std::string m_machine_code;
};

}  // namespace gradekit
