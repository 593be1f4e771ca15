// The runner's adapter for doctest. It is compiled after the framework's implementation, in one
// unit with it. A test is chosen by taking all others out of the registry: that needs no escaping
// of names, and holds even if a course's main ignores its arguments.

#include <doctest/doctest.h>
#include <unistd.h>

#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "gradekit-runner.hpp"

namespace gradekit_runner {
namespace {

// Names and files are of either type, by version.
template <class Text>
std::string text_of(const Text& text) {
  return doctest::String(text).c_str();
}

template <class Place>
void send_at(const char* kind, const std::string& text, const Place& place) {
  send(kind, text.c_str(), text_of(place.m_file).c_str(), static_cast<int>(place.m_line));
}

#ifdef DOCTEST_REGISTER_LISTENER
std::string describe(const doctest::AssertData& check) {
  namespace type = doctest::assertType;
  std::string text = std::string(doctest::assertString(check.m_at)) + "( " + check.m_expr + " )";
  if ((check.m_at & type::is_throws_as) != 0) {
    text += std::string("\n  It should throw ") + check.m_exception_type + '.';
  }
  if (check.m_threw) {
    return text + "\n  An exception was thrown: " + text_of(check.m_exception);
  }
  if ((check.m_at & (type::is_throws | type::is_throws_as | type::is_throws_with)) != 0) {
    return text + "\n  No exception was thrown.";
  }
  return text + "\n  with the values: " + text_of(check.m_decomp);
}

// Nothing is marked `override`, as older versions lack some of these.
// NOLINTBEGIN(modernize-use-override)
class Listener : public doctest::IReporter {
public:
  explicit Listener(const doctest::ContextOptions& /*options*/) {}

  void test_case_start(const doctest::TestCaseData& test) {
    m_test = &test;
    send_at("began", "", test);
  }

  void subcase_start(const doctest::SubcaseSignature& subcase) {
    m_subcases.push_back(text_of(subcase.m_name));
  }

  void subcase_end() {
    if (!m_subcases.empty()) {
      m_subcases.pop_back();
    }
  }

  void log_assert(const doctest::AssertData& check) {
    if (check.m_failed && (check.m_at & doctest::assertType::is_warn) == 0) {
      fail(describe(check), check, check.m_at);
    }
  }

  void log_message(const doctest::MessageData& message) {
    if ((message.m_severity & doctest::assertType::is_warn) == 0) {
      fail(text_of(message.m_string), message, message.m_severity);
    }
  }

  void test_case_exception(const doctest::TestCaseException& exception) {
    fail("An exception was thrown: " + text_of(exception.error_string), *m_test,
         doctest::assertType::is_require, Stop::by_exception);
  }

  void test_run_end(const doctest::TestRunStats& stats) {
    send(m_test != nullptr && stats.numTestCasesFailed == 0 ? "passed" : "failed");
  }

  void report_query(const doctest::QueryData& /*query*/) {}
  void test_run_start() {}
  void test_case_reenter(const doctest::TestCaseData& /*test*/) {}
  void test_case_end(const doctest::CurrentTestCaseStats& /*stats*/) {}
  void test_case_skipped(const doctest::TestCaseData& /*test*/) {}

private:
  template <class Place>
  void fail(const std::string& what, const Place& place, int severity,
            Stop stop = Stop::at_assertion) const {
    if (m_test->m_may_fail || m_test->m_should_fail || m_test->m_expected_failures > 0) {
      return;
    }
    std::ostringstream text;
    text << what;
    for (int i = 0; i < get_num_active_contexts(); ++i) {
      get_active_contexts()[i]->stringify(&(text << "\n  "));
    }
    for (const std::string& name : m_subcases) {
      text << "\n  in the subcase: " << name;
    }
    send_at("failure", text.str(), place);
    if ((severity & doctest::assertType::is_require) != 0) {
      send_stop(stop);
    }
  }

  const doctest::TestCaseData* m_test = nullptr;
  std::vector<std::string> m_subcases;
};
// NOLINTEND(modernize-use-override)

const int registered = doctest::registerReporter<Listener>("gradekit", 1, false);
#endif

}  // namespace

void before_main() {
  auto& tests = doctest::detail::getRegisteredTests();
  if (*wanted() == 0) {
    for (const auto& test : tests) {
      if (!test.m_skip) {
        const std::string suite = test.m_test_suite;
        send_at("test", unique_name(test.m_name), test);
        send("tags", suite.empty() ? "" : ('[' + suite + ']').c_str());
      }
    }
    send("listed");
    _exit(0);
  }
  for (auto test = tests.begin(); test != tests.end();) {
    test = !test->m_skip && unique_name(test->m_name) == wanted() ? std::next(test)
                                                                  : tests.erase(test);
  }
}

// Versions before 2.3 have no listeners. What they print then tells what failed.
void after_main([[maybe_unused]] int code) {
#ifndef DOCTEST_REGISTER_LISTENER
  if (!doctest::detail::getRegisteredTests().empty()) {
    send("began");
    send("returned", "", "", code);
  }
#endif
}

}  // namespace gradekit_runner

extern "C" int gradekit_run_tests(int argc, char** argv) {
  return doctest::Context(argc, argv).run();
}
