#include "grading/result/json_writer.hpp"

#include <fmt/core.h>

#include <cmath>
#include <functional>

#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

JsonText to_json(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : printable(text)) {
    if (c == '\n') {
      quoted += "\\n";
    } else if (c == '\t') {
      quoted += "\\t";
    } else if (c == '"' || c == '\\') {
      quoted += {'\\', c};
    } else {
      quoted += c;
    }
  }
  return {quoted + '"'};
}

JsonText to_json(double number) {
  return {std::isfinite(number) ? fmt::format("{}", number) : "0"};
}

JsonText to_json(const std::vector<std::string>& texts) {
  return json_array_of(texts, std::identity());
}

JsonText json_array(const std::vector<JsonText>& elements, std::string_view indent) {
  std::string text = "[";
  for (const JsonText& element : elements) {
    text.append(text.size() > 1 ? "," : "").append(indent.empty() ? "" : "\n");
    text.append(indent).append(element.text);
  }
  return {text + "]"};
}

JsonText JsonObject::line() const {
  return {"{" + join(m_fields, ", ") + "}"};
}

std::string JsonObject::document() const {
  return "{\n  " + join(m_fields, ",\n  ") + "\n}\n";
}

}  // namespace gradekit
