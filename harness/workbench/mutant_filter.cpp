// Sanitized code holds line and column numbers, so it would never be the same. These compiles are
// plain and optimised.

#include "harness/workbench/mutant_filter.hpp"

#include "harness/source/file_kinds.hpp"

namespace gradekit {
namespace {

Specification with_flags(Specification specification, const Arguments& flags) {
  specification.build.flags = concatenate(specification.build.flags, flags);
  return specification;
}

Compiler plain_compiler(const BuildEnvironment& environment, const Specification& specification) {
  return {environment.toolchain(),
          environment.confinement(),
          specification,
          {Instrumentation::portable},
          0};
}

}  // namespace

MutantFilter::MutantFilter(const Workbench& reference)
    : m_files(reference.files()),
      m_plain_rules(with_flags(reference.environment().specification(), {"-O2", "-g0"})),
      m_inline_rules(with_flags(m_plain_rules, {"-fkeep-inline-functions"})),
      m_plain(plain_compiler(reference.environment(), m_plain_rules)),
      m_with_inline_functions(plain_compiler(reference.environment(), m_inline_rules)) {
  m_files.insert(m_plain_rules.build.course.begin(), m_plain_rules.build.course.end());
}

bool MutantFilter::keeps(const Mutant& mutant) const {
  const Code code = compare(m_plain, mutant);
  if (code != Code::same || !is_header_name(mutant.file)) {
    return code == Code::different;
  }
  // The checks may use a part of a header that the reference's own sources do not.
  return mentions(m_files.at(mutant.file), "template") || m_plain.toolchain().is_clang ||
         compare(m_with_inline_functions, mutant) == Code::different;
}

MutantFilter::Code MutantFilter::compare(const Compiler& compiler, const Mutant& mutant) const {
  const SourceTree original(m_files);
  const SourceTree changed(with_mutant(m_files, mutant));
  bool was_compiled = false;
  for (const auto& [name, text] : m_files) {
    if (!is_source_name(name) || !original.included_by(name).contains(mutant.file)) {
      continue;
    }
    const ToolResult before = compiler.compile({&original, name});
    if (!before.succeeded) {
      continue;  // Such as the half of a template that only its header includes
    }
    const ToolResult after = compiler.compile({&changed, name});
    if (!after.succeeded || after.product != before.product) {
      return after.succeeded ? Code::different : Code::broken;
    }
    was_compiled = true;
  }
  return was_compiled ? Code::same : Code::different;
}

}  // namespace gradekit
