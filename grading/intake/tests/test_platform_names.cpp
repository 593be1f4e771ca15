#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "grading/intake/canvas_names.hpp"
#include "grading/intake/download.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/intake/platform_metadata.hpp"
#include "grading/intake/platform_names.hpp"
#include "harness/tests/support/errors.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

TEST(PlatformNames, LeaveATimeUnknownIfItMayBeTheAfternoons) {
  EXPECT_EQ(parse_brightspace_name("1-2 - Al - 3 Feb 2031 405 xy").value().submitted_at, "");
  EXPECT_EQ(parse_brightspace_name("1-2 - Al - 3 Feb 2031 1605 uur").value().submitted_at,
            "2031-02-03T16:05:00");
}

// Text made of the pieces that the parsers care about.
std::string tricky_text() {
  static const Lines pieces = {"_",
                               "-",
                               " - ",
                               "1",
                               "22",
                               "LATE",
                               "anon",
                               ".",
                               "..",
                               "/",
                               "\\",
                               "a",
                               "É",
                               "\n",
                               "_attempt_",
                               "\xFF",
                               "C:",
                               ".cpp",
                               "(",
                               ")",
                               " ",
                               "Feb",
                               "2031",
                               "PM",
                               "_assignsubmission_",
                               "2031-02-03-16-05-06",
                               "Name:",
                               "submission_"};
  return join(*rc::gen::container<Lines>(rc::gen::elementOf(pieces)), "");
}

std::string word() {
  return *rc::gen::nonEmpty(
      rc::gen::container<std::string>(rc::gen::elementOf(std::string("bcdxyz"))));
}

int between(int least, int most) {
  return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

TEST(PlatformNames, GiveBackWhatThePlatformPutIn) {
  EXPECT_TRUE(rc::check([] {
    const std::string name = word();
    const std::string id = std::to_string(between(1, 1'000'000));
    const std::string file = tricky_text() + word();
    const bool late = between(0, 1) == 1;
    const auto canvas = parse_canvas_name(name + (late ? "_LATE_" : "_") + id + "_7_" + file);
    RC_ASSERT(canvas.has_value());
    RC_ASSERT(canvas->person.name == name && canvas->person.platform_id == id &&
              canvas->marked_late == late && canvas->file == file);
    const auto moodle = parse_moodle_name(name + " X_" + id + "_assignsubmission_file_" + file);
    RC_ASSERT(moodle.has_value());
    RC_ASSERT(moodle->person.name == name + " X" && moodle->person.platform_id == id &&
              moodle->file == file);

    const int day = between(1, 28);
    const int hour = between(0, 23);
    const int minute = between(0, 59);
    const std::string time = fmt::format("2031-09-{:02}T{:02}:{:02}:00", day, hour, minute);
    const auto blackboard = parse_blackboard_name(
        fmt::format("T_{}_attempt_2031-09-{:02}-{:02}-{:02}-00_{}", name, day, hour, minute, file));
    RC_ASSERT(blackboard.has_value());
    RC_ASSERT(blackboard->sender == "T_" + name && blackboard->submitted_at == time &&
              blackboard->file == file);
    const auto brightspace = parse_brightspace_name(
        fmt::format("{}-5 - {} - Sep {}, 2031 {}{:02} {} - {}", id, name, day, (hour + 11) % 12 + 1,
                    minute, hour < 12 ? "AM" : "PM", file));
    RC_ASSERT(brightspace.has_value());
    RC_ASSERT(brightspace->person.name == name && brightspace->submitted_at == time &&
              brightspace->file == file);
  }));
}

TEST(PlatformNames, AnyTextGivesASafeIdAndPath) {
  EXPECT_TRUE(rc::check([] {
    const std::string text = tricky_text();
    for (const auto parse :
         {parse_canvas_name, parse_moodle_name, parse_blackboard_name, parse_brightspace_name}) {
      // RC_ASSERT evaluates both sides of || and &&, so neither can guard the other.
      if (const auto parsed = parse(text)) {
        RC_ASSERT(text.ends_with(parsed->file));
      }
    }
    RC_ASSERT(is_valid_utf8(parse_blackboard_receipt(text).person.name));
    RC_ASSERT(parse_gradescope_metadata("submission_1:\n  :submitters: " + text).size() >= 1U);

    const std::string id = safe_id(text);
    RC_ASSERT(!contains(id, "/") && id.size() <= 120U && id.at(0) != '.' && id[0] != '-');
    RC_ASSERT(printable_line(id) == id && safe_id(id) == id);
    if (const auto path = clean_path(text)) {
      RC_ASSERT(printable_line(*path) == *path && !contains(*path, "\\"));
      RC_ASSERT(is_within(fs::path("/top") / *path, "/top"));
      RC_ASSERT(plain_name(*path).size() <= path->size());
    }
  }));
}

TEST(PlatformNames, EveryCopyOfAFileHasItsPlainName) {
  EXPECT_TRUE(rc::check([] {
    const std::string stem = word();
    const std::string extension = *rc::gen::elementOf(Lines{".cpp", ".h", ".tar.gz"});
    const std::string mark = *rc::gen::elementOf(Lines{"", "-7", " (12)", " - Copy (2)", " copy 3",
                                                       "-0f8fad5b-d9cb-469f-a165-70867728950e"});
    RC_ASSERT(plain_name("a/A" + stem + mark + extension) == "a" + stem + extension);
  }));
}

}  // namespace
}  // namespace gradekit
