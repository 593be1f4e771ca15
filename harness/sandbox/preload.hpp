#pragma once

namespace gradekit {

/// If a run's readable paths have a library of this name, it is loaded into the program and all
/// that it starts. They then share one /tmp, and have process groups.
constexpr const char* preload_name = "gradekit-preload.so";

}  // namespace gradekit
