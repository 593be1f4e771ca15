#include "harness/compile/locator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "harness/compile/diagnostics.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t most_callers = 4;

// The compiler recorded its own temporary folder, so a student's file is known by what follows it.
std::string own_file(const std::string& recorded, const Build& build) {
  const auto folder = recorded.rfind("/gradekit-");
  const auto end = folder == std::string::npos ? folder : recorded.find('/', folder + 1);
  std::string path = end == std::string::npos ? recorded : recorded.substr(end + 1);
  return std::ranges::count(build.student_files, path) > 0 ? path : "";
}

// addr2line answers each address with a line for it, then one for each function inlined there.
std::map<std::uint64_t, std::vector<Location>> read_answer(const std::string& answer,
                                                           const Build& build) {
  std::map<std::uint64_t, std::vector<Location>> places;
  std::uint64_t address = 0;
  for (const std::string& line : split_lines(answer)) {
    if (line.starts_with("0x")) {
      address = std::strtoull(line.c_str(), nullptr, 16);
    } else if (const auto place = leading_location(line); place && place->line > 0) {
      if (std::string file = own_file(place->file, build); !file.empty()) {
        places[address].push_back({std::move(file), place->line});
      }
    }
  }
  return places;
}

}  // namespace

void locate_crashes(const Toolchain& toolchain, const ToolRunner& tools, const Build& build,
                    std::vector<Outcome>& outcomes) {
  std::set<std::string> addresses;
  for (const Outcome& outcome : outcomes) {
    for (const std::uint64_t address : outcome.stack) {
      addresses.insert(fmt::format("{:#x}", address));
    }
  }
  fs::path tool = toolchain.compiler.parent_path() / "addr2line";
  tool = fs::exists(tool) ? tool : "/usr/bin/addr2line";
  if (addresses.empty() || !fs::exists(tool)) {
    return;
  }
  auto places =
      read_answer(tools
                      .run(tool, concatenate(Arguments{"-a", "-i", "-e", "program"}, addresses),
                           {{"program", read_file(build.executable.path)}})
                      .product,
                  build);
  for (Outcome& outcome : outcomes) {
    std::vector<std::string> trail;
    for (const std::uint64_t address : std::exchange(outcome.stack, {})) {
      for (const Location& place : places[address]) {
        const std::string text = fmt::format("{}:{}", place.file, place.line);
        if (trail.empty()) {
          outcome.finding.location = place;
        }
        if (trail.size() <= most_callers && std::ranges::count(trail, text) == 0) {
          trail.push_back(text);
        }
      }
    }
    if (trail.size() > 1) {
      std::string& details = outcome.finding.details;
      details =
          fmt::format("Reached from {}.{}{}", join({trail.begin() + 1, trail.end()}, ", from "),
                      details.empty() ? "" : "\n", details);
    }
  }
}

}  // namespace gradekit
