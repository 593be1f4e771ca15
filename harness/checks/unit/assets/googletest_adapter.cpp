// The runner's adapter for GoogleTest, from version 1.8 on.

#include <unistd.h>

#include <cstring>
#include <string>

#include "gradekit-runner.hpp"
#include "gtest/gtest.h"

namespace testing {
// Declared here, as gmock.h is slow to compile. It is linked only if a test uses GoogleMock.
[[gnu::weak]] void InitGoogleMock(int* argc, char** argv);
}  // namespace testing

extern "C" int __real__ZN7testing8UnitTest3RunEv(testing::UnitTest* tests);

namespace gradekit_runner {
namespace {

// The older names of the suites' functions are in every version.
std::string name_of(const testing::TestInfo& test) {
  return std::string(test.test_case_name()) + '.' + test.name();
}

class Reporter : public testing::EmptyTestEventListener {
public:
  bool passed() const { return m_passed; }

  // Newer versions end every message with a newline. It is dropped, so that a known mistake has the
  // same signature with any version, and a message of our own shows whether this one adds it.
  void OnTestProgramStart(const testing::UnitTest& tests) override {
    GTEST_SUCCEED();
    const testing::TestResult& result = tests.ad_hoc_test_result();
    const char* const ours = result.GetTestPartResult(result.total_part_count() - 1).message();
    m_added_length = std::strchr(ours, '\n') != nullptr ? 1 : 0;
  }

  void OnTestStart(const testing::TestInfo& test) override {
    send("began", "", test.file(), test.line());
  }

  void OnTestPartResult(const testing::TestPartResult& part) override {
    if (!part.passed()) {
      std::string message = part.message();
      if (!message.empty() && message.back() == '\n') {
        message.resize(message.size() - m_added_length);
      }
      send(part.failed() ? "failure" : "skipped", message.c_str(), part.file_name(),
           part.line_number());
    }
    if (part.fatally_failed()) {
      send_stop(part.file_name() != nullptr ? Stop::at_assertion : Stop::by_exception);
    }
  }

  void OnTestEnd(const testing::TestInfo& test) override { m_passed = test.result()->Passed(); }

private:
  bool m_passed = false;
  std::size_t m_added_length = 0;
};

bool is_disabled(const std::string& name) {
  const auto has = [&](const char* part) { return ('/' + name).find(part) != std::string::npos; };
  return has("/DISABLED_") || has(".DISABLED_") || has("/GoogleTestVerification.");
}

// Lists the tests if none is wanted. No filter could choose between two tests of one name, so the
// names of all the unwanted ones are made to start with '!'.
void list_or_choose(const testing::UnitTest& tests) {
  for (int i = 0; i < tests.total_test_case_count(); ++i) {
    const auto& suite = *tests.GetTestCase(i);
    for (int j = 0; j < suite.total_test_count(); ++j) {
      const testing::TestInfo& test = *suite.GetTestInfo(j);
      const std::string name = unique_name(name_of(test));
      if (*wanted() == 0 && !is_disabled(name)) {
        send("test", name.c_str(), test.file(), test.line());
      } else if (name != wanted()) {
        *const_cast<char*>(test.name()) = '!';
      }
    }
  }
}

}  // namespace

void before_main() {}
void after_main(int /*code*/) {}

// RUN_ALL_TESTS comes here, so a suite's own main has done all its setting up by now.
extern "C" int __wrap__ZN7testing8UnitTest3RunEv(testing::UnitTest* tests) {
  list_or_choose(*tests);
  if (*wanted() == 0) {
    send("listed");
    _exit(0);
  }
  testing::GTEST_FLAG(filter) = "-*.!*";
  testing::GTEST_FLAG(output) = "";
  if (in_death_test()) {
    return __real__ZN7testing8UnitTest3RunEv(tests);
  }
  auto* reporter = new Reporter;
  tests->listeners().Append(reporter);
  delete tests->listeners().Release(tests->listeners().default_result_printer());
  const int failed = __real__ZN7testing8UnitTest3RunEv(tests);
  send(failed == 0 && reporter->passed() ? "passed" : "failed");
  return failed;
}

extern "C" int gradekit_run_tests(int argc, char** argv) {
  void (*const start_mocks)(int*, char**) = testing::InitGoogleMock;
  if (start_mocks != nullptr) {
    start_mocks(&argc, argv);
  } else {
    testing::InitGoogleTest(&argc, argv);
  }
  return __wrap__ZN7testing8UnitTest3RunEv(testing::UnitTest::GetInstance());
}

}  // namespace gradekit_runner
