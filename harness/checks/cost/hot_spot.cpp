#include "harness/checks/cost/hot_spot.hpp"

#include <algorithm>
#include <set>

namespace gradekit {

CallStack calls_leading_to(CodePlace place, const Profile& profile) {
  constexpr std::size_t deepest = 40;
  CallStack stack;
  std::set<std::string> passed;
  for (std::uint64_t most = 1; most > 0 && stack.size() < deepest;) {
    stack.push_back(place);
    const std::string& function = profile.function_of.at(place);
    passed.insert(function);
    most = 0;
    for (auto call = profile.calls.lower_bound({function, 0});
         call != profile.calls.end() && call->first.first == function; ++call) {
      if (call->second > most && !passed.contains(profile.function_of.at(call->first.second))) {
        place = call->first.second;
        most = call->second;
      }
    }
  }
  return stack;
}

std::optional<CodePlace> busiest_line(const Profile& profile, const Build& build,
                                      const Binutils& binutils) {
  using Line = std::pair<std::string, int>;
  std::set<CodePlace> places;
  for (const auto& [place, function] : profile.function_of) {
    if (place >> 32 == 0) {
      places.insert(place);
    }
  }
  std::map<CodePlace, Line> line_of;
  std::set<std::string> own_functions;
  for (const auto& [place, frames] : binutils.calls_at(build.executable.path, places)) {
    const auto own = std::ranges::find_if(frames, [&](const Binutils::Call& frame) {
      return std::ranges::count(build.student_files, frame.location.file) > 0;
    });
    if (own != frames.end() && places.contains(place)) {
      line_of[place] = {own->location.file, own->location.line};
      own_functions.insert(profile.function_of.at(place));
    }
  }
  std::map<Line, std::uint64_t> spent;
  std::optional<CodePlace> busiest;
  const auto add = [&](CodePlace place, std::uint64_t count) {
    if (line_of.contains(place)) {
      const std::uint64_t sum = spent[line_of[place]] += count;
      busiest = !busiest || sum > spent[line_of[*busiest]] ? place : *busiest;
    }
  };
  for (const auto& [place, count] : profile.counts) {
    add(place, count);
  }
  for (const auto& [call, count] : profile.calls) {
    add(call.second, own_functions.contains(call.first) ? 0 : count);
  }
  return busiest;
}

}  // namespace gradekit
