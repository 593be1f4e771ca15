#pragma once

// nlohmann-json is slow to compile, so only source files include this.

#include <nlohmann/json.hpp>
#include <string>

namespace gradekit {

/// Its fields stay in the order given.
using Json = nlohmann::ordered_json;

/// Indented, with a newline at the end. Text goes through `printable`, so it may hold any bytes.
/// A whole number is written without ".0", and one that is not finite as 0.
std::string json_document(Json json);

/// The same, on one line and with no newline.
std::string json_line(Json json);

/// Leaves out an empty string.
void set_if_any(Json& object, const char* key, const std::string& text);

template <class Range, class Convert>
Json json_array_of(const Range& elements, const Convert& convert) {
  Json array = Json::array();
  for (const auto& element : elements) {
    array.push_back(convert(element));
  }
  return array;
}

}  // namespace gradekit
