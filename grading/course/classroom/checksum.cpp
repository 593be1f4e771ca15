// The checksum is of the result as compact JSON, less the barriers, which describe the machine and
// say nothing of the grade. Parsing would be most of an unchanged class's time. So a result as we
// write it, with the barriers last, is digested as text, and only any other is parsed.

#include "grading/course/classroom/checksum.hpp"

#include <algorithm>
#include <string_view>

#include "grading/result/json_text.hpp"
#include "harness/util/digest.hpp"

namespace gradekit {
namespace {

constexpr std::string_view barriers_field = ",\n  \"barriers\": ";
constexpr std::string_view result_end = "\n}\n";

std::string without_json_spaces(std::string_view json) {
  std::string compact(json.size(), ' ');
  char* end = compact.data();
  bool in_string = false;
  bool is_escaped = false;
  for (const char letter : json) {
    if (in_string || (letter != ' ' && letter != '\n')) {
      *end++ = letter;
    }
    in_string ^= letter == '"' && !is_escaped;
    is_escaped = letter == '\\' && !is_escaped;
  }
  compact.resize(static_cast<std::size_t>(end - compact.data()));
  return compact;
}

std::string checksum_ending(std::string_view json) {
  const std::string compact = without_json_spaces(json.substr(0, json.rfind(barriers_field))) + '}';
  return ",\n  \"checksum\": \"" + digest_of(compact) + '"' + std::string(result_end);
}

}  // namespace

std::string with_checksum(const std::string& result_json) {
  return result_json.substr(0, result_json.rfind(result_end)) + checksum_ending(result_json);
}

bool is_edited(const std::string& result_json) {
  const std::string tail =
      result_json.substr(std::min(result_json.rfind(barriers_field), result_json.size()));
  // Two colons leave room for no field but the barriers and the checksum.
  if (std::ranges::count(tail, ':') == 2 && tail.ends_with(checksum_ending(result_json))) {
    return false;
  }
  Json result = Json::parse(result_json, nullptr, false);
  if (!result.contains("checksum")) {
    return false;
  }
  const Json checksum = result["checksum"];
  result.erase("checksum");
  result.erase("barriers");
  return checksum != digest_of(result.dump());
}

}  // namespace gradekit
