#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/model/variant.hpp"

namespace gradekit {

/// What every `[[check]]` has, whatever its kind.
struct RubricItem {
  std::string id;
  std::string title;
  std::string hint;
  double points = 0;
  bool hidden = false;
  bool extra_credit = false;
  std::vector<std::string> depends_on;
  std::string where;  ///< "file:line", for errors
  std::optional<Sanitizers> sanitizers;
};

using RubricItems = std::span<const RubricItem>;

/// All that turns outcomes into points.
struct Rubric {
  std::string name;
  std::string title;
  std::vector<RubricItem> checks;
  double withheld_points = 0;  ///< Of the hidden checks that a handout lacks, extra credit aside
};

}  // namespace gradekit
