#include "grading/course/similarity/features.hpp"

#include <algorithm>
#include <cctype>
#include <unordered_map>

namespace gradekit {
namespace {

// A feature's top two bits.
enum class FeatureKind : Hash { shape = 1, use, phrase };

constexpr Hash any_name = 100;
constexpr Hash beyond_unit = 99;

Hash feature(FeatureKind kind, Hash hash) {
  return static_cast<Hash>(kind) << 62 | hash >> 2;
}

bool is_name(const CodeToken& token) {
  return token.kind == CodeToken::Kind::name;
}

bool fits_in_unit(const CodeTokens& tokens, std::size_t at, std::size_t length) {
  return at + length <= tokens.size() && tokens[at].unit == tokens[at + length - 1].unit;
}

// For each name, how many tokens back its unit last mentioned it. Otherwise 0.
std::vector<std::size_t> distances_back(const CodeTokens& tokens) {
  std::vector<std::size_t> distances(tokens.size());
  std::unordered_map<Hash, std::size_t> last;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (is_name(tokens[at])) {
      std::size_t& before = last.try_emplace(tokens[at].word, at).first->second;
      distances[at] = tokens[before].unit == tokens[at].unit ? at - before : 0;
      before = at;
    }
  }
  return distances;
}

Hash shape_at(const CodeTokens& tokens, const std::vector<std::size_t>& distances, std::size_t at,
              std::size_t length) {
  Hash hash = length;
  for (std::size_t step = 0; step < length; ++step) {
    const std::size_t back = distances[at + step] <= step ? distances[at + step] : 0;
    hash = mix_hash(hash, is_name(tokens[at + step]) ? any_name + back : tokens[at + step].word);
  }
  return hash;
}

Hash phrase_at(const CodeTokens& tokens, std::size_t at, std::size_t length) {
  Hash hash = ~length;
  for (std::size_t step = 0; step < length; ++step) {
    hash = mix_hash(hash, tokens[at + step].word);
  }
  return hash;
}

Hash surroundings_of(const CodeTokens& tokens, std::size_t at, std::size_t reach) {
  Hash hash = reach;
  // An index before the first token wraps around, and so is too large.
  for (std::size_t near = at - reach; near != at + reach + 1; ++near) {
    const bool is_inside = near < tokens.size() && tokens[near].unit == tokens[at].unit;
    hash = mix_hash(hash, !is_inside              ? beyond_unit
                          : is_name(tokens[near]) ? any_name
                                                  : tokens[near].word);
  }
  return hash;
}

// Calls `visit(hash, start, length)` for each stretch by which base code is known again: a whole
// line, a short run with its names, and a long run with any names.
template <class Visit>
void visit_stretches(const CodeTokens& tokens, const Visit& visit) {
  constexpr std::size_t shortest_line = 4;
  constexpr std::size_t with_names = 10;
  constexpr std::size_t with_any_names = 24;
  const std::vector<std::size_t> distances = distances_back(tokens);
  for (std::size_t at = 0, line = 0; at < tokens.size(); ++at) {
    if (at + 1 == tokens.size() || tokens[at + 1].line != tokens[at].line ||
        tokens[at + 1].file != tokens[at].file) {
      if (const std::size_t length = at + 1 - line; length >= shortest_line) {
        visit(phrase_at(tokens, line, length), line, length);
      }
      line = at + 1;
    }
    if (at + with_names <= tokens.size()) {
      visit(phrase_at(tokens, at, with_names), at, with_names);
    }
    if (at + with_any_names <= tokens.size()) {
      visit(shape_at(tokens, distances, at, with_any_names), at, with_any_names);
    }
  }
}

std::vector<Trait> traits_of(const LexedCode& code) {
  std::vector<Trait> traits;
  for (const CodeToken& token : code.tokens) {
    const std::size_t shortest = is_name(token)                          ? 3
                                 : token.kind == CodeToken::Kind::number ? 4
                                 : token.kind == CodeToken::Kind::string ? 8
                                                                         : SIZE_MAX;
    if (token.text.size() >= shortest && !token.is_base) {
      traits.push_back({mix_hash(1, hash_text(token.text)), token});
    }
  }
  // Comments are equal if their letters and digits are.
  constexpr std::size_t fewest_letters = 10;
  for (const CodeToken& comment : code.comments) {
    std::string letters;
    for (const unsigned char c : comment.text) {
      if (c >= 0x80 || std::isalnum(c) != 0) {
        letters += static_cast<char>(std::tolower(c));
      }
    }
    if (letters.size() >= fewest_letters) {
      traits.push_back({mix_hash(2, hash_text(letters)), comment});
    }
  }
  return traits;
}

}  // namespace

std::vector<Hash> shapes_of(const CodeTokens& tokens) {
  const std::vector<std::size_t> distances = distances_back(tokens);
  std::vector<Hash> shapes(tokens.size());
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (fits_in_unit(tokens, at, shape_length)) {
      shapes[at] = feature(FeatureKind::shape, shape_at(tokens, distances, at, shape_length));
    }
  }
  return shapes;
}

std::vector<Hash> features_of(const CodeTokens& tokens) {
  constexpr std::size_t phrase_length = 3;
  const std::vector<std::size_t> distances = distances_back(tokens);
  std::vector<Hash> features = shapes_of(tokens);
  std::erase(features, 0);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (fits_in_unit(tokens, at, phrase_length)) {
      features.push_back(feature(FeatureKind::phrase, phrase_at(tokens, at, phrase_length)));
    }
    if (distances[at] == 0) {
      continue;
    }
    for (const std::size_t reach : {1, 3}) {
      const Hash before = mix_hash(1, surroundings_of(tokens, at - distances[at], reach));
      features.push_back(
          feature(FeatureKind::use, mix_hash(before, surroundings_of(tokens, at, reach))));
    }
  }
  return features;
}

float weight_of_kind(Hash feature) {
  const auto kind = static_cast<FeatureKind>(feature >> 62);
  return kind == FeatureKind::use ? 3 : kind == FeatureKind::phrase ? 1.5F : 1;
}

void BaseCode::add(const FileSet& files) {
  const LexedCode code = lex_code(files);
  visit_stretches(code.tokens, [&](Hash hash, std::size_t, std::size_t) { m_hashes.insert(hash); });
  for (const Hash hash : features_of(significant_tokens(code.tokens))) {
    m_hashes.insert(hash);
  }
  for (const Trait& trait : traits_of(code)) {
    m_hashes.insert(trait.hash);
  }
}

OwnCode BaseCode::subtract_from(const FileSet& files) const {
  const auto is_base = [&](Hash hash) { return m_hashes.contains(hash); };
  LexedCode code = lex_code(files);
  if (!empty()) {
    visit_stretches(code.tokens, [&](Hash hash, std::size_t start, std::size_t length) {
      if (is_base(hash)) {
        for (std::size_t at = start; at < start + length; ++at) {
          code.tokens[at].is_base = true;
        }
      }
    });
  }
  OwnCode own = {.tokens = significant_tokens(code.tokens), .traits = traits_of(code)};
  own.features = features_of(own.tokens);
  std::erase_if(own.features, is_base);
  std::erase_if(own.traits, [&](const Trait& trait) { return is_base(trait.hash); });
  return own;
}

}  // namespace gradekit
