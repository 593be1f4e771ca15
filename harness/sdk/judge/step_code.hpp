#pragma once

// Steps as C++ statements that compile with the student's headers.

#include <map>
#include <span>
#include <string>
#include <vector>

#include "harness/sdk/judge/step.hpp"

namespace gradekit {

enum class CodeUse {
  report,       ///< The calls alone, less those made in bulk
  last_result,  ///< A reproducer that prints what the last call gave, and keeps it as `result`
  all_results,  ///< One that also holds each result against what it was, with reproduce::saw
};

struct StepCode {
  std::vector<std::string> lines;
  /// The last variable made for each parameter's name, as later ones get a number.
  std::map<std::string, std::string> variables;
};

StepCode code_of(std::span<const Step> steps, CodeUse use);

}  // namespace gradekit
