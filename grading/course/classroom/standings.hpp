#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gradekit {

/// One row of a tournament's standings.csv.
struct Standing {
  std::string submission;
  std::string rank;
  double points = 0;
  std::string files_digest;  ///< Of the files that played. Empty if the sheet lacks the column
};

std::vector<Standing> parse_standings(std::string_view bytes, const std::string& name);

}  // namespace gradekit
