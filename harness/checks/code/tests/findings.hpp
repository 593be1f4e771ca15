#pragma once

#include <fmt/core.h>

#include "harness/tests/support/lab.hpp"

namespace gradekit {

using Places = std::vector<std::string>;

/// "file:line" of each finding of one check.
inline Places places_in(const nlohmann::json& result, const std::string& id = "code") {
  const nlohmann::json check = check_in(result, id);
  Places places = {};
  if (check.at("status") == "skipped") {
    return {result.dump()};
  }
  for (const nlohmann::json& note : check.value("line_notes", nlohmann::json::array())) {
    places.push_back(
        fmt::format("{}:{}", note.at("file").get<std::string>(), note.at("line").get<int>()));
  }
  return places;
}

}  // namespace gradekit
