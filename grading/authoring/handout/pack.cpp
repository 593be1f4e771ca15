#include "grading/authoring/handout/pack.hpp"

#include <algorithm>
#include <iostream>

#include "grading/intake/archive.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/report/formats.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

Submission read_back(const std::string& zip, const Assignment& assignment) {
  const TempFolder folder;
  write_file(folder.path() / "packed.zip", zip);
  return read_submission(folder.path() / "packed.zip", assignment);
}

std::vector<std::string> notes_on(const Submission& submission, const Build& build,
                                  const Assignment& assignment) {
  std::vector<std::string> notes = submission.notes;
  notes.insert(notes.end(), build.notes.begin(), build.notes.end());
  for (const std::string& asked : assignment.specification.build.files) {
    const auto is_it = [&](const auto& file) { return has_tail(file.first, asked); };
    if (std::ranges::none_of(submission.files, is_it)) {
      notes.push_back(fmt::format("The assignment asks for {}, which is not here.", asked));
    }
  }
  return notes;
}

}  // namespace

bool pack_submission(const Submission& submission, const Assignment& assignment,
                     const Pipeline& pipeline, const fs::path& zip) {
  FileSet files = submission.files;
  // A handout's README.md is the assignment's text, unless students are asked for it.
  if (assignment.is_handout && std::ranges::count(concatenate(assignment.specification.build.files,
                                                              assignment.required_files),
                                                  "README.md") == 0) {
    files.erase("README.md");
  }
  const std::string bytes = make_zip(files);
  const Submission packed = submission.refusal.empty() ? read_back(bytes, assignment) : submission;
  const Build build = pipeline.build(packed);
  if (!build.failure.empty()) {
    std::cout << render_report(pipeline.grade(packed).result, "text", Audience::student)
              << "\nNothing was packed: mend this first."
              << (fs::exists(zip)
                      ? " " + printable_line(zip.string()) + " is still the earlier one."
                      : "")
              << '\n';
    return false;
  }
  write_file_atomically(zip, bytes);
  std::string text =
      fmt::format("Packed {} into {}:\n", count_of(files.size(), "file"), zip.string());
  for (const auto& [path, contents] : files) {
    text += "  " + path + '\n';
  }
  for (const std::string& note : notes_on(submission, build, assignment)) {
    text += "Note: " + note + '\n';
  }
  std::cout << printable(text) << "It builds with " << pipeline.environment().toolchain().name
            << ". Packing runs no check, and does not hand it in for you.\n";
  return true;
}

}  // namespace gradekit
