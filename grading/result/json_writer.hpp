#pragma once

// Writes JSON with fields in the order given. Text goes through `printable`, so the output is
// valid whatever bytes it held.

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

namespace gradekit {

/// Text that is already JSON.
struct JsonText {
  std::string text;
};

JsonText to_json(std::string_view text);
/// A number that is not finite becomes 0.
JsonText to_json(double number);
inline JsonText to_json(JsonText json) {
  return json;
}

template <std::integral Number>
JsonText to_json(Number number) {
  if constexpr (std::same_as<Number, bool>) {
    return {number ? "true" : "false"};
  } else {
    return {std::to_string(number)};
  }
}

/// With `indent`, each element has a line of its own.
JsonText json_array(const std::vector<JsonText>& elements, std::string_view indent = "");

template <class Element, class Convert>
JsonText json_array_of(const std::vector<Element>& elements, const Convert& convert,
                       std::string_view indent = "") {
  std::vector<JsonText> converted;
  converted.reserve(elements.size());
  for (const Element& element : elements) {
    converted.push_back(to_json(convert(element)));
  }
  return json_array(converted, indent);
}

JsonText to_json(const std::vector<std::string>& texts);

class JsonObject {
public:
  template <class Value>
  JsonObject& add(std::string_view key, const Value& value) {
    m_fields.push_back(to_json(key).text + ": " + to_json(value).text);
    return *this;
  }

  /// Leaves out an empty string.
  JsonObject& add_if_any(std::string_view key, std::string_view text) {
    return text.empty() ? *this : add(key, text);
  }

  JsonText line() const;
  /// A field to a line, and a newline at the end.
  std::string document() const;

private:
  std::vector<std::string> m_fields;
};

}  // namespace gradekit
