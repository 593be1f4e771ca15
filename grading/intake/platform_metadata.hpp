#pragma once

// The files in which a platform says who sent what. What cannot be understood is left empty.

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "grading/intake/download.hpp"

namespace gradekit {

struct BlackboardReceipt {
  Person person;
  std::map<std::string, std::string> original_names;  ///< By the name within the download
};

BlackboardReceipt parse_blackboard_receipt(std::string_view bytes);

struct GradescopeMetadata {
  std::vector<Person> people;
  std::string submitted_at;
};

constexpr std::string_view gradescope_metadata_name = "submission_metadata.yml";

/// By the name of the submission's folder.
std::map<std::string, GradescopeMetadata> parse_gradescope_metadata(std::string_view text);

}  // namespace gradekit
