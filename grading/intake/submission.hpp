#pragma once

#include <string>
#include <vector>

#include "grading/assignment/assignment.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

/// What a student sent, made ready to build.
struct Submission {
  /// Sources, headers and whatever else they include or the assignment names, as UTF-8, by path
  /// from the solution's own top folder. No course file, and no junk.
  FileSet files;
  std::vector<std::string> notes;  ///< What was mended or ignored, a sentence each
  std::string refusal;             ///< If not empty, why it cannot be graded
  /// Where `files` lie within the folder given, so that reports can name real paths.
  std::string root;
  /// Write-ups and the like, as they were sent. Only markers read them.
  FileSet attachments;
};

/// Reads a folder or an archive. Only a `path` that does not exist is an Error.
Submission read_submission(const fs::path& path, const Assignment& assignment);

/// Takes files that are already in memory, such as the reference's, as a student's would be taken.
Submission receive_files(const FileSet& files, const Assignment& assignment);

}  // namespace gradekit
