#include "grading/authoring/record/record.hpp"

#include "grading/pipeline/reference_gate.hpp"

namespace gradekit {

FileSet record_from_reference(const Assignment& assignment) {
  const BuildEnvironment environment(assignment.specification,
                                     {find_toolchain("", assignment.compiler)});
  const Workbench reference(environment, received_reference(assignment));
  FileSet contents;
  for (const auto& kind : assignment.kinds) {
    contents.merge(kind->record(reference, assignment.home));
  }
  return contents;
}

}  // namespace gradekit
