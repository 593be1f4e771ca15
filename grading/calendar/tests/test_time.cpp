#include <gtest/gtest.h>

#include "grading/calendar/time.hpp"
#include "harness/tests/support/errors.hpp"
#include "harness/tests/support/generators.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

const cctz::time_zone& new_york() {
  static const cctz::time_zone zone = load_time_zone("America/New_York");
  return zone;
}

Instant at(const std::string& text, DateOrder order = DateOrder::unknown) {
  return parse_time(text, new_york(), order).instant;
}

TEST(Time, ReadsBackEverySpelling) {
  EXPECT_TRUE(rc::check([] {
    const Instant instant(cctz::seconds(60LL * between(16'000'000, 50'000'000)));
    const auto zone = load_time_zone(*rc::gen::element<std::string>(
        "UTC", "America/New_York", "Europe/Berlin", "Asia/Kolkata", "Australia/Lord_Howe"));
    RC_ASSERT(at(format_time(instant, zone)) == instant);
    RC_ASSERT(parse_iso_time(format_time(instant, zone)).value() == instant);
    RC_ASSERT(parse_iso_time(format_utc(instant)).value() == instant);
    for (const char* form : {"%Y-%m-%d %H:%M:%S", "%Y/%m/%d %H:%M", "%A, %e %B %Y, %l:%M %p",
                             "%b %d, %Y at %I:%M%p", "%d.%m.%Y %H:%M", "%d/%m/%y %H:%M:%S.000"}) {
      const auto read = parse_time(cctz::format(form, instant, zone), zone, DateOrder::day_first);
      RC_ASSERT(read.instant == instant || (read.doubtful && read.instant < instant));
    }
  }));
}

TEST(Time, AnyTextGivesATimeOrAnError) {
  EXPECT_TRUE(rc::check([] {
    const std::string text = text_from({"2031", "-", "02", "3", ":", " ", "T", "Z", "+", "pm", "/",
                                        "Feb", "99999999999", "\xFF", ".", "2031-02-03 4:05"});
    const std::string error = error_of([&] { at(text); });
    RC_ASSERT(error == "no error" || error.starts_with("cannot read the time '"));
  }));
}

TEST(Time, ReadsWhatPeopleType) {
  for (const char* text :
       {"Tues, Sept 2nd, 2031 at 4:05 p.m.", "2nd of September 2031 16:05 EDT",
        "2Sep2031 4:05\u202FPM", "2-Sep-31 15:05 GMT-5", "2.9.31 22:05:00,5 +0200",
        "2031 Sep 3 1:35 UTC+5:30", "Dienstag, 2. September 2031, 16:05",
        "mardi 2 sept. 2031, 22 h 05 +02:00"}) {
    EXPECT_EQ(at(text), at("2031-09-02T20:05:00Z")) << text;
  }
}

TEST(Time, NeverGuesses) {
  EXPECT_EQ(at("2/13/2031 4:05 pm"), at("2031-02-13T21:05:00Z"));
  EXPECT_EQ(at("3/4/2031 0:05", DateOrder::month_first), at("2031-03-04 00:05 EST"));
  EXPECT_EQ(at("2031-11-02 01:30 EST"), at("2031-11-02 06:30 UTC"));
  EXPECT_EQ(at("2031-11-02 01:30"), at("2031-11-02 01:30 -0400"));
  for (const char* text : {"3/4/2031 0:05", "2031-02-30 10:00", "2031-02-03", "2031-02-03 24:30",
                           "2031-02-03 13:00 pm", "2031-02-03 10:00 CET", "45000.5", "3 Feb 9:00",
                           "Feb 2031 9:00", "13/4/31 9:00"}) {
    EXPECT_THROW(at(text), Error) << text;
  }
}

TEST(Time, DaysFollowTheClockAcrossDaylightSaving) {
  const Instant spring = at("2031-03-08 23:59:00");
  EXPECT_EQ(days_after(spring, spring, new_york()), 0);
  EXPECT_EQ(days_after(spring, at("2031-03-09 23:59:00"), new_york()), 1);
  EXPECT_EQ(days_after(spring, at("2031-03-10 00:30:00"), new_york()), 2);
  EXPECT_EQ(days_after(at("2031-11-01 23:59:00"), at("2031-11-02 23:30:00"), new_york()), 1);
  EXPECT_TRUE(rc::check([] {
    const Instant due = add_days(at("2031-01-01 23:59:00"), between(0, 365), new_york());
    const int days = between(0, 400);
    const Instant end = add_days(due, days, new_york());
    RC_ASSERT(contains(format_time(end, new_york()), "T23:59:00"));
    RC_ASSERT(days_after(due, end, new_york()) == days);
    RC_ASSERT(days_after(due, end + cctz::seconds(1), new_york()) == days + 1);
  }));
}

}  // namespace
}  // namespace gradekit
