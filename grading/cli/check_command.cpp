#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <memory>

#include "grading/authoring/handout/pack.hpp"
#include "grading/authoring/handout/watch.hpp"
#include "grading/cli/assignment_at_hand.hpp"
#include "grading/cli/commands.hpp"
#include "grading/cli/last_run.hpp"
#include "grading/pipeline/pipeline.hpp"
#include "grading/pipeline/reproduction.hpp"
#include "grading/pipeline/result_cache.hpp"
#include "grading/report/formats.hpp"
#include "harness/toolchain/cache.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct CheckOptions {
  std::string assignment;
  std::string compiler;
  Selection selection;
  ReportOptions reports;
  std::string reproduce;
  std::string debug;
  bool watch = false;
  bool pack = false;
};

Pipeline make_pipeline(const Assignment& assignment, const CheckOptions& options) {
  BuildOptions build_options{
      find_toolchain(options.compiler, assignment.compiler), {}, default_jobs()};
  // A student will run this again after each edit, so headers are worth precompiling at once.
  if (Cache::get().is_lasting() && std::getenv("CI") == nullptr) {
    build_options.precompile_after = 1;
  }
  return {assignment, build_options};
}

// A handout's script names its own folder, so that it works from any other.
std::string default_path() {
  const char* handout = std::getenv("GRADEKIT_HANDOUT");
  return handout == nullptr ? "." : fs::proximate(handout).string();
}

int run_pack(const CheckOptions& options) {
  const std::vector<std::string>& outputs = options.reports.outputs;
  if (options.watch || !options.selection.only.empty() || options.selection.seed ||
      !options.reports.formats.empty() || outputs.size() > 1) {
    throw Error("--pack runs no check, so it takes no --watch, --only, --seed or --format");
  }
  if (!outputs.empty() && !outputs.front().ends_with(".zip")) {
    throw Error("with --pack, --output names the zip, so it must end in .zip");
  }
  const fs::path path = options.selection.path;
  const Assignment assignment = assignment_at_hand(options.assignment, path);
  const Submission submission = read_submission(path, assignment);
  const fs::path folder = fs::is_directory(path) ? path : ".";
  const fs::path zip =
      outputs.empty() ? folder / (assignment.name + "-submission.zip") : fs::path(outputs.front());
  const Pipeline pipeline = make_pipeline(assignment, options);
  return pack_submission(submission, assignment, pipeline, zip.lexically_normal()) ? exit_done
                                                                                   : exit_flawed;
}

int run_debug(CheckOptions options) {
  options.selection.only = {options.debug};
  const Assignment assignment = assignment_at_hand(options.assignment, options.selection.path);
  const Submission submission = read_submission(options.selection.path, assignment);
  if (find_program("gdb").empty()) {
    throw Error("--debug needs gdb (sudo apt install gdb); --reproduce DIR suits any debugger");
  }
  const TempFolder temporary;
  const fs::path folder =
      options.reproduce.empty() ? temporary.path() : fs::path(options.reproduce);
  if (!write_reproducer(make_pipeline(assignment, options), submission, options.selection,
                        folder)) {
    std::cerr << options.debug << " does not fail, so there is nothing to debug.\n";
    return exit_done;
  }
  std::cerr << read_file(folder / "failure.txt")
            << "\nIn gdb: break FUNCTION, continue, next, step, print NAME, backtrace, quit.\n";
  const std::string command = "bash " + shell_word((folder / "run.sh").string()) + " --debug";
  return std::system(command.c_str()) == 0 ? exit_done : exit_flawed;
}

// The sentence that says what was written.
std::string reproduce(const Pipeline& pipeline, const Submission& submission,
                      const CheckOptions& options) {
  const fs::path folder = options.reproduce;
  const auto id = write_reproducer(pipeline, submission, options.selection, folder);
  return id ? fmt::format("Wrote the failure of {} to {}. To see it again: {}\n", *id,
                          folder.string(), shell_word((folder / "run.sh").string()))
            : "No public check of these fails, so there is nothing to reproduce.\n";
}

// An error may quote a hidden input, a line of the assignment's files or the reference's code.
void decide_public_message(Result& result, const std::optional<Assignment>& assignment) {
  if (assignment && std::ranges::any_of(assignment->checks, &RubricItem::hidden)) {
    return;
  }
  // What is quoted comes after the first line, and students have all that their handout has.
  const bool is_theirs = assignment && assignment->is_handout;
  result.public_message =
      result.message.substr(0, is_theirs ? std::string::npos : result.message.find('\n'));
}

int run_check(const CheckOptions& options) {
  std::vector<Report> reports = plan_reports(options.reports, false);
  Result result;
  std::string last_words;
  std::optional<Assignment> running;
  try {
    Assignment loaded = assignment_at_hand(options.assignment, options.selection.path);
    reports = plan_reports(options.reports, loaded.is_handout);
    const Submission submission = read_submission(options.selection.path, loaded);
    selected_checks(loaded, options.selection);  // A slip in --only is no secret
    const Assignment& assignment = running.emplace(std::move(loaded));
    const Pipeline pipeline = make_pipeline(assignment, options);
    const auto result_for = [&](const Submission& files) {
      Result graded = grade_through_cache(pipeline, files, options.selection);
      graded.news = news_since_last_run(graded, options.selection.path);
      decide_public_message(graded, running);
      return graded;
    };
    if (options.watch) {
      watch_submission(options.selection.path, assignment, [&](const Submission& saved) {
        write_reports(result_for(saved), reports, options.selection.path);
      });
    }
    result = result_for(submission);
    if (!options.reproduce.empty() && result.status == ResultStatus::graded) {
      last_words = reproduce(pipeline, submission, options);
    }
  } catch (const std::exception& error) {
    // A platform reads its results file whatever happens, so an error is reported as a result.
    result = {.status = ResultStatus::grader_error, .message = printable(error.what())};
    decide_public_message(result, running);
  }
  const int code = write_reports(result, reports, options.selection.path);
  std::cerr << last_words;
  return code;
}

}  // namespace

Command check_command() {
  const auto options = std::make_shared<CheckOptions>();
  ReportOptions& reports = options->reports;
  constexpr auto optional = Argument::Need::optional;
  return {
      "check",
      "Grade one submission, and explain what is wrong with it",
      {{"PATH", &options->selection.path, "", "A folder or an archive (default: this folder)"},
       {"--assignment", &options->assignment, "ASSIGNMENT",
        "A bundled name, a folder or an assignment.toml; not needed in a handout"},
       {"--only", &options->selection.only, "ID", "Run just this check or group; may be repeated"},
       {"--seed", &options->selection.seed, "N", "Generate other inputs than the assignment's"},
       {"--format", &reports.formats, "FORMAT", "The kind of report; may be repeated", optional,
        format_names(), &reports.order},
       {"--output",
        &reports.outputs,
        "FILE",
        "Where the report named before it goes",
        optional,
        {},
        &reports.order},
       {"--audience",
        &reports.audience,
        "WHO",
        "Whether hidden checks are shown in full",
        optional,
        {"student", "instructor"}},
       {"--verbose", &reports.verbose, "",
        "Show every failure. Long texts are still cut; --reproduce writes them whole"},
       {"--trace", &options->selection.trace, "",
        "Show how the variables changed in a failing run"},
       {"--compiler", &options->compiler, "PROGRAM", "Instead of the assignment's, $CXX or g++"},
       {"--reproduce", &options->reproduce, "DIR",
        "Write the first failure there as plain code or input, with a run.sh"},
       {"--debug", &options->debug, "ID", "Open gdb on this check's failure, without a sandbox"},
       {"--watch", &options->watch, "", "Check again after each save"},
       {"--pack", &options->pack, "", "Write the zip to hand in, if it builds, and run no check"}},
      [options] {
        if (options->selection.path.empty()) {
          options->selection.path = default_path();
        }
        if ((options->watch || options->pack) && !(options->reproduce + options->debug).empty()) {
          throw Error("--reproduce and --debug cannot go with --watch or --pack");
        }
        if (!options->debug.empty()) {
          return run_debug(*options);
        }
        return options->pack ? run_pack(*options) : run_check(*options);
      }};
}

}  // namespace gradekit
