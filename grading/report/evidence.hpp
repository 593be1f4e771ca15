#pragma once

// A failure's details as markup, for both kinds of page.

#include "grading/report/content.hpp"
#include "grading/report/html.hpp"

namespace gradekit {

Html code_block(const std::string& text);
Html details_list(const std::vector<FailureDetail>& details);

}  // namespace gradekit
