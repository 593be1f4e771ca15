#include "harness/checks/student_tests/student_tests_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "harness/checks/student_tests/coverage.hpp"
#include "harness/checks/unit/test_plan.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

Outcome failure(std::string message, std::string details = "") {
  return {.status = CheckStatus::failed,
          .finding = {.message = std::move(message), .details = std::move(details)}};
}

// The tests are compiled beside the course's solutions, and these could read a file as data.
bool embeds_files(const TestFile& file, const TestFile& pattern) {
  return std::ranges::any_of(file.files, [&](const auto& one) {
    const std::string code = bare_code(one.second);
    const std::string text = without_comments(one.second);
    return !pattern.files.contains(one.first) &&
           (mentions(code, "asm") || contains(text, "__asm") || contains(text, ".incbin") ||
            contains(replace_all(text, " ", ""), "#embed"));
  });
}

// A name comes from a run with the reference, so it is shown only if its words are the student's.
std::string shown_name(const std::string& test, const TestFile& file) {
  constexpr std::size_t longest = 120;
  std::string words = test;
  std::ranges::replace_if(
      words, [](char c) { return std::isalpha(static_cast<unsigned char>(c)) == 0; }, ' ');
  const std::string own = file.name + " Scenario " + file.files.at(file.name);
  const auto is_own = [&](const std::string& word) { return contains(own, word); };
  return test.size() <= longest && std::ranges::all_of(split(words, ' '), is_own)
             ? test
             : "A test whose name is not in " + file.name;
}

// "See my_tests.cpp:3 (vector)." The compiler may quote the course's solution, so a name is shown
// only if the student wrote it on that line.
std::string places_of_errors(const TestFile& file, const TestProgram& with_reference) {
  const std::vector<std::string> lines = split_lines(file.files.at(file.name));
  std::map<int, std::string> places;
  for (const TracedError& error : with_reference.first_build().test_errors) {
    const auto& [path, line] = error.diagnostic.location;
    if (path != std::string(test_folder) + file.name || line < 1 || line > std::ssize(lines)) {
      continue;
    }
    const std::vector<std::string> parts = split(error.diagnostic.message, '\'');
    const bool is_own = parts.size() > 2 && !parts[1].empty() && is_name_character(parts[1][0]) &&
                        mentions(lines[static_cast<std::size_t>(line) - 1], parts[1]);
    places.try_emplace(
        line, fmt::format("{}:{}{}", file.name, line, is_own ? " (" + parts[1] + ')' : ""));
  }
  std::vector<std::string> shown;
  for (const auto& [line, place] : places) {
    shown.push_back(place);
  }
  return shown.empty() ? "" : "See " + short_list(shown) + '.';
}

// Only the student's own build may be quoted.
Outcome unbuilt(const TestFile& file, const TestProgram& with_reference, const TestProgram& own) {
  if (!own.first_build().failure.empty()) {
    return failure(fmt::format("{} does not build.", file.name), failure_text(own.first_build()));
  }
  return failure(fmt::format("{} builds with your code, but not with the course's solution. Tests "
                             "may use only what the assignment declares.",
                             file.name),
                 places_of_errors(file, with_reference));
}

Outcome hunt_bugs(const StudentTestsCheck& check, const TestFile& file, BugHunt& hunt) {
  std::vector<std::string> exposed;
  std::vector<std::string> missed;
  for (const Bug& bug : check.solutions.bugs) {
    (hunt.expose(bug.files) == CheckStatus::passed ? missed : exposed).push_back(bug.id);
  }
  const std::size_t total = check.solutions.bugs.size();
  std::vector<std::string> lines;
  if (check.names_bugs && !exposed.empty()) {
    lines.push_back("Exposed: " + join(exposed, ", ") + '.');
  }
  if (check.names_bugs && !missed.empty()) {
    lines.push_back("Not exposed: " + join(missed, ", ") + '.');
  }
  if (hunt.listed() == 0) {
    lines.push_back(file.name + " has no test.");
  } else if (hunt.listed() > most_student_tests) {
    lines.push_back(fmt::format("Only the first {} tests were run.", most_student_tests));
  }
  for (const SetAside& one : hunt.set_aside()) {
    lines.push_back(fmt::format("Set aside: {} {}.", shown_name(one.test, file), one.why));
  }
  if (const std::string places = places_of_errors(file, hunt.with_reference()); !places.empty()) {
    lines.push_back(
        "Tests may use only what the assignment declares, and must include their own headers. " +
        places);
  }
  return {.status = missed.empty() ? CheckStatus::passed : CheckStatus::failed,
          .share = static_cast<double>(exposed.size()) / static_cast<double>(total),
          .finding = {.message = fmt::format("Your tests expose {} of {}.", exposed.size(),
                                             count_of(total, "bug")),
                      .details = join(lines, "\n")}};
}

}  // namespace

std::optional<TestFile> find_test_file(const StudentTestsCheck& check, const FileSet& files,
                                       const BuildEnvironment& environment) {
  const FileSet& course = environment.specification().build.course;
  TestFile file = check.pattern;
  file.name = best_match(check.pattern.name, files);
  if (file.name.empty()) {
    return std::nullopt;
  }
  // A header that the reference has too is part of the solution, and is taken from each in turn.
  for (const std::string& name : SourceTree(files).included_by(file.name)) {
    const bool is_given =
        !best_match(name, check.solutions.reference).empty() || !best_match(name, course).empty() ||
        !best_match(name, check.pattern.files).empty() || !file.framework.header_for(name).empty();
    if (name == file.name || !is_given) {
      file.files[name] = files.at(name);
    }
  }
  return with_least_standard(environment, file, check.solutions.reference);
}

Outcome grade_tests(const StudentTestsCheck& check, const BuildEnvironment& environment,
                    const FileSet& files, std::uint64_t seed) {
  if (check.is_withheld()) {
    return {.status = CheckStatus::not_checked,
            .finding = {"Your tests are run against the course's solutions when your work is "
                        "graded. A handout does not have those."}};
  }
  const auto file = find_test_file(check, files, environment);
  if (!file) {
    Outcome outcome = failure(
        fmt::format("There is no {}, which is where your tests belong.", check.pattern.name));
    outcome.missing = true;
    return outcome;
  }
  if (embeds_files(*file, check.pattern)) {
    return failure("Your tests use asm or #embed, which tests may not do.");
  }
  BugHunt hunt(environment, *file, check.solutions, seed);
  if (!hunt.with_reference().has_built()) {
    return unbuilt(*file, hunt.with_reference(), TestProgram(environment, *file, files));
  }
  if (!hunt.vet()) {
    return failure(file->name + " crashes, hangs or exits before any test has started.");
  }
  Outcome outcome = hunt_bugs(check, *file, hunt);
  if (check.coverage) {
    const TestProgram own(environment.in_variant({Instrumentation::coverage}), *file, files,
                          TestBuild::optimised);
    const std::string text = own.has_built() ? describe_coverage(environment, own, seed) : "";
    std::string& details = outcome.finding.details;
    details += (details.empty() || text.empty() ? "" : "\n") + text;
  }
  return outcome;
}

}  // namespace gradekit
