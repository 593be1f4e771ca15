#include "harness/workbench/workbench.hpp"

#include "harness/util/digest.hpp"

namespace gradekit {

const Workbench& Workbench::in_variant(const Variant& variant,
                                       const std::set<std::string>& strays) const {
  return *once<std::shared_ptr<Workbench>>(digest_of(variant, strays), [&] {
    FileSet files = m_files;
    std::erase_if(files, [&](const auto& file) { return strays.contains(file.first); });
    return std::make_shared<Workbench>(m_environment.in_variant(variant), std::move(files));
  });
}

const Workbench& Workbench::with_sanitizers(const std::optional<Sanitizers>& sanitizers) const {
  Variant variant = m_environment.compiler().variant();
  if (!sanitizers || variant.sanitizers || !variant.takes_sanitizers()) {
    return *this;
  }
  variant.sanitizers = sanitizers;
  return in_variant(variant, {});
}

const Build& Workbench::program(const std::string& name) const {
  for (const ProgramRules& rules : m_environment.specification().build.programs) {
    if (rules.name == name && &with_sanitizers(rules.sanitizers) != this) {
      return with_sanitizers(rules.sanitizers).program(name);
    }
  }
  // The judge's calls may work although main does not build. Then a build of its own tells why.
  if (name.empty() && program().executable.why_no_main.empty()) {
    return program();
  }
  return once<Build>("./" + name, [&] { return m_environment.build_program(m_files, name); });
}

}  // namespace gradekit
