// The runner's adapter for Catch, versions 1 to 3. It is compiled after the framework's
// implementation, in one unit with it. A test is chosen by taking all others out of the registry:
// that needs no escaping of names, and holds even if a course's main ignores its arguments.

#include <unistd.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <string>
#include <vector>

#include "gradekit-runner.hpp"

namespace gradekit_runner {
namespace {

#if CATCH_VERSION_MAJOR >= 3
using Listener = Catch::EventListenerBase;
using Handled = void;

const Catch::TestCaseInfo& info_of(const Catch::TestCaseHandle& test) {
  return test.getTestCaseInfo();
}

std::string tags_of(const Catch::TestCaseInfo& test) {
  return test.tagsAsString();
}
#else
using Listener = Catch::TestEventListenerBase;
using Handled = bool;

const Catch::TestCaseInfo& info_of(const Catch::TestCase& test) {
  return test;
}

std::string tags_of(const Catch::TestCaseInfo& test) {
  std::string text;
  for (const std::string& tag : test.tags) {
    text += '[' + tag + ']';
  }
  return text;
}
#endif

void send_at(const char* kind, const std::string& text, const Catch::SourceLineInfo& place) {
  send(kind, text.c_str(), std::string(place.file).c_str(), static_cast<int>(place.line));
}

std::string describe(const Catch::AssertionStats& stats) {
  const Catch::AssertionResult& result = stats.assertionResult;
  std::string text = result.hasExpression() ? result.getExpressionInMacro() : "";
  if (result.hasExpandedExpression()) {
    text += "\n  with the values: " + result.getExpandedExpression();
  }
  if (result.getResultType() == Catch::ResultWas::DidntThrowException) {
    text += "\n  No exception was thrown.";
  } else if (result.getResultType() == Catch::ResultWas::ThrewException) {
    text += "\n  An exception was thrown:";
  }
  std::vector<std::string> messages;
  for (const auto& info : stats.infoMessages) {
    messages.push_back(info.message);
  }
  const std::string own(result.getMessage());
  if (!own.empty() && std::count(messages.begin(), messages.end(), own) == 0) {
    messages.push_back(own);
  }
  for (const std::string& message : messages) {
    text += "\n  " + message;
  }
  return text;
}

class Reporter : public Listener {
public:
  using Listener::Listener;

  static std::string getDescription() { return "Reports to gradekit"; }

  void testCaseStarting(const Catch::TestCaseInfo& test) override {
    m_may_fail = test.okToFail();
    send_at("began", "", test.lineInfo);
  }

  // The first section is the test itself.
  void sectionStarting(const Catch::SectionInfo& section) override {
    m_sections.push_back(section.name);
  }

  void sectionEnded(const Catch::SectionStats& /*stats*/) override { m_sections.pop_back(); }

  Handled assertionEnded(const Catch::AssertionStats& stats) override {
    if (!stats.assertionResult.isOk() && !m_may_fail) {
      std::string text = describe(stats);
      for (std::size_t i = 1; i < m_sections.size(); ++i) {
        text += "\n  in the section: " + m_sections[i];
      }
      send_at("failure", text, stats.assertionResult.getSourceInfo());
      const std::string macro(stats.assertionResult.getTestMacroName());
      if (stats.assertionResult.getResultType() == Catch::ResultWas::ThrewException) {
        send_stop(Stop::by_exception);
      } else if (macro.find("CHECK") == std::string::npos) {
        send_stop(Stop::at_assertion);
      }
    }
    return static_cast<Handled>(true);
  }

  void testRunEnded(const Catch::TestRunStats& stats) override {
    const Catch::Counts& tests = stats.totals.testCases;
    if (tests.failed > 0 || tests.total() == 0) {
      send("failed");
    } else {
      send(tests.passed + tests.failedButOk == tests.total() ? "passed" : "skipped");
    }
  }

private:
  bool m_may_fail = false;
  std::vector<std::string> m_sections;
};

}  // namespace

void before_main() {
  const auto& tests = Catch::getRegistryHub().getTestCaseRegistry().getAllTests();
  if (*wanted() == 0) {
    for (const auto& test : tests) {
      if (!info_of(test).isHidden()) {
        send_at("test", unique_name(info_of(test).name), info_of(test).lineInfo);
        send("tags", tags_of(info_of(test)).c_str());
      }
    }
    send("listed");
    _exit(0);
  }
  auto& kept = const_cast<std::decay_t<decltype(tests)>&>(tests);
  const auto is_other = [](const auto& test) {
    return info_of(test).isHidden() || unique_name(info_of(test).name) != wanted();
  };
  kept.erase(std::remove_if(kept.begin(), kept.end(), is_other), kept.end());
}

void after_main(int /*code*/) {}

}  // namespace gradekit_runner

using GradekitReporter = gradekit_runner::Reporter;

// A listener hears of a test whatever the main does. But before version 3 it also hears of every
// assertion that passes, which is slow, so there it is a reporter unless the main is the course's.
#if CATCH_VERSION_MAJOR >= 3
CATCH_REGISTER_LISTENER(GradekitReporter)
#define GRADEKIT_OPTION "--rng-seed", "1"
#elif defined(GRADEKIT_COURSE_RUNNER)
CATCH_REGISTER_LISTENER(GradekitReporter)
#define GRADEKIT_OPTION "--reporter", "console"
#else
static const Catch::ReporterRegistrar<GradekitReporter> gradekit_reporter("gradekit");
#define GRADEKIT_OPTION "--reporter", "gradekit"
#endif

extern "C" int gradekit_run_tests(int /*argc*/, char** /*argv*/) {
  std::vector<const char*> arguments = {"tests", GRADEKIT_OPTION};
#if CATCH_VERSION_MAJOR >= 3 || defined(CATCH_CONFIG_ENABLE_BENCHMARKING)
  // No verdict rests on a benchmark's figures, and its statistics would take longer than any test.
  arguments.insert(arguments.end(), {"--benchmark-samples", "1", "--benchmark-no-analysis"});
#endif
  return Catch::Session().run(static_cast<int>(arguments.size()),
                              const_cast<char**>(arguments.data()));
}
