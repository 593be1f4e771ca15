#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gradekit {

/// A named fault that a marker can find in many submissions, or many times in one.
struct Deduction {
  std::string id;
  std::string text;
  double points = 0;          ///< For each time that it is applied
  std::optional<double> cap;  ///< The most that it takes from one submission
};

/// A part of the rubric that a person marks.
struct HandCheck {
  std::string id;
  std::string title;
  std::string hint;
  double points = 0;
  std::vector<Deduction> deductions;
};

}  // namespace gradekit
