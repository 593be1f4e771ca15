#pragma once

// What valgrind's tools write, as counts by place. A program could write in those files too, so
// nothing in them is trusted to be well formed.

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>

namespace gradekit {

enum class Measure { instructions, heap };

/// An address in the program, or a number that stands for one in a library.
using CodePlace = std::uint64_t;

/// Where one run's instructions, or the bytes of its heap at their peak, were spent.
struct Profile {
  std::uint64_t total = 0;
  /// How often each instruction ran, or the bytes that each call of an allocator holds.
  std::map<CodePlace, std::uint64_t> counts;
  std::map<CodePlace, std::string> function_of;
  /// All that was spent within a function, by that function and the place of the call.
  std::map<std::pair<std::string, CodePlace>, std::uint64_t> calls;

  std::uint64_t count_at(CodePlace place) const;
};

/// Whether callgrind has finished writing this dump.
bool is_whole_dump(std::string_view dump);
/// Adds a dump of callgrind's. `program` is the executable's file name. The work of the dynamic
/// loader is left out: it is most of a short run, and none of it is the solution's.
void add_callgrind_dump(Profile& profile, std::string_view dump, std::string_view program);

/// The largest of massif's snapshots, less the buffers that the standard library keeps for itself.
Profile read_massif_peak(std::string_view text);

}  // namespace gradekit
