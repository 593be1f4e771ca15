#pragma once

// A small assignment and its solution, for the intake's tests. Nothing here is compiled.

#include <string>

#include "grading/assignment/assignment.hpp"

namespace gradekit::sample {

inline const FileSet course = {
    {"course/rules.hpp", "#pragma once\nconstexpr int capacity = 8;\n"},
    {"course/table.cpp", "int table_size() {\n  return 4;\n}\n"},
};

inline const FileSet solution = {
    {"Stack.hpp", "#include \"course/rules.hpp\"\nstruct Stack {};\n"},
    {"Stack.cpp", "#include \"Stack.hpp\"\n// naïve\n"},
    {"main.cpp", "#include \"Stack.hpp\"\nint main() {}\n"},
};

inline Assignment assignment() {
  Assignment made;
  made.specification.build.files = {"Stack.hpp", "Stack.cpp", "main.cpp"};
  made.specification.build.main_file = "main.cpp";
  made.specification.build.course = course;
  return made;
}

inline FileSet prefixed(const std::string& prefix, const FileSet& files = solution) {
  FileSet moved;
  for (const auto& [path, text] : files) {
    moved[prefix + path] = text;
  }
  return moved;
}

/// Where both have a path, the right one's text stands.
inline FileSet operator+(FileSet left, FileSet right) {
  right.merge(left);
  return right;
}

}  // namespace gradekit::sample
