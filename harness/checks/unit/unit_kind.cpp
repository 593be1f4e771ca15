#include "harness/checks/unit/unit_kind.hpp"

#include <algorithm>
#include <set>

#include "gradekit/wire.hpp"
#include "harness/checks/unit/suite_layout.hpp"
#include "harness/checks/unit/suite_reader.hpp"
#include "harness/compile/roles.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// A support file may have tests too. They count with the first file that has it, a public one if
// any.
std::vector<std::string> counted_elsewhere(const std::vector<TestFile>& files, std::size_t index) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (std::pair(files[i].hidden, i) < std::pair(files[index].hidden, index)) {
      names.insert(names.end(), files[i].support.begin(), files[i].support.end());
    }
  }
  return names;
}

// Otherwise a slip in the keys, or a heading in its list, would be a test that everyone passes.
void require_to_notice_unknown_tests(const TestProgram& program, const TestFile& file) {
  TimeoutBudget timeouts;
  if (program.run("gradekit_no_such_test", 0, timeouts).status == CheckStatus::passed) {
    throw Error(
        "{} passes even a test that it does not have. Check its 'run_args', or set 'passed_text' "
        "to what it prints only when a test has passed",
        file.name);
  }
}

void list_tests(const TestProgram& program, const std::vector<std::string>& other_files,
                TestFile& file) {
  if (!program.first_build().failure.empty()) {
    throw Error("{} does not build with the reference. {}", file.name,
                failure_text(program.first_build()));
  }
  const Listing listing = program.list_tests();
  if (!listing.failure.empty()) {
    throw Error("{}, built with the reference, never {}: it {}\n{}", file.name,
                file.framework.traits().listing, listing.failure, listing.details);
  }
  file.tests.clear();
  for (const ListedTest& test : listing.tests) {
    if (std::ranges::count(other_files, test.location.file) == 0) {
      file.tests.push_back(test.name);
      if (!test.tags.empty()) {
        file.tags[test.name] = test.tags;
      }
    }
  }
  if (file.tests.empty()) {
    throw Error("{} has no test; a file of helpers or with only a main belongs in 'support'",
                file.name);
  }
  if (file.framework.is_home_made()) {
    require_to_notice_unknown_tests(program, file);
  }
}

void remove_tests_from_course(BuildRules& rules) {
  for (const auto& [path, role] : roles_of(rules.course, {.test_signs = rules.test_signs})) {
    if (role == Role::framework || (role == Role::test && is_source_name(path))) {
      rules.course.erase(path);
    }
  }
}

double weight_of(const std::vector<UnitCheck::Test>& tests) {
  double sum = 0;
  for (const UnitCheck::Test& test : tests) {
    sum += test.weight;
  }
  return sum;
}

}  // namespace

void UnitTestKind::load_tables(const AssignmentFile& file) {
  BuildRules& rules = file.specification.build;
  if (file.top.has("suite") && !file.is_handout()) {
    // Among the files that a course provides there are often its framework and its tests.
    remove_tests_from_course(rules);
  }
  m_files = read_test_files(file);
  for (const TestFile& test_file : m_files) {
    rules.test_signs.files.insert(test_file.files.begin(), test_file.files.end());
  }
  if (file.top.has("suite") && !file.is_handout()) {
    // Only now are those of a home-made framework known.
    remove_tests_from_course(rules);
  }
  for (const TestFile& test_file : m_files) {
    // A solution that uses FRIEND_TEST needs this one in every build.
    const FileSet& library = test_file.framework.library;
    if (const auto header = library.find("gtest/gtest_prod.h"); header != library.end()) {
      rules.course.insert(*header);
    }
  }
}

bool UnitTestKind::claims(const Table& entry) const {
  return entry.has("tests");
}

void UnitTestKind::load(const Table& entry, const RubricItem& item,
                        const AssignmentFile& /*file*/) {
  m_checks.push_back({item, entry.texts("tests"), entry.flag("partial", entry.has("weights"))});
  const Table weights = entry.table("weights");
  for (const std::string& pattern : weights.keys()) {
    m_checks.back().weights.emplace_back(pattern, weights.number(pattern));
    if (weights.number(pattern) < 0) {
      weights.reject(pattern, "a weight cannot be negative");
    }
  }
  if (entry.has("weights") && !m_checks.back().partial) {
    entry.reject("partial", "with 'weights', each test earns its share");
  }
  if (m_checks.back().patterns.empty()) {
    entry.reject("tests", "'tests' selects no test");
  }
  if (m_files.empty()) {
    entry.reject("tests", "no [[suite]] or [[googletest]] says which files hold tests");
  }
}

std::string UnitTestKind::digest() const {
  std::vector<std::string> checks;
  checks.reserve(m_checks.size());
  for (const UnitCheck& check : m_checks) {
    checks.push_back(digest_of(check.item.id, check.patterns, check.partial, check.weights));
  }
  return digest_of(m_files, checks);
}

// The tests are listed from the reference's build, so no submission can add or remove one. A
// handout has the list already.
void UnitTestKind::prepare(BuildEnvironment& environment, const Workbench* reference) {
  if (reference != nullptr) {
    parallel_for(m_files.size(), environment.jobs(), [&](std::size_t i) {
      m_files[i] = with_least_standard(environment, m_files[i], reference->files());
      list_tests(program(*reference, i), counted_elsewhere(m_files, i), m_files[i]);
    });
  }
  assign_tests(m_files, m_checks);
}

const UnitCheck& UnitTestKind::check_of(const RubricItem& item) const {
  return *std::ranges::find(m_checks, item.id, [](const UnitCheck& one) { return one.item.id; });
}

const TestProgram& UnitTestKind::program(const Workbench& solution, std::size_t file) const {
  const Workbench& bench = solution.with_sanitizers(m_files[file].sanitizers);
  return bench.once<TestProgram>(std::to_string(file), [&] {
    return TestProgram(bench.environment(), m_files[file], bench.files());
  });
}

std::vector<std::size_t> UnitTestKind::build_programs(const Workbench& submission,
                                                      RubricItems items) const {
  std::set<std::size_t> needed;
  for (const RubricItem& item : items) {
    for (const UnitCheck::Test& test : check_of(item).tests) {
      needed.insert(test.file);
    }
  }
  std::vector<std::size_t> files(needed.begin(), needed.end());
  parallel_for(files.size(), submission.environment().jobs(),
               [&](std::size_t i) { program(submission, files[i]); });
  return files;
}

std::vector<Build> UnitTestKind::builds(const Workbench& submission, RubricItems items) const {
  std::vector<Build> builds;
  for (const std::size_t file : build_programs(submission, items)) {
    const TestProgram& tests = program(submission, file);
    builds.push_back(tests.has_built() ? tests.build() : tests.first_build());
  }
  return builds;
}

std::vector<Outcome> UnitTestKind::run(const Workbench& submission, RubricItems items,
                                       RunContext& context) const {
  build_programs(submission, items);
  std::vector<Outcome> outcomes;
  for (const RubricItem& item : items) {
    outcomes.push_back(run_check(submission, check_of(item), context));
  }
  return outcomes;
}

Outcome UnitTestKind::run_check(const Workbench& submission, const UnitCheck& check,
                                RunContext& context) const {
  const std::size_t total = check.tests.size();
  Outcome outcome{.status = CheckStatus::passed, .share = 1};
  std::vector<UnitCheck::Test> failed;
  std::size_t shown = 0;
  std::vector<std::string> symptoms;
  std::map<std::size_t, Outcome> results;
  TimeoutBudget timeouts = TimeoutBudget::for_check(check.partial);
  timeouts.for_each_run(total, submission.environment().specification().limits, [&](std::size_t i) {
    const UnitCheck::Test& test = check.tests[i];
    results[i] = program(submission, test.file).run(test.name, context.seed, timeouts);
    return !context.verdicts_only || results[i].status == CheckStatus::passed ||
           (check.partial && test.weight == 0);
  });
  std::vector<RunRecord> runs;
  for (auto& [i, one] : results) {
    const UnitCheck::Test& test = check.tests[i];
    one.runs = {{wire::encode(std::pair(test.file, test.name)), one.status == CheckStatus::passed,
                 one.symptom}};
    runs.push_back(one.runs.front());
    if (outcome.needs_person.empty()) {
      outcome.needs_person = one.needs_person;
    }
    if (one.status == CheckStatus::passed) {
      continue;
    }
    if (!one.symptom.empty()) {
      symptoms.push_back(digest_of(test.name, one.symptom));
    }
    if (failed.empty() || (one.memory_error && !outcome.memory_error)) {
      outcome = std::move(one);
      shown = failed.size();
    }
    failed.push_back(test);
  }
  outcome.id = check.item.id;
  for (const auto& [i, one] : results) {
    outcome.leak_search = std::max(outcome.leak_search, one.leak_search);
  }
  outcome.runs.insert(outcome.runs.end(), runs.begin(), runs.end());
  if (failed.empty()) {
    return outcome;
  }
  if (const TestFile& file = m_files[failed[shown].file]; context.reproduce && !file.hidden) {
    outcome.reproducer = make_reproducer(file, failed[shown].name, submission.files(),
                                         submission.environment().specification().build.course);
  }
  const std::size_t passed = total - failed.size();
  const double weight = weight_of(check.tests);
  outcome.share = check.partial && weight > 0 ? (weight - weight_of(failed)) / weight : 0;
  outcome.symptom = symptoms.empty() ? "" : digest_of(symptoms);
  Finding& finding = outcome.finding;
  if (total > 1) {
    finding.add_tally(finding.message, fmt::format(" {} of {} tests passed.", passed, total));
  }
  timeouts.note_cuts(outcome);
  if (failed.size() > 1 && (!outcome.missing || passed > 0)) {
    std::vector<std::string> others;
    std::ranges::transform(failed, std::back_inserter(others), &UnitCheck::Test::name);
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(shown));
    // Tests that share one run may never have been reached.
    const bool shares_run = std::ranges::any_of(
        failed, [&](const auto& test) { return m_files[test.file].framework.results.is_given(); });
    finding.add_tally(finding.details,
                      fmt::format("{}Also {}: {}", finding.details.empty() ? "" : "\n",
                                  shares_run ? "not passed" : "failed", short_list(others)));
  }
  return outcome;
}

std::optional<RepeatedRun> UnitTestKind::repeat(const Workbench& submission,
                                                const std::string& request,
                                                std::uint64_t seed) const {
  const auto [file, test] = wire::decode<std::pair<std::size_t, std::string>>(request);
  const TestProgram& tests = program(submission, file);
  if (!tests.has_built()) {
    return std::nullopt;
  }
  return RepeatedRun{tests.build(), tests.run_unjudged(test, seed)};
}

void UnitTestKind::note_data(HandoutWriter& handout) const {
  for (const TestFile& file : m_files) {
    for (const FileSet* part : {&file.files, &file.data}) {
      for (const auto& [name, text] : *part) {
        handout.note_data(file, {"the hidden tests' " + name, text, name == file.name ? "" : name});
      }
    }
  }
}

void UnitTestKind::write_handout(HandoutWriter& handout,
                                 const BuildEnvironment& /*environment*/) const {
  for (const UnitCheck& check : m_checks) {
    if (const auto entry = handout.entry(check.item.id)) {
      entry->set_flag("partial", check.partial);
      entry->set_texts("tests", check.patterns);
      for (const UnitCheck::Test& test : check.tests) {
        if (!check.weights.empty()) {
          entry->table("weights").set_number(full_name(test.name, m_files[test.file]), test.weight);
        }
      }
    }
  }
  std::vector<TestFile> files = m_files;
  std::erase_if(files, [&](const TestFile& file) { return handout.withholds(file); });
  FileSet all;
  for (const TestFile& file : files) {
    all.insert(file.files.begin(), file.files.end());
  }
  std::map<FileSet, std::string> folders;
  for (const TestFile& file : files) {
    const Framework& framework = file.framework;
    if (!framework.is_plain() && !folders.contains(framework.library)) {
      const std::string name =
          folders.empty() ? framework.name : fmt::format("{}-{}", framework.name, folders.size());
      folders[framework.library] = handout.add_folder(
          name, framework.library.empty() ? copy_googletest(all) : framework.library);
    }
    write_test_file(file, framework.is_plain() ? "" : folders[framework.library], handout);
  }
}

}  // namespace gradekit
