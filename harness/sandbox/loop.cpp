#include "harness/sandbox/loop.hpp"

#include <algorithm>
#include <map>
#include <vector>

namespace gradekit {

// The calls that led to a loop are the same in every sample, so it lies where they first differ, or
// at the last call that they all make.
std::optional<Loop> loop_of(const Activity& activity, const std::string& program) {
  // A program is linked at a fixed low address, and its libraries lie far above.
  constexpr std::uint64_t end_of_program = 1ULL << 32;
  std::map<std::uint64_t, std::vector<CallStack>> by_outermost;
  for (CallStack stack : activity.samples) {
    std::erase_if(stack, [](std::uint64_t address) { return address >= end_of_program; });
    std::ranges::reverse(stack);
    if (!stack.empty()) {
      by_outermost[stack.front()].push_back(stack);
    }
  }
  if (by_outermost.empty()) {
    return std::nullopt;
  }
  // Unwinding stops short in code that has no tables, such as the linker's stubs.
  const auto& stacks = std::ranges::max_element(by_outermost, {}, [](const auto& group) {
                         return group.second.size();
                       })->second;
  const auto [first, last] = std::ranges::minmax(stacks);
  const auto [low, high] = std::ranges::mismatch(first, last);
  return low == first.end() ? Loop{program, first.back(), first.back()}
                            : Loop{program, *low, *high};
}

}  // namespace gradekit
