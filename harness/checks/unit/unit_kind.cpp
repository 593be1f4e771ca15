#include "harness/checks/unit/unit_kind.hpp"

#include <algorithm>
#include <set>

#include "harness/checks/unit/suite_reader.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"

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

void write_test_file(const TestFile& file, HandoutWriter& handout) {
  handout.add_in_place(file.files);
  handout.add_in_place(file.data);
  // Headers are named too, as one may have the name of a student's file.
  std::vector<std::string> support = names_of(file.files);
  std::erase_if(support, [&](const std::string& name) {
    return is_source_name(name) && std::ranges::count(file.support, name) == 0;
  });
  const TomlWriter table = handout.top().append("googletest");
  table.set_text("files", file.name);
  table.set_flag("hidden", file.hidden);
  table.set_texts("support", support);
  table.set_texts("data", names_of(file.data));
  table.set_text("run_in", file.run_in);
  table.set_texts("ungraded", file.ungraded);
  table.set_texts("tests", file.tests);
}

}  // namespace

void UnitTestKind::load_tables(const AssignmentFile& file) {
  m_files = read_test_files(file);
  if (m_files.empty() || !file.is_handout()) {
    return;
  }
  const Table handout = file.top.table("handout");
  handout.text("googletest");
  m_framework = read_folder(file.home.existing_folder(handout, "googletest"));
  // A solution that uses FRIEND_TEST needs this one in every build.
  if (const auto header = m_framework.find("gtest/gtest_prod.h"); header != m_framework.end()) {
    file.specification.build.course.insert(*header);
  }
}

bool UnitTestKind::claims(const Table& entry) const {
  return entry.has("tests");
}

void UnitTestKind::load(const Table& entry, const RubricItem& item,
                        const AssignmentFile& /*file*/) {
  m_checks.push_back({item, entry.texts("tests"), entry.flag("partial")});
  if (m_checks.back().patterns.empty()) {
    entry.reject("tests", "'tests' selects no test");
  }
  if (m_files.empty()) {
    entry.reject("tests", "no [[googletest]] says which files hold tests");
  }
}

bool UnitTestKind::owns_file(const std::string& name, const std::string& text) const {
  return std::ranges::any_of(m_files, [&](const TestFile& file) {
    return std::ranges::any_of(file.files, [&](const auto& own) {
      return own.second == text && ('/' + own.first).ends_with('/' + name);
    });
  });
}

std::string UnitTestKind::digest() const {
  std::vector<std::string> checks;
  checks.reserve(m_checks.size());
  for (const UnitCheck& check : m_checks) {
    checks.push_back(digest_of(check.item.id, check.patterns, check.partial));
  }
  return digest_of(m_files, m_framework, checks);
}

// The tests are listed from the reference's build, so no submission can add or remove one. A
// handout has the list already.
void UnitTestKind::prepare(Workshop& workshop, const Workbench* reference) {
  if (reference != nullptr) {
    parallel_for(m_files.size(), workshop.jobs(), [&](std::size_t i) {
      m_files[i].tests = program(*reference, i).list_tests(counted_elsewhere(m_files, i));
      if (m_files[i].tests.empty()) {
        throw Error("{} has no test; a file of helpers or with only a main belongs in 'support'",
                    m_files[i].name);
      }
    });
  }
  assign_tests(m_files, m_checks);
}

const UnitCheck& UnitTestKind::check_of(const RubricItem& item) const {
  return *std::ranges::find(m_checks, item.id, [](const UnitCheck& one) { return one.item.id; });
}

const TestProgram& UnitTestKind::program(const Workbench& solution, std::size_t file) const {
  return solution.once<TestProgram>(std::to_string(file), [&] {
    return TestProgram(solution.workshop(), m_framework, m_files[file], solution.files());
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
  parallel_for(files.size(), submission.workshop().jobs(),
               [&](std::size_t i) { program(submission, files[i]); });
  return files;
}

// It has built only if it does with some test file too: nothing else compiles a solution that is
// all headers.
Build UnitTestKind::build(const Workbench& submission, RubricItems items) const {
  const Build& alone = submission.program();
  const auto has_built = [&](std::size_t file) { return program(submission, file).has_built(); };
  if (!alone.failure.empty() || std::ranges::any_of(build_programs(submission, items), has_built)) {
    return alone;
  }
  std::optional<Build> failed;
  for (std::size_t i = 0; i < m_files.size(); ++i) {
    if (has_built(i)) {
      return alone;
    }
    if (!failed && !m_files[i].hidden) {
      failed = program(submission, i).first_build();
    }
  }
  return failed.value_or(alone);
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
  std::vector<std::string> failed;
  std::vector<std::string> symptoms;
  for (const UnitCheck::Test& test : check.tests) {
    Outcome one = program(submission, test.file).run(test.name, context.seed, context.timeouts);
    if (one.status == CheckStatus::passed) {
      continue;
    }
    failed.push_back(test.name);
    if (!one.symptom.empty()) {
      symptoms.push_back(digest_of(test.name, one.symptom));
    }
    if (failed.size() == 1) {
      outcome = std::move(one);
    }
  }
  outcome.id = check.item.id;
  if (failed.empty()) {
    return outcome;
  }
  const std::size_t passed = total - failed.size();
  outcome.share = check.partial ? static_cast<double>(passed) / static_cast<double>(total) : 0;
  outcome.symptom = symptoms.empty() ? "" : digest_of(symptoms);
  Finding& finding = outcome.finding;
  if (total > 1) {
    finding.message += fmt::format(" {} of {} tests passed.", passed, total);
  }
  if (failed.size() > 1 && (!outcome.missing || passed > 0)) {
    finding.details += fmt::format("{}Also failed: {}", finding.details.empty() ? "" : "\n",
                                   some_of({failed.begin() + 1, failed.end()}));
  }
  return outcome;
}

void UnitTestKind::write_handout(HandoutWriter& handout, const Workshop& /*workshop*/) const {
  for (const UnitCheck& check : m_checks) {
    if (const auto entry = handout.entry(check.item.id)) {
      entry->set_flag("partial", check.partial);
      entry->set_texts("tests", check.patterns);
    }
  }
  std::vector<TestFile> files = m_files;
  std::erase_if(files, [&](const TestFile& file) { return handout.withholds(file); });
  if (files.empty()) {
    return;
  }
  handout.top().table("handout").set_text("googletest",
                                          handout.add_folder("googletest", copy_framework(files)));
  for (const TestFile& file : files) {
    write_test_file(file, handout);
  }
}

}  // namespace gradekit
