#pragma once

// Which tests a run has passed, of those that the reference's run had.

#include <string>
#include <vector>

#include "harness/results/result_format.hpp"

namespace gradekit {

/// Of the tests that were not skipped, each unique: "adds", "adds #2", or "#3" for one without.
std::vector<std::string> names_of_tests(const std::vector<ReportedTest>& reported);

struct TalliedTest {
  enum class Verdict { passed, failed, skipped, missing };

  std::string name;
  Verdict verdict = Verdict::missing;
  std::string message;

  /// A sentence, for one that did not pass.
  std::string what() const;
};

struct Tally {
  std::vector<TalliedTest> tests;            ///< One for each name
  std::vector<ReportedTest> other_failures;  ///< That belong to none of them
};

/// `names` are from names_of_tests. No test passes twice, or after it has also been reported as
/// failed.
Tally tally_tests(const std::vector<std::string>& names, const std::vector<ReportedTest>& reported);

}  // namespace gradekit
