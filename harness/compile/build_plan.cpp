#include "harness/compile/build_plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/installation/installation.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* runtime_folder = "gradekit-runtime/";

std::string file_name(const std::string& path) {
  return fs::path(path).filename();
}

FileSet all_files(const BuildRequest& request) {
  FileSet files = request.tests != nullptr ? request.tests->files : FileSet{};
  files.insert(request.rules.course.begin(), request.rules.course.end());
  files.insert(request.files.begin(), request.files.end());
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

// Such a file adds its cases to any program that it is linked into. It is known by its name, or by
// a body that follows a macro which is not the student's, as in CASE(adds) { ... }.
bool seems_to_hold_tests(const std::string& source, const BuildPlan& plan) {
  if (contains(to_lower(source), "test")) {
    return true;
  }
  for (const std::string& header : plan.tree().included_by(source)) {
    for (const Piece& piece : plan.tree().pieces(header)) {
      if (piece.directive == "define" && !plan.is_own(header) &&
          contains(plan.text_of(source), '\n' + piece.macro_name()) &&
          defines_function(plan.text_of(source), piece.macro_name())) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

BuildPlan::BuildPlan(const BuildRequest& request)
    : m_request(request),
      m_rules(request.rules),
      m_tree(all_files(request)),
      m_support(support_files(request)) {
  for (const auto& [path, text] : m_tree.files()) {
    if (is_source_name(path) && defines_function(text, "main")) {
      m_mains.insert(path);
    } else if (is_header_name(path)) {
      m_header_stems.insert(fs::path(path).stem());
    }
    for (const Piece& piece : m_tree.pieces(path)) {
      if (const std::string name = piece.included_name(); is_source_name(name)) {
        (is_source_name(path) ? m_included_by_sources : m_included_by_headers)
            .insert(m_tree.resolve(name, path));
      }
    }
  }
}

bool BuildPlan::is_own(const std::string& path) const {
  return m_request.files.contains(path) && !m_rules.course.contains(path) &&
         (m_request.tests == nullptr || !m_request.tests->files.contains(path));
}

FileFilter BuildPlan::own() const {
  return [this](const std::string& path) { return is_own(path); };
}

bool BuildPlan::reaches_student(const std::string& source) const {
  return std::ranges::any_of(m_tree.included_by(source), own());
}

bool BuildPlan::is_included(const std::string& source) const {
  return m_included_by_sources.contains(source) || is_included_by_header(source);
}

bool BuildPlan::is_included_by_header(const std::string& source) const {
  return m_included_by_headers.contains(source);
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

int BuildPlan::rank_of(const std::string& source) const {
  const ProgramRules* program = m_request.program;
  const bool wants_main = m_request.tests == nullptr;
  const std::string stem = fs::path(source).stem();
  // The weightiest reason to take a file comes first.
  const bool reasons[] = {
      wants_main &&
          is_named(program != nullptr ? program->sources.front() : m_rules.main_file, source),
      program != nullptr ? is_asked_for(source) : !is_own(source),
      is_asked_for(source) || !is_own(source),
      wants_main ? stem == "main" : !seems_to_have_main(source),
      m_header_stems.contains(stem),
      !seems_to_hold_tests(source, *this),
  };
  int rank = 0;
  for (const bool applies : reasons) {
    rank = 2 * rank + (applies ? 0 : 1);
  }
  return rank;
}

Need BuildPlan::need_for(const std::string& source) const {
  // One program's files must not spoil the build for checks that do not run that program.
  const bool may_be_anothers = m_request.program == nullptr && !m_rules.programs.empty();
  if (seems_to_have_main(source) || is_included(source) || (may_be_anothers && is_own(source))) {
    return Need::on_demand;
  }
  if (!is_own(source)) {
    // A library in a subfolder may come with sources for other systems.
    const bool is_deep = source.starts_with("course/") && std::ranges::count(source, '/') > 1;
    return is_deep || reaches_student(source) ? Need::if_it_fits : Need::always;
  }
  if (is_asked_for(source)) {
    return Need::always;
  }
  return seems_to_hold_tests(source, *this) ? Need::on_demand : Need::if_it_fits;
}

std::vector<Unit> BuildPlan::submission_units() const {
  const TestSuite* tests = m_request.tests;
  const Arguments flags = tests != nullptr ? tests->solution_flags : Arguments{};
  // What is forbidden counts in any file that the student was asked for.
  const bool sees_all_asked_for = tests == nullptr || !m_rules.forbidden.empty();
  std::vector<Unit> units;
  for (const auto& [path, text] : m_tree.files()) {
    const bool belongs = is_own(path) ? m_request.program == nullptr || is_asked_for(path)
                                      : m_rules.course.contains(path);
    if (is_source_name(path) && belongs) {
      const Need need = need_for(path);
      // The adapter may have to join a source, even one that some other file includes.
      const bool is_due = sees_all_asked_for && is_asked_for(path) &&
                          (!is_included(path) || m_request.needs_adapter());
      units.push_back({{&m_tree, path, UnitKind::student, flags},
                       need,
                       need == Need::on_demand && !is_due,
                       rank_of(path)});
    }
  }
  std::ranges::stable_sort(units, {}, &Unit::rank);
  const auto has_main = [&](const Unit& unit) { return seems_to_have_main(unit.path); };
  const auto first_main = std::ranges::find_if(units, has_main);
  for (Unit& unit : units) {
    if (tests == nullptr && has_main(unit) && unit.rank == first_main->rank) {
      unit.is_deferred = false;
    }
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
