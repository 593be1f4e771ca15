#include "grading/course/similarity/pair_evidence.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace gradekit {
namespace {

/// Tokens that match one for one, by their places in the two works.
struct Tile {
  std::size_t a = 0;
  std::size_t b = 0;
  std::size_t length = 0;
};

/// Greedy string tiling: no token is in two tiles. It takes long tiles first, in a few passes, and
/// tries only so many places for each, so that code that repeats itself takes linear time too.
class Tiler {
public:
  Tiler(const std::vector<Hash>& a, const std::vector<Hash>& b)
      : m_a(a), m_b(b), m_taken_a(a.size()), m_taken_b(b.size()) {
    for (std::size_t at = b.size(); at-- > 0;) {
      if (b[at] != 0) {
        m_places[b[at]].push_back(at);
      }
    }
  }

  /// In the order of the first work.
  std::vector<Tile> tiles() {
    std::vector<Tile> tiles;
    for (const std::size_t shortest : {8 * shape_length, 3 * shape_length, shape_length}) {
      for (std::size_t at = 0; at < m_a.size(); ++at) {
        if (const Tile tile = longest_from(at); tile.length >= shortest) {
          std::fill_n(&m_taken_a[tile.a], tile.length, 1);
          std::fill_n(&m_taken_b[tile.b], tile.length, 1);
          tiles.push_back(tile);
        }
      }
    }
    std::ranges::sort(tiles, {}, &Tile::a);
    return tiles;
  }

private:
  Tile longest_from(std::size_t a) {
    constexpr std::size_t most_places = 16;
    const auto found = m_taken_a[a] != 0 ? m_places.end() : m_places.find(m_a[a]);
    if (found == m_places.end()) {
      return {};
    }
    std::vector<std::size_t>& places = found->second;
    while (!places.empty() && m_taken_b[places.back()] != 0) {
      places.pop_back();
    }
    Tile best;
    for (std::size_t tried = 0; tried < std::min(places.size(), most_places); ++tried) {
      const std::size_t b = places[places.size() - 1 - tried];
      if (const std::size_t length = length_from(a, b); length > best.length) {
        best = {a, b, length};
      }
    }
    return best;
  }

  // The last shapes of a unit are 0, so this stays within the works.
  std::size_t length_from(std::size_t a, std::size_t b) const {
    for (std::size_t length = 0;; ++length) {
      const std::size_t shape = length < shape_length ? 0 : length + 1 - shape_length;
      if (m_a[a + shape] == 0 || m_a[a + shape] != m_b[b + shape] || m_taken_a[a + length] != 0 ||
          m_taken_b[b + length] != 0) {
        return length;
      }
    }
  }

  const std::vector<Hash>& m_a;
  const std::vector<Hash>& m_b;
  std::vector<char> m_taken_a;
  std::vector<char> m_taken_b;
  std::unordered_map<Hash, std::vector<std::size_t>> m_places;  // In `m_b`, the last first
};

// Joins tiles that only a small edit parts, in both works.
std::vector<std::vector<Tile>> chains_of(const std::vector<Tile>& tiles, const CodeTokens& a,
                                         const CodeTokens& b) {
  constexpr std::size_t widest_gap = 60;
  constexpr std::ptrdiff_t chains_tried = 4;
  std::vector<std::vector<Tile>> chains;
  for (const Tile& tile : tiles) {
    const auto leads_here = [&](const std::vector<Tile>& chain) {
      const Tile& last = chain.back();
      return a[last.a].unit == a[tile.a].unit && b[last.b].unit == b[tile.b].unit &&
             last.b < tile.b && tile.a <= last.a + last.length + widest_gap &&
             tile.b <= last.b + last.length + widest_gap;
    };
    const auto end = chains.rbegin() + std::min(chains_tried, std::ssize(chains));
    if (const auto chain = std::find_if(chains.rbegin(), end, leads_here); chain != end) {
      chain->push_back(tile);
    } else {
      chains.push_back({tile});
    }
  }
  return chains;
}

class EvidenceFinder {
public:
  EvidenceFinder(const Comparison& comparison, const ScoredPair& pair)
      : m_comparison(comparison),
        m_pair(pair),
        m_a(comparison.base().subtract_from(comparison.works()[pair.a].files)),
        m_b(comparison.base().subtract_from(comparison.works()[pair.b].files)),
        m_shapes(shapes_of(m_a.tokens)) {}

  std::vector<Passage> passages() const {
    constexpr std::size_t fewest_tokens = 15;
    const std::vector<Hash> other_shapes = shapes_of(m_b.tokens);
    std::vector<Passage> passages;
    for (const std::vector<Tile>& chain :
         chains_of(Tiler(m_shapes, other_shapes).tiles(), m_a.tokens, m_b.tokens)) {
      if (chain.size() > 1 || chain.front().length >= fewest_tokens) {
        passages.push_back(passage_of(chain));
      }
    }
    std::ranges::stable_sort(passages, std::greater(), [](const Passage& passage) {
      return double(passage.tokens) / double(passage.others + 4);
    });
    return passages;
  }

  std::vector<SharedTrait> traits() const {
    std::unordered_set<Hash> theirs;
    for (const Trait& trait : m_b.traits) {
      theirs.insert(trait.hash);
    }
    std::vector<SharedTrait> shared;
    for (const Trait& trait : m_a.traits) {
      if (theirs.erase(trait.hash) > 0 && others_with(trait.hash) <= few()) {
        shared.push_back({trait.token, others_with(trait.hash)});
      }
    }
    std::ranges::stable_sort(shared, {}, [](const SharedTrait& trait) {
      return std::pair(trait.others, -std::ssize(trait.token.text));
    });
    return shared;
  }

  std::vector<SharedAnswer> answers() const {
    std::vector<SharedAnswer> shared;
    for (const WrongAnswer& answer : m_comparison.works()[m_pair.a].wrong_answers) {
      const Hash hash = hash_of(answer);
      if (std::ranges::count(m_comparison.works()[m_pair.b].wrong_answers, hash, hash_of) > 0 &&
          others_with(hash) <= few()) {
        shared.push_back({&answer, others_with(hash)});
      }
    }
    std::ranges::stable_sort(shared, {}, &SharedAnswer::others);
    return shared;
  }

private:
  std::size_t few() const { return 1 + m_comparison.class_size() / 30; }

  bool is_other(Hash posting) const {
    const std::size_t work = HashIndex::work_of(posting);
    return work < m_comparison.class_size() && work != m_pair.a && work != m_pair.b;
  }

  std::size_t others_with(Hash trait) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        m_comparison.traits().holders(trait), [&](Hash posting) { return is_other(posting); }));
  }

  Passage passage_of(const std::vector<Tile>& chain) const {
    Passage passage;
    passage.sides[0].file = m_a.tokens[chain.front().a].file;
    passage.sides[1].file = m_b.tokens[chain.front().b].file;
    std::unordered_set<Hash> shapes;
    for (const Tile& tile : chain) {
      passage.tokens += tile.length;
      for (std::size_t step = 0; step < tile.length; ++step) {
        passage.sides[0].lines.insert(m_a.tokens[tile.a + step].line);
        passage.sides[1].lines.insert(m_b.tokens[tile.b + step].line);
        if (step + shape_length <= tile.length) {
          shapes.insert(m_shapes[tile.a + step]);
        }
      }
    }
    // A shape with no holders is the base code's, which everyone was given.
    std::vector<std::size_t> held(m_comparison.works().size());
    std::size_t given = 0;
    for (const Hash shape : shapes) {
      const HashIndex::Postings holders = m_comparison.features().holders(shape);
      given += holders.empty() ? 1 : 0;
      for (const Hash holder : holders) {
        ++held[HashIndex::work_of(holder)];
      }
    }
    for (std::size_t work = 0; work < held.size(); ++work) {
      passage.others += is_other(work) && 5 * (held[work] + given) >= 4 * shapes.size() ? 1 : 0;
    }
    return passage;
  }

  const Comparison& m_comparison;
  ScoredPair m_pair;
  OwnCode m_a;
  OwnCode m_b;
  std::vector<Hash> m_shapes;  // Of `m_a`
};

}  // namespace

PairEvidence evidence_for(const Comparison& comparison, const ScoredPair& pair) {
  const EvidenceFinder finder(comparison, pair);
  return {finder.passages(), finder.traits(), finder.answers(),
          comparison.class_size() - (comparison.works()[pair.b].is_archived ? 1 : 2)};
}

}  // namespace gradekit
