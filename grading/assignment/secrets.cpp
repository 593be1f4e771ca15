#include "grading/assignment/secrets.hpp"

#include <algorithm>

#include "harness/source/file_kinds.hpp"

namespace gradekit {
namespace {

// The stub may keep a file in another folder. Only a header can then be the very same by design.
std::string counterpart_in(const FileSet& stub, const std::string& name, const std::string& text) {
  if (stub.contains(name)) {
    return name;
  }
  for (const auto& [other, bytes] : stub) {
    if (fs::path(other).filename() == fs::path(name).filename() &&
        (bytes != text || !is_source_name(name))) {
      return other;
    }
  }
  return "";
}

}  // namespace

ReferenceSplit split_reference(const Assignment& assignment) {
  const FileSet solution = solution_files(assignment, assignment.reference);
  const FileSet stub =
      assignment.stub.empty() ? FileSet() : solution_files(assignment, assignment.stub);
  ReferenceSplit split;
  for (const auto& [name, text] : solution) {
    const std::string other = counterpart_in(stub, name, text);
    if (!other.empty()) {
      split.shared[other] = stub.at(other);
    }
    if (other.empty() || stub.at(other) != text) {
      split.secret[name] = text;
    }
  }
  // A stub that shares everything is the solution.
  if (split.secret.empty()) {
    return {.secret = solution};
  }
  for (const auto& [name, text] : assignment.specification.build.course) {
    if (is_code_name(name) &&
        std::ranges::none_of(split.secret, [&](const auto& file) { return file.second == text; })) {
      split.shared[name] = text;
    }
  }
  return split;
}

}  // namespace gradekit
