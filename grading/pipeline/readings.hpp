#pragma once

// The other programs that could be made of an untidy submission. Text and names only choose what is
// tried here: see other_versions.hpp.

#include <set>
#include <string>
#include <vector>

#include "harness/model/build.hpp"
#include "harness/model/specification.hpp"

namespace gradekit {

/// The submission as if some of its files had not been sent.
struct Reading {
  /// What it must show to matter, from the most to the least.
  enum class Bar {
    far_better,  ///< Another program in place of one that is asked for: that must earn nothing
    better,
    another_attempt,  ///< Or it does worse, but passes something
    different,
  };

  std::set<std::string> without;
  std::set<std::string> instead;  ///< The sources that then go in
  Bar bar = Bar::better;

  /// "With b.c in place of a.c", or "Without a.c".
  std::string in_words() const;
};

/// The likeliest first, given the `builds` that were made of `files`. A handout has no `reference`.
std::vector<Reading> other_readings(const FileSet& files, const BuildRules& rules,
                                    const std::vector<Build>& builds, const FileSet& reference);

}  // namespace gradekit
