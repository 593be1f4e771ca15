#include "grading/assignment/assignment.hpp"

#include <algorithm>
#include <map>

#include "grading/assignment/rules.hpp"
#include "grading/assignment/secrets.hpp"
#include "harness/compile/roles.hpp"
#include "harness/installation/installation.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/includes.hpp"
#include "harness/source/pasted_text.hpp"
#include "harness/source/source_tree.hpp"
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

void read_heading(const Table& top, Assignment& assignment) {
  const BaseFolder& home = assignment.home;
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
    assignment.withheld_points = top.table("handout").number("withheld_points", 0);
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

FileSet code_in(const Assignment& assignment, const fs::path& folder) {
  const BuildRules& rules = assignment.specification.build;
  FileSet files;
  const FileSet all = read_folder(folder);
  for (const auto& [name, bytes] : all) {
    const auto has_its_name = [own = fs::path(name).filename()](const fs::path& tests) {
      return tests.filename() == own;
    };
    const bool asked_for = std::ranges::any_of(rules.student_tests, has_its_name) ||
                           std::ranges::count(rules.files, name) > 0 ||
                           std::ranges::count(assignment.required_files, name) > 0;
    const bool aside = name.starts_with("tests/") || name.starts_with("test/") ||
                       name.starts_with('.') || contains(name, "/.");
    const bool builds = assignment.specification.runs_commands && is_build_file_name(name);
    if (asked_for || ((is_code_name(name) || builds) && !aside)) {
      files[name] = is_code_name(name) ? read_source(folder / name, rules.encoding)
                                       : read_file(folder / name);
    }
  }
  for (const std::string& name : includable_by_macro(files, names_of(all))) {
    files[name] = read_source(folder / name, rules.encoding);
  }
  add_included_files(files, folder, {""});
  std::erase_if(files, [](const auto& file) { return file.first.starts_with("course/"); });
  return files;
}

// Before any file is given its role, since these macros tell a solution from a test.
void read_solution_macros(const Table& top, Assignment& assignment) {
  BuildRules& rules = assignment.specification.build;
  rules.test_signs.solution_macros =
      assignment.is_handout ? top.table("handout").texts("solution_macros")
                            : course_macros_used(code_in(assignment, assignment.reference), rules);
}

// Where the assignment lies is left out, so that copies on two machines agree.
std::string digest_of_assignment(const AssignmentFile& file, const Assignment& assignment) {
  std::map<std::string, std::string> checks;
  for (const RubricItem& check : assignment.checks) {
    checks[check.id] = digest_of(check.hidden, check.depends_on, check.sanitizers);
  }
  return digest_of(
      assignment.seed, assignment.specification, assignment.required_files, checks,
      assignment.digest_of_kinds(),
      file.is_handout() ? FileSet() : submitted_files(assignment, assignment.reference),
      try_read_file(signatures_file(assignment)).value_or(""));
}

}  // namespace

std::string Assignment::digest_of_kinds() const {
  Digest all;
  for (const auto& one : kinds) {
    all.add_bytes(one->digest());
  }
  return all.hex();
}

void Assignment::change_kinds(const std::function<void(CheckKind&)>& change) {
  for (auto& one : kinds) {
    const std::shared_ptr<CheckKind> copy = one->copy();
    change(*copy);
    for (auto& [id, owner] : kind_of_check) {
      owner = owner == one.get() ? copy.get() : owner;
    }
    one = copy;
  }
}

void read_format(const Table& top) {
  if (const std::int64_t format = top.integer("format"); format != 1) {
    top.reject("format", fmt::format("gradekit {} reads format 1, not {}{}", gradekit_version(),
                                     format, format > 1 ? "; a newer gradekit may" : ""));
  }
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

Assignment load_assignment(const std::string& argument, Completeness completeness,
                           const CheckKinds& kinds) {
  const fs::path shown = find_assignment(argument);
  Assignment assignment;
  assignment.argument = argument;
  assignment.home = {fs::canonical(fs::absolute(shown).parent_path()), shown.parent_path()};
  assignment.file = assignment.home.folder / shown.filename();
  assignment.kinds.assign(kinds.begin(), kinds.end());

  const Table top = Table::parse(read_file(shown), shown);
  read_format(top);
  if (top.flag("unfinished") && completeness == Completeness::required) {
    top.reject("unfinished",
               "this draft cannot grade yet: mend what the comment above this line says, then "
               "delete the line");
  }
  read_heading(top, assignment);
  const auto reference_files = [&] {
    return assignment.is_handout ? FileSet() : solution_files(assignment, assignment.reference);
  };
  const AssignmentFile file{top,
                            assignment.home,
                            argument,
                            assignment.reference,
                            assignment.stub,
                            assignment.specification,
                            reference_files};
  read_specification(file, assignment);
  read_solution_macros(top, assignment);
  const FileSet solution = reference_files();
  for (const auto& kind : kinds) {
    kind->load_tables(file);
  }
  read_rubric(file, kinds, assignment);
  find_reference_mains(file);
  read_interface_names(file);
  if (top.has("tournament")) {
    assignment.tournament = read_tournament_settings(top.table("tournament"));
  }
  top.reject_unknown_keys();
  reject_solution_in_tests(file, assignment, solution);
  if (assignment.checks.empty() && !assignment.is_handout) {
    top.reject("check", "the assignment has no [[check]]");
  }
  if (completeness == Completeness::required) {
    for (const auto& kind : assignment.kinds) {
      kind->require_complete(file);
    }
  }
  assignment.digest = digest_of_assignment(file, assignment);
  return assignment;
}

FileSet solution_files(const Assignment& assignment, const fs::path& folder) {
  return files_in_roles(code_in(assignment, folder), assignment.specification.build,
                        {Role::solution, Role::graded_test});
}

FileSet submitted_files(const Assignment& assignment, const fs::path& folder) {
  FileSet files = solution_files(assignment, folder);
  if (assignment.specification.runs_commands) {
    files.merge(read_folder(folder));
  }
  return files;
}

}  // namespace gradekit
