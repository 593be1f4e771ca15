#include <iostream>

#include "grading/authoring/record/record.hpp"
#include "grading/cli/commands.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct RecordOptions {
  std::string assignment;
  bool overwrite = false;
};

int record_files(const RecordOptions& options) {
  const Assignment assignment = load_assignment(options.assignment, Completeness::may_lack_files);
  if (assignment.is_handout) {
    throw Error("this is a handout, which holds no reference solution");
  }
  std::size_t written = 0;
  std::size_t kept = 0;
  for (const auto& [path, text] : record_from_reference(assignment)) {
    const std::string name = printable_line(assignment.home.show(path));
    if (fs::exists(path) && !options.overwrite) {
      std::cout << "Kept " << name << ", though the reference disagrees with it.\n";
      ++kept;
    } else {
      write_file_atomically(path, text);
      std::cout << "Wrote " << name << '\n';
      ++written;
    }
  }
  if (kept > 0) {
    std::cout << "To replace what was kept, add --overwrite.\n";
  } else if (written == 0) {
    std::cout << "Nothing to record: no expected file is missing or out of date.\n";
  }
  return kept > 0 ? exit_flawed : exit_done;
}

}  // namespace

Command record_command() {
  const auto options = std::make_shared<RecordOptions>();
  return {
      "record",
      "Write the expected files of input and output checks by running the reference",
      {{"ASSIGNMENT", &options->assignment, "", "A folder or an assignment.toml",
        Argument::Need::required},
       {"--overwrite", &options->overwrite, "", "Replace files that the reference disagrees with"}},
      [options] { return record_files(*options); }};
}

}  // namespace gradekit
