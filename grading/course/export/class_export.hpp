#pragma once

#include <string>
#include <vector>

#include "grading/course/export/destination.hpp"
#include "grading/course/marks/marked_run.hpp"

namespace gradekit {

/// The arguments of `export`.
struct ExportOptions {
  std::string folder;
  std::string target;
  std::string out;
  std::string sheet;
  std::string column;
  std::string points;
  std::string out_of;
  std::string encoding;
  bool new_column = false;
  bool comments = false;
  bool unfinished = false;

  bool is_gradebook() const { return !target.ends_with("feedback") && has_grades(); }
  bool has_grades() const { return target != "sources" && target != "marks"; }
  Unfinished if_unfinished() const { return unfinished ? Unfinished::allow : Unfinished::refuse; }
  /// Throws an Error if `out` is one of them.
  void refuse_to_overwrite(const std::vector<fs::path>& inputs) const;
};

/// Of a results folder whose grades are up to date with its marks.
Product class_product(const ExportOptions& options);

}  // namespace gradekit
