#pragma once

#include <map>
#include <mutex>
#include <string>

#include "harness/compile/hoisting.hpp"
#include "harness/compile/tool_runner.hpp"
#include "harness/compile/toolchain.hpp"

namespace gradekit {

/// Keeps precompiled sets of library headers for g++. They hold nothing of any student's, and
/// whether one is used changes only the time that a file takes.
class Precompiler {
public:
  /// A set is precompiled when it is asked for this many times.
  Precompiler(const Toolchain& toolchain, const ToolRunner& tools, int demand_needed);

  /// The arguments that preload as many of `wanted` as are at hand, and no other header.
  Arguments arguments_for(const HeaderSet& wanted, const Arguments& flags);

private:
  std::string family_of(const Arguments& flags) const;
  std::vector<HeaderSet> known_sets(const std::string& family) const;
  bool make(const HeaderSet& headers, const Arguments& flags);

  const Toolchain& m_toolchain;
  const ToolRunner& m_tools;
  int m_demand_needed;
  std::mutex m_mutex;
  std::map<std::string, int> m_demand;
};

}  // namespace gradekit
