// Building a file of tests, and asking it to list or run them. test_verdict.cpp judges a run.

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
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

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

// A course may choose the level. In C, a plain inline function is defined only if it is inlined.
bool is_always_optimised(const BuildRules& rules) {
  return rules.is_c() ||
         std::ranges::any_of(rules.flags, [](const auto& flag) { return flag.starts_with("-O"); });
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
    const bool is_gcc = !m_environment.toolchain().is_clang;
    // Unoptimised, g++ would not warn of an unset variable in the student's headers.
    const bool seeks_unset =
        m_environment.compiler().variant().instrumentation == Instrumentation::plain;
    suite.test_flags.emplace_back(is_gcc && seeks_unset ? "-Og" : "-O0");
    if (is_gcc) {
      // The same checks, as calls instead of inline code.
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

std::string TestProgram::printed(const ProgramRun& run) {
  return without_test_folder(abridge(trim(run.output + run.errors), longest_message));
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

}  // namespace gradekit
