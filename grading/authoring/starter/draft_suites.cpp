#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <optional>

#include "grading/authoring/starter/drafting.hpp"
#include "grading/authoring/starter/wrong_answers.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/pipeline/reference_gate.hpp"
#include "harness/checks/unit/unit_kind.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/source/test_frameworks.hpp"
#include "harness/util/parallel.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct TriedFile {
  std::string failure;  // Of the file as a whole
  std::vector<std::string> passed;
  std::map<std::string, std::string> failed;  // With the reasons
  double points = 0;
  std::optional<ResultsGuess> results;

  VerdictCount count() const { return {std::ssize(passed), std::ssize(failed)}; }
};

TriedFile try_file(const BuildEnvironment& environment, const FileSet& solution, TestFile file) {
  const TestProgram program(environment, file, solution);
  if (!program.first_build().failure.empty()) {
    return {failure_text(program.first_build())};
  }
  const Listing listing = program.list_tests();
  if (listing.tests.empty()) {
    return {listing.failure.empty()
                ? "It has no test."
                : fmt::format("It lists no test, as it {}.\n{}", listing.failure, listing.details)};
  }
  for (const ListedTest& test : listing.tests) {
    file.tests.push_back(test.name);
    file.tags[test.name] = test.tags;
  }
  TriedFile tried;
  TimeoutBudget timeouts;
  for (const std::string& test : file.tests) {
    std::vector<Outcome> outcomes = {program.run(test, 1, timeouts)};
    environment.locate_crashes(program.build(), outcomes);
    if (outcomes.front().status == CheckStatus::passed) {
      tried.passed.push_back(test);
      tried.points += tagged_weight(test, file);
    } else {
      tried.failed[test] = reason_of(outcomes.front());
    }
  }
  if (tried.passed.empty()) {
    tried.failure = tried.failed.begin()->second;
  }
  return tried;
}

// A main that prints its verdicts may well return 0 whatever they are.
TriedFile try_with_printed_results(const BuildEnvironment& environment, const FileSet& solution,
                                   const TestFile& file) {
  if (file.framework.is_plain() && !file.framework.is_home_made()) {
    std::string code;
    for (const auto& [name, text] : file.files) {
      code += without_comments(text);
    }
    TriedFile best;
    for (const ResultsGuess& guess : usual_results()) {
      if ((best.results && best.failed.empty()) ||
          !RE2::PartialMatch(code, RE2(guess.sign, RE2::Latin1))) {
        continue;
      }
      TestFile reporting = file;
      reporting.framework.results = guess.format;
      if (TriedFile tried = try_file(environment, solution, reporting);
          tried.count().is_better_than(best.count())) {
        best = tried;
        best.results = guess;
      }
    }
    if (best.results) {
      return best;
    }
  }
  return try_file(environment, solution, with_least_standard(environment, file, solution));
}

void note_unbuilt_sources(const Survey& survey, const std::vector<std::string>& built,
                          DraftFolder& folder) {
  const SourceTree tree(survey.test_code);
  FileSet others = survey.test_code;
  for (const std::string& source : built) {
    for (const std::string& path : tree.included_by(source)) {
      others.erase(path);
    }
  }
  std::erase_if(others, [](const auto& file) { return is_part_of_framework(file.first); });
  if (!others.empty()) {
    folder.notes.push_back(fmt::format("No suite is built with {}. If one needs it, see 'support'.",
                                       short_list(names_of(others))));
  }
}

}  // namespace

DraftChecks draft_suites(const Survey& survey, DraftFolder& folder) {
  if (survey.tests.empty()) {
    return {};
  }
  for (const FileSet* part : {&survey.test_code, &survey.test_data}) {
    for (const auto& [path, bytes] : *part) {
      folder.copy(path, suite_folder + path);
    }
  }
  DraftChecks checks;
  std::vector<std::string> built;
  for (const FoundTests& tests : survey.tests) {
    DraftCheck check{new_check_id("tests", tests.file, checks), tests.file};
    check.keys = fmt::format("partial = true\ntests = {}\n", in_quotes(suite_folder + tests.file)) +
                 hidden_key(tests.file);
    check.suite =
        fmt::format("framework = {}\n", in_quotes(tests.framework)) + hidden_key(tests.file);
    if (!tests.list_argument.empty()) {
      check.suite +=
          list_line("list_args", {tests.list_argument}) + list_line("run_args", {"{test}"});
    }
    check.suite += list_line("support", tests.support, suite_folder) +
                   list_line("data", names_of(survey.test_data), suite_folder);
    if (!survey.test_data.empty()) {
      check.suite += fmt::format("run_in = {}\n", in_quotes(suite_folder + survey.run_in));
    }
    checks.push_back(check);
    built = concatenate(built, tests.support, std::vector{tests.file});
  }
  note_unbuilt_sources(survey, built, folder);
  return checks;
}

void find_blind_drivers(const Survey& survey, DraftChecks& checks) {
  FileSet solution = survey.solution;
  std::erase_if(solution,
                [&](auto& file) { return std::ranges::count(survey.mains, file.first) > 0; });
  FileSet files = survey.solution;
  files.insert(survey.test_code.begin(), survey.test_code.end());
  files.insert(survey.test_data.begin(), survey.test_data.end());
  std::vector<std::string> shared = names_of(solution);
  std::erase_if(shared, [](const std::string& path) { return !is_source_name(path); });
  for (const auto& [path, text] : files) {
    const std::string flag = "-I./" + folder_of(path);
    if (is_header_name(path) && std::ranges::count(shared, flag) == 0) {
      shared.push_back(flag);
    }
  }
  parallel_for(checks.size(), default_jobs(), [&](std::size_t i) {
    DraftCheck& check = checks[i];
    const auto tests = std::ranges::find(survey.tests, check.subject, &FoundTests::file);
    if (check.works() && !check.tests_nothing() && tests->framework == "main" &&
        tests->list_argument.empty()) {
      const std::string line = fmt::format(
          "{0} -w -o driver.out -lm && top=$PWD && mkdir -p {1} && cd {1} && $top/driver.out",
          compiler_line(is_c_source_name(tests->file), survey,
                        concatenate(shared, tests->support, std::vector{tests->file})),
          shell_word("./" + survey.run_in));
      check.missed = find_missed_mutant(check, line, files, solution);
    }
  });
}

void try_suites(const Assignment& assignment, DraftChecks& checks, DraftFolder& folder) {
  const BuildEnvironment environment(assignment.specification, {.jobs = default_jobs()});
  const FileSet solution = received_reference(assignment);
  const std::vector<TestFile>& files = assignment.kind<UnitTestKind>().files();
  std::vector<TriedFile> results(files.size());
  parallel_for(files.size(), environment.jobs(), [&](std::size_t i) {
    results[i] = try_with_printed_results(environment, solution, files[i]);
  });
  for (std::size_t i = 0; i < files.size(); ++i) {
    const TriedFile& tried = results[i];
    const auto check =
        std::ranges::find(checks, files[i].name.substr(suite_folder.size()), &DraftCheck::subject);
    if (check == checks.end()) {
      continue;
    }
    check->failure = tried.failure;
    if (!check->works()) {
      continue;
    }
    check->points = tried.points;
    if (tried.results) {
      check->suite += tried.results->key();
      check->results = tried.results->format;
    }
    folder.notes.push_back(fmt::format("Found {} in {}.",
                                       count_of(tried.passed.size() + tried.failed.size(), "test"),
                                       check->subject));
    for (const auto& [test, reason] : tried.failed) {
      check->ungraded.push_back(full_name(test, files[i]));
      folder.notes.push_back(
          fmt::format("The solution fails {}, which is now 'ungraded'. {}", test, reason));
    }
  }
}

}  // namespace gradekit
