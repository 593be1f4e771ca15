// A shape weighs 1, a use 3 and a phrase 1.5. A feature that k of n programs have is multiplied by
// ln((n + 1) / max(k, 2, n / 12)) squared, and by 1.5 if k is 1. So rare code counts most, and a
// ring of up to a twelfth of the class loses nothing by its size. A pair's score is
// shared / (smaller^0.6 * larger^0.4), by weight, scaled down under 50 tokens.

#include "grading/course/similarity/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "grading/calendar/time.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

// Rarity stops growing at a twelfth of the class, or a large ring would hide itself by making its
// own code common. What one work alone has is the best sign that it is independent.
float weight_of_rarity(std::size_t holders, std::size_t works) {
  const auto all = static_cast<double>(works);
  const double rarity = std::log((all + 1) / std::max({double(holders), 2.0, all / 12}));
  return static_cast<float>(rarity * rarity * (holders == 1 ? 1.5 : 1));
}

// The smaller work counts for more, since a copy may be padded or cut. A few lines that two
// students have added to a stub in the same way must not head the list.
float score_of(float shared, double size_a, double size_b, std::size_t fewer_tokens) {
  constexpr double tokens_for_full_score = 50;
  if (shared == 0) {
    return 0;
  }
  const auto [smaller, larger] = std::minmax(size_a, size_b);
  const double share = std::min(1.0, shared / (smaller * std::pow(larger / smaller, 0.4)));
  const double damped = share * std::min(1.0, double(fewer_tokens) / tokens_for_full_score);
  // As it is written, so that rounding errors do not order pairs that are equal.
  return static_cast<float>(std::round(damped * 10'000) / 10'000);
}

struct SharedFeature {
  HashIndex::Postings holders;
  float weight = 0;
};

}  // namespace

Hash hash_of(const WrongAnswer& answer) {
  return mix_hash(mix_hash(3, hash_text(answer.check)), hash_text(answer.symptom));
}

Comparison::Comparison(std::vector<Work> works, BaseCode base) : m_base(std::move(base)) {
  if (works.size() > HashIndex::most_works) {
    throw Error("{} submissions are more than can be compared at once", works.size());
  }
  std::ranges::stable_sort(works, {}, &Work::is_archived);
  for (Work& work : works) {
    take(std::move(work));
  }
  m_features.finish();
  m_traits.finish();
  std::vector<std::size_t> lengths;
  for (std::size_t work = 0; work < m_class_size; ++work) {
    lengths.push_back(m_works[work].own_tokens);
  }
  std::ranges::sort(lengths);
  m_median_tokens = lengths.empty() ? 0 : lengths[lengths.size() / 2];
  score_pairs();
  find_groups();
}

void Comparison::take(Work work) {
  const OwnCode own = m_base.subtract_from(work.files);
  if (work.left_out.empty() && own.tokens.size() < shape_length) {
    work.left_out = m_base.empty() ? "It holds next to no code."
                                   : "It holds next to nothing but the course's own code.";
  }
  if (!work.left_out.empty()) {
    m_left_out.push_back(std::move(work));
    return;
  }
  for (const Hash feature : own.features) {
    m_features.add(feature, m_works.size());
  }
  for (const Trait& trait : own.traits) {
    m_traits.add(trait.hash, m_works.size());
  }
  for (const WrongAnswer& answer : work.wrong_answers) {
    m_traits.add(hash_of(answer), m_works.size());
  }
  work.own_tokens = own.tokens.size();
  m_class_size += work.is_archived ? 0 : 1;
  m_works.push_back(std::move(work));
}

void Comparison::score_pairs() {
  const std::size_t count = m_works.size();
  std::vector<float> rarities(count + 1);
  for (std::size_t holders = 1; holders <= count; ++holders) {
    rarities[holders] = weight_of_rarity(holders, count);
  }
  std::vector<double> sizes(count);
  std::vector<SharedFeature> features;
  m_features.for_each([&](HashIndex::Postings holders) {
    const float weight = weight_of_kind(holders.front()) * rarities[holders.size()];
    for (const Hash holder : holders) {
      sizes[HashIndex::work_of(holder)] += weight;
    }
    if (holders.size() > 1) {
      features.push_back({holders, weight});
    }
  });

  // The matrix of shared weights is filled a few rows at a time, which then stay in the cache.
  // Each feature drops its holders as their rows are done.
  constexpr std::size_t rows_at_once = 64;
  m_pairs.reserve(m_class_size * count - m_class_size * (m_class_size + 1) / 2);
  for (std::size_t first = 0; first < m_class_size; first += rows_at_once) {
    const std::size_t end = std::min(first + rows_at_once, m_class_size);
    std::vector<float> shared(rows_at_once * count);
    for (SharedFeature& feature : features) {
      HashIndex::Postings& holders = feature.holders;
      const float weight = feature.weight;
      while (holders.size() > 1 && HashIndex::work_of(holders.front()) < end) {
        float* row = &shared[(HashIndex::work_of(holders.front()) - first) * count];
        holders = holders.subspan(1);
        for (const Hash holder : holders) {
          row[HashIndex::work_of(holder)] += weight;
        }
      }
    }
    for (auto a = static_cast<std::uint32_t>(first); a < end; ++a) {
      for (std::uint32_t b = a + 1; b < count; ++b) {
        if (!m_works[a].team.empty() && m_works[a].team == m_works[b].team) {
          continue;
        }
        const std::size_t tokens = std::min(m_works[a].own_tokens, m_works[b].own_tokens);
        m_pairs.push_back(
            {a, b, score_of(shared[(a - first) * count + b], sizes[a], sizes[b], tokens)});
      }
    }
  }
  std::stable_sort(m_pairs.begin(), m_pairs.end(),
                   [](const ScoredPair& x, const ScoredPair& y) { return x.score > y.score; });
}

// Kruskal's algorithm, over the pairs that stand out.
void Comparison::find_groups() {
  std::vector<WorkGroup> groups(m_works.size());
  std::vector<std::size_t> group_of(m_works.size());
  for (std::size_t work = 0; work < m_works.size(); ++work) {
    groups[work].works = {work};
    group_of[work] = work;
  }
  const std::size_t candidates = count_at_least(threshold());
  for (std::size_t place = 0; place < candidates; ++place) {
    const std::size_t kept = group_of[m_pairs[place].a];
    const std::size_t other = group_of[m_pairs[place].b];
    if (kept == other || !stands_out(m_pairs[place])) {
      continue;
    }
    const WorkGroup joining = std::exchange(groups[other], {});
    for (const std::size_t work : joining.works) {
      group_of[work] = kept;
      groups[kept].works.push_back(work);
    }
    groups[kept].links.push_back(place);
    groups[kept].links.insert(groups[kept].links.end(), joining.links.begin(), joining.links.end());
  }
  std::erase_if(groups, [](const WorkGroup& group) { return group.links.empty(); });
  for (WorkGroup& group : groups) {
    std::ranges::sort(group.links);
    std::ranges::sort(group.works, {}, [&](std::size_t place) {
      const Work& work = m_works[place];
      return std::tuple(!work.is_archived,
                        parse_iso_time(work.submitted_at).value_or(Instant::max()), place);
    });
  }
  std::ranges::sort(groups, {}, [&](const WorkGroup& group) {
    return std::pair(m_works.size() - group.works.size(), group.links.front());
  });
  m_groups = std::move(groups);
}

std::size_t Comparison::count_at_least(double score) const {
  const auto is_as_high = [&](const ScoredPair& pair) { return pair.score >= float(score); };
  return static_cast<std::size_t>(std::ranges::partition_point(m_pairs, is_as_high) -
                                  m_pairs.begin());
}

double Comparison::median_score() const {
  return m_pairs.empty() ? 0 : m_pairs[m_pairs.size() / 2].score;
}

// Near copies stand out even where most of a class, or all of a tiny one, are such.
double Comparison::threshold() const {
  return std::min(0.9, median_score() + 0.45 * (1 - median_score()));
}

bool Comparison::is_short(const ScoredPair& pair) const {
  return std::min(m_works[pair.a].own_tokens, m_works[pair.b].own_tokens) < fewest_telling_tokens;
}

bool Comparison::stands_out(const ScoredPair& pair) const {
  return pair.score >= float(threshold()) && !is_short(pair);
}

ClassCaveat Comparison::caveat() const {
  constexpr std::size_t fewest_telling_works = 10;
  if (m_pairs.empty()) {
    return ClassCaveat::none;
  }
  if (m_median_tokens < fewest_telling_tokens) {
    return ClassCaveat::too_short;
  }
  if (m_works.size() < fewest_telling_works) {
    return ClassCaveat::too_few;
  }
  return median_score() > 0.3 ? ClassCaveat::all_alike : ClassCaveat::none;
}

}  // namespace gradekit
