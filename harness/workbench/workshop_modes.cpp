// What a workshop does for checks of memory.

#include <algorithm>

#include "harness/compile/builder.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/workshop.hpp"

namespace gradekit {
namespace {

Specification with_mode(Specification specification, MemoryMode mode) {
  specification.limits.memory = mode;
  return specification;
}

// Containers and std::unique_ptr free what they hold, unless it is taken from them.
bool may_leak(const FileSet& files) {
  return std::ranges::any_of(files, [](const auto& file) {
    const std::string code = bare_code(file.second);
    return mentions(code, "new") || mentions(code, "release") || mentions(code, "union") ||
           std::ranges::any_of(
               std::array{"alloc", "shared", "strdup", "strndup", "asprintf", "getline(&"},
               [&](const char* part) { return contains(code, part); });
  });
}

}  // namespace

Workshop::Workshop(const Workshop& base, MemoryMode mode)
    : m_specification(with_mode(base.m_specification, mode)),
      m_confinement(base.m_confinement),
      m_compiler(base.toolchain(), m_confinement, m_specification, Flavour::sanitized,
                 WorkshopOptions().precompile_after),
      m_jobs(base.m_jobs),
      m_methods(base.m_methods) {
  m_compiler_works.get([] { return true; });
}

bool Workshop::needs_leak_check(const FileSet& files, const TestSuite* tests) const {
  const BuildRules& rules = m_specification.build;
  if (m_specification.limits.memory.tolerant ||
      (tests == nullptr && !rules.is_c() && !may_leak(files) && !may_leak(rules.course) &&
       !may_leak({{"", rules.interface_text}}))) {
    return false;
  }
  return m_leak_check_works.get([this] {
    Build build = check_compiler(m_compiler);
    build.executable.checks_leaks = true;
    TimeoutBudget timeouts;
    if (runner(build, timeouts).run({}).fault) {
      throw Error("leaks cannot be looked for on this machine; 'gradekit doctor' has the remedy");
    }
    return true;
  });
}

const Workshop& Workshop::in_mode(MemoryMode mode) const {
  const std::lock_guard lock(m_mutex);
  for (const auto& other : m_other_modes) {
    if (other->m_specification.limits.memory == mode) {
      return *other;
    }
  }
  return *m_other_modes.emplace_back(new Workshop(*this, mode));
}

}  // namespace gradekit
