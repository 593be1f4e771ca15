#include "grading/course/classroom/checksum.hpp"

#include "grading/result/json_text.hpp"
#include "harness/util/digest.hpp"

namespace gradekit {
namespace {

// The barriers describe the machine, and say nothing of the grade.
std::string checksum_of(Json result) {
  result.erase("checksum");
  result.erase("barriers");
  return digest_of(result.dump());
}

}  // namespace

std::string with_checksum(const std::string& result_json) {
  Json result = Json::parse(result_json);
  result["checksum"] = checksum_of(result);
  return json_document(std::move(result));
}

bool is_edited(const std::string& result_json) {
  const Json result = Json::parse(result_json, nullptr, false);
  return result.contains("checksum") && result["checksum"] != checksum_of(result);
}

}  // namespace gradekit
