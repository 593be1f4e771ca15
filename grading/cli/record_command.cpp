#include <iostream>

#include "grading/cli/commands.hpp"
#include "grading/pipeline/pipeline.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/sandbox/program_runner.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct Options {
  std::string assignment;
  bool overwrite = false;
};

Build build_reference(const Assignment& assignment, const Harness& harness) {
  Build build = harness.build(solution_files(assignment, assignment.reference));
  if (build.failure.empty()) {
    return build;
  }
  throw Error("the reference does not build. {}", failure_text(build));
}

std::string produce(const ExpectedFile& file, const IoRun& run, const ProgramRunner& runner) {
  const RunResult result = runner.run(run.invocation);
  const std::string call =
      show_command_line(run.invocation.args) + (run.name.empty() ? "" : " (" + run.name + ")");
  if (result.fault) {
    throw Error("{}: the reference fails on {}: {}", file.where, call, result.fault->what);
  }
  if (!accepts_exit_code(run, result.run.exit_code)) {
    throw Error(
        "{}: the reference ends with exit code {} on {}; if that is right, say so with "
        "exit_code or in a .code file",
        file.where, result.run.exit_code, call);
  }
  if (file.part != ExpectedFile::Part::written) {
    return file.part == ExpectedFile::Part::output ? result.run.output : result.run.errors;
  }
  if (!result.run.files.contains(file.name)) {
    throw Error("{}: the reference does not write {} on {}", file.where, file.name, call);
  }
  return result.run.files.at(file.name);
}

// What each expected file should hold, for those that are missing or that the reference fails.
std::map<fs::path, std::string> record(const Assignment& assignment) {
  const Harness harness(assignment.specification, {});
  const Build build = build_reference(assignment, harness);
  TimeoutBudget timeouts;
  const ProgramRunner runner(harness.confinement(), build.executable,
                             assignment.specification.limits, timeouts);
  std::map<fs::path, std::string> contents;
  for (const Check& check : assignment.checks) {
    for (const ExpectedFile& file : check.expected_files) {
      const IoRun& run = check.runs[file.run];
      if (run.comparison.mode == Comparison::Mode::pattern) {
        continue;
      }
      const std::string text = produce(file, run, runner);
      if (text != produce(file, run, runner)) {
        throw Error("{}: the reference gives a different {} each time; compare it by pattern",
                    file.where, shown_path(assignment, file.path));
      }
      const std::string& expected = file.part == ExpectedFile::Part::written
                                        ? run.writes.at(file.name)
                                    : file.part == ExpectedFile::Part::output ? *run.output
                                                                              : *run.errors;
      if (!fs::exists(file.path) || first_difference(expected, text, run.comparison)) {
        contents[file.path] = text;
      }
    }
  }
  return contents;
}

int record_files(const Options& options) {
  const Assignment assignment = load_assignment(options.assignment, ExpectedFiles::may_be_missing);
  if (assignment.is_handout) {
    throw Error("this is a handout, which holds no reference solution");
  }
  std::size_t written = 0;
  std::size_t kept = 0;
  for (const auto& [path, text] : record(assignment)) {
    const std::string name = printable_line(shown_path(assignment, path));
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
  const auto options = std::make_shared<Options>();
  return {
      "record",
      "Write the expected files of input and output checks by running the reference",
      {{"ASSIGNMENT", &options->assignment, "", "A folder or an assignment.toml",
        Argument::Need::required},
       {"--overwrite", &options->overwrite, "", "Replace files that the reference disagrees with"}},
      [options] { return record_files(*options); }};
}

}  // namespace gradekit
