#include "harness/sdk/judge/check_runner.hpp"

#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>
#include <sys/time.h>

#include <cstdlib>

#include "harness/sdk/judge/context.hpp"
#include "harness/sdk/judge/earlier_steps.hpp"
#include "harness/sdk/judge/failure_code.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Of the judge's own CPU time. The signal ends it, and gradekit blames the check that was running.
constexpr itimerval check_time_limit{{}, {120, 0}};

// Takes every assertion's result from GoogleTest, so that one inside a property fails that trial
// alone, and can be shrunk.
class Assertions : public testing::ScopedFakeTestPartResultReporter {
public:
  Assertions() : ScopedFakeTestPartResultReporter(INTERCEPT_ALL_THREADS, nullptr) {}

  void ReportTestPartResult(const testing::TestPartResult& part) override {
    const std::string text = part.message();
    if (part.passed() || contains(text, TrialEnded::marker)) {
      return;
    }
    if (part.file_name() == nullptr) {
      // Only an exception has no place. After a failure it is just a consequence of that.
      m_exception = context().trial.failure ? "" : text;
      return;
    }
    Failure failure;
    failure.outcome.status = part.skipped() ? CheckStatus::skipped : CheckStatus::failed;
    const std::string callee = last_callee();
    failure.outcome.finding.message =
        part.skipped() ? text
                       : (callee.empty() ? "An expectation was not met."
                                         : callee + " did not do what was expected.");
    failure.outcome.finding.details = part.skipped() ? "" : text;
    failure.outcome.symptom = text;
    record_failure(std::move(failure));
  }

  const std::string& exception() const { return m_exception; }

private:
  std::string m_exception;
};

void run_test(const std::string& id) {
  const Assertions assertions;
  GTEST_FLAG_SET(filter, id);
  setitimer(ITIMER_VIRTUAL, &check_time_limit, nullptr);
  if (RUN_ALL_TESTS() != 0 || testing::UnitTest::GetInstance()->test_to_run_count() != 1) {
    throw Error("the judge holds no such check");
  }
  if (!assertions.exception().empty() && !context().trial.is_unrecorded) {
    throw Error(assertions.exception());
  }
}

std::optional<Failure> finish() {
  context().trial.last_run.reset();
  try {
    finish_calls();
    context().current->check_for_leaks();
  } catch (const TrialEnded&) {
    // It is in the trial.
  }
  return std::exchange(context().trial.failure, std::nullopt);
}

// A leak shows only at the end, but its reproducer needs just a trial or two.
std::optional<Failure> finish_and_find_leak() {
  const std::optional<Failure> failure = finish();
  if (failure && is_leak(failure->outcome.cause) && context().check.reproduce &&
      EarlierSteps::can_restart()) {
    return EarlierSteps(*failure, -1).run_after_fewest(finish).value_or(*failure);
  }
  return failure;
}

}  // namespace

void start_googletest(std::uint64_t seed) {
  // For properties that use RapidCheck's own runner.
  setenv("RC_PARAMS", fmt::format("seed={}", seed).c_str(), 1);
  testing::InitGoogleTest();
  GTEST_FLAG_SET(also_run_disabled_tests, true);
  auto& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
}

std::vector<DefinedCheck> defined_checks() {
  std::vector<DefinedCheck> checks;
  const auto& tests = *testing::UnitTest::GetInstance();
  for (int i = 0; i < tests.total_test_suite_count(); ++i) {
    const auto& suite = *tests.GetTestSuite(i);
    for (int j = 0; j < suite.total_test_count(); ++j) {
      const auto& test = *suite.GetTestInfo(j);
      checks.push_back({fmt::format("{}.{}", suite.name(), test.name()),
                        {fs::path(test.file()).lexically_normal(), test.line()}});
    }
  }
  return checks;
}

Outcome run_check(const CheckRequest& request) {
  Context& state = context();
  state.check = {request.id, request.hidden, request.reproduce};
  state.steps = {};
  state.trial = {};
  for (const auto& session : state.sessions) {
    session->restart();
  }
  if (request.recorded) {
    state.recorder.start_replay(*request.recorded);
  }
  run_test(request.id);
  if (!state.trial.failure) {
    state.trial.failure = finish_and_find_leak();
  }
  Outcome outcome;
  if (const auto& failure = state.trial.failure) {
    if (failure->in_reference) {
      throw Error("the reference solution failed: {}", failure->outcome.finding.message);
    }
    outcome = failure->outcome;
    outcome.finding.call =
        outcome.missing || is_leak(failure->outcome.cause) ? "" : call_text(*failure);
    outcome.reproducer = request.reproduce ? reproducer_of(*failure) : Reproducer();
  } else if (state.trial.is_unrecorded) {
    outcome.status = CheckStatus::not_checked;
  } else {
    outcome.status = CheckStatus::passed;
    outcome.share = 1;
    outcome.finding.message = state.check.remark;
    outcome.finding.pictures = state.trial.pictures;
  }
  outcome.id = request.id;
  return outcome;
}

RecordedCalls record_check(const CheckRequest& request) {
  Recorder& recorder = context().recorder;
  context().current->start_check();
  recorder.start_recording(Recorder::Mode::record);
  run_check(request);
  if (recorder.bytes() > 0) {
    context().current->start_check();
    recorder.start_recording(Recorder::Mode::record_smaller);
    run_check(request);
  }
  return recorder.finish_recording();
}

}  // namespace gradekit
