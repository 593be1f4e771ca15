#pragma once

#include <span>
#include <vector>

#include "grading/course/similarity/tokens.hpp"

namespace gradekit {

/// An inverted index: which works hold each hash. A posting is one 64-bit number, with the hash's
/// top 46 bits and the work's number below them, so that 5,000 works fit in memory.
class HashIndex {
public:
  using Postings = std::span<const Hash>;
  static constexpr std::size_t most_works = 1 << 18;

  static std::size_t work_of(Hash posting) { return posting % most_works; }

  void add(Hash hash, std::size_t work);
  /// Once, after the last `add`.
  void finish();

  /// In the order of the works, each once.
  Postings holders(Hash hash) const;

  /// Calls `visit` with the holders of each hash.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const std::vector<Hash>& bucket : m_buckets) {
      for (auto start = bucket.begin(), end = start; start != bucket.end(); start = end) {
        while (end != bucket.end() && *end / most_works == *start / most_works) {
          ++end;
        }
        visit(Postings(start, end));
      }
    }
  }

private:
  // Many short lists sort within the processor's cache.
  static constexpr std::size_t bucket_count = 1 << 10;
  static std::size_t bucket_of(Hash hash) { return hash / most_works % bucket_count; }

  std::vector<std::vector<Hash>> m_buckets = std::vector<std::vector<Hash>>(bucket_count);
};

}  // namespace gradekit
