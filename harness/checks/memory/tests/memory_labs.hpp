#pragma once

// Small programs and their assignments, for the tests of memory errors and of unset values.

#include <string>

#include "harness/tests/support/lab.hpp"

namespace gradekit {

inline constexpr const char* largest = R"(
[submission]
files = ["main.cpp"]
[[check]]
id = "largest"
points = 6
run = [{ input = "2 6 3\n", output = "6\n" }]
)";

// `before` is line 3, and must declare `best`. `after` is line 5.
inline FileSet solution(const std::string& before, const std::string& after = "",
                        const std::string& folder = "") {
  return {{folder + "main.cpp",
           "#include <cstdio>\nint main() {\n" + before +
               "\nfor (int n; std::scanf(\"%d\", &n) == 1;) if (n > best) best = n;\n" + after +
               "\nstd::printf(\"%d\\n\", best);\n}\n"}};
}

inline const std::string set = "int best = 0;";

inline Lab lab_of(const std::string& toml) {
  return {toml, solution(set, "", "reference/")};
}

inline FileSet in_c(const std::string& functions, const std::string& body,
                    const std::string& folder = "") {
  return {{folder + "main.c", "#include <stdio.h>\n#include <stdlib.h>\n" + functions +
                                  "\nint main(void) {\n" + body + "\n}\n"}};
}

inline Lab seven_lab(const std::string& checks = "") {
  return {"[[check]]\nid = 'seven'\npoints = 1\nrun = [{ input = '7', output = '7' }]\n" + checks,
          in_c("", "puts(\"7\");", "reference/")};
}

inline const std::string pays_two = "[[check]]\nid = 'memory'\npoints = 2\nmemory_errors = true\n";

}  // namespace gradekit
