#pragma once

// The solutions in a mistakes file, each of which is the reference with a few edits.

#include <string>
#include <vector>

#include "gradekit/table.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

struct EditedSolution {
  bool is_mistake = false;  ///< Otherwise it is a correct variant
  std::string id;
  FileSet files;
  Table entry;  ///< For its other keys
};

/// The variants, then the mistakes. An edit that does not apply is an Error with file, line and
/// cause.
std::vector<EditedSolution> read_edited_solutions(const Table& top, const FileSet& reference,
                                                  const FileSet& course);

}  // namespace gradekit
