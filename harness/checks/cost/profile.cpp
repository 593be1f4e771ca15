#include "harness/checks/cost/profile.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "harness/util/digest.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string_view take_until(std::string_view& text, char end) {
  const std::string_view part = text.substr(0, text.find(end));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

// The number that `word` starts with, or 0.
std::uint64_t leading_number(std::string_view word) {
  const bool is_hexadecimal = word.starts_with("0x");
  word.remove_prefix(is_hexadecimal ? 2 : 0);
  std::uint64_t number = 0;
  std::from_chars(word.data(), word.data() + word.size(), number, is_hexadecimal ? 16 : 10);
  return number;
}

// A program or a library. Its folder is left out, as the program's differs from run to run.
struct CodeFile {
  CodeFile() = default;
  CodeFile(std::string_view path, std::string_view program)
      : name(path.substr(path.rfind('/') + 1)), is_loader(name.starts_with("ld-linux")) {
    if (name != program) {
      base = (leading_number("0x" + digest_of(name).substr(0, 7)) + 1) << 32;
    }
  }

  std::string name;
  bool is_loader = false;
  CodePlace base = 0;
};

// The buffers of streams depend only on how a program reads and prints. The C++ library's pool for
// exceptions is asked for by a function that it does not export.
bool names_library_buffer(std::string_view frame) {
  return (contains(frame, ": ??? ") && contains(frame, "/libstdc++")) ||
         std::ranges::any_of(
             std::array{"file_doallocate", "_M_allocate_internal_buffer", "eh_alloc.cc"},
             [&](const char* name) { return contains(frame, name); });
}

// Each line of a tree is " n2: 4096 0x4011A0: main (a.c:4)", indented by its depth. A node's
// children are its callers.
Profile read_heap_tree(std::string_view tree) {
  Profile profile;
  std::vector<CodePlace> path;
  bool is_for_library = false;
  while (!tree.empty()) {
    std::string_view line = take_until(tree, '\n');
    const std::size_t depth = line.find_first_not_of(' ');
    if (depth == 0 || depth > path.size() + 1) {
      continue;
    }
    line.remove_prefix(depth);
    take_until(line, ' ');
    const std::uint64_t bytes = leading_number(take_until(line, ' '));
    const CodePlace place = leading_number(line);
    path.resize(depth - 1);
    is_for_library = depth == 1 ? names_library_buffer(line) : is_for_library;
    if (!is_for_library && depth == 1) {
      profile.total += bytes;
      profile.counts[place] += bytes;
    } else if (!is_for_library && path.back() != place) {
      profile.calls[{std::to_string(path.back()), place}] += bytes;
    }
    profile.function_of[place] = std::to_string(place);
    path.push_back(place);
  }
  return profile;
}

}  // namespace

std::uint64_t Profile::count_at(CodePlace place) const {
  const auto found = counts.find(place);
  return found == counts.end() ? 0 : found->second;
}

bool is_whole_dump(std::string_view dump) {
  return dump.ends_with('\n') && dump.rfind("\ntotals: ") != std::string_view::npos;
}

// A line "0x4010c0 4947" is an instruction of the last "fn=" and its count. After "calls=" it is
// instead a call of the last "cfn=", and all that was spent within it.
void add_callgrind_dump(Profile& profile, std::string_view dump, std::string_view program) {
  CodeFile file;
  std::string function;
  std::string callee_file;
  std::string callee;
  bool is_call = false;
  while (!dump.empty()) {
    std::string_view line = take_until(dump, '\n');
    if (line.starts_with("0x")) {
      const CodePlace place = file.base + leading_number(take_until(line, ' '));
      const std::uint64_t count = leading_number(line);
      if (!file.is_loader) {
        profile.function_of.try_emplace(place, function);
        (is_call ? profile.calls[{callee, place}] : profile.counts[place]) += count;
        profile.total += is_call ? 0 : count;
      }
      is_call = false;
      continue;
    }
    const std::string_view key = take_until(line, '=');
    if (key == "ob") {
      file = CodeFile(line, program);
    } else if (key == "fn") {
      function = file.name + ' ' + std::string(line);
    } else if (key == "cob") {
      callee_file = line.substr(line.rfind('/') + 1);
    } else if (key == "cfn") {
      callee = (callee_file.empty() ? file.name : callee_file) + ' ' + std::string(line);
      callee_file.clear();
    } else if (key == "calls") {
      is_call = true;
    }
  }
}

Profile read_massif_peak(std::string_view text) {
  constexpr std::string_view start = "\nheap_tree=";
  Profile peak;
  for (std::size_t at = text.find(start); at != std::string_view::npos;
       at = text.find(start, at + 1)) {
    Profile snapshot = read_heap_tree(text.substr(at, text.find("\n#", at) - at));
    if (snapshot.total > peak.total) {
      peak = std::move(snapshot);
    }
  }
  return peak;
}

}  // namespace gradekit
