#include <gtest/gtest.h>

#include "grading/course/policy/policy.hpp"
#include "harness/tests/support/errors.hpp"

namespace gradekit {
namespace {

TEST(Policy, NamesTheLineOfAMistake) {
  const std::string deadline = "[deadline]\ntime_zone = 'America/New_York'\n";
  const std::string due = deadline + "due = 2031-03-01T23:59:00\n";
  const std::pair<std::string, const char*> cases[] = {
      {"[deadline]\ntime_zone = 'EST'",
       "p:2: unknown time zone 'EST': name it as the tzdata package does, such as "
       "America/New_York"},
      {deadline + "due = 2031-03-09T02:30:00",
       "p:3: the clocks of America/New_York skip or repeat this time: add its offset"},
      {deadline + "due = 2031-03-09",
       "p:3: cannot read the time '2031-03-09': it needs a date and a time of day, as in "
       "2031-02-03 23:59:00"},
      {due + "penalty_per_day = '10'",
       "p:4: 'penalty_per_day' is a number of points, or a share such as \"10%\""},
      {due + "penalty_cap = -5", "p:4: 'penalty_cap' must be from 0 to 1000000"},
      {due + "grace_minute = 5", "p:4: unknown key 'grace_minute'; did you mean 'grace_minutes'?"},
      {due + "[[extension]]\nstudent = 'a'", "p:4: an extension has either 'days' or 'due'"},
      {"[[extension]]\nstudent = 'a'\ndays = 1", "p:1: an extension needs a [deadline]"},
      {"[[manual]]\nstudent = 'a'\npoints = 1", "p:1: 'reason' is missing"},
      {"[[override]]\nstudent = 'a'\nscore = 1\nreason = ' '", "p:4: 'reason' is empty"},
      {"\n", "p is empty. To grade with no policy, pass --policy none"},
      {"format = 2", "p:1: this gradekit reads format 1"}};
  for (const auto& entry : cases) {
    EXPECT_EQ(error_of([&] { parse_policy(entry.first, "p", 10); }), entry.second);
  }
}

}  // namespace
}  // namespace gradekit
