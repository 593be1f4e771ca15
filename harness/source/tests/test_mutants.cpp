#include <gtest/gtest.h>

#include "harness/source/mutants.hpp"

namespace gradekit {
namespace {

using Lines = std::set<std::string>;

Lines changes_to(const std::string& body) {
  Lines lines;
  for (const Mutant& mutant : find_mutants({{"a.cpp", "void f() {\n  " + body + "\n}\n"}}, 1)) {
    EXPECT_EQ(mutant.line, 2);
    lines.insert(mutant.after);
  }
  return lines;
}

TEST(Mutants, ChangeComparisonsConstantsAndOperatorsAndDropStatements) {
  EXPECT_EQ(changes_to("if (a < 2) b += c;"),
            (Lines{"if (a <= 2) b += c;", "if (a > 2) b += c;", "if (a < 3) b += c;",
                   "if (a < 1) b += c;", "if (a < 2) b -= c;", "if (a < 2) ;"}));
  EXPECT_EQ(changes_to("return a*b && !c;"),
            (Lines{"return a/b && !c;", "return a*b || !c;", "return a*b && c;"}));
  EXPECT_EQ(changes_to("float x = 0.5f;"), Lines{"float x = 1.5f;"});
  EXPECT_EQ(changes_to("std::puts(\"a < 1\"); // b + 2"), Lines{"; // b + 2"});
}

TEST(Mutants, LeaveDeclarationsAndAssertionsAlone) {
  for (const char* body : {"std::map<int, std::vector<char*>> names;", "const char *text = name;",
                           "Thing&& thing = other;", "assert(a < 1);", "std::string word(other);",
                           "bool operator<(Thing other);"}) {
    EXPECT_EQ(changes_to(body), Lines{}) << body;
  }
}

TEST(Mutants, ComeInTheOrderOfTheirSeed) {
  const FileSet files = {{"a.c", "int a[] = {1, 2, 3, 4, 5, 6};"}, {"notes.txt", "1 < 2"}};
  const auto order = [&](std::uint64_t seed) {
    std::vector<FileSet> all;
    for (const Mutant& mutant : find_mutants(files, seed)) {
      all.push_back(with_mutant(files, mutant));
    }
    return all;
  };
  EXPECT_EQ(order(1).size(), 12U);
  EXPECT_EQ(order(1), order(1));
  EXPECT_NE(order(1), order(2));
}

}  // namespace
}  // namespace gradekit
