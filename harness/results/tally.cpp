#include "harness/results/tally.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string unique_name(const std::string& name, std::size_t occurrence) {
  return name.empty() || occurrence > 1
             ? fmt::format("{}{}#{}", name, name.empty() ? "" : " ", occurrence)
             : name;
}

void enter(const ReportedTest& report, TalliedTest& test) {
  test.verdict = report.verdict == ReportedTest::Verdict::passed   ? TalliedTest::Verdict::passed
                 : report.verdict == ReportedTest::Verdict::failed ? TalliedTest::Verdict::failed
                                                                   : TalliedTest::Verdict::skipped;
  test.message = report.message;
}

// A runner may print several lines for one failure, or skip more tests than are listed. So when
// there are too many reports, those that are not passes give way, but for one failure.
void enter_namesakes(std::vector<const ReportedTest*> reports,
                     const std::vector<TalliedTest*>& tests) {
  using enum ReportedTest::Verdict;
  if (reports.size() > tests.size()) {
    const auto failure = std::ranges::find(reports, failed, &ReportedTest::verdict);
    const ReportedTest* first_failure = failure == reports.end() ? nullptr : *failure;
    std::size_t surplus = reports.size() - tests.size();
    for (const ReportedTest::Verdict verdict : {skipped, failed, passed}) {
      for (auto report = reports.rbegin(); report != reports.rend() && surplus > 0; ++report) {
        if (*report != nullptr && *report != first_failure && (*report)->verdict == verdict) {
          *report = nullptr;
          --surplus;
        }
      }
    }
    std::erase(reports, nullptr);
  }
  for (std::size_t i = 0; i < reports.size(); ++i) {
    enter(*reports[i], *tests[i]);
  }
}

}  // namespace

std::vector<std::string> names_of_tests(const std::vector<ReportedTest>& reported) {
  std::vector<std::string> names;
  std::map<std::string, std::size_t> counts;
  for (const ReportedTest& test : reported) {
    if (test.verdict != ReportedTest::Verdict::skipped) {
      names.push_back(unique_name(test.name, ++counts[test.name]));
    }
  }
  return names;
}

std::string TalliedTest::what() const {
  return fmt::format("The test {} {}.", name,
                     verdict == Verdict::missing   ? "gave no result"
                     : verdict == Verdict::skipped ? "was skipped, which is not a pass"
                                                   : "failed");
}

Tally tally_tests(const std::vector<std::string>& names,
                  const std::vector<ReportedTest>& reported) {
  Tally tally{std::vector<TalliedTest>(names.size())};
  std::map<std::string, std::vector<TalliedTest*>> tests;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string& name = tally.tests[i].name = names[i];
    const std::string stem(trim_end(std::string_view(name).substr(0, name.rfind('#'))));
    const auto earlier = tests.find(stem);
    const std::size_t occurrence = earlier == tests.end() ? 1 : earlier->second.size() + 1;
    tests[unique_name(stem, occurrence) == name ? stem : name].push_back(&tally.tests[i]);
  }
  std::map<std::string, std::vector<const ReportedTest*>> reports;
  for (const ReportedTest& report : reported) {
    reports[report.name].push_back(&report);
  }
  for (const auto& [name, namesakes] : tests) {
    enter_namesakes(reports[name], namesakes);
  }
  // A description may hold a time or a value, which another solution prints differently.
  auto vacant = tally.tests.begin();
  for (const ReportedTest& report : reported) {
    if (tests.contains(report.name) || report.verdict == ReportedTest::Verdict::skipped) {
      continue;
    }
    vacant = std::ranges::find(vacant, tally.tests.end(), TalliedTest::Verdict::missing,
                               &TalliedTest::verdict);
    if (report.is_numbered && vacant != tally.tests.end()) {
      enter(report, *vacant);
    } else if (report.verdict == ReportedTest::Verdict::failed) {
      tally.other_failures.push_back(report);
    }
  }
  return tally;
}

}  // namespace gradekit
