#pragma once

// Bounds the time of one submission. Until its hangs have cost `hang_seconds`, every run has its
// full limit, so no check affects another. After that, a run that is found in a loop which has
// already hung is stopped early, and sooner each time. Only when hangs have cost twice as much, or
// slow runs `total_seconds`, is any run stopped early. A check that was cut short says so.

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "harness/model/limits.hpp"
#include "harness/model/outcome.hpp"
#include "harness/sandbox/process.hpp"

namespace gradekit {

/// The addresses between which a hung program was seen to go round.
struct Loop {
  std::string program;
  std::uint64_t low = 0;
  std::uint64_t high = 0;
};

/// Plain data, so that it can be handed to a judge and back.
struct TimeSpent {
  double hung_seconds = 0;
  double slow_seconds = 0;
  double shrinking_seconds = 0;
  int cuts = 0;
  std::vector<Loop> loops;
  std::set<std::string> slow_places;  ///< Where a whole check has run out of time

  /// Whether anything here could come to shorten a later check's limits.
  bool matters() const { return hung_seconds + slow_seconds > 0; }
};

class TimeoutBudget {
public:
  /// What a check's first hang means for its later runs.
  enum class AfterHang {
    runs_count,    ///< Each has a verdict of its own
    runs_explain,  ///< They only look for a smaller input, so they may be stopped early at no cost
  };

  TimeoutBudget() = default;
  explicit TimeoutBudget(AfterHang after_hang) : m_after_hang(after_hang) {}

  TimeSpent& spent() { return m_spent; }

  /// Says in `allowance` when a wait for `program` may be stopped early.
  void ration(Allowance& allowance, const Limits& limits, const std::string& program) const;
  void record(Stop stop, const Allowance& allowance, const Process& process,
              const std::string& program);

  /// The time for all the calls of a check, which is now in the function `place`.
  double check_seconds(const Limits& limits, const std::string& place) const;
  void record_slow_check(const Limits& limits, const std::string& place, double seconds);
  void record_calls(const Limits& limits, double seconds);

  /// Whether there is time left to look for a smaller input that hangs or crashes.
  bool allows_shrinking() const;
  /// The check's verdict is known, and its later runs only look for a smaller input.
  void start_shrinking() { m_is_shrinking = true; }
  /// Says in the outcome if any of the check's runs was cut short.
  void finish_check(Outcome& outcome);

private:
  bool is_low(const Limits& limits) const;
  bool is_used_up(const Limits& limits) const;
  double early_share() const;
  void record_hang(double seconds, bool was_cut);

  AfterHang m_after_hang = AfterHang::runs_count;
  TimeSpent m_spent;
  bool m_is_shrinking = false;
  int m_cuts_in_check = 0;
};

/// For the staff, about a check of which a run was stopped early.
inline constexpr const char* cut_short_notice =
    "This check was cut short, because earlier checks had used up the time that one submission "
    "may lose. Run alone, it has its full time, and may pass.";

}  // namespace gradekit
