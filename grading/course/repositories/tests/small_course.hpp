#pragma once

// A folder with a tiny C assignment of 10 points, in which the real commands are run.

#include <gtest/gtest.h>

#include "grading/course/roster/spreadsheet.hpp"
#include "harness/tests/support/errors.hpp"
#include "harness/tests/support/shell.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

class SmallCourse : public testing::Test {
protected:
  static constexpr const char* right = "int puts(const char*);\nint main(void) { puts(\"7\"); }\n";
  static constexpr const char* wrong = "int puts(const char*);\nint main(void) { puts(\"8\"); }\n";
  static constexpr const char* lab =
      "name = 'lab'\ntitle = 'Lab'\nreference = 'reference'\n[build]\nstandard = 'c11'\n"
      "[[check]]\nid = 'seven'\npoints = 10\n[[check.run]]\noutput = '7'\n";

  SmallCourse() {
    write({{"lab/assignment.toml", std::string("format = 1\n") + lab},
           {"lab/reference/main.c", right}});
  }

  fs::path path(const std::string& name) const { return m_folder.path() / name; }
  void write(const FileSet& files) const { write_folder(m_folder.path(), files); }
  std::string read(const std::string& name) const { return read_file(path(name)); }

  /// Returns all that it printed.
  std::string run(const std::string& command, int code = 0) const {
    const ShellResult result = shell(command, m_folder.path());
    EXPECT_EQ(result.code, code) << command << '\n' << result.out << result.err;
    return result.out + result.err;
  }

  /// The first cells of each row below the header, joined by spaces, with "-" for an empty one.
  Lines rows(const std::string& name, std::size_t cells) const {
    Lines lines;
    for (SpreadsheetRow row : parse_spreadsheet(read(name), name).rows) {
      row.cells.resize(cells);
      std::replace(row.cells.begin(), row.cells.end(), std::string(), std::string("-"));
      lines.push_back(join(row.cells, " "));
    }
    return {lines.begin() + 1, lines.end()};
  }

  static testing::AssertionResult says(const std::string& text, const std::string& part) {
    return testing::AssertionResult(contains(text, part)) << "'" << part << "' in:\n" << text;
  }

private:
  TempFolder m_folder;
};

}  // namespace gradekit
