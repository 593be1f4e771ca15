#include <gtest/gtest.h>

#include <thread>

#include "grading/course/marks/tests/class_copy.hpp"
#include "harness/tests/support/errors.hpp"

namespace gradekit {
namespace {

Action comment(const std::string& text) {
  return {.by = "Mo", .adds = {{.owner = {"ann", "ann"}, .text = text}}};
}

ClassCopy read_copy(const fs::path& results) {
  const MarkBook book(results, "lab");
  return {.actions = book.actions()};
}

TEST(MarkBook, WritersAtOnceLoseNothingAndAKilledOnesDraftIsIgnored) {
  const TempFolder results;
  write_file(results.path() / "marks/.1f-1.tmp", R"({"format": 1, "assi)");
  {
    std::vector<std::jthread> writers(4);
    for (std::jthread& writer : writers) {
      writer = std::jthread([&] {
        MarkBook book(results.path(), "lab");
        for (int time = 0; time < 10; ++time) {
          book.record(comment("x"));
        }
      });
    }
  }
  EXPECT_EQ(read_copy(results.path()).marks().history_of("ann").live().size(), 40);
}

TEST(MarkBook, RefusesFilesThatItCannotTrust) {
  const TempFolder results;
  const fs::path file = results.path() / "marks/a.json";
  const auto error_for = [&](const std::string& json) {
    write_file(file, json);
    return error_of([&] { read_copy(results.path()); }).substr(file.string().size());
  };
  EXPECT_EQ(error_for(R"({"format": 3})"),
            ": not a file of marks: it has format 3, and this gradekit reads up to format 2");
  EXPECT_EQ(error_for(R"({"format": 1, "assignment": "other", "by": "Mo", "at": ""})"),
            " holds marks for 'other', not for 'lab'");
}

class FirstFormat : public testing::Test {
protected:
  static std::string id(int number) {
    return fmt::format("20310101-000000-{:06}-0000000a", number);
  }

  void write(int number, const std::string& mark, const std::string& more = "") const {
    write_file(file(id(number)),
               fmt::format(R"({{"format": 1, "assignment": "lab", "by": "root", "at": "{}", {}
                 "adds": [{{"submission": "ann", "student": "ann", "digest": "5e470001",
                            "check": "style", {}}}]}})",
                           number, more, mark));
  }
  void write_marking(int number) const {
    write(number, R"("kind": "note", "deduction": "long")");
    write(number + 1, fmt::format(R"("kind": "verdict", "saw": ["{}.1"])", id(number)));
  }
  fs::path file(const std::string& name) const {
    return results.path() / "marks" / (name + ".json");
  }
  MarkStanding standing() const { return read_copy(results.path()).standing(); }

  TempFolder results;
};

TEST_F(FirstFormat, ACopyCountsOnceUnderAnyName) {
  write_marking(1);
  for (const std::string& name : {id(1) + " (1)", "Copy of " + id(1), std::string("0 restored")}) {
    fs::copy_file(file(id(1)), file(name));
  }
  EXPECT_EQ(standing().state, MarkStanding::State::marked);
  EXPECT_EQ(standing().score, 3);
  fs::remove(file(id(1)));
  EXPECT_EQ(standing().state, MarkStanding::State::marked);
  EXPECT_EQ(standing().score, 3);
}

TEST_F(FirstFormat, TwoMarkersUnderOneNameAreAConflict) {
  write_marking(1);
  write_marking(3);
  EXPECT_EQ(standing().why,
            "It was marked twice as root, each time without seeing the other marks.");
}

TEST_F(FirstFormat, TwoEditsOfOneCommentTakeItsPointsOnce) {
  write(1, R"("kind": "note", "text": "a", "points": 1)");
  const std::string removal = fmt::format(R"("removes": ["{}.1"],)", id(1));
  write(2, R"("kind": "note", "text": "b", "points": 1)", removal);
  write(3, R"("kind": "note", "text": "c", "points": 1)", removal);
  EXPECT_EQ(standing().state, MarkStanding::State::conflict);
  EXPECT_EQ(standing().score, 5);
}

}  // namespace
}  // namespace gradekit
