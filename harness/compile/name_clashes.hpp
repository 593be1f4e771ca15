#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/model/build.hpp"

namespace gradekit {

/// A submission and its tests, with names changed so that the two can be compiled together.
struct Untangled {
  FileSet files;
  TestSuite tests;
  std::vector<std::string> notes;
  std::string needs_person;
};

/// A student cannot know the names that a test gives its helpers, or that its framework brings in.
/// Where `errors` show such a clash, the helper is renamed, or else the student's name if no test
/// uses it. Nothing if they show none.
std::optional<Untangled> untangle_names(const FileSet& files, const TestSuite& tests,
                                        const std::vector<TracedError>& errors);

}  // namespace gradekit
