#pragma once

// A stored result carries a checksum, so that an edit by hand is noticed. It stops no forger.

#include <string>

namespace gradekit {

/// For the text of result_to_json.
std::string with_checksum(const std::string& result_json);

/// False too for a result that has none, as from release 1.0.0.
bool is_edited(const std::string& result_json);

}  // namespace gradekit
