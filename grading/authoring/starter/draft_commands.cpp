#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "grading/authoring/starter/drafting.hpp"
#include "grading/authoring/starter/emptied.hpp"
#include "grading/authoring/starter/wrong_answers.hpp"
#include "grading/intake/file_names.hpp"
#include "harness/results/tally.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/command_run.hpp"

namespace gradekit {
namespace {

const std::string score_pattern = R"((?i)(?:total|score)[a-z ]*[:=] *([\d.]+) */ *([\d.]+))";

// Such as "Passed 2/3" and "2 of 3 tests passed".
const std::vector<std::string> tally_patterns = {
    R"((?i)\bpass(?:ed)?[:= ]+(\d+) *(?:/|(?:out )?of) *(\d+))",
    R"((?i)(\d+) *(?:/|(?:out )?of) *(\d+)[a-z ]* pass(?:ed)?\b)"};

// There is no network, so a target that only brings the tests up to date is taken as made.
std::string make_line(const std::string& folder, const std::string& makefile) {
  static const RE2 update(R"((?m)^([\w-]+) *:.*\n\t[@-]*git (?:pull|fetch).*\n(?:[^\t]|\z))",
                          RE2::Latin1);
  std::string line = folder.empty() ? "make -sk" : "make -sk -C " + shell_word(folder);
  re2::StringPiece rest(makefile);
  for (std::string target; RE2::FindAndConsume(&rest, update, &target);) {
    line += " -o " + target;
  }
  return line;
}

std::vector<OwnCommand> script_commands(const Survey& survey, const OwnBuild& build,
                                        const FileSet& files) {
  std::string before = makefile_in("", files).empty() ? "" : "make -s && ";
  const bool guesses_build = before.empty() && survey.mains.size() == 1;
  if (guesses_build) {
    const std::string& main = survey.mains.front();
    before = build_line(main, as_id(fs::path(main).stem()), survey, build) + " && ";
  }
  std::vector<OwnCommand> commands;
  for (const auto& [path, text] : files) {
    const std::string tool = text.starts_with("#!")  ? "./"
                             : path.ends_with(".sh") ? "bash "
                             : path.ends_with(".py") ? "python3 "
                                                     : "";
    if (!tool.empty() && std::ranges::count(path, '/') < 2 &&
        RE2::PartialMatch(to_lower(base_name(path)), "test|check|grade|driver|^run")) {
      commands.push_back(
          {.line = before + tool + shell_word(path), .has_guessed_build = guesses_build});
    }
  }
  return commands;
}

std::string report_of(const ProgramRun& run) {
  return run.files.empty() ? run.output + '\n' + run.errors : run.files.begin()->second;
}

VerdictCount count_verdicts(const ResultFormat& format, const std::string& printed) {
  const std::vector<ReportedTest> tests = read_reported_tests(format, printed);
  return {std::ranges::count(tests, ReportedTest::Verdict::passed, &ReportedTest::verdict),
          std::ranges::count(tests, ReportedTest::Verdict::failed, &ReportedTest::verdict)};
}

// Gives the check its points, and the keys by which it reads what the command printed.
void read_verdicts(const OwnCommand& command, const ProgramRun& run, DraftCheck& check) {
  std::vector<ResultsGuess> guesses = usual_results();
  const std::string printed = without_colours(report_of(run));
  if (!run.files.empty()) {
    guesses = {{"", {ResultFormat::Form::junit, command.junit_file}}};
  }
  VerdictCount best;
  for (const ResultsGuess& guess : guesses) {
    if (const VerdictCount count = count_verdicts(guess.format, printed);
        count.is_better_than(best)) {
      best = count;
      check.results = guess.format;
      check.points = static_cast<double>(count.passed);
    }
  }
  for (const std::string& pattern : concatenate(std::vector{score_pattern}, tally_patterns)) {
    re2::StringPiece rest(printed);
    double earned = 0;
    double most = 0;
    // A tally serves if there is only one, and it counts tests that have no verdict.
    if (RE2::FindAndConsume(&rest, pattern, &earned, &most) && most > 0 &&
        (pattern == score_pattern ||
         (earned == most && most > check.points && !RE2::PartialMatch(rest, pattern)))) {
      check.keys += fmt::format("score = {}\n", in_quotes(pattern));
      check.score = pattern;
      check.points = most;
      check.results = {};
      return;
    }
  }
  if (check.results.is_given()) {
    check.keys += ResultsGuess{"", check.results}.key() + "partial = true\n";
  }
}

std::string failure_of(const CommandRun& result) {
  if (result.limit || result.has_silent_error) {
    return reason_of(result.limit ? *result.limit : *result.crash);
  }
  return result.run.exit_code == 0 ? ""
                                   : fmt::format("It ends with exit code {}.\n{}",
                                                 result.run.exit_code, end_of_output(result.run));
}

// By a run with wrong code. One that crashed says nothing of what the runner would have done.
DraftCheck::AfterFailure what_follows_failure(const std::vector<std::string>& names,
                                              const ResultFormat& format, const CommandRun& wrong) {
  using enum DraftCheck::AfterFailure;
  using Verdict = TalliedTest::Verdict;
  const std::vector<TalliedTest> tests =
      tally_tests(names, read_reported_tests(format, report_of(wrong.run))).tests;
  const auto failure = std::ranges::find(tests, Verdict::failed, &TalliedTest::verdict);
  if (tests.end() - failure < 2) {
    return unknown;
  }
  if (std::any_of(failure + 1, tests.end(),
                  [](const TalliedTest& test) { return test.verdict != Verdict::missing; })) {
    return goes_on;
  }
  return wrong.crash || wrong.limit ? unknown : stops;
}

// Those that the course's scripts describe so, as in "-c   continue even after failure".
std::set<std::string> options_to_go_on(const FileSet& files) {
  static const RE2 option(
      R"((?i)[\s"'](--(?:continue|keep-going|no-fail-fast)[\w-]*)|)"
      R"([\s"'](--?[a-z][\w-]*)\b[^\n-]*\b(?:continu|keep going|go on|(?:not|n't) stop))",
      RE2::Latin1);
  constexpr std::size_t most_options = 3;
  std::set<std::string> options;
  for (const auto& [path, text] : files) {
    re2::StringPiece rest(text);
    const bool is_script = text.starts_with("#!") || path.ends_with(".sh") || path.ends_with(".py");
    for (std::string named, described; is_script && options.size() < most_options &&
                                       RE2::FindAndConsume(&rest, option, &named, &described);) {
      options.insert(named + described);
    }
  }
  return options;
}

// A share for each test is fair only if a failure leaves the later ones to run. An emptied solution
// shows that, and whether an option mends it, which is then added to the check's subject.
void prove_it_goes_on(const BuildEnvironment& environment, const FileSet& own, ShellCommand shell,
                      const ResultFormat& format, const ProgramRun& right, DraftCheck& check) {
  using enum DraftCheck::AfterFailure;
  const auto names = names_of_tests(read_reported_tests(format, report_of(right)));
  const FileSet wrong = emptied(own, Emptying::returns);
  const auto try_it = [&] {
    return what_follows_failure(names, format, run_command(environment, wrong, shell));
  };
  check.after_failure = try_it();
  if (check.after_failure == goes_on) {
    return;
  }
  for (const std::string& option : options_to_go_on(shell.files)) {
    shell.line = check.subject + ' ' + option;
    if (try_it() == goes_on) {
      check.subject = shell.line;
      check.after_failure = goes_on;
      return;
    }
  }
}

}  // namespace

std::string ResultsGuess::key() const {
  using Form = ResultFormat::Form;
  if (format.form == Form::patterns) {
    return fmt::format("results = {{ passed = {}, failed = {} }}\n", in_quotes(format.passed),
                       in_quotes(format.failed));
  }
  return fmt::format("results = {}\n",
                     in_quotes(format.form == Form::unity ? "unity"
                               : format.form == Form::tap ? "tap"
                                                          : "junit:" + format.file));
}

const std::vector<ResultsGuess>& usual_results() {
  using Form = ResultFormat::Form;
  static const std::vector<ResultsGuess> guesses = {
      {"UnityBegin|%s:PASS", {Form::unity}},
      {R"("not( ok| ?"))", {Form::tap}},
      {R"(\[ +OK \])",
       {Form::patterns, "", R"(^\[ +OK \] (\S+))", R"(^\[ +FAILED +\] (\S+).*ms\)$)"}},
      {"(?i)\"test ",
       {Form::patterns, "", R"((?i)^test #?(\w+):? +(?:pass(?:ed)?|ok)\b)",
        R"((?i)^test #?(\w+):? .*\b(?:fail(?:ed)?|incorrect)\b)"}},
      {R"(\.KO\b)", {Form::patterns, "", R"(\b\d+\.M?OK\b)", R"(\b\w+\.(?:M?KO|SIGSEGV)\b)"}},
      // By name where there is one, so that a student's own "OK" is no verdict.
      {R"(FAIL(?:ED)? *[:\]] )",
       {Form::patterns, "", R"(PASS(?:ED)? *[:\]] +([A-Za-z_]\w*(?: [A-Za-z_]\w*)*))",
        R"(^\W*FAIL(?:ED)? *[:\]] +([A-Za-z_]\w*(?: [A-Za-z_]\w*)*)?)"}},
      {R"(".*(?:FAIL|NOT OK|KO\b))",
       {Form::patterns, "", R"(\b(?:PASS(?:ED)?|SUCCESS|M?OK)\b)",
        R"(\b(?:FAIL(?:ED|URE)?|NOT OK|M?KO)\b)"}},
      // The same words, but not beside a count as in "PASS: 3 FAIL: 0".
      {R"(".*FAIL)",
       {Form::patterns, "",
        R"((?:^ *|[^\d ] +|[a-z_]\d+ +|[^\w ])PASS(?:ED)?\b[:= ]*(?:$|[^\d:= ]))",
        R"((?:^ *|[^\d ] +|[a-z_]\d+ +|[^\w ])FAIL(?:ED)?\b[:= ]*(?:$|[^\d:= ]))"}},
      {R"(".*[Ff]ail)",
       {Form::patterns, "", R"((?:^|[^\d\s] *|[:.] *)\b(?:[Pp]ass(?:ed)?|ok)[.!]?$)",
        R"((?:^|[^\d\s] *|[:.] *)\b(?:[Ff]ail(?:ed)?|FAIL(?:ED)?|incorrect)[.!]?$)"}}};
  return guesses;
}

std::string compiler_line(bool is_c, const Survey& survey, const std::vector<std::string>& more) {
  std::vector<std::string> words = {
      is_c ? "cc" : "c++", "-std=" + (survey.standard.empty() ? "c++20" : survey.standard)};
  words = concatenate(words, survey.flags, more);
  std::ranges::transform(words, words.begin(), [](auto& word) { return shell_word(word); });
  return join(words, " ");
}

std::string build_line(const std::string& main, const std::string& name, const Survey& survey,
                       const OwnBuild& build) {
  return fmt::format("{} -o {} -lm",
                     compiler_line(is_c_source_name(main), survey,
                                   concatenate(survey.warnings, sources_of(main, survey, build))),
                     name);
}

std::vector<OwnCommand> find_commands(const Survey& survey, const OwnBuild& build,
                                      const CourseFolder& course) {
  const FileSet& files = course.files;
  std::vector<OwnCommand> commands;
  if (build.ctest_tests > 0) {
    commands.push_back(
        {"cmake -S . -B .build > /dev/null && make -sk -C .build; "
         "ctest --test-dir .build --output-on-failure --output-junit results.xml",
         ".build/results.xml"});
  }
  const std::string top = makefile_in("", files);
  for (const std::string& target : test_targets(top.empty() ? "" : files.at(top))) {
    commands.push_back({make_line("", files.at(top)) + ' ' + target});
  }
  for (const auto& [path, text] : files) {
    const std::string folder = folder_of(path);
    if (contains(to_lower(folder), "test") && !contains(folder, "/") &&
        path == makefile_in(folder, files)) {
      const std::vector<std::string> targets = test_targets(text);
      commands.push_back({make_line(folder, text) + (targets.empty() ? "" : ' ' + targets.front()),
                          "", top.empty() || contains(files.at(top), folder) ? "" : top});
    }
  }
  std::ranges::copy(script_commands(survey, build, files), std::back_inserter(commands));
  for (OwnCommand& command : commands) {
    command.line = restoring_line(course) + command.line;
  }
  return commands;
}

bool reads_as_full_marks(const DraftCheck& check, const std::string& printed) {
  if (double earned = 0; !check.score.empty()) {
    return RE2::PartialMatch(without_colours(printed), check.score, &earned) &&
           earned >= check.points;
  }
  const VerdictCount count = count_verdicts(check.results, printed);
  return !check.results.is_given() ||
         (static_cast<double>(count.passed) >= check.points && count.failed == 0);
}

std::string fault_of_warnings(const Survey& survey, const CourseFolder& course) {
  if (survey.warnings.empty()) {
    return "";
  }
  std::vector<std::string> sources = names_of(survey.solution);
  std::erase_if(sources, [](const std::string& path) { return !is_source_name(path); });
  const bool is_c = std::ranges::all_of(sources, is_c_source_name);
  const BuildEnvironment environment(Specification{}, {});
  const auto compile = [&](const std::vector<std::string>& more) {
    const std::string line = compiler_line(is_c, survey, concatenate(more, sources)) + " -c";
    return run_command(environment, course.files, {.line = line, .sanitizers = Sanitizers::none})
        .run;
  };
  const ProgramRun strict = compile(survey.warnings);
  return strict.exit_code != 0 && compile({}).exit_code == 0 ? end_of_output(strict) : "";
}

DraftCheck draft_command(const OwnCommand& command, const Survey& survey,
                         const CourseFolder& course) {
  FileSet own = survey.solution;
  if (!command.students_makefile.empty()) {
    own.insert(*course.files.find(command.students_makefile));
  }
  ShellCommand shell{.line = command.line, .files = files_given_to(command, survey, course)};
  shell.setup.executables = course.executables;
  shell.seconds = longest_trial_seconds;
  if (!command.junit_file.empty()) {
    shell.products = {command.junit_file};
  }
  DraftCheck check{"tests.command", command.line};
  check.is_command = true;
  if (!shell.files.empty()) {
    check.keys += "files.\".\" = { file = \"suite\" }\n";
  }
  Specification specification;
  specification.build.sanitizers = survey.replaces_malloc ? Sanitizers::none : Sanitizers::address;
  const BuildEnvironment environment(specification, {});
  auto start = std::chrono::steady_clock::now();
  CommandRun result = run_command(environment, own, shell);
  const bool has_valgrind = std::ranges::any_of(shell.files, [](const auto& file) {
    return is_build_file_name(file.first) && contains(file.second, "valgrind");
  });
  if (result.run.exit_code != 0 && !result.has_silent_error && has_valgrind &&
      !survey.replaces_malloc) {
    shell.sanitizers = Sanitizers::none;
    check.keys += "sanitizers = \"none\"  # valgrind cannot run beside them\n";
    start = std::chrono::steady_clock::now();
    result = run_command(environment, own, shell);
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  if (const double seconds = std::ceil(taken.count() / 10) * 30;
      seconds > specification.limits.compile_seconds + specification.limits.check_cpu_seconds) {
    check.keys += fmt::format("seconds = {}\n", format_points(seconds));
  }
  check.failure = failure_of(result);
  read_verdicts(command, result.run, check);
  if (check.works() && check.results.is_given() && check.points > 1) {
    shell.prints_results = true;
    prove_it_goes_on(environment, own, shell, check.results, result.run, check);
  }
  if (check.works() && command.junit_file.empty()) {
    own.insert(shell.files.begin(), shell.files.end());
    check.missed = find_missed_mutant(check, check.subject, own, survey.solution);
  }
  check.keys += hidden_key(join(names_of(shell.files), " "));
  check.keys = fmt::format("command = {}\n{}", in_quotes(check.subject), check.keys);
  return check;
}

}  // namespace gradekit
