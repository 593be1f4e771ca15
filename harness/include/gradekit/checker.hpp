#pragma once

// For a check on which several outputs are right. Its `checker` is a file such as this:
//
//   #include <gradekit/checker.hpp>
//
//   gradekit::Ruling check(const gradekit::CheckedRun& run) {
//     int number = 0, factor = 0;
//     std::istringstream(run.input) >> number;
//     std::istringstream(run.output) >> factor;
//     if (factor < 2 || number % factor != 0) {
//       return gradekit::wrong("That is not a factor above 1.");
//     }
//     return gradekit::right();
//   }

#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace gradekit {

/// A run that ended in good order. What the student's program wrote may be anything at all.
struct CheckedRun {
  std::vector<std::string> args;
  std::string input;
  std::string output;
  std::string errors;
  /// The run's `output`, or for generated input the reference's. Empty if there is none.
  std::string expected;
  std::map<std::string, std::string> files;    ///< The working folder at the start
  std::map<std::string, std::string> written;  ///< And at the end
};

struct Ruling {
  double share = 0;     ///< From 0 to 1
  std::string message;  ///< For the student, unless the share is 1
};

inline Ruling right() {
  return {1, ""};
}

inline Ruling wrong(const std::string& message) {
  return {0, message};
}

inline Ruling partly(double share, const std::string& message) {
  return {share, message};
}

}  // namespace gradekit

gradekit::Ruling check(const gradekit::CheckedRun& run);
