#include "harness/checks/kinds.hpp"

#include "harness/checks/by_hand/by_hand_kind.hpp"
#include "harness/checks/calls/calls_kind.hpp"
#include "harness/checks/code/code_kind.hpp"
#include "harness/checks/command/command_kind.hpp"
#include "harness/checks/cost/cost_kind.hpp"
#include "harness/checks/forbidden/forbidden_kind.hpp"
#include "harness/checks/generated/generated_kind.hpp"
#include "harness/checks/io/io_kind.hpp"
#include "harness/checks/memory/memory_kind.hpp"
#include "harness/checks/student_tests/student_tests_kind.hpp"
#include "harness/checks/unit/unit_kind.hpp"

namespace gradekit {

CheckKinds make_check_kinds() {
  return {
      std::make_shared<ByHandKind>(),
      std::make_shared<MemoryKind>(),
      std::make_shared<CommandKind>(),
      std::make_shared<CostKind>(),
      std::make_shared<GeneratedKind>(),
      std::make_shared<IoKind>(),
      std::make_shared<UnitTestKind>(),
      std::make_shared<StudentTestsKind>(),
      std::make_shared<ForbiddenKind>(),
      std::make_shared<CodeKind>(),
      // It claims whatever is left.
      std::make_shared<CallsKind>(),
  };
}

}  // namespace gradekit
