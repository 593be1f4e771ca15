#pragma once

#include <gtest/gtest.h>

#include "harness/tests/support/shell.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

class NewFrom : public testing::Test {
protected:
  ShellResult adopt(const FileSet& course) {
    write_folder(m_folder.path() / "old", course);
    return shell("gradekit new lab --from old", m_folder.path());
  }

  std::string report_on(const FileSet& submission) {
    const TempFolder folder;
    write_folder(folder.path(), submission);
    const ShellResult result =
        shell("gradekit check " + quote(folder.path()) + " --assignment lab", m_folder.path());
    return result.out + result.err;
  }

  /// As a person does who has mended the draft.
  void finish() {
    write_file(m_folder.path() / "lab/assignment.toml",
               replace_all(written("assignment.toml"), "unfinished = true", ""));
  }

  std::string written(const std::string& path) {
    return try_read_file(m_folder.path() / "lab" / path).value_or("no such file");
  }

  static testing::AssertionResult has(const std::string& text, const std::string& part) {
    return contains(text, part) ? testing::AssertionSuccess() : testing::AssertionFailure() << text;
  }

  TempFolder m_folder;
  const FileSet m_twice = {{"twice.h", "int twice(int x);\n"},
                           {"twice.c", "int twice(int x) { return 2 * x; }\n"}};
};

inline FileSet with(FileSet files, const FileSet& others) {
  files.insert(others.begin(), others.end());
  return files;
}

}  // namespace gradekit
