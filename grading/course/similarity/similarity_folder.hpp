#pragma once

// The folder that `similar` writes:
//
//   index.html  pairs.csv  pairs/<rank>.html  anonymous/index.html  anonymous/pairs/<rank>.html

#include <string>
#include <vector>

#include "grading/course/similarity/comparison.hpp"

namespace gradekit {

struct PairChoice {
  std::size_t rows = 10'000;          ///< The most that pairs.csv has
  std::vector<std::string> students;  ///< Ids whose closest pairs get a page, however they rank
};

/// The pairs that get a page, by their place in Comparison::pairs(). An unknown id is an Error.
std::vector<std::size_t> pairs_to_list(const Comparison& comparison, const PairChoice& choice);

/// Throws an Error unless `out` is new, empty or written by `similar`.
void require_free_for_similarity(const fs::path& out);

/// Replaces what an earlier run wrote, and leaves any other file alone.
void write_similarity(const fs::path& out, const Comparison& comparison, const std::string& title,
                      const PairChoice& choice);

}  // namespace gradekit
