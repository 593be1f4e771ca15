#pragma once

// A class in which every submission earns 8 of 10 points and 1 of extra credit.

#include <gtest/gtest.h>

#include "grading/course/classroom/class_plan.hpp"
#include "grading/course/roster/tests/sample_sheets.hpp"
#include "grading/intake/archive.hpp"
#include "harness/tests/support/errors.hpp"
#include "harness/util/text.hpp"

namespace gradekit::planned {

struct Class {
  std::vector<DownloadEntry> entries;
  std::string roster;
  std::string policy;
  Platform platform = Platform::folder;
  std::string standings;

  // "id<submission score+extra late", then what needs attention.
  Lines outcome() const {
    ClassRules rules = {std::nullopt, parse_policy("format = 1\n" + policy, "p", 10),
                        parse_standings(standings, "s")};
    if (!roster.empty()) {
      rules.roster = parse_roster(roster, "r");
    }
    const ClassPlan plan = plan_class(platform, entries, rules);
    Lines lines;
    for (const PlannedStudent& planned : plan.students) {
      const Student& student = planned.student;
      const DownloadEntry* entry = planned.entry;
      Result result = {.score = 8, .max_score = 10, .extra_credit = 1};
      apply_adjustments(result, student.adjustments);
      const Grade grade = entry != nullptr ? grade_of(result) : student.grade;
      lines.push_back(fmt::format(
          "{}{} {}{}", student.sender.id,
          student.submission == student.sender.id ? "" : "<" + student.submission,
          grade.score ? format_points(*grade.score) + "+" + format_points(grade.extra_credit) : "-",
          student.sender.late ? " late" : ""));
    }
    for (const Attention& note : plan.attention) {
      lines.push_back(heading_of(note.cause) + ": " + note.who);
    }
    return lines;
  }

  std::string error() const {
    return error_of([&] { outcome(); });
  }
};

inline DownloadEntry sent(const std::string& id, const std::string& time = "") {
  return {id, {{id}}, time};
}

inline const std::string deadline_table = R"([deadline]
due = 2025-03-08T23:59:00
time_zone = "America/New_York"
grace_minutes = 10
penalty_per_day = "10%"
penalty_cap = 3
)";

inline const std::string status_unread =
    "Not checked, since the worksheet has no Status in English: drafts, reopened attempts and "
    "whether Moodle agrees on lateness";
inline const std::string disagreement = "The policy and the platform disagree on lateness: ";

}  // namespace gradekit::planned
