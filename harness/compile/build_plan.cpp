#include "harness/compile/build_plan.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "harness/compile/outliers.hpp"
#include "harness/installation/installation.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/folder_kinds.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string file_name(const std::string& path) {
  return fs::path(path).filename();
}

bool is_built(Role role) {
  return role == Role::solution || role == Role::test;
}

FileSet all_files(const BuildRequest& request, const Roles& roles) {
  FileSet files = request.tests != nullptr ? request.tests->files : FileSet{};
  files.insert(request.rules.course.begin(), request.rules.course.end());
  for (const auto& [path, role] : roles) {
    if (is_built(role)) {
      files.emplace(path, request.files.at(path));
    }
  }
  return files;
}

// The runtime and the codec, which see nothing of the student's.
FileSet support_files(const BuildRequest& request) {
  FileSet files = request.rules.course;
  for (const auto& [name, text] : resources_in("harness/sdk/runtime")) {
    if (is_source_name(name)) {
      files[runtime_folder + name] = text;
    }
  }
  files[std::string(runtime_folder) + "wire.cpp"] = resource("harness/util/wire.cpp");
  if (request.needs_adapter()) {
    const std::string interface = file_name(request.rules.interface_name);
    files[interface] = request.rules.interface_text;
    files[std::string(runtime_folder) + "codec.cpp"] =
        fmt::format("#include \"harness/sdk/runtime/codec.hpp\"\n#include \"{}\"\n", interface);
  }
  return files;
}

// As a whole word: "list_test.cpp" or "TestList.cpp", and not "fastest.cpp".
bool is_named_as_tests(const std::string& path) {
  static const RE2 word("(?:(?:^|[^A-Za-z])test|Test|TEST)(?:s|S|er|ing)?(?:[^a-z]|$)");
  return RE2::PartialMatch(path, word);
}

}  // namespace

bool is_included(const std::string& source, const std::vector<Unit>& units) {
  return std::ranges::any_of(
      units, [&](const Unit& unit) { return unit.path != source && unit.files.contains(source); });
}

BuildPlan::BuildPlan(const BuildRequest& request)
    : m_request(request),
      m_rules(request.rules),
      m_roles(roles_of(request.files, request.rules)),
      m_tree(all_files(request, m_roles)),
      m_support(support_files(request)),
      m_distant_namesakes(distant_namesakes()),
      m_main_is_macro(contains(join(m_rules.flags, " "), "main")) {
  for (const auto& [path, text] : m_tree.files()) {
    if (is_header_name(path)) {
      m_header_stems.insert(fs::path(path).stem());
    }
    m_main_is_macro = m_main_is_macro || m_tree.macros_of(path).contains("main");
  }
}

bool BuildPlan::is_own(const std::string& path) const {
  return m_roles.contains(path) && is_built(m_roles.at(path)) &&
         (m_request.tests == nullptr || !m_request.tests->files.contains(path));
}

FileFilter BuildPlan::own() const {
  return [this](const std::string& path) { return is_own(path); };
}

bool BuildPlan::holds_tests(const std::string& path) const {
  return is_own(path) && m_roles.at(path) == Role::test;
}

bool BuildPlan::seems_like_tests(const std::string& path) const {
  return holds_tests(path) || is_named_as_tests(file_name(path));
}

bool BuildPlan::is_put_aside(const std::string& path) const {
  return is_own(path) && is_shelved(path, m_tree.files()) && !is_asked_for(path) &&
         path != m_rules.main_file;
}

// A student may keep it in another folder than the assignment says.
bool BuildPlan::is_named(const std::string& name, const std::string& path) const {
  return m_tree.files().contains(name) ? name == path
                                       : is_own(path) && file_name(name) == file_name(path);
}

bool BuildPlan::is_asked_for(const std::string& path) const {
  return std::ranges::any_of(
      m_request.program != nullptr ? m_request.program->sources : m_rules.files,
      [&](const std::string& name) { return is_named(name, path); });
}

bool BuildPlan::is_expected(const std::string& path) const {
  return is_asked_for(path) || is_named(m_rules.main_file, path);
}

std::set<std::string> BuildPlan::distant_namesakes() const {
  std::set<fs::path> expected_folders;
  for (const auto& [path, role] : m_roles) {
    if (is_expected(path)) {
      expected_folders.insert(fs::path(path).parent_path());
    }
  }
  const auto distance = [&](const std::string& path) {
    return std::pair(!expected_folders.contains(fs::path(path).parent_path()),
                     std::ranges::count(path, '/'));
  };
  std::map<std::string, std::vector<std::string>> by_name;
  for (const auto& [path, role] : m_roles) {
    if (is_own(path)) {
      by_name[file_name(path)].push_back(path);
    }
  }
  std::set<std::string> distant;
  for (const auto& [name, paths] : by_name) {
    const auto least = distance(std::ranges::min(paths, {}, distance));
    std::ranges::copy_if(paths, std::inserter(distant, distant.end()),
                         [&](const std::string& path) { return least < distance(path); });
  }
  return distant;
}

bool BuildPlan::surely_has_main(const std::string& source) const {
  const std::string code = m_tree.unconditional_code(source);
  return !m_main_is_macro && contains(code, "main") &&
         std::ranges::any_of(function_bodies(code), [](const FunctionBody& body) {
           return body.name == "main" && body.is_global;
         });
}

bool BuildPlan::plainly_has_main(const std::string& source) const {
  return is_named(m_rules.main_file, source) || surely_has_main(source);
}

int BuildPlan::rank_of(const Unit& unit) const {
  const std::string& source = unit.path;
  const ProgramRules* program = m_request.program;
  const bool wants_main = m_request.tests == nullptr;
  const std::string stem = fs::path(source).stem();
  // The weightiest reason to take a file comes first.
  const bool reasons[] = {
      !unit.is_outlying,
      !is_put_aside(source),
      wants_main &&
          is_named(program != nullptr ? program->sources.front() : m_rules.main_file, source),
      program != nullptr ? is_asked_for(source) : !is_own(source),
      is_asked_for(source) || !is_own(source),
      wants_main ? stem == "main" : !unit.has_main,
      !holds_tests(source),
      m_header_stems.contains(stem),
      !is_named_as_tests(source),
      !is_distant_namesake(source),
  };
  int rank = 0;
  for (const bool applies : reasons) {
    rank = 2 * rank + (applies ? 0 : 1);
  }
  return rank;
}

Need BuildPlan::need_for(const Unit& unit, const std::vector<Unit>& units) const {
  const std::string& source = unit.path;
  // One program's files must not spoil the build for checks that do not run that program.
  const bool may_be_anothers = m_request.program == nullptr && !m_rules.programs.empty();
  // With no list of files, what tests call may stand beside a main, under a library's name.
  const bool is_spare = is_own(source) && !is_expected(source) &&
                        (m_request.tests == nullptr || !m_rules.files.empty());
  const bool is_old = is_put_aside(source) && is_named_as_old_version(source, m_tree.files());
  if (unit.is_outlying || is_old || (is_spare && (unit.has_main || holds_tests(source)))) {
    return Need::last_resort;
  }
  if (unit.has_main || is_included(source, units) || holds_tests(source) ||
      (may_be_anothers && is_own(source))) {
    return Need::on_demand;
  }
  if (!is_own(source)) {
    // A library in a subfolder may come with sources for other systems.
    const bool is_deep = source.starts_with("course/") && std::ranges::count(source, '/') > 1;
    return is_deep || std::ranges::any_of(unit.files, own()) ? Need::if_it_fits : Need::always;
  }
  return is_asked_for(source) ? Need::always : Need::if_it_fits;
}

void BuildPlan::arrange(std::vector<Unit>& units) const {
  const auto first = std::ranges::find(units, UnitKind::student, &Unit::kind);
  const auto last = std::ranges::find(first, units.end(), UnitKind::support, &Unit::kind);
  const auto sort_by_rank = [&] {
    std::for_each(first, last, [&](Unit& unit) { unit.rank = rank_of(unit); });
    std::sort(first, last, [](const Unit& left, const Unit& right) {
      return std::tie(left.rank, left.path) < std::tie(right.rank, right.path);
    });
  };
  // The best main may say where the solution is, and that in turn counts in the ranks.
  std::for_each(first, last, [](Unit& unit) { unit.is_outlying = false; });
  sort_by_rank();
  mark_outliers(*this, units);
  sort_by_rank();
  std::for_each(first, last, [&](Unit& unit) { unit.need = need_for(unit, units); });
  // An old copy defines again what a better file has, and so is no place to look for anything else.
  std::map<std::string, int> best_ranks;
  for (auto unit = first; unit != last; ++unit) {
    const std::set<std::string>& names = unit->symbols.unique;
    unit->is_old_copy = unit->need == Need::if_it_fits && is_own(unit->path) &&
                        std::ranges::any_of(names, [&](const std::string& name) {
                          return best_ranks.contains(name) && best_ranks.at(name) < unit->rank;
                        });
    if (unit->is_old_copy) {
      unit->need = Need::last_resort;
    } else if (is_own(unit->path) &&
               (unit->need == Need::if_it_fits || unit->need == Need::always)) {
      for (const std::string& name : names) {
        best_ranks.emplace(name, unit->rank);
      }
    }
  }
}

bool BuildPlan::are_rivals(const Unit& first, const Unit& second,
                           const std::vector<Unit>& units) const {
  return first.rank == second.rank && is_own(first.path) && is_own(second.path) &&
         !is_included(first.path, units) && !is_included(second.path, units) &&
         trim(text_of(first.path)) != trim(text_of(second.path));
}

std::vector<Unit> BuildPlan::submission_units() const {
  const TestSuite* tests = m_request.tests;
  // What is forbidden counts in any file that the student was asked for.
  const bool sees_all_asked_for = tests == nullptr || !m_rules.forbidden.empty();
  std::vector<Unit> units;
  for (const auto& [path, text] : m_tree.files()) {
    const bool belongs = is_own(path) ? m_request.program == nullptr || is_asked_for(path)
                                      : m_rules.course.contains(path);
    if (!is_source_name(path) || !belongs) {
      continue;
    }
    Unit& unit = units.emplace_back(Unit{{&m_tree, path, UnitKind::student}});
    unit.is_deferred =
        (surely_has_main(path) || holds_tests(path)) && !(sees_all_asked_for && is_asked_for(path));
    unit.has_main = defines_function(text, "main") || is_named(m_rules.main_file, path);
    unit.files = m_tree.included_by(path);
  }
  arrange(units);
  if (const auto main = std::ranges::find_if(units, &Unit::has_main);
      tests == nullptr && main != units.end()) {
    main->is_deferred = false;
  }
  return units;
}

std::vector<Unit> BuildPlan::units() const {
  std::vector<Unit> units;
  const TestSuite* tests = m_request.tests;
  for (const std::string& source : tests != nullptr ? tests->sources : Arguments{}) {
    units.push_back({{&m_tree, source, UnitKind::test, tests->test_flags}});
  }
  std::ranges::move(submission_units(), std::back_inserter(units));
  // Last, so that where the library's code is in both, the sanitized copy is the one linked.
  for (const std::string& source : tests != nullptr ? tests->shared_sources : Arguments{}) {
    units.push_back({{&m_tree, source, UnitKind::support, tests->shared_flags}});
  }
  for (const auto& [path, text] : m_support.files()) {
    if (path.starts_with(runtime_folder)) {
      units.push_back({{&m_support, path, UnitKind::support}});
    }
  }
  return units;
}

}  // namespace gradekit
