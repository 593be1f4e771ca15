#include <gtest/gtest.h>

#include "grading/course/roster/roster.hpp"
#include "grading/course/roster/tests/sample_sheets.hpp"
#include "harness/tests/support/errors.hpp"
#include "harness/tests/support/generators.hpp"

namespace gradekit {
namespace {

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
  EXPECT_EQ(error_of([] {
              parse_roster({"i\0d\0\n\0007\0", 8}, "r.csv");
            }),
            "r.csv is binary data or UTF-16 with no byte order mark: save it as UTF-8");
}

}  // namespace
}  // namespace gradekit
