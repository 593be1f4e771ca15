#pragma once

#include <map>
#include <string>

namespace gradekit {

/// Bounds the time that one submission's hangs can take. Code that has never hung gets the full
/// limits, so this cannot cost a correct solution anything. What has hung once gets a tenth of
/// them, or several times its slowest good call; once many things have hung, everything does.
/// What has done nothing but hang, again and again, gets less still.
class TimeoutBudget {
public:
  /// The share of `limit_seconds`, and of the limits that go with it, that `name` is now allowed.
  double share(const std::string& name, double limit_seconds) const;
  void record_success(const std::string& name, double seconds);
  void record_hang(const std::string& name, double seconds);
  /// A crash, or another limit than time. It shortens no limit.
  void record_crash(double seconds);
  /// Whether there is time left to look for a smaller input that hangs or crashes.
  bool allows_shrinking() const;

private:
  struct History {
    int hangs = 0;
    bool has_ended = false;
    double slowest_success = 0;
  };
  std::map<std::string, History> m_history;
  double m_first_hang_seconds = 0;
  double m_shrinking_seconds = 0;
};

}  // namespace gradekit
