#include "grading/course/marks/standing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grading/course/marks/conflicts.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string reason_for_conflict(const History& history, const std::vector<std::size_t>& sides) {
  const std::string& one = history.entries()[sides.front()].action->by;
  const std::string& other = history.entries()[sides.back()].action->by;
  return one == other
             ? fmt::format("It was marked twice as {}, each time without seeing the other marks.",
                           one)
             : fmt::format("{} and {} each marked it without seeing the other's marks.", one,
                           other);
}

std::string reason_to_hold(const HandCheck& check, const History& history) {
  std::set<std::string> missing = history.missing();
  for (std::size_t place = 0; place < history.entries().size() && !missing.empty(); ++place) {
    const History::Entry& entry = history.entries()[place];
    if (!history.is_undone(place) && std::ranges::any_of(entry.adds, [&](const Mark& mark) {
          return mark.is_verdict() && mark.check == check.id;
        })) {
      std::erase_if(missing, [&](const auto& id) { return entry.action->missed.contains(id); });
    }
  }
  std::vector<std::string> files;
  std::ranges::transform(missing, std::back_inserter(files),
                         [](const std::string& id) { return "marks/" + id + ".json"; });
  return files.empty() ? ""
                       : fmt::format("Marks are missing: restore {}, or mark it again.",
                                     short_list(files, 3));
}

std::string reason_to_look_again(const HandCheck& check, const Marks& marks,
                                 const std::string& version) {
  if (std::ranges::none_of(
          marks, [&](const Mark* mark) { return mark->is_verdict() && mark->digest == version; })) {
    return "The submission has changed since it was marked.";
  }
  const Mark* verdict = *std::ranges::find_if(marks, &Mark::is_verdict);
  for (const Mark* mark : marks) {
    if (mark->is_verdict() && mark->points != verdict->points) {
      return "It has two scores, from checks that are now one.";
    }
    if (mark->is_verdict() && mark->points.value_or(0) > check.points) {
      return fmt::format("It was given {}, and the check is now out of {}.",
                         format_points(*mark->points), format_points(check.points));
    }
    if (!mark->deduction.empty() && deduction_of(*mark, check) == nullptr) {
      return fmt::format("It has the deduction '{}', which the rubric no longer has.",
                         mark->deduction);
    }
  }
  return "";
}

void add_up(const HandCheck& check, const Marks& marks, MarkStanding& standing) {
  standing.score = check.points;
  std::map<std::string, double> by_deduction;
  for (const Mark* mark : marks) {
    if (mark->is_verdict() && mark->points) {
      standing.score = std::min(*mark->points, check.points);
      standing.taken.clear();
      return;
    }
    double points = mark->points.value_or(0);
    if (const Deduction* deduction = deduction_of(*mark, check)) {
      double& so_far = by_deduction[deduction->id];
      points = std::min(deduction->points, deduction->cap.value_or(check.points) - so_far);
      so_far += points;
    }
    points = std::clamp(std::round(points * 100) / 100, 0.0, standing.score);
    standing.taken[mark->id] = points;
    standing.score = std::round((standing.score - points) * 100) / 100;
  }
}

}  // namespace

const Deduction* deduction_of(const Mark& note, const HandCheck& check) {
  const auto found = std::ranges::find(check.deductions, note.deduction, &Deduction::id);
  return found == check.deductions.end() ? nullptr : &*found;
}

MarkStanding standing_in(const HandCheck& check, const History& history,
                         const std::string& version) {
  Marks own;
  std::set<std::string> originals;
  for (const Mark* mark : history.live()) {
    if (mark->check == check.id && (mark->is_verdict() || mark->takes_points()) &&
        originals.insert(history.original_of(*mark)).second) {
      own.push_back(mark);
    }
  }
  MarkStanding standing = {.why = reason_to_hold(check, history),
                           .sides = sides_in_conflict(history, check.id)};
  add_up(check, own, standing);
  if (!standing.sides.empty()) {
    standing.state = MarkStanding::State::conflict;
    standing.why = trim(reason_for_conflict(history, standing.sides) + ' ' + standing.why);
  } else if (!standing.why.empty()) {
    standing.state = MarkStanding::State::incomplete;
  } else if (std::ranges::any_of(own, &Mark::is_verdict)) {
    standing.why = reason_to_look_again(check, own, version);
    standing.state =
        standing.why.empty() ? MarkStanding::State::marked : MarkStanding::State::look_again;
  }
  return standing;
}

}  // namespace gradekit
