#include <gtest/gtest.h>

#include "grading/course/roster/roster.hpp"
#include "grading/course/roster/tests/sample_sheets.hpp"
#include "grading/intake/archive.hpp"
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
        cell = "0" + text_from({",", ";", "\t", "\"", "\n", "\r", " ", "é", "7", "="});
      }
      text += unguarded_csv_line(row, separator);
      text.insert(text.size() - 1, between(0, 1) == 0 ? "" : "\r");
    }
    const Spreadsheet table = parse_spreadsheet(text, "a.csv");
    RC_ASSERT(table.rows.size() == rows.size());
    for (std::size_t index = 0; index < rows.size(); ++index) {
      RC_ASSERT(table.rows[index].cells == rows[index]);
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
  EXPECT_EQ(people_in("name,id\nZed,12\n---,\n"), Lines{"Zed id=12"});
  EXPECT_EQ(people_in("Surname,Name\nFake,Zed\n"), Lines{"Zed Fake"});
}

TEST(Roster, AsPlatformsExportIt) {
  EXPECT_EQ(people_in(canvas_sheet).size(), 3U);
  EXPECT_EQ(people_in(canvas_sheet)[0], "Fake, Zed canvas=11 login=zfake student_id=0012");
  EXPECT_EQ(people_in(moodle_worksheet)[0], "Zed Fake moodle=77 email=zed@example.edu");
  EXPECT_EQ(people_in(blackboard_sheet)[0], "Zed Fake login=zfake student_id=0012");
  EXPECT_EQ(people_in(brightspace_sheet)[0], "Zed Fake login=zfake student_id=0012");
}

TEST(Roster, TheOrderOfColumnsChangesNobodysIdentity) {
  using Columns = std::vector<std::pair<std::string, std::string>>;
  const std::pair<Columns, const char*> cases[] = {
      {{{"Email", "z@x.edu"},
        {"GitHub", "zf-dev"},
        {"NetID", "zf1"},
        {"Student", "Zed"},
        {"Username", "zfake"}},
       "Zed login=zfake login=zf1 email=z@x.edu github=zf-dev"},
      {{{"Full name", "Zed"},
        {"Grade", ""},
        {"Identifier", "Participant 7"},
        {"Last modified (grade)", "-"}},
       "Zed moodle=7"}};
  for (auto [columns, expected] : cases) {
    do {
      Cells header;
      Cells row;
      for (const auto& [title, cell] : columns) {
        header.push_back(title);
        row.push_back(cell);
      }
      EXPECT_EQ(people_in(csv_line(header) + csv_line(row)), Lines{expected}) << csv_line(header);
    } while (std::next_permutation(columns.begin(), columns.end()));
  }
}

TEST(Roster, KeepsAStudentOfWhomOnlyTheNameIsKnown) {
  EXPECT_EQ(people_in("id,email\nZed Fake,z@x.edu\nAbe Absent,\n").back(),
            "Abe Absent id=Abe Absent");
  EXPECT_EQ(people_in("id,email\nZed Fake,\nAbe Absent,\n").size(), 2U);
  EXPECT_EQ(people_in(canvas_sheet + std::string("\"New, Ned\",,,,A,,,\n")).back(), "New, Ned");
}

TEST(Roster, KnowsMoodlesWorksheetByItsShape) {
  EXPECT_EQ(people_in(french_worksheet), (Lines{"Zed Fake moodle=77 email=z@example.edu",
                                                "Mo Mock moodle=78 email=m@example.edu"}));
  // Blind marking, in groups, with a marker and online text.
  const Roster blind = parse_roster(
      "Compito 1\na,b,c,d,e,f,g,h,i,j,k,l\n"
      "Partecipante7,Consegnato,Rosso,Ada,,10,Valutato,Sì,\"3 feb 2031, 16:05\",Ciao,-,\n"
      "Partecipante8,Consegnato,Verde,Ada,5,10,Valutato,Sì,-,,-,Bene\n",
      "r.csv");
  EXPECT_EQ(blind.rows.at(1).identity.name, "Partecipante 8");
  EXPECT_EQ(blind.rows.at(1).groups, (Lines{"Verde", "Ada"}));
  EXPECT_EQ(std::tuple(blind.worksheet.value().grade, blind.worksheet->submitted,
                       blind.worksheet->comments),
            std::tuple(4U, 8U, 11U));
  EXPECT_EQ(people_in("id,name,score,max,time\nuser1,Zed,,10,2031-02-03 16:05\n"),
            Lines{"Zed id=user1"});
  EXPECT_EQ(people_in("Prénom,Nom,Adresse de courriel\nZed,Fake,z@example.edu\n"),
            Lines{" email=z@example.edu"});
}

TEST(Roster, SaysWhenItsEncodingWasAssumed) {
  const std::string polish =
      "Name\n\xAF"
      "aneta Zmy\x9Clona\n";
  EXPECT_EQ(parse_roster(polish, "r.csv").notes,
            Lines{"r.csv is not UTF-8, so windows-1252 was assumed. If its names come out wrong, "
                  "give the right one with --encoding, such as windows-1250."});
  const Roster told = parse_roster(polish, "r.csv", "windows-1250");
  EXPECT_EQ(told.rows.at(0).identity.name, "Żaneta Zmyślona");
  EXPECT_EQ(told.notes, Lines{});
}

TEST(Spreadsheet, ReadsAWorkbookAsItShows) {
  const Spreadsheet table = parse_spreadsheet(
      make_zip(
          {{"xl/workbook.xml", R"(<workbook><sheets><sheet name="Old" state="hidden" r:id="a"/>
         <sheet name="Class" r:id="b"/><sheet name="Notes" r:id="c"/></sheets></workbook>)"},
           {"xl/_rels/workbook.xml.rels", R"(<Relationships><Relationship Id="a" Target="a.xml"/>
         <Relationship Id="b" Target="/xl/b.xml"/></Relationships>)"},
           {"xl/sharedStrings.xml",
            R"(<sst><si><r><t>Zed</t></r><r><t> </t></r><r><t>F&#228;ke</t></r>
         <rPh><t>zedo</t></rPh></si></sst>)"},
           {"xl/styles.xml", R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/>
         <numFmt numFmtId="165" formatCode="[Red]0.0"/></numFmts><cellXfs><xf numFmtId="165"/>
         <xf numFmtId="164"/><xf numFmtId="22"/></cellXfs></styleSheet>)"},
           {"xl/b.xml", R"(<x:worksheet><x:sheetData><x:row r="1"><x:c r="A1"/></x:row><x:row r="3">
         <x:c r="A3" t="s"><x:v>0</x:v></x:c><x:c r="C3" s="1"><x:v>12</x:v></x:c>
         <x:c><x:f>A1+1</x:f><x:v>1.23456789012E11</x:v></x:c>
         <x:c s="2"><x:v>47882.670138888891</x:v></x:c>
         <x:c t="inlineStr"><x:is><x:t>007</x:t></x:is></x:c></x:row></x:sheetData></x:worksheet>)"}}),
      "r.xlsx");
  ASSERT_EQ(table.rows.size(), 1U);
  EXPECT_EQ(table.rows[0].line, 3U);
  EXPECT_EQ(table.rows[0].cells,
            (Cells{"Zed Fäke", "", "00012", "123456789012", "2031-02-03 16:05:00", "007"}));
  EXPECT_EQ(table.notes, Lines{"Of the sheets of r.xlsx, only the first was read: Class."});
  EXPECT_EQ(error_of([] {
              parse_spreadsheet(make_zip({{"content.xml", ""}}), "r.ods");
            }),
            "r.ods is an archive, or a workbook of another kind: save the sheet as .xlsx or CSV");
}

TEST(Spreadsheet, RefusesASheetPastItsLimits) {
  const auto repeated = [](const std::string& text, std::size_t count) {
    return join(Lines(count, text), "");
  };
  for (const std::string& text : {"id" + repeated(",x", 5000), repeated("7\n", 200'001),
                                  "id" + repeated(",x", 4999) + repeated("\n7", 1000)}) {
    EXPECT_EQ(error_of([&] { parse_spreadsheet(text, "r.csv"); }),
              "r.csv is too large: a sheet may have 200000 rows, 5000 columns, 5000000 cells and "
              "32 MB");
  }
  EXPECT_EQ(people_in("id" + repeated(",", 16'000) + "\n7\n"), Lines{" id=7"});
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
      {"PK\x03\x04", "r.csv is a damaged zip: its end is missing, as after a broken transfer."},
      {"\xD0\xCF\x11\xE0",
       "r.csv is an old or password-protected workbook: save the sheet as .xlsx or CSV"}};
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
