#pragma once

// Reports on small C programs, by the real command.

#include <gtest/gtest.h>

#include "harness/compile/tracing.hpp"
#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit::evidence {

using nlohmann::json;
using Runs = std::vector<std::pair<std::string, std::string>>;

inline const std::string in_c =
    "reference_must_pass = false\n[build]\nstandard = 'c99'\n[limits]\nprogram_cpu_seconds = 1\n";

inline const std::string memory_check =
    "[[check]]\nid = 'memory'\npoints = 1\nmemory_errors = true\n";

inline std::string check_of(const Runs& runs, const std::string& keys = "id = 'io'") {
  std::string text = "[[check]]\npoints = 10\npartial = true\n" + keys + '\n';
  for (const auto& [input, output] : runs) {
    text +=
        "[[check.run]]\ninput = " + json(input).dump() + "\noutput = " + json(output).dump() + '\n';
  }
  return text;
}

// `body` starts on line 3.
inline std::string main_with(const std::string& body) {
  return "#include <stdio.h>\nint main(void) {\n" + body + "\n}\n";
}

class Evidence : public testing::Test {
protected:
  void SetUp() override {
    if (!can_trace) {
      GTEST_SKIP() << "Tracing needs x86-64";
    }
  }

  static std::string report_of(const Lab& lab, const FileSet& files,
                               const std::string& options = "") {
    lab.submit(files);
    const ShellResult result =
        lab.run("gradekit check student --assignment lab --audience student " + options);
    return result.out + result.err;
  }

  static std::string report(const std::string& source, const Runs& runs,
                            const std::string& options = "") {
    const Lab lab(in_c + check_of(runs), {{"reference/main.c", main_with("")}});
    return report_of(lab, {{"main.c", source}}, options);
  }
};

#define EXPECT_SAYS(text, part) EXPECT_TRUE(contains(text, part)) << (text)
#define EXPECT_SILENT(text, part) EXPECT_FALSE(contains(text, part)) << (text)

}  // namespace gradekit::evidence
