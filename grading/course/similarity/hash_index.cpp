#include "grading/course/similarity/hash_index.hpp"

#include <algorithm>

namespace gradekit {

void HashIndex::add(Hash hash, std::size_t work) {
  std::vector<Hash>& bucket = m_buckets[bucket_of(hash)];
  const Hash posting = hash / most_works * most_works + work;
  if (bucket.empty() || bucket.back() != posting) {
    bucket.push_back(posting);
  }
}

void HashIndex::finish() {
  for (std::vector<Hash>& bucket : m_buckets) {
    std::sort(bucket.begin(), bucket.end());
    bucket.erase(std::unique(bucket.begin(), bucket.end()), bucket.end());
    bucket.shrink_to_fit();
  }
}

HashIndex::Postings HashIndex::holders(Hash hash) const {
  return std::ranges::equal_range(m_buckets[bucket_of(hash)], hash / most_works, {},
                                  [](Hash posting) { return posting / most_works; });
}

}  // namespace gradekit
