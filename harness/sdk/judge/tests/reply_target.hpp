#pragma once

// Feeds bytes to everything that decodes what a student's process sends. Shared by the fuzzer and
// by the quick property in the tests.

#include <array>
#include <deque>
#include <forward_list>
#include <map>
#include <optional>
#include <set>
#include <stack>
#include <string>
#include <tuple>
#include <vector>

#include "harness/sandbox/fault.hpp"
#include "harness/sdk/judge/replies.hpp"

namespace gradekit {

/// One of each shape that wire.hpp knows.
struct Everything {
  enum class Kind : unsigned char { one, two };
  struct Inner {
    bool flag = false;
    Kind kind = Kind::one;
    std::optional<std::string> text;
    bool operator==(const Inner&) const = default;
  };
  std::array<int, 2> numbers{};
  std::vector<std::vector<short>> rows;
  std::vector<bool> flags;
  std::map<std::string, Inner> by_name;
  std::set<long> members;
  std::tuple<char, std::pair<int, std::string>> tuple;
  std::forward_list<int> list;
  std::stack<int> stack;
  std::array<std::string, 2> words;
  bool operator==(const Everything&) const = default;
};

/// Returns how many replies, all with the tag 0, it could read.
inline int decode_untrusted(std::string bytes) {
  crash_fault(6, bytes, {});
  int replies = 0;
  try {
    for (; holds_message(bytes); ++replies) {
      take_reply(bytes, 0, [](wire::Reader& in) { wire::take<Everything>(in); });
    }
  } catch (const wire::Malformed&) {
    // The one way in which it may refuse.
  }
  return replies;
}

}  // namespace gradekit
