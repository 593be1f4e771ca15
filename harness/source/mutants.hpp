#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/util/files.hpp"

namespace gradekit {

/// A small mechanical change, within one line of a solution.
struct Mutant {
  std::string file;
  int line = 0;
  std::size_t offset = 0;  ///< Of `from` in the file
  std::string from;        ///< "<", or all of a statement that is dropped
  std::string to;
  std::string before;  ///< The line, without its indent
  std::string after;
};

/// Every change to a comparison, a boundary, a constant or an operator, and every statement that
/// can be dropped, in an order that the seed decides. It goes by the text, so some will not
/// compile.
std::vector<Mutant> find_mutants(const FileSet& files, std::uint64_t seed);

FileSet with_mutant(FileSet files, const Mutant& mutant);

}  // namespace gradekit
