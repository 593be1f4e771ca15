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

const Build& Workbench::program(const std::string& name) const {
  // The judge's calls may work although main does not build. Then a build of its own tells why.
  if (name.empty() && program().executable.why_no_main.empty()) {
    return program();
  }
  return once<Build>("./" + name, [&] { return m_environment.build_program(m_files, name); });
}

}  // namespace gradekit
