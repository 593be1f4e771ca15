#include <gradekit/checker.hpp>

gradekit::Ruling check(const gradekit::CheckedRun& run) {
  std::string prompt;
  int number = 0, sum = 0;
  std::istringstream(run.input) >> number;
  std::istringstream(run.output) >> prompt >> sum;
  return sum % 9 == number % 9 ? gradekit::right() : gradekit::wrong("Cast out the nines.");
}
