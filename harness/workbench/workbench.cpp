#include "harness/workbench/workbench.hpp"

namespace gradekit {

const Build& Workbench::program(const std::string& name) const {
  // The judge's calls may work although main does not build. Then a build of its own tells why.
  if (name.empty() && program().executable.why_no_main.empty()) {
    return program();
  }
  return once<Build>("./" + name, [&] { return m_workshop.build_program(m_files, name); });
}

}  // namespace gradekit
