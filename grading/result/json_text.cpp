#include "grading/result/json_text.hpp"

#include <cmath>
#include <cstdint>

#include "harness/util/encoding.hpp"

namespace gradekit {
namespace {

void tidy_values(Json& json) {
  if (json.is_structured()) {
    for (Json& element : json) {
      tidy_values(element);
    }
  } else if (json.is_string()) {
    json = printable(json.get_ref<const std::string&>());
  } else if (json.is_number_float()) {
    const auto number = json.get<double>();
    if (!std::isfinite(number)) {
      json = 0;
    } else if (number == std::trunc(number) && std::abs(number) < 1e15) {
      json = static_cast<std::int64_t>(number);
    }
  }
}

}  // namespace

std::string json_document(Json json) {
  tidy_values(json);
  return json.dump(2) + '\n';
}

std::string json_line(Json json) {
  tidy_values(json);
  return json.dump();
}

void set_if_any(Json& object, const char* key, const std::string& text) {
  if (!text.empty()) {
    object[key] = text;
  }
}

}  // namespace gradekit
