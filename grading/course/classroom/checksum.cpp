// The checksum is of the result as compact JSON, less the barriers, which describe the machine and
// say nothing of the grade. Parsing would be most of an unchanged class's time. So it is
// digested as text.

#include "grading/course/classroom/checksum.hpp"

#include <optional>
#include <string_view>

#include "grading/result/json_text.hpp"
#include "harness/util/digest.hpp"

namespace gradekit {
namespace {

std::string without_json_spaces(std::string_view json) {
  std::string compact(json.size(), ' ');
  char* end = compact.data();
  bool in_string = false;
  bool is_escaped = false;
  for (const char letter : json) {
    if (in_string || static_cast<unsigned char>(letter) > ' ') {
      *end++ = letter;
    }
    in_string ^= letter == '"' && !is_escaped;
    is_escaped = letter == '\\' && !is_escaped;
  }
  compact.resize(static_cast<std::size_t>(end - compact.data()));
  return compact;
}

// Cuts out the last field that has this `opening`, and returns what it holds up to `closing`.
std::optional<std::string> take_field(std::string& compact, std::string_view opening,
                                      char closing) {
  const std::size_t start = compact.rfind(opening);
  const std::size_t end = compact.find(closing, start + opening.size());
  if (start == std::string::npos || end == std::string::npos) {
    return std::nullopt;
  }
  std::string value = compact.substr(start + opening.size(), end - start - opening.size());
  compact.erase(start, end + 1 - start);
  return value;
}

std::string result_checksum(std::string compact) {
  take_field(compact, R"(,"barriers":[)", ']');
  return digest_of(compact);
}

bool fits_checksum(std::string compact) {
  const auto checksum = take_field(compact, R"(,"checksum":")", '"');
  return !checksum || *checksum == result_checksum(std::move(compact));
}

}  // namespace

std::string with_checksum(const std::string& result_json) {
  return result_json.substr(0, result_json.rfind("\n}")) + ",\n  \"checksum\": \"" +
         result_checksum(without_json_spaces(result_json)) + "\"\n}\n";
}

bool is_edited(const std::string& result_json) {
  if (fits_checksum(without_json_spaces(result_json))) {
    return false;
  }
  // Another program may have saved the same values with other escapes.
  const Json values = Json::parse(result_json, nullptr, false);
  return values.is_discarded() || !fits_checksum(values.dump());
}

}  // namespace gradekit
