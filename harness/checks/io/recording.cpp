#include "harness/checks/io/recording.hpp"

#include "harness/util/error.hpp"

namespace gradekit {
namespace {

std::string produce(const ExpectedFile& file, const IoRun& run, const std::string& program,
                    const ProgramRunner& runner) {
  const RunResult result = perform(run, runner);
  const std::string call = show_call(program, {.invocation = {.args = run.invocation.args}}) +
                           (run.name.empty() ? "" : " (" + run.name + ")");
  if (result.fault) {
    throw Error("{}: the reference fails on {}: {}", file.where, call, result.fault->what());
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

const std::string& expected_text(const ExpectedFile& file, const IoRun& run) {
  if (file.part == ExpectedFile::Part::written) {
    return run.writes.at(file.name);
  }
  return file.part == ExpectedFile::Part::output ? *run.output : *run.errors;
}

}  // namespace

FileSet record_expected_files(const IoCheck& check, const ProgramRunner& reference,
                              const BaseFolder& home) {
  FileSet contents;
  for (const ExpectedFile& file : check.expected_files) {
    const IoRun& run = check.runs[file.run];
    if (run.comparison.mode == Comparison::Mode::pattern) {
      continue;
    }
    const std::string text = produce(file, run, check.rules.program, reference);
    if (text != produce(file, run, check.rules.program, reference)) {
      throw Error("{}: the reference gives a different {} each time; compare it by pattern",
                  file.where, home.show(file.path));
    }
    const std::string& expected = expected_text(file, run);
    if (!fs::exists(file.path) || first_difference(expected, text, comparison_for(run, expected))) {
      contents[file.path] = text;
    }
  }
  return contents;
}

}  // namespace gradekit
