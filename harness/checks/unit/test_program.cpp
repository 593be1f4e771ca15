#include "harness/checks/unit/test_program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <random>
#include <utility>

#include "harness/checks/unit/unbuildable.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/results/tally.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t longest_message = 1200;

// As the instructor names their files.
std::string without_test_folder(std::string_view text) {
  return replace_all(replace_all(text, "./" + std::string(test_folder), ""), test_folder, "");
}

std::string own_path(const std::string& path) {
  const std::size_t at = path.rfind(test_folder);
  return at == std::string::npos
             ? ""
             : fs::path(path.substr(at + test_folder.size())).lexically_normal().string();
}

// A test's file is none of the submission's, so its place becomes part of the message.
Build as_reported(Build build) {
  for (Diagnostic& error : build.diagnostics) {
    if (error.location.file.starts_with(test_folder)) {
      error.message = diagnostic_text({std::exchange(error.location, {}), error.message});
    }
    error.message = without_test_folder(error.message);
    error.excerpt = without_test_folder(error.excerpt);
  }
  return build;
}

std::string printed(const ProgramRun& run) {
  return without_test_folder(abridge(trim(run.output + run.errors), longest_message));
}

Outcome failure(const std::string& message, std::string details = "") {
  return {.status = CheckStatus::failed,
          .finding = {.message = message, .details = std::move(details)},
          .symptom = message};
}

// Any number of mistakes end this way, so it has no symptom.
Outcome not_built(const std::string& what, std::string details) {
  return {.status = CheckStatus::failed,
          .finding = {.message = what + " does not build with your code.",
                      .details = std::move(details)},
          .missing = true};
}

// A course may choose the level. In C, a plain inline function is defined only if it is inlined.
bool is_always_optimised(const BuildRules& rules) {
  return rules.is_c() ||
         std::ranges::any_of(rules.flags, [](const auto& flag) { return flag.starts_with("-O"); });
}

// Then a test may fail for being slow.
bool reads_clock(const Build& build) {
  return std::ranges::any_of(build.imports, [](const std::string& symbol) {
    return contains(symbol, "clock") ||
           mentions("time times gettimeofday getrusage timespec_get alarm", symbol);
  });
}

// A run that was cut short is in a loop which has hung in the optimised build too.
bool may_pass_if_optimised(const std::optional<Fault>& fault) {
  return fault && !fault->was_cut_short &&
         (fault->status() == CheckStatus::timed_out || fault->cause == FaultCause::stack ||
          fault->cause == FaultCause::memory);
}

}  // namespace

TestProgram::TestProgram(const BuildEnvironment& environment, const TestFile& file,
                         const FileSet& solution, TestBuild way)
    : m_environment(environment),
      m_file(file),
      m_solution(solution),
      m_way(way),
      m_optimised(std::make_shared<Lazy<TestProgram>>()) {
  if (m_way == TestBuild::quick && (is_always_optimised(environment.specification().build) ||
                                    file.framework.results.is_given())) {
    m_way = TestBuild::optimised;
  }
  build_suite();
  // Some code links only when it is optimised.
  if (m_way == TestBuild::quick && m_build.fault == BuildFault::link) {
    m_way = TestBuild::optimised;
    build_suite();
  }
}

void TestProgram::build_suite() {
  TestSuite suite = make_suite(m_file, m_solution, m_environment.specification().build);
  if (m_way == TestBuild::quick) {
    // The same checks, as calls instead of inline code.
    suite.test_flags.emplace_back("-O0");
    if (!m_environment.toolchain().is_clang) {
      suite.test_flags.emplace_back("--param=asan-instrumentation-with-call-threshold=0");
    }
  }
  if (m_file.framework.results.is_given()) {
    suite.shared_flags.emplace_back("-DGRADEKIT_PRINTS_RESULTS");
  }
  m_not_built.clear();
  const auto compile = [&] {
    m_build = m_environment.build(m_solution, &suite);
    if (m_not_built.empty()) {
      m_first_build = as_reported(m_build);
    }
    return m_build.failure.empty();
  };
  compile_what_can_be(
      compile, [&] { return set_aside_unbuildable(suite, m_build.test_errors, m_not_built); });
}

TestFile with_least_standard(const BuildEnvironment& environment, TestFile file,
                             const FileSet& solution) {
  const std::string& wanted = environment.specification().build.standard;
  const std::vector<std::string> years = {"98", "03", "11", "14", "17"};
  auto year = std::ranges::find_if(years, [&](auto& one) { return wanted.ends_with("++" + one); });
  if (year >= years.end() - 1) {
    return file;
  }
  if (!file.framework.is_plain()) {
    // No framework compiles with less.
    year = std::max(year, std::ranges::find(years, "11"));
  }
  std::pair<std::size_t, std::string> best{SIZE_MAX, ""};
  for (; year != years.end() && best.first > 0; ++year) {
    file.standard = wanted.substr(0, wanted.size() - 2) + *year;
    const std::size_t errors =
        TestProgram(environment, file, solution).first_build().test_errors.size();
    if (errors < best.first) {
      best = {errors, file.standard};
    }
  }
  file.standard = best.second;
  return file;
}

const TestProgram::Event* TestProgram::Report::find(std::string_view kind) const {
  const auto found = std::ranges::find(events, kind, &Event::kind);
  return found == events.end() ? nullptr : &*found;
}

TestProgram::Report TestProgram::ask(const std::string& test, std::uint64_t seed,
                                     TimeoutBudget& timeouts) const {
  // Each event starts with this, so that stray writes to the channel cannot pass for one.
  std::random_device random;
  const std::string tag = fmt::format("{:08x}{:08x}", random(), random());
  Invocation invocation{.files = m_file.data};
  invocation.args =
      test.empty() ? m_file.framework.list_args : arguments_for(m_file.framework, test);
  if (m_file.run_in != ".") {
    invocation.files.emplace(m_file.run_in + "/.keep", "");
  }
  const std::string request =
      join({tag, test, fmt::format("seed={}", seed), m_file.run_in, ""}, std::string(1, '\0'));
  Limits limits = m_environment.specification().limits;
  if (m_way == TestBuild::quick && !test.empty()) {
    limits.program_cpu_seconds /= 8;
  }
  const ProgramRunner runner(m_environment.confinement(), m_build.executable, limits, timeouts);
  Report report{runner.run(invocation, {.may_fork = true, .channel_input = request})};

  constexpr std::size_t fields_in_event = 4;
  std::string_view rest = report.result.channel;
  for (std::size_t at = rest.find(tag); at != std::string_view::npos; at = rest.find(tag)) {
    rest.remove_prefix(at + tag.size());
    std::vector<std::string> fields;
    for (std::size_t end = 0;
         fields.size() < fields_in_event && (end = rest.find('\0', 1)) != std::string_view::npos;) {
      fields.emplace_back(rest.substr(1, end - 1));
      rest.remove_prefix(end);
    }
    if (fields.size() < fields_in_event) {
      continue;
    }
    Event event{fields[0], fields[1], {own_path(fields[2]), std::atoi(fields[3].c_str())}};
    if (event.kind == "assert" && m_file.files.contains(event.location.file)) {
      event = {"failure", fmt::format("assert({}) failed", event.text), event.location};
    }
    report.events.push_back(std::move(event));
  }
  return report;
}

Listing TestProgram::list_tests() const {
  const Framework& framework = m_file.framework;
  if (framework.is_plain() && !framework.is_home_made() && !framework.results.is_given()) {
    return {{{fs::path(m_file.name).filename(), "", {m_file.name}}}};
  }
  TimeoutBudget timeouts;
  const Report report = ask("", 0, timeouts);
  const ProgramRun& run = report.result.run;
  if (const auto& fault = report.result.fault) {
    return {{}, fault->what(), fault->details};
  }
  if (framework.results.is_given()) {
    Listing listing;
    for (const std::string& name : names_of_tests(tests_reported_in(report))) {
      listing.tests.push_back({name});
    }
    return listing.tests.empty()
               ? Listing{{}, "reports none in the form that 'results' names", printed(run)}
               : listing;
  }
  if (report.find(framework.is_home_made() ? "began" : "listed") == nullptr) {
    return {{}, fmt::format("exits with code {}", run.exit_code), printed(run)};
  }
  std::vector<ListedTest> all;
  for (const std::string& line : split_lines(framework.is_home_made() ? run.output : "")) {
    all.push_back({std::string(trim(line))});
  }
  for (const Event& event : report.events) {
    if (event.kind == "test") {
      all.push_back({event.text, "", event.location});
    } else if (event.kind == "tags" && !all.empty()) {
      all.back().tags = event.text;
    }
  }
  Listing listing;
  for (const ListedTest& test : all) {
    if (!test.name.empty() &&
        std::ranges::count(listing.tests, test.name, &ListedTest::name) == 0) {
      listing.tests.push_back(test);
    }
  }
  return listing;
}

RunResult TestProgram::run_unjudged(const std::string& test, std::uint64_t seed) const {
  TimeoutBudget timeouts;
  return ask(test, seed, timeouts).result;
}

// A home-made framework does not say, so it is the first line with the test's name.
Location TestProgram::start_of(const std::string& test, const Report& report) const {
  if (!m_file.framework.is_home_made()) {
    const Event* began = report.find("began");
    return began != nullptr ? began->location : Location();
  }
  const std::vector<std::string> lines = split_lines(m_file.files.at(m_file.name));
  const auto found =
      std::ranges::find_if(lines, [&](const std::string& line) { return mentions(line, test); });
  return {m_file.name, found == lines.end() ? 0 : static_cast<int>(found - lines.begin()) + 1};
}

// The test's lines down to the one that failed, or its first lines if that is elsewhere.
std::string TestProgram::source_of(const Location& test, const Location& failure) const {
  constexpr int most_lines = 14;
  const auto file = m_file.files.find(test.file);
  if (file == m_file.files.end() || test.line < 1) {
    return "";
  }
  const std::vector<std::string> lines = split_lines(file->second);
  std::vector<std::string> shown;
  for (int line = test.line; line <= std::ssize(lines); ++line) {
    const std::string& text = shown.emplace_back(lines[static_cast<std::size_t>(line) - 1]);
    const bool past_failure = failure.file == test.file && failure.line > test.line &&
                              line >= failure.line && contains(text, ";");
    const bool ends_test = line == test.line ? trim(text).ends_with('}') : text.starts_with('}');
    if (past_failure || ends_test) {
      break;
    }
  }
  if (std::ssize(shown) > most_lines) {
    shown.erase(shown.begin() + 2, shown.end() - (most_lines - 2));
    shown[1] = "  ...";
  }
  return join(shown, "\n");
}

Outcome TestProgram::explain_failures(const std::string& test, const Report& report) const {
  constexpr std::size_t most_shown = 2;
  Outcome outcome = failure(fmt::format("The test {} failed.", test));
  std::vector<std::string> shown;
  for (const Event& event : report.events) {
    if (event.kind != "failure") {
      continue;
    }
    outcome.symptom = digest_of(outcome.symptom, event.text);
    if (shown.size() < most_shown) {
      shown.push_back(diagnostic_text(
          {event.location, without_test_folder(abridge(trim(event.text), longest_message))}));
    }
  }
  outcome.finding.details = join(shown, "\n");
  return outcome;
}

// For a test that neither failed an assertion that we know of, nor crashed.
std::optional<Outcome> TestProgram::judge_ending(const std::string& test,
                                                 const Report& report) const {
  const ProgramRun& run = report.result.run;
  const std::string& passed_text = m_file.framework.passed_text;
  const std::string failed = fmt::format("The test {} failed.", test);
  if (const Event* skipped = report.find("skipped")) {
    return failure(fmt::format("The test {} skipped itself, which is not a pass.", test),
                   abridge(skipped->text, longest_message));
  }
  if (report.find("no main") != nullptr) {
    return not_built("The test " + test, "It has no main.");
  }
  if (report.find("failed") != nullptr) {
    Outcome outcome = failure(failed);
    if (report.find("began") == nullptr) {
      outcome = failure(fmt::format("The test {} does not exist with your code.", test));
      outcome.missing = true;
    }
    return outcome;
  }
  const Event* returned = report.find("returned");
  // A home-made framework may end by calling exit. Then its own words tell how the test went.
  const bool says_passed = !passed_text.empty() && contains(run.output + run.errors, passed_text);
  if (report.find("passed") == nullptr && returned == nullptr && !says_passed) {
    const bool may_be_framework = m_file.framework.is_plain() && run.exit_code != 0;
    Outcome outcome =
        failure(fmt::format("{} exit({}) before the test {} was over.",
                            may_be_framework ? "Something called" : "Your code called",
                            run.exit_code, test),
                may_be_framework ? printed(run) : "");
    outcome.status = may_be_framework ? CheckStatus::failed : CheckStatus::crashed;
    return outcome;
  }
  // A bare rc::check only prints its counterexample.
  if (const std::size_t at = run.errors.find("Falsifiable after "); at != std::string::npos) {
    return failure(failed, abridge(trim(run.errors.substr(at)), longest_message));
  }
  if (run.exit_code != 0 || (returned != nullptr && returned->location.line != 0) ||
      (!passed_text.empty() && !says_passed)) {
    Outcome outcome = failure(failed, printed(run));
    outcome.symptom = digest_of(failed, outcome.finding.details);
    if (const int code = returned != nullptr ? returned->location.line : run.exit_code; code != 0) {
      std::string& details = outcome.finding.details;
      details += fmt::format("{}It ended with exit code {}.", details.empty() ? "" : "\n", code);
    }
    return outcome;
  }
  return std::nullopt;
}

// Nothing if it passed.
std::optional<Outcome> TestProgram::judge(const std::string& test, const Report& report) const {
  if (const Event* stopped = report.find("not built")) {
    const auto cause = static_cast<std::size_t>(stopped->location.line);
    if (cause < m_not_built.size()) {
      return not_built("The test " + test,
                       without_test_folder(diagnostic_text(m_not_built[cause])));
    }
  }
  const auto& fault = report.result.fault;
  std::vector<Outcome> crash;
  if (fault) {
    crash = {outcome_of(*fault, "the test " + test)};
  }
  if (report.find("failure") != nullptr) {
    Outcome outcome = explain_failures(test, report);
    outcome.memory_error = fault && crash.front().memory_error;
    return outcome;
  }
  if (fault) {
    crash.front().symptom += fault->kind();
    crash.front().place.is_test = true;
    m_environment.locate_crashes(m_build, crash);
    return crash.front();
  }
  return judge_ending(test, report);
}

Outcome TestProgram::run(const std::string& test, std::uint64_t seed,
                         TimeoutBudget& timeouts) const {
  if (!m_build.failure.empty()) {
    Outcome outcome = not_built(m_file.name, failure_text(m_first_build));
    const std::vector<Diagnostic>& errors = m_first_build.diagnostics;
    if (!errors.empty() && m_solution.contains(errors.front().location.file)) {
      outcome.finding.location = errors.front().location;
    }
    return outcome;
  }
  if (m_file.framework.results.is_given()) {
    return m_reported->get([&] { return judge_reported_tests(seed); }).at(test);
  }
  // A test that is slow only without optimisation has not hung, and leaves no trace in the budget.
  TimeoutBudget tentative = timeouts;
  const Report report = ask(test, seed, tentative);
  std::optional<Outcome> outcome = judge(test, report);
  if (m_way == TestBuild::quick &&
      (may_pass_if_optimised(report.result.fault) ||
       (outcome && !report.result.fault && !outcome->missing && reads_clock(m_build)))) {
    Outcome optimised =
        m_optimised
            ->get([&] {
              return TestProgram(m_environment, m_file, m_solution, TestBuild::optimised);
            })
            .run(test, seed, timeouts);
    if (optimised.status == CheckStatus::timed_out) {
      timeouts.add_loops_of(tentative);
    }
    return optimised;
  }
  timeouts = tentative;
  if (!outcome) {
    outcome = {.status = CheckStatus::passed, .share = 1};
  } else if (!outcome->missing) {
    const Event* first_failure = report.find("failure");
    outcome->finding.call = source_of(
        start_of(test, report), first_failure != nullptr ? first_failure->location : Location());
  }
  outcome->needs_person = m_build.needs_person;
  return *outcome;
}

}  // namespace gradekit
