#pragma once

// Which tests each check stands for.

#include <string>
#include <vector>

#include "harness/checks/unit/test_file.hpp"
#include "harness/model/rubric.hpp"

namespace gradekit {

struct UnitCheck {
  struct Test {
    std::size_t file = 0;
    std::string name;
    double weight = 1;
  };

  RubricItem item;
  std::vector<std::string> patterns;
  bool partial = false;  ///< Whether each test earns its share, or all must pass
  std::vector<std::pair<std::string, double>> weights;  ///< By name or pattern
  std::vector<Test> tests;
};

/// Whether a check's pattern selects a test. It may be the full name, the name without what a
/// typed or parameterised test adds to it, the name of the test's file, or some of its tags.
bool selects(const std::string& pattern, const std::string& test, const TestFile& file);

/// From a tag such as [weight=5]. It is 1 without one.
double tagged_weight(const std::string& test, const TestFile& file);

/// Gives each test to the first check that selects it, so that none counts twice, and weighs it.
/// Throws an Error for a pattern that selects nothing, and for a test that no check selects.
void assign_tests(const std::vector<TestFile>& files, std::vector<UnitCheck>& checks);

}  // namespace gradekit
