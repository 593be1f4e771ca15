#include "harness/checks/student_tests/student_tests_kind.hpp"

#include <algorithm>

#include "harness/compile/roles.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/mutants.hpp"
#include "harness/toolchain/cache.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/edited_solutions.hpp"

namespace gradekit {
namespace {

void read_pattern(const Table& entry, const AssignmentFile& file, TestFile& pattern) {
  pattern.framework = read_framework(entry, "googletest");
  pattern.framework.library = find_library(pattern.framework, entry, file, {});
  for (const std::string& path : file.home.matches(entry, "support")) {
    const std::string name = "gradekit-support/" + fs::path(path).filename().string();
    pattern.files[name] = read_text(file.home.folder / path);
    if (is_source_name(name)) {
      pattern.support.push_back(name);
    }
  }
  for (const std::string& path : file.home.matches(entry, "data")) {
    if (!stays_inside(path)) {
      entry.reject("data", fmt::format("{} is not within the assignment's folder", path));
    }
    pattern.data[path] = read_file(file.home.folder / path);
  }
}

// A mistake that edits nothing but the reference's tests is no bug.
Solutions read_solutions(const Table& entry, const AssignmentFile& file) {
  const BuildRules& rules = file.specification.build;
  const FileSet reference = file.reference_files();
  Solutions solutions{files_in_roles(reference, rules, {Role::solution})};
  std::vector<Bug> all;
  if (const fs::path path = file.home.existing_file(file.top, "mistakes"); !path.empty()) {
    const Table top = Table::parse(read_file(path), file.home.show(path));
    for (const EditedSolution& edited : read_edited_solutions(top, reference, rules.course)) {
      FileSet files = files_in_roles(edited.files, rules, {Role::solution});
      if (files != solutions.reference && edited.is_mistake) {
        all.push_back({edited.id, std::move(files)});
      } else if (files != solutions.reference) {
        solutions.variants.push_back(std::move(files));
      }
    }
  }
  if (!entry.has("bugs") && !entry.has("mutants")) {
    solutions.bugs = all;
  }
  for (const std::string& id : entry.texts("bugs")) {
    const auto found = std::ranges::find(all, id, &Bug::id);
    if (found == all.end()) {
      std::vector<std::string> ids;
      std::ranges::transform(all, std::back_inserter(ids), &Bug::id);
      entry.reject("bugs", fmt::format("no [[mistake]] in the mistakes file has the id '{}'{}", id,
                                       suggestion(id, ids)));
    }
    if (std::ranges::count(solutions.bugs, id, &Bug::id) > 0) {
      entry.reject("bugs", fmt::format("'{}' is named twice", id));
    }
    solutions.bugs.push_back(*found);
  }
  return solutions;
}

// Only the autograder of a platform carries them.
Solutions read_carried_solutions(const Table& entry, const BaseFolder& home) {
  Solutions solutions;
  if (!entry.has("solution")) {
    return solutions;
  }
  solutions.reference = read_folder(home.existing_folder(entry, "solution"));
  for (const Table& variant : entry.tables("variant")) {
    solutions.variants.push_back(read_folder(home.existing_folder(variant, "folder")));
  }
  for (const Table& bug : entry.tables("bug")) {
    solutions.bugs.push_back({bug.text("id"), read_folder(home.existing_folder(bug, "folder"))});
  }
  return solutions;
}

void write_solutions(const StudentTestsCheck& check, const TomlWriter& entry,
                     HandoutWriter& handout) {
  int count = 0;
  const auto add = [&](const FileSet& files) {
    return handout.add_folder(fmt::format("solutions/{}/{}", check.item.id, ++count), files);
  };
  const TestFile& pattern = check.pattern;
  write_framework(pattern.framework, entry);
  if (!pattern.framework.is_plain()) {
    const FileSet all_of_googletest = {{"", "#include <gmock/gmock.h>\n#include <rapidcheck.h>\n"}};
    const FileSet& library = pattern.framework.library;
    entry.set_text("library", add(library.empty() ? copy_googletest(all_of_googletest) : library));
  }
  if (!pattern.files.empty()) {
    entry.set_text("support", add(pattern.files));
  }
  handout.add_in_place(pattern.data);
  entry.set_texts("data", names_of(pattern.data));
  entry.set_text("show_bugs", check.names_bugs ? "names" : "count");
  entry.set_flag("coverage", check.coverage);
  entry.set_text("solution", add(check.solutions.reference));
  for (const FileSet& variant : check.solutions.variants) {
    entry.append("variant").set_text("folder", add(variant));
  }
  for (const Bug& bug : check.solutions.bugs) {
    const TomlWriter table = entry.append("bug");
    table.set_text("id", bug.id);
    table.set_text("folder", add(bug.files));
  }
}

// A mutant may behave just as the reference does, and then no student could expose it. So only
// those count that the reference's own tests expose, and not by a hang, which is slow to see.
std::string choose_mutants(const StudentTestsCheck& check, const std::vector<Mutant>& mutants,
                           const Workbench& reference, std::uint64_t seed) {
  const BuildEnvironment& environment = reference.environment();
  const auto file = find_test_file(check, reference.files(), environment);
  if (!file) {
    throw Error(
        "{}: 'mutants' needs the reference to have a {} of its own, which shows that each "
        "can be exposed",
        check.item.where, check.pattern.name);
  }
  BugHunt hunt(environment, *file, check.solutions, seed);
  if (!hunt.with_reference().has_built()) {
    throw Error("{} does not build with the reference. {}", file->name,
                failure_text(hunt.with_reference().first_build()));
  }
  hunt.vet();
  std::vector<std::string> chosen;
  for (std::size_t i = 0; i < mutants.size() && chosen.size() < check.mutants; ++i) {
    const CheckStatus status = hunt.expose(with_mutant(check.solutions.reference, mutants[i]));
    if (status == CheckStatus::failed || status == CheckStatus::crashed) {
      chosen.push_back(std::to_string(i));
    }
  }
  if (chosen.size() < check.mutants) {
    throw Error("{}: the reference's {} exposes only {}; ask for fewer, or add tests to it",
                check.item.where, file->name, count_of(chosen.size(), "mutant"));
  }
  return join(chosen, "\n");
}

void add_mutants(StudentTestsCheck& check, const Workbench& reference, std::uint64_t seed) {
  const BuildEnvironment& environment = reference.environment();
  const std::vector<Mutant> mutants = find_mutants(check.solutions.reference, seed);
  const std::string key =
      "mutants-" + digest_of(check.pattern, check.solutions, check.mutants, mutants, seed,
                             reference.files(), environment.specification(),
                             environment.toolchain().identity);
  const fs::path chosen = Cache::get().find_or_make(
      key, [&] { return choose_mutants(check, mutants, reference, seed); });
  int count = 0;
  for (const std::string& index : split_lines(read_file(chosen))) {
    check.solutions.bugs.push_back(
        {fmt::format("mutant-{}", ++count),
         with_mutant(check.solutions.reference, mutants.at(std::stoul(index)))});
  }
  check.mutants = 0;
}

// Otherwise no student could expose it, or every test would be set aside.
void require_to_build(const StudentTestsCheck& check, const BuildEnvironment& environment) {
  std::vector<Bug> all = check.solutions.bugs;
  for (const FileSet& variant : check.solutions.variants) {
    all.push_back({"a variant", variant});
  }
  parallel_for(all.size(), environment.jobs(), [&](std::size_t i) {
    if (!environment.build(all[i].files).failure.empty()) {
      throw Error("{}: {} in the mistakes file does not build; 'gradekit samples' writes it out",
                  check.item.where, all[i].id);
    }
  });
}

}  // namespace

bool StudentTestsKind::claims(const Table& entry) const {
  return entry.has("student_tests");
}

void StudentTestsKind::load(const Table& entry, const RubricItem& item,
                            const AssignmentFile& file) {
  const std::vector<std::string> names = paths_in_submission(entry, "student_tests");
  if (names.size() != 1 || !is_source_name(names.front())) {
    entry.reject("student_tests", "'student_tests' names one source file; give each its own check");
  }
  file.specification.build.student_tests.push_back(names.front());
  m_seed = static_cast<std::uint64_t>(file.top.integer("seed", 1));
  StudentTestsCheck& check = m_checks.emplace_back(StudentTestsCheck{item, {names.front()}});
  check.solutions =
      file.is_handout() ? read_carried_solutions(entry, file.home) : read_solutions(entry, file);
  if (file.is_handout() && check.is_withheld()) {
    return;
  }
  read_pattern(entry, file, check.pattern);
  const std::int64_t mutants = entry.integer("mutants", 0);
  if (mutants < 0 || check.is_withheld() || (mutants == 0 && check.solutions.bugs.empty())) {
    entry.reject("student_tests",
                 "there is no bug for these tests to expose: name a 'mistakes' file with a "
                 "[[mistake]] in it, or set 'mutants' to a number above 0");
  }
  check.mutants = static_cast<std::size_t>(mutants);
  const std::string shown = entry.text("show_bugs", "count");
  if (shown != "count" && shown != "names") {
    entry.reject("show_bugs", R"('show_bugs' must be "count" or "names")");
  }
  check.names_bugs = shown == "names";
  check.coverage = entry.flag("coverage", !file.is_handout());
}

std::string StudentTestsKind::digest() const {
  Digest digest;
  for (const StudentTestsCheck& check : m_checks) {
    digest.add_bytes(digest_of(check.item.id, check.pattern, check.solutions, check.mutants,
                               check.names_bugs, check.coverage));
  }
  return digest.hex();
}

void StudentTestsKind::prepare(BuildEnvironment& environment, const Workbench* reference) {
  m_reference = reference;
  for (StudentTestsCheck& check : m_checks) {
    require_to_build(check, environment);
    if (check.mutants > 0 && reference != nullptr) {
      add_mutants(check, *reference, m_seed);
    }
  }
}

std::vector<Outcome> StudentTestsKind::run(const Workbench& submission, RubricItems items,
                                           RunContext& context) const {
  std::vector<Outcome> outcomes;
  for (const RubricItem& item : items) {
    const StudentTestsCheck& check = *std::ranges::find(
        m_checks, item.id, [](const StudentTestsCheck& one) { return one.item.id; });
    // A reference need not have tests of its own for students to be graded.
    const bool is_excused =
        &submission == m_reference && best_match(check.pattern.name, submission.files()).empty();
    outcomes.push_back(is_excused ? Outcome{.status = CheckStatus::skipped}
                                  : grade_tests(check, submission.environment(), submission.files(),
                                                context.seed));
    outcomes.back().id = item.id;
  }
  return outcomes;
}

void StudentTestsKind::write_handout(HandoutWriter& handout,
                                     const BuildEnvironment& /*environment*/) const {
  for (const StudentTestsCheck& check : m_checks) {
    if (const auto entry = handout.entry(check.item.id)) {
      entry->set_text("student_tests", check.pattern.name);
      if (!handout.withholds(RubricItem{.hidden = true})) {
        write_solutions(check, *entry, handout);
      }
    }
  }
}

}  // namespace gradekit
