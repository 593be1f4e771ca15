#pragma once

// Scores every pair of works. A pair's score is the weight of the features that both have, as a
// share of all their features' weight. It depends on the rest of the class only through how rare
// each feature is. comparison.cpp has the formula, and docs/similarity.md how well it does.

#include <cstdint>
#include <vector>

#include "grading/course/similarity/features.hpp"
#include "grading/course/similarity/hash_index.hpp"
#include "grading/course/similarity/work.hpp"

namespace gradekit {

/// Independent solutions with fewer tokens of their own than this are often alike.
constexpr std::size_t fewest_telling_tokens = 100;

struct ScoredPair {
  std::uint32_t a = 0;  ///< By place in Comparison::works(). `a` is the lower, and never archived
  std::uint32_t b = 0;
  float score = 0;  ///< From 0 to 1
};

/// Works that are joined by pairs that stand out.
struct WorkGroup {
  std::vector<std::size_t> works;  ///< In order of submission
  /// The fewest and closest pairs that join them all, by place in Comparison::pairs().
  std::vector<std::size_t> links;
};

/// Why the scores of a whole class say little.
enum class ClassCaveat { none, too_short, all_alike, too_few };

class Comparison {
public:
  Comparison(std::vector<Work> works, BaseCode base);

  /// Those that were compared: the class's, and then the archives'.
  const std::vector<Work>& works() const { return m_works; }
  std::size_t class_size() const { return m_class_size; }
  const std::vector<Work>& left_out() const { return m_left_out; }
  const BaseCode& base() const { return m_base; }
  const HashIndex& features() const { return m_features; }
  /// Of traits and wrong answers.
  const HashIndex& traits() const { return m_traits; }

  /// Every pair but those of partners and those within the archives, best first.
  const std::vector<ScoredPair>& pairs() const { return m_pairs; }
  std::size_t count_at_least(double score) const;
  double median_score() const;
  /// The score from which a pair stands out in this class.
  double threshold() const;
  bool is_short(const ScoredPair& pair) const;
  bool stands_out(const ScoredPair& pair) const;
  /// The largest first. A group may be one pair.
  const std::vector<WorkGroup>& groups() const { return m_groups; }

  /// The middle one of the class's `own_tokens`.
  std::size_t median_tokens() const { return m_median_tokens; }
  ClassCaveat caveat() const;

private:
  void take(Work work);
  void score_pairs();
  void find_groups();

  BaseCode m_base;
  std::vector<Work> m_works;
  std::vector<Work> m_left_out;
  std::size_t m_class_size = 0;
  std::size_t m_median_tokens = 0;
  HashIndex m_features;
  HashIndex m_traits;
  std::vector<ScoredPair> m_pairs;
  std::vector<WorkGroup> m_groups;
};

Hash hash_of(const WrongAnswer& answer);

}  // namespace gradekit
