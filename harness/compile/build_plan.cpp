#include "harness/compile/build_plan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/installation/installation.hpp"
#include "harness/source/file_kinds.hpp"

namespace gradekit {
namespace {

constexpr std::size_t most_sources = 400;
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

}  // namespace

BuildPlan::BuildPlan(const BuildRequest& request)
    : m_request(request),
      m_rules(request.rules),
      m_tree(all_files(request)),
      m_support(support_files(request)) {
  for (const auto& [path, text] : m_tree.files()) {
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

bool BuildPlan::reaches_student(const std::string& source) const {
  return std::ranges::any_of(m_tree.included_by(source),
                             [this](const std::string& path) { return is_own(path); });
}

bool BuildPlan::is_included(const std::string& source) const {
  return m_included_by_sources.contains(source) || is_included_by_header(source);
}

bool BuildPlan::is_included_by_header(const std::string& source) const {
  return m_included_by_headers.contains(source);
}

bool BuildPlan::is_asked_for(const std::string& path) const {
  const bool is_named = m_request.program != nullptr && !m_request.program->sources.empty();
  return std::ranges::any_of(
      is_named ? m_request.program->sources : m_rules.files, [&](const std::string& name) {
        return m_request.files.contains(name) ? name == path : file_name(name) == file_name(path);
      });
}

std::vector<Unit> BuildPlan::submission_units() const {
  std::vector<Unit> units;
  for (const auto& [path, text] : m_tree.files()) {
    if (!is_source_name(path)) {
      continue;
    }
    const bool is_named = m_request.program != nullptr;
    const Arguments flags =
        m_request.tests != nullptr ? m_request.tests->solution_flags : Arguments{};
    if (is_own(path) && (!is_named || is_asked_for(path))) {
      units.push_back(
          {{&m_tree, path, UnitKind::student, flags}, is_included(path) || !is_asked_for(path)});
    } else if (m_rules.course.contains(path)) {
      // One that calls the student, such as the course's main, must not fail the whole build.
      units.push_back({{&m_tree, path, UnitKind::student, flags}, reaches_student(path)});
    }
  }
  if (units.size() > most_sources) {
    throw BuildFailure{fmt::format("There are more than {} source files.", most_sources)};
  }
  // The first definition wins, and the program's main is the one that the assignment names.
  std::ranges::stable_sort(units, {}, [&](const Unit& unit) {
    return std::tuple(file_name(unit.path) != file_name(m_rules.main_file),
                      !is_asked_for(unit.path), is_own(unit.path));
  });
  return units;
}

std::vector<Unit> BuildPlan::units() const {
  std::vector<Unit> units = submission_units();
  if (const TestSuite* tests = m_request.tests) {
    // The tests come first, so that their main wins over a student's.
    auto next = units.begin();
    for (const std::string& source : tests->sources) {
      next = units.insert(next, {{&m_tree, source, UnitKind::test, tests->test_flags}}) + 1;
    }
    for (const std::string& source : tests->shared_sources) {
      next = units.insert(next, {{&m_tree, source, UnitKind::support, tests->shared_flags}}) + 1;
    }
  }
  // Last, so that where the library's code is in both, the sanitized copy is the one linked.
  for (const auto& [path, text] : m_support.files()) {
    if (path.starts_with(runtime_folder)) {
      units.push_back({{&m_support, path, UnitKind::support}});
    }
  }
  return units;
}

}  // namespace gradekit
