#include <gtest/gtest.h>

#include "grading/course/classroom/class_manifest.hpp"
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
  EXPECT_EQ(error_of([] { manifest_from_json("{\"format\": 2}", "c"); }),
            "c: not the manifest of a class: it has format 2, and this gradekit reads format 1");
}

}  // namespace
}  // namespace gradekit
