#pragma once

// Bounds the time that one check loses to hangs. No check knows of another's, so each has the same
// verdict alone as among the others.
//
// A run has its full limit, unless it is found where an earlier run of the check has hung: in the
// same loop, or asleep. Such runs share `hang_seconds` evenly, and what is left of that at the end
// goes to those that were cut short. Only when hangs in many places have cost `total_seconds` is a
// run cut short wherever it is. A solution that never hangs is never cut short.

#include <functional>
#include <set>
#include <string>

#include "harness/model/limits.hpp"
#include "harness/model/outcome.hpp"
#include "harness/sandbox/loop.hpp"
#include "harness/sandbox/process.hpp"

namespace gradekit {

class TimeoutBudget {
public:
  /// What a check's first hang means for its later runs.
  enum class AfterHang {
    runs_count,    ///< Each can still earn its share
    runs_explain,  ///< The verdict is settled, so they may be stopped early at no cost
  };

  TimeoutBudget() = default;
  explicit TimeoutBudget(AfterHang after_hang) : m_after_hang(after_hang) {}
  /// `partial` is whether each of the check's runs earns its share.
  static TimeoutBudget for_check(bool partial) {
    return TimeoutBudget(partial ? AfterHang::runs_count : AfterHang::runs_explain);
  }

  /// Calls `run` with each number below `count`, until it returns false. Then calls it again for
  /// the runs that were cut short, if they can now have much longer.
  void for_each_run(std::size_t count, const Limits& limits,
                    const std::function<bool(std::size_t)>& run);

  /// Says in `allowance` when a wait for `program` may be stopped early.
  void ration(Allowance& allowance, const Limits& limits, const std::string& program) const;
  void record(Stop stop, const Process& process, const std::string& program);
  /// Whether the wait that was recorded last was stopped early.
  bool was_cut() const { return m_was_cut; }
  void add_loops_of(const TimeoutBudget& other) {
    m_loops.insert(other.m_loops.begin(), other.m_loops.end());
  }

  /// The check's verdict is known, and its later runs only look for a smaller input.
  void start_shrinking() { m_is_shrinking = true; }
  /// Whether there is time left to look for a smaller input that hangs or crashes.
  bool allows_shrinking() const;

  /// Says in the outcome if a run of `for_each_run` stayed cut short.
  void note_cuts(Outcome& outcome) const;
  /// A fresh budget. It keeps only the time spent on shrinking, which changes no verdict.
  TimeoutBudget for_next_check() const;

private:
  double slice(const Limits& limits) const;
  bool has_hung_in(const Activity& activity, const std::string& program) const;

  AfterHang m_after_hang = AfterHang::runs_count;
  std::set<Loop> m_loops;
  bool m_has_hung_asleep = false;
  bool m_is_shrinking = false;
  double m_hung_seconds = 0;
  double m_repeated_seconds = 0;  // Of those, where an earlier run had hung
  double m_shrinking_seconds = 0;
  std::size_t m_runs_left = 0;  // Zero if that is not known
  bool m_was_cut = false;
  std::size_t m_runs_cut = 0;
};

}  // namespace gradekit
