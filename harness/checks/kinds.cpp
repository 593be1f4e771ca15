#include "harness/checks/kinds.hpp"

#include "harness/checks/by_hand/by_hand_kind.hpp"
#include "harness/checks/calls/calls_kind.hpp"
#include "harness/checks/code/code_kind.hpp"
#include "harness/checks/forbidden/forbidden_kind.hpp"
#include "harness/checks/generated/generated_kind.hpp"
#include "harness/checks/io/io_kind.hpp"
#include "harness/checks/memory/memory_kind.hpp"
#include "harness/checks/student_tests/student_tests_kind.hpp"
#include "harness/checks/unit/unit_kind.hpp"
#include "harness/util/digest.hpp"

namespace gradekit {

CheckKinds make_check_kinds() {
  return {
      std::make_shared<ByHandKind>(),
      std::make_shared<MemoryKind>(),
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

std::string digest_of_kinds(const CheckKinds& kinds) {
  Digest digest;
  for (const auto& kind : kinds) {
    digest.add_bytes(kind->digest());
  }
  return digest.hex();
}

}  // namespace gradekit
