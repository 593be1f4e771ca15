#pragma once

// Files as a student sends them.

#include <gtest/gtest.h>

#include "grading/intake/archive.hpp"
#include "grading/intake/submission.hpp"
#include "grading/intake/tests/sample.hpp"

namespace gradekit::sample {

using Notes = std::vector<std::string>;

inline Submission from_file(const std::string& name, const std::string& bytes,
                            const Assignment& rules = assignment()) {
  const TempFolder folder;
  write_file(folder.path() / name, bytes);
  return read_submission(folder.path() / name, rules);
}

// Reads the files as a folder, and as a zip, which must come to the same.
inline Submission sent(const FileSet& files, const Assignment& rules = assignment()) {
  const TempFolder folder;
  write_folder(folder.path(), files);
  Submission loose = read_submission(folder.path(), rules);
  const Submission zipped = from_file("work.zip", make_zip(files), rules);
  EXPECT_EQ(zipped.files, loose.files);
  EXPECT_EQ(zipped.refusal, loose.refusal);
  EXPECT_EQ(zipped.root, loose.root);
  return loose;
}

inline FileSet renamed(const std::string& from, const std::string& to, FileSet files = solution) {
  auto file = files.extract(from);
  files[to] = file.mapped();
  return files;
}

}  // namespace gradekit::sample
