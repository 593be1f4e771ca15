#pragma once

// The forms in which a course's own runner tells how each of its tests went: the key `results`.

#include <string>
#include <string_view>
#include <vector>

#include "gradekit/table.hpp"
#include "harness/util/toml_writer.hpp"

namespace gradekit {

struct ResultFormat {
  enum class Form { none, tap, unity, junit, patterns };

  Form form = Form::none;
  std::string file;    ///< That the runner writes. If empty, it prints its results
  std::string passed;  ///< With `failed`, one match a test. A first group is the test's name
  std::string failed;

  bool is_given() const { return form != Form::none; }
};

ResultFormat read_result_format(const Table& table);
void write_result_format(const ResultFormat& format, const TomlWriter& table);

struct ReportedTest {
  enum class Verdict { passed, failed, skipped };

  std::string name;  ///< May be empty, and need not be unique
  Verdict verdict = Verdict::passed;
  std::string message;
  bool is_numbered = false;  ///< Its place tells which test it is, even if its name has changed
};

/// In their order. Any text at all may be given.
std::vector<ReportedTest> read_reported_tests(const ResultFormat& format, std::string_view text);

/// Without the escapes by which a terminal shows colours.
std::string without_colours(std::string_view text);

}  // namespace gradekit
