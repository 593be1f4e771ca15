#include "harness/workbench/workbench.hpp"

#include "harness/util/digest.hpp"

namespace gradekit {

const Workbench& Workbench::in_variant(const Variant& variant) const {
  if (variant == m_workshop.compiler().variant()) {
    return *this;
  }
  return *once<std::shared_ptr<Workbench>>(digest_of(variant), [&] {
    return std::make_shared<Workbench>(m_workshop.in_variant(variant), m_files);
  });
}

const Build& Workbench::program(const std::string& name) const {
  // The judge's calls may work although main does not build. Then a build of its own tells why.
  if (name.empty() && program().executable.why_no_main.empty()) {
    return program();
  }
  return once<Build>("./" + name, [&] { return m_workshop.build_program(m_files, name); });
}

}  // namespace gradekit
