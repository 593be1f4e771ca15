#pragma once

// What a program asks the supervisor about process groups: see sandbox/process_groups.hpp. It goes
// over the socket of model/probe.hpp, where its size tells it from the other requests.

namespace gradekit::job_control {

struct Request {
  enum class Call : int { set_group, get_group, set_foreground, get_foreground };
  Call call;
  int thread;
  int process;
  int group;
};

/// In place of an error, a reply has the group that was asked for, negated.
constexpr int as_reply(int group) {
  return -group;
}

}  // namespace gradekit::job_control
