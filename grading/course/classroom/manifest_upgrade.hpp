#pragma once

// class.json as earlier releases wrote it. No other code knows of their formats.

#include "grading/result/json_text.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

constexpr int manifest_format = 2;

/// Brings the manifest of the folder `results` to today's format. A later format is an Error.
Json upgrade_manifest(Json manifest, const fs::path& results);

}  // namespace gradekit
