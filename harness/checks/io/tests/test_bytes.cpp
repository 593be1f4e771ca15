// Output that is not text.

#include <gtest/gtest.h>

#include "harness/checks/io/io_run.hpp"
#include "harness/tests/support/lab.hpp"

namespace gradekit {
namespace {

using namespace std::string_literals;

TEST(Bytes, AreWhatIsNotText) {
  for (const char* text : {"", "é\t\r\n", "\033[1mbold\a\b", "caf\xE9\n"}) {
    EXPECT_TRUE(is_text(text)) << text;
  }
  for (const std::string& bytes : {"a\0\n"s, "\1\n"s, "\xFF\t"s}) {
    EXPECT_FALSE(is_text(bytes)) << bytes;
    EXPECT_EQ(comparison_for({}, bytes).mode, Comparison::Mode::bytes);
    EXPECT_TRUE(comparison_for({.comparison = {.ignore_case = true}}, bytes).ignore_case);
  }
}

// Writes a pixel to a file and to standard output, and blanks to standard error.
std::string painter(const std::string& pixel, const std::string& blanks = "\\t\\n") {
  return "#include <stdio.h>\nint main(void) {\n  unsigned char level = 0;\n"
         "  scanf(\"%hhu\", &level);\n  unsigned char pixel[] = {" +
         pixel +
         "};\n  fwrite(pixel, 1, sizeof pixel, fopen(\"out.bin\", \"wb\"));\n"
         "  fwrite(pixel, 1, sizeof pixel, stdout);\n  fputs(\"" +
         blanks + "\", stderr);\n}\n";
}

TEST(Bytes, AllCountInFilesOutputAndWhatTheReferenceWrote) {
  const std::string right = painter("0, 255, level");
  const Lab lab(R"(build = { standard = "c11", sanitizers = "none" }
check = [
  { id = "file", points = 1, run = [{ input = "9", writes."out.bin" = { file = "pixel", binary = true } }] },
  { id = "output", points = 1, run = [{ input = "9", output = { file = "pixel" } }] },
  { id = "blanks", points = 1, run = [{ errors = { file = "blanks", binary = true } }] },
  { id = "generated", points = 1, generate = "{n}", values.n = { int = [9, 13] }, trials = 3, writes = ["out.bin"], hidden = true },
]
)",
                {{"reference/main.c", right}, {"pixel", "\0\xFF\t"s}, {"blanks", "\t\n"}});
  EXPECT_EQ(lab.check({{"main.c", right}}).at("score"), 4);

  const auto missing = lab.check({{"main.c", painter("0, 255", "\\t\\n\\n")}});
  EXPECT_EQ(missing.at("score"), 0);
  EXPECT_EQ(check_in(missing, "output").at("message"),
            "The byte at offset 2 of the output is missing.");
  EXPECT_EQ(check_in(missing, "output").at("actual"), "00 ff [the end] (2 bytes)");
  EXPECT_EQ(check_in(missing, "blanks").at("message"),
            "The byte at offset 2 of standard error should not be there.");

  const auto wrong = lab.check({{"main.c", painter("0, 255, 32", " \\n")}}, "--reproduce again");
  EXPECT_EQ(wrong.at("score"), 0);
  EXPECT_EQ(check_in(wrong, "file").at("message"), "The byte at offset 2 of out.bin is wrong.");
  EXPECT_EQ(check_in(wrong, "file").at("expected"), "00 ff [09] (3 bytes)");
  EXPECT_EQ(lab.run("again/run.sh").code, 1);
  const ShellResult in_handout = lab.run(
      "gradekit handout lab --out handout >&2 && cp student/* handout && "
      "handout/check --format json");
  EXPECT_EQ(nlohmann::json::parse(in_handout.out).at("score"), 0);
  lab.submit({{"main.c", right}});
  EXPECT_EQ(lab.run("again/run.sh").code, 0);
}

}  // namespace
}  // namespace gradekit
