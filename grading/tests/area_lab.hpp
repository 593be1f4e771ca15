#pragma once

// A small solution in three files, for the tests of how a submission is built.

#include <gtest/gtest.h>

#include <string>

#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

using nlohmann::json;

inline const std::string prints_six =
    "[[check]]\nid = 'run'\npoints = 2\nrun = [{ output = '6' }]\n";
inline const std::string three_files = "[submission]\nfiles = ['area.h', 'area.cpp', 'main.cpp']\n";
inline const std::string declare_puts = "extern \"C\" int puts(const char*);\n";
inline const std::string area_cpp =
    "#include \"area.h\"\nint area(int w, int h) { return w * h; }\n";
inline const std::string main_cpp = "#include \"area.h\"\n" + declare_puts +
                                    "int main() { puts(area(2, 3) == 6 ? \"6\" : \"no\"); }\n";
inline const FileSet solution = {
    {"area.h", "int area(int w, int h);\n"}, {"area.cpp", area_cpp}, {"main.cpp", main_cpp}};

inline const FileSet in_c = {{"area.h", "int area(int w, int h);\nint edge(const int* p);\n"},
                             {"area.c",
                              "#include <math.h>\n#include \"area.h\"\n"
                              "int area(int w, int h) { int new = w; return sqrt(new * w) * h; }\n"
                              "int edge(const int* p) { return *p; }\n"},
                             {"main.c",
                              "#include <stdio.h>\n#include \"area.h\"\n"
                              "int main(void) { printf(\"%d\\n\", area(2, 3)); return 0; }\n"}};

inline FileSet with(FileSet changes, FileSet files = solution) {
  changes.merge(files);
  return changes;
}

inline FileSet with_reference(FileSet files = {}, const FileSet& reference = solution) {
  for (const auto& [path, text] : reference) {
    files["reference/" + path] = text;
  }
  return files;
}

inline testing::AssertionResult says(const json& part, const std::string& text) {
  return contains(part.dump(), text) ? testing::AssertionSuccess()
                                     : testing::AssertionFailure() << part.dump(1);
}

inline testing::AssertionResult scores(const json& result, double points) {
  return result.at("score") == points ? testing::AssertionSuccess()
                                      : testing::AssertionFailure() << result.dump(1);
}

}  // namespace gradekit
