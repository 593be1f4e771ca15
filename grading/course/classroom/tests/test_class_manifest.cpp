#include <gtest/gtest.h>

#include "grading/course/classroom/checksum.hpp"
#include "grading/course/classroom/class_manifest.hpp"
#include "grading/course/classroom/manifest_upgrade.hpp"
#include "grading/result/json.hpp"
#include "harness/tests/support/errors.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

TEST(ClassManifest, ReadsBackAndRefusesPathsAndOtherFormats) {
  const Student abe = {.sender = {"abe", "Abe"}, .identity = {"Abe", {{"login", "abe"}}}};
  const Student mo = {.sender = {"mmock", "Mö"}, .grade = {"graded", 4.5, 1, "late -1"}};
  const std::string json = manifest_to_json({.assignment = "sum", .students = {abe, mo}});
  EXPECT_EQ(manifest_to_json(manifest_from_json(json, "c")), json);
  EXPECT_EQ(error_of([&] { manifest_from_json(replace_all(json, "\"abe\"", "\"../a\""), "c"); }),
            "c: not the manifest of a class: '../a' cannot be a student's id");
  EXPECT_EQ(
      error_of([] { manifest_from_json("{\"format\": 99}", "c"); }),
      "c: not the manifest of a class: it has format 99, and this gradekit reads formats up to " +
          std::to_string(manifest_format));
}

TEST(Checksum, IsOfTheValuesWhateverTheirLayout) {
  Result result = {
      .assignment = "sum", .message = "a \" b\\\n, \"barriers\": é \x01 \\", .score = 0.1};
  result.provenance.barriers = {"one", "two"};
  const std::string json = with_checksum(result_to_json(result));
  EXPECT_EQ(json, json_document(Json::parse(json)));
  EXPECT_FALSE(is_edited(json));
  EXPECT_FALSE(is_edited(Json::parse(json).dump(4)));
  EXPECT_FALSE(is_edited(Json::parse(json).dump(4, ' ', true)));
  EXPECT_FALSE(is_edited(replace_all(Json::parse(json).dump(1, '\t'), "\n", "\r\n")));
  EXPECT_FALSE(is_edited(replace_all(json, "\"two\"", "\"three\"")));
  EXPECT_FALSE(is_edited(result_to_json(result)));
  EXPECT_TRUE(is_edited(replace_all(json, "\"score\": 0.1", "\"score\": 1")));
  EXPECT_TRUE(is_edited(replace_all(json, "\"a \\\" b", "\"a \\\"  b")));
  EXPECT_TRUE(is_edited(replace_all(json, "],\n  \"checksum", "], \"score\": 1,\n  \"checksum")));
}

TEST(ClassManifest, Format1GainsTheNumbersThatMoodlesDownloadBore) {
  const auto student = [](const char* id, const char* number, const char* submission) {
    return Student{
        .sender = {id}, .identity = {"", {{"moodle", number}}}, .submission = submission};
  };
  Json old = Json::parse(manifest_to_json(
      {.students = {student("Zed-Fake_7", "7", "Zed-Fake_7"), student("partner", "8", "Zed-Fake_7"),
                    student("member", "9", "Red-team_39"), student("loner", "10", "Default-group"),
                    student("absent", "11", "")}}));
  old["format"] = 1;
  old.erase("platform");
  std::vector<std::string> names;
  for (const Student& upgraded : manifest_from_json(old.dump(), "c").students) {
    names.push_back(upgraded.return_name);
  }
  EXPECT_EQ(names, (Lines{"Zed-Fake_7", "", "Red-team_39", "", ""}));
}

}  // namespace
}  // namespace gradekit
