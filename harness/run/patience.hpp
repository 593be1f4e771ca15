#pragma once

#include <map>
#include <string>

namespace gradekit {

/// Bounds the time that one submission's hangs can take. Code that has never hung gets the full
/// limits, so this cannot cost a correct solution anything. What has hung once gets a tenth of
/// them, or several times its slowest good call; once hangs have used up a budget, everything does.
class Patience {
public:
  /// The share of `limit_seconds`, and of the limits that go with it, that `name` is now allowed.
  double share(const std::string& name, double limit_seconds) const;
  void record_success(const std::string& name, double seconds);
  void record_hang(const std::string& name, double seconds);
  /// Whether hangs have taken so long that none should be shrunk any more.
  bool worn_out() const;

private:
  struct History {
    bool hung = false;
    double slowest_success = 0;
  };
  std::map<std::string, History> m_history;
  double m_hang_seconds = 0;
};

}  // namespace gradekit
