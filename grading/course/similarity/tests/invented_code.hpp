#pragma once

#include <fmt/core.h>

#include <random>
#include <string>
#include <vector>

namespace gradekit {

/// A C function of about 150 tokens, whose code follows from `seed` and whose names start with
/// `prefix`. `padding` goes after each statement.
inline std::string invented_function(unsigned seed, const std::string& prefix = "v",
                                     const std::string& padding = "") {
  std::mt19937 random(seed);
  const auto pick = [&](const std::vector<std::string>& words) {
    return words[random() % words.size()];
  };
  const auto sum = [&] {
    std::string text = prefix + pick({"a", "b", "c"});
    for (auto terms = 1 + random() % 3; terms > 0; --terms) {
      text += pick({" + ", " - ", " * ", " & ", " | ", " ^ "});
      text += pick({prefix + "a", prefix + "b", prefix + "c", "7"});
    }
    return text;
  };
  std::string code = fmt::format("int {0}f{1}(int {0}a, int {0}b, int {0}c) {{\n", prefix, seed);
  for (int line = 0; line < 12; ++line) {
    code += random() % 2 == 0 ? "  " : "  if (" + sum() + ") ";
    code += prefix + pick({"a", "b", "c"});
    code += pick({" = ", " += ", " -= "});
    code += sum() + ";\n" + padding;
  }
  return code + "  return " + sum() + ";\n}\n";
}

}  // namespace gradekit
