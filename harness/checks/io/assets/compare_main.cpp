// compare EXPECTED ACTUAL MODE IGNORE_CASE TOLERANCE RELATIVE_TOLERANCE
// Succeeds if the check would take the one file for the other. A tolerance below 0 is none.

#include <cstdio>
#include <cstdlib>

#include "matching.hpp"

namespace {

std::string prepared(const char* path, const gradekit::Comparison& comparison) {
  std::string text;
  if (std::FILE* file = std::fopen(path, "rb")) {
    for (int byte = 0; (byte = std::getc(file)) != EOF;) {
      text += static_cast<char>(comparison.ignore_case ? std::tolower(byte) : byte);
    }
    std::fclose(file);
  }
  return gradekit::matching::tidied(text, comparison);
}

std::optional<double> tolerance_from(const char* argument) {
  const double value = std::atof(argument);
  return value < 0 ? std::nullopt : std::optional(value);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 7) {
    return 2;
  }
  const gradekit::Comparison how = {static_cast<gradekit::Comparison::Mode>(std::atoi(argv[3])),
                                    std::atoi(argv[4]) != 0, tolerance_from(argv[5]),
                                    tolerance_from(argv[6])};
  return gradekit::matching::first_difference(prepared(argv[1], how), prepared(argv[2], how), how)
             ? 1
             : 0;
}
