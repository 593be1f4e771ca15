#pragma once

// A doubt travels with the grade: it is in grades.csv, and holds up an export until a person has
// reviewed it.

#include <string>
#include <vector>

#include "grading/course/classroom/class_manifest.hpp"

namespace gradekit {

/// Brings what the checks ask for among the things that need attention.
void take_in_doubts(ClassManifest& manifest, const std::vector<StudentSummary>& summaries);

/// All that needs attention about each student's grade, for a cell.
std::vector<std::string> attention_texts(const ClassManifest& manifest);
/// For the class page. It says which have been reviewed.
std::vector<Attention> attention_to_show(const ClassManifest& manifest);

struct OpenDoubt {
  std::string student;
  Attention item;   ///< Without its ids, which may be those of a whole class
  std::string key;  ///< For ClassManifest::reviewed. Another submission or doubt has another
};

/// Those that nobody has reviewed, and no override has settled.
std::vector<OpenDoubt> open_doubts(const ClassManifest& manifest);
/// "gradekit review DIR".
std::string review_command_for(const fs::path& results);

/// Lines on those doubts. Empty if there is none.
std::string doubtful_grades(const ClassManifest& manifest);

}  // namespace gradekit
