#include "grading/assignment/assignment.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "grading/assignment/rules.hpp"
#include "harness/installation/installation.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* file_name = "assignment.toml";

fs::path find_assignment(const std::string& argument) {
  std::error_code error;
  const fs::path given = argument;
  if (fs::is_regular_file(given / file_name, error)) {
    return (given / file_name).lexically_normal();
  }
  const std::vector<std::string> bundled = bundled_assignments();
  // This comes before a plain file, as a reference program has the name of its assignment.
  if (std::ranges::count(bundled, argument) > 0) {
    return fs::canonical(share_folder() / "cases" / argument / file_name);
  }
  if (fs::is_regular_file(given, error)) {
    return given;
  }
  if (fs::is_directory(given, error)) {
    throw Error("the folder {} has no {}; 'gradekit new NAME' starts an assignment", argument,
                file_name);
  }
  throw Error("there is no assignment '{}': it is not a folder or a file{}", argument,
              bundled.empty() ? "" : ", nor one of " + join(bundled, ", "));
}

void read_heading(const Table& top, const BaseFolder& home, Assignment& assignment) {
  assignment.name = top.text("name");
  if (!is_plain_name(assignment.name)) {
    top.reject("name", "a name is made of letters, digits, '_', '-' and '.'");
  }
  assignment.title = top.text("title", assignment.name);
  const std::int64_t seed = top.integer("seed", 1);
  if (seed < 0) {
    top.reject("seed", "'seed' cannot be negative");
  }
  assignment.seed = static_cast<std::uint64_t>(seed);
  assignment.is_handout = top.has("handout");
  assignment.stub = home.existing_folder(top, "stub");
  if (assignment.is_handout) {
    const Table handout = top.table("handout");
    assignment.withheld_points = handout.number("withheld_points", 0);
    assignment.specification.judge.prebuilt_judge = home.existing_file(handout, "judge");
    assignment.specification.judge.prebuilt_reference = home.existing_file(handout, "reference");
    return;
  }
  top.text("reference");
  assignment.reference = home.existing_folder(top, "reference");
  if (is_within(home.folder, assignment.reference)) {
    top.reject("reference", "the reference needs a folder of its own, apart from the checks");
  }
  if (!assignment.stub.empty() && (is_within(home.folder, assignment.stub) ||
                                   is_within(assignment.reference, assignment.stub))) {
    top.reject("stub", "students get the stub, so it cannot hold this file or the reference");
  }
  assignment.reference_must_pass = top.flag("reference_must_pass", true);
  assignment.mistakes = home.existing_file(top, "mistakes");
}

void check_judge_is_there(const Table& top, const Assignment& assignment) {
  const JudgeRules& judge = assignment.specification.judge;
  if (!judge.sources.empty() || !judge.prebuilt_judge.empty()) {
    return;
  }
  for (std::size_t i = 0; i < assignment.checks.size(); ++i) {
    if (assignment.checks[i].kind == Check::Kind::calls) {
      top.tables("check")[i].reject(
          "id",
          "nothing says what this check does: give it 'run', 'runs' or 'tests', or write it "
          "as a TEST in the 'sources' of [judge]");
    }
  }
}

void check_expected_files(const Assignment& assignment) {
  for (const Check& check : assignment.checks) {
    for (const ExpectedFile& file : check.expected_files) {
      if (!fs::exists(file.path)) {
        throw Error("{}: there is no file {}; 'gradekit record {}' writes it from the reference",
                    file.where, shown_path(assignment, file.path), assignment.argument);
      }
    }
  }
}

// The instructor's tests may lie within the reference, and are no part of it.
bool belongs_to_tests(const std::string& name, const std::string& text,
                      const GoogleTestRules& rules) {
  return std::ranges::any_of(rules.files, [&](const TestFile& file) {
    return std::ranges::any_of(file.files, [&](const auto& own) {
      return own.second == text && ('/' + own.first).ends_with('/' + name);
    });
  });
}

// Where the assignment lies is left out, so that copies on two machines agree.
std::string digest_of_assignment(const Assignment& assignment) {
  const Specification& specification = assignment.specification;
  const JudgeRules& judge = specification.judge;
  std::vector<std::string> parts;
  for (const CaseFile& file : judge.cases) {
    parts.push_back(digest_of(file.text, file.hidden));
  }
  for (const fs::path& file :
       {judge.prebuilt_judge, judge.prebuilt_reference, signatures_file(assignment)}) {
    parts.push_back(digest_of(try_read_file(file).value_or("")));
  }
  if (!assignment.reference.empty()) {
    parts.push_back(digest_of(solution_files(assignment, assignment.reference)));
  }
  std::map<std::string, std::string> checks;
  for (const Check& check : assignment.checks) {
    // Their order decides which one gets a test that two select.
    if (!check.tests.empty()) {
      parts.push_back(check.id);
    }
    checks[check.id] =
        digest_of(check.hidden, check.depends_on, check.partial, check.runs, check.tests);
  }
  return digest_of(assignment.seed, specification.build, specification.limits, judge.files,
                   judge.sources, assignment.required_files, assignment.googletest, parts, checks);
}

}  // namespace

void read_format(const Table& top) {
  if (const std::int64_t format = top.integer("format"); format != 1) {
    top.reject("format", fmt::format("gradekit {} reads format 1, not {}{}", gradekit_version(),
                                     format, format > 1 ? "; a newer gradekit may" : ""));
  }
}

bool is_plain_name(const std::string& name) {
  return !name.empty() && name[0] != '.' && name[0] != '-' &&
         std::ranges::all_of(name, [](unsigned char letter) {
           return std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter == '.';
         });
}

std::vector<std::string> bundled_assignments() {
  std::vector<std::string> names;
  for (const std::string& path : matching_files(share_folder() / "cases", "*/assignment.toml")) {
    names.push_back(fs::path(path).parent_path());
  }
  return names;
}

fs::path signatures_file(const Assignment& assignment) {
  const bool usual = assignment.file.filename() == file_name;
  return assignment.file.parent_path() /
         (usual ? "signatures.toml" : assignment.file.stem().string() + ".signatures.toml");
}

std::string shown_path(const Assignment& assignment, const fs::path& path) {
  const BaseFolder home{assignment.file.parent_path(), assignment.specification.judge.folder};
  return home.show(path.lexically_relative(home.folder));
}

Assignment load_assignment(const std::string& argument, ExpectedFiles expected) {
  const fs::path shown = find_assignment(argument);
  const BaseFolder home{fs::canonical(fs::absolute(shown).parent_path()), shown.parent_path()};
  Assignment assignment;
  assignment.argument = argument;
  assignment.file = home.folder / shown.filename();

  const Table top = Table::parse(read_file(shown), shown);
  read_format(top);
  read_heading(top, home, assignment);
  read_specification(top, home, assignment);
  read_test_files(top, home, assignment);
  read_rubric(top, home, assignment);
  if (top.has("tournament")) {
    assignment.tournament = read_tournament_settings(top.table("tournament"));
  }
  top.reject_unknown_keys();
  if (assignment.checks.empty() && !assignment.is_handout) {
    top.reject("check", "the assignment has no [[check]]");
  }
  check_judge_is_there(top, assignment);
  if (expected == ExpectedFiles::must_exist) {
    check_expected_files(assignment);
  }
  assignment.digest = digest_of_assignment(assignment);
  return assignment;
}

FileSet solution_files(const Assignment& assignment, const fs::path& folder) {
  const BuildRules& rules = assignment.specification.build;
  FileSet files;
  for (const auto& [name, bytes] : read_folder(folder)) {
    const bool asked_for = std::ranges::count(rules.files, name) > 0 ||
                           std::ranges::count(assignment.required_files, name) > 0;
    const bool aside = name.starts_with("tests/") || name.starts_with("test/") ||
                       name.starts_with('.') || contains(name, "/.");
    if (asked_for || ((is_source_name(name) || is_header_name(name)) && !aside)) {
      files[name] = read_text(folder / name);
    }
  }
  add_included_files(files, folder, {""});
  std::erase_if(files, [&](const auto& file) {
    return file.first.starts_with("course/") || rules.course.contains(file.first) ||
           belongs_to_tests(file.first, file.second, assignment.googletest);
  });
  remove_own_tests(files, rules);
  return files;
}

}  // namespace gradekit
