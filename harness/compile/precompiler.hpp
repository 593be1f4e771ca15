#pragma once

// A precompiled header changes what compiles unless it holds just what the file starts with. So
// in a build that gives verdicts, a file gets only the library headers that come before anything
// else of it, in their order.

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "harness/source/source_tree.hpp"
#include "harness/toolchain/tool_runner.hpp"
#include "harness/toolchain/toolchain.hpp"

namespace gradekit {

using Headers = std::vector<std::string>;

enum class Preloading {
  exact,      ///< Only what comes before the first line of code
  past_code,  ///< For a build that is only compared with another like it
};

/// The library headers that `source` includes, itself or through its own headers, before its first
/// directive of any other sort.
Headers leading_headers(const SourceTree& tree, const std::string& source,
                        Preloading preloading = Preloading::exact);

/// Keeps precompiled lists of library headers for g++. They hold nothing of any student's, and
/// whether one is used changes only the time that a file takes.
class Precompiler {
public:
  /// A list is precompiled when this many files have started with it.
  Precompiler(const Toolchain& toolchain, const ToolRunner& tools, int demand_needed);

  /// The arguments that preload the longest start of `wanted` that is at hand.
  Arguments arguments_for(const Headers& wanted, const Arguments& flags);

private:
  std::string key_of(const Headers& headers, const Arguments& flags) const;
  bool is_due(const std::string& key);
  bool make(const Headers& headers, const Arguments& flags) const;

  const Toolchain& m_toolchain;
  const ToolRunner& m_tools;
  int m_demand_needed;
  std::mutex m_mutex;
  std::map<std::string, int> m_demand;
};

}  // namespace gradekit
