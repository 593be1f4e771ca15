// The readers of what an instructor supplies: sheets, times, the policy and --shard.

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "grading/course/classroom/tests/support.hpp"
#include "grading/course/cluster/shard.hpp"
#include "grading/course/policy/policy.hpp"
#include "grading/course/roster/roster.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

int between(int least, int most) {
  return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

std::string text_from(const Lines& pieces) {
  return join(*rc::gen::container<Lines>(rc::gen::elementOf(pieces)), "");
}

TEST(Csv, ReadsBackWhatItWrote) {
  EXPECT_TRUE(rc::check([] {
    const char separator = ",;\t"[between(0, 2)];
    const Cells header(static_cast<std::size_t>(between(2, 5)), "title");
    std::vector<Cells> rows = {header};
    std::string text = csv_line(header, separator);
    for (int count = between(1, 5); count > 0; --count) {
      Cells& row = rows.emplace_back(header);
      for (std::string& cell : row) {
        cell = "0" + text_from({",", ";", "\t", "\"", "\n", " ", "é", "7", "="});
      }
      text += csv_line(row, separator);
    }
    const Csv csv = parse_csv(between(0, 1) == 0 ? text : replace_all(text, "\n", "\r\n"), "a.csv");
    RC_ASSERT(csv.rows.size() == rows.size());
    for (std::size_t index = 0; index < rows.size(); ++index) {
      RC_ASSERT(csv.rows[index].cells == rows[index]);
    }
  }));
}

TEST(Csv, WritesNoFormula) {
  EXPECT_EQ(csv_line({"=1+1", " @SUM(A1)", "-2+3", "+x", "a;=b", "-2.5", "-", "a\x1b"}),
            "'=1+1,' @SUM(A1),'-2+3,'+x,\"a;=b\",-2.5,-,a\\x1b\n");
}

TEST(Roster, AnyTextGivesRowsOrAnError) {
  EXPECT_TRUE(rc::check([] {
    const std::string text =
        text_from({"id", "name", ",", ";", "\"", "\n", "\r", "7", "\xFF", " ", "sep=", "=", "#"});
    error_of([&] {
      const Roster roster = parse_roster(text, "r.csv");
      for (const RosterRow& row : roster.rows) {
        RC_ASSERT(row.cells.size() == roster.header.size());
        RC_ASSERT(!row.identity.keys.empty() || !row.identity.name.empty());
      }
    });
  }));
}

Lines people_in(const std::string& text) {
  Lines people;
  for (const RosterRow& row : parse_roster(text, "r.csv").rows) {
    people.push_back(row.identity.name);
    for (const auto& [kind, value] : row.identity.keys) {
      people.back() += fmt::format(" {}={}", kind, value);
    }
  }
  return people;
}

TEST(Roster, AsSpreadsheetsSaveIt) {
  const std::string plain = "ID\tName\n007\tFake, Zed\n8\tMo Mock\n";
  std::string utf16 = "\xFF\xFE";
  for (const char letter : plain) {
    utf16 += {letter, '\0'};
  }
  for (const std::string& text :
       Lines{plain, utf16, "\xEF\xBB\xBFid,name\r\n007,\"Fake, Zed\"\r\n8,Mo Mock",
             "Course 101, spring\n\n id ; NAME ;;\n;;;\n007;Fake, Zed;;\n\n8; Mo Mock ;;\n",
             "sep=;\nname;id\nFake, Zed;=\"007\"\nname;id\nMo Mock;'8\n",
             "Students,\nid,name\n007, \"Fake, Zed\"\n8,Mo Mock\nTotal: 2 students,\n"}) {
    EXPECT_EQ(people_in(text), (Lines{"Fake, Zed id=007", "Mo Mock id=8"})) << text;
  }
  EXPECT_EQ(people_in("Name\nFake, Zed\nMock, Mo\n"), (Lines{"Fake, Zed", "Mock, Mo"}));
  EXPECT_EQ(people_in("id,name\n12.0,Zed\n---,\n"), Lines{"Zed id=12"});
  EXPECT_EQ(people_in("Surname,Name\nFake,Zed\n"), Lines{"Zed Fake"});
}

TEST(Roster, AsPlatformsExportIt) {
  EXPECT_EQ(people_in(canvas_sheet).size(), 3U);
  EXPECT_EQ(people_in(canvas_sheet)[0], "Fake, Zed canvas=11 student_id=0012 login=zfake");
  EXPECT_EQ(people_in(moodle_worksheet)[0], "Zed Fake moodle=77 email=zed@example.edu");
  EXPECT_EQ(people_in(blackboard_sheet)[0], "Zed Fake login=zfake student_id=0012");
  EXPECT_EQ(people_in(brightspace_sheet)[0], "Zed Fake student_id=0012 login=zfake");
}

TEST(Roster, RefusesWhatItWouldMisread) {
  const std::pair<const char*, const char*> cases[] = {
      {"a,b\n1,2\n", "r.csv: no header row. One column must be titled id, username, email or name"},
      {"id,name\n", "r.csv: no student below the header"},
      {"id,name\n1,Fake, Zed\n",
       "r.csv:2: this row has 3 cells and the header 2. Quote a cell that holds ','"},
      {"id,name\n1,\"Zed\n2,\"Mo\"\n",
       "r.csv:2: a quotation mark opens a cell and does not close it"},
      {"id,name\n1,Zed\n1,Mo\n", "r.csv:3: '1' is also the id of Zed, on line 2"},
      {"id\n1.2E+11\n",
       "r.csv:2: a spreadsheet has rounded the id 1.2E+11. Format its column as text"},
      {"PK\x03\x04", "r.csv is a workbook or an archive: save the sheet as CSV"}};
  for (const auto& entry : cases) {
    EXPECT_EQ(error_of([&] { parse_roster(entry.first, "r.csv"); }), entry.second);
  }
}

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

TEST(Time, NeverGuesses) {
  EXPECT_EQ(at("2/13/2031 4:05 pm"), at("2031-02-13T21:05:00Z"));
  EXPECT_EQ(at("3/4/2031 0:05", DateOrder::month_first), at("2031-03-04 00:05 EST"));
  EXPECT_EQ(at("2031-11-02 01:30 EST"), at("2031-11-02 06:30 UTC"));
  EXPECT_EQ(at("2031-11-02 01:30"), at("2031-11-02 01:30 -0400"));
  for (const char* text :
       {"3/4/2031 0:05", "2031-02-30 10:00", "2031-02-03", "2031-02-03 24:30",
        "2031-02-03 13:00 pm", "2031-02-03 10:00 CET", "45000.5", "3 Feb 9:00"}) {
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

TEST(Shard, ExactlyOneHasEachKey) {
  EXPECT_TRUE(rc::check([](const std::string& key) {
    const int count = between(1, 20);
    int owners = 0;
    for (int index = 1; index <= count; ++index) {
      owners += parse_shard(fmt::format("{}/{}", index, count)).has(key) ? 1 : 0;
    }
    RC_ASSERT(owners == 1);
  }));
  for (const char* text : {"0/3", "4/3", "3", "1/2/3", "a/b", "-1/2", "1/99999999999"}) {
    EXPECT_THROW(parse_shard(text), Error) << text;
  }
}

}  // namespace
}  // namespace gradekit
