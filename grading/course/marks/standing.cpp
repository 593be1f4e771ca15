#include "grading/course/marks/standing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_verdict(const Mark* mark) {
  return mark->kind == Mark::Kind::verdict;
}

bool saw(const Mark* mark, const Mark* other) {
  return std::ranges::count(mark->saw, other->id) > 0;
}

bool bears_on_score(const Mark* mark) {
  return is_verdict(mark) || !mark->deduction.empty() || mark->points.value_or(0) > 0;
}

// Deductions of two markers who did not see each other's may well be for the same fault.
std::string conflict_among(const Marks& marks) {
  for (auto first = marks.begin(); first != marks.end(); ++first) {
    for (auto second = first + 1; second != marks.end(); ++second) {
      const Mark* one = *first;
      const Mark* other = *second;
      if (is_verdict(one) && is_verdict(other)) {
        if (one->points != other->points) {
          return fmt::format("{} and {} gave different scores.", one->by, other->by);
        }
        continue;
      }
      const auto settles = [&](const Mark* mark) {
        return is_verdict(mark) && saw(mark, one) && saw(mark, other);
      };
      if (one->by != other->by && !saw(one, other) && !saw(other, one) &&
          std::ranges::none_of(marks, settles)) {
        return fmt::format("{} and {} each marked it without seeing the other's marks.", one->by,
                           other->by);
      }
    }
  }
  return "";
}

std::string reason_to_look_again(const HandCheck& check, const Marks& marks,
                                 const std::string& digest) {
  if (std::ranges::none_of(
          marks, [&](const Mark* mark) { return is_verdict(mark) && mark->digest == digest; })) {
    return "The submission has changed since it was marked.";
  }
  for (const Mark* mark : marks) {
    if (is_verdict(mark) && mark->points.value_or(0) > check.points) {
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
    if (is_verdict(mark) && mark->points) {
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

MarkStanding standing_in(const HandCheck& check, const Marks& marks, const std::string& digest) {
  Marks own;
  std::ranges::copy_if(marks, std::back_inserter(own), [&](const Mark* mark) {
    return mark->check == check.id && bears_on_score(mark);
  });
  MarkStanding standing;
  add_up(check, own, standing);
  standing.why = conflict_among(own);
  if (!standing.why.empty()) {
    standing.state = MarkStanding::State::conflict;
  } else if (std::ranges::any_of(own, is_verdict)) {
    standing.why = reason_to_look_again(check, own, digest);
    standing.state =
        standing.why.empty() ? MarkStanding::State::marked : MarkStanding::State::look_again;
  }
  return standing;
}

}  // namespace gradekit
