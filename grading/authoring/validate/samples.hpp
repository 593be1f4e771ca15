#pragma once

#include <string>
#include <vector>

#include "grading/assignment/assignment.hpp"

namespace gradekit {

/// A solution whose grade the instructor knows in advance.
struct Sample {
  enum class Kind { reference, stub, variant, mistake };

  Kind kind = Kind::reference;
  std::string id;
  std::string words;  ///< What a mistake `says`, or what a variant is `about`
  std::vector<std::string> caught_by;
  FileSet files;
  std::string where;  ///< "file:line" of a variant or a mistake
};

/// The reference, the stub if there is one, then the variants and the mistakes, with their edits
/// applied to the reference. An edit that does not apply is an Error with file, line and cause.
std::vector<Sample> load_samples(const Assignment& assignment);

/// "reference", "stub", "variant-<id>" or "mistake-<id>".
std::string folder_name(const Sample& sample);

}  // namespace gradekit
