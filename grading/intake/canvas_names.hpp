#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "grading/intake/attempts.hpp"

namespace gradekit {

/// "fakezed_LATE_11_22_main-1.cpp", or from a quiz "fake_zed11_question_5_22_main.cpp". The first
/// two numbers are taken for the ids of the user and the file.
std::optional<PlatformName> parse_canvas_name(std::string_view name);

/// In "team_1_502_70001_main.cpp" the 1 may end a group's name, or the 70001 start a file's. This
/// chooses by what the other names of the download show.
void settle_canvas_names(std::vector<Upload>& uploads);

}  // namespace gradekit
