#include <gtest/gtest.h>

#include <cmath>

#include "grading/result/json.hpp"
#include "grading/result/json_text.hpp"
#include "harness/tests/support/errors.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string reading_error(const std::string& json) {
  return error_of([&] { result_from_json(json, "a.json"); });
}

TEST(Json, KeepsTheOrderOfFieldsAndWritesAnyValue) {
  EXPECT_EQ(json_line({{"z", 10.0}, {"a", {0.1, -0.0, std::nan(""), 1e300}}, {"m", "é\xFF\x1B\n"}}),
            R"({"z":10,"a":[0.1,0,0,1e+300],"m":"é\\xff\\x1b\n"})");
}

TEST(Json, SaysWhyAFileIsNotAResult) {
  EXPECT_EQ(reading_error("{\"a\""), "a.json: not a result: the JSON is broken at byte 5");
  EXPECT_EQ(reading_error("[]"), "a.json: not a result: 'format' is missing");
  EXPECT_EQ(reading_error("{\"format\": 2}"),
            "a.json: not a result: it has format 2, and this gradekit reads format 1");
  const std::string json =
      result_to_json({.score = 2, .checks = {{.status = CheckStatus::crashed}}});
  EXPECT_EQ(reading_error(replace_all(json, "\"score\": 2,", "\"score\": \"2\",")),
            "a.json: not a result: 'score' cannot be of type string");
  EXPECT_EQ(reading_error(replace_all(json, "\"crashed\"", "\"lost\"")),
            "a.json: not a result: 'lost' is not a known value");
  EXPECT_EQ(reading_error("{\"later\": {}," + json.substr(1)), "no error");
}

}  // namespace
}  // namespace gradekit
