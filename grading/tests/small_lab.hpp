#pragma once

// One-file programs, and assignments that only compare their output.

#include <gtest/gtest.h>

#include <string>

#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

/// `body` is on the third line of main.cpp if `top` has no newline.
inline FileSet program(const std::string& body, const std::string& top = "") {
  return {{"main.cpp", "#include <cstdio>\n" + top + "\nint main() { " + body + "\n}\n"}};
}

/// A check whose one run must print "ok".
inline std::string ok_check(const std::string& id, const std::string& input = "",
                            const std::string& keys = "") {
  return "[[check]]\nid = '" + id + "'\npoints = 1\n" + keys + "\nrun = [{ input = '" + input +
         "', output = 'ok' }]\n";
}

inline Lab ok_lab(const std::string& toml) {
  return {toml, {{"reference/main.cpp", program("std::puts(\"ok\");").at("main.cpp")}}};
}

inline testing::AssertionResult says(const nlohmann::json& value, const std::string& words) {
  return contains(value.dump(), words) ? testing::AssertionSuccess() << value.dump(1)
                                       : testing::AssertionFailure() << value.dump(1);
}

}  // namespace gradekit
