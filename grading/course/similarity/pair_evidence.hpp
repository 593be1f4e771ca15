#pragma once

// What two works share, in a form that a person can check.

#include <array>
#include <set>
#include <vector>

#include "grading/course/similarity/comparison.hpp"

namespace gradekit {

/// Where a passage is in one of the two works.
struct PassageSide {
  std::uint32_t file = 0;
  std::set<std::uint32_t> lines;  ///< Those with matching tokens. Never empty
};

/// Matching runs of tokens that follow each other closely, within one function of each work.
struct Passage {
  std::array<PassageSide, 2> sides;
  std::size_t tokens = 0;  ///< That match
  std::size_t others = 0;  ///< How many of the class's other works hold four fifths of it
};

struct SharedTrait {
  CodeToken token;  ///< In the first work
  std::size_t others = 0;
};

struct SharedAnswer {
  const WrongAnswer* answer = nullptr;
  std::size_t others = 0;
};

/// It points into the Comparison. In each list the most telling come first.
struct PairEvidence {
  std::vector<Passage> passages;
  std::vector<SharedTrait> traits;  ///< Only those that few others have
  std::vector<SharedAnswer> answers;
  std::size_t other_works = 0;  ///< How many the class has beside these two
};

PairEvidence evidence_for(const Comparison& comparison, const ScoredPair& pair);

}  // namespace gradekit
