#pragma once

// What two programs are compared by. A feature is the hash of a small piece of a program:
//
//   a shape     ten tokens in a row, in which a name says only where in them it was last used;
//   a use       the surroundings of two successive mentions of one name, however far apart, which
//               survive both renaming and code that is put between them;
//   a phrase    three tokens in a row, with their names.

#include <string>
#include <unordered_set>
#include <vector>

#include "grading/course/similarity/tokens.hpp"

namespace gradekit {

constexpr std::size_t shape_length = 10;

/// For each token, the shape that starts there, or 0 if its unit ends too soon.
std::vector<Hash> shapes_of(const CodeTokens& tokens);

/// Of significant tokens. A feature may be there many times.
std::vector<Hash> features_of(const CodeTokens& tokens);

/// How much a feature counts for its kind, whatever its rarity.
float weight_of_kind(Hash feature);

/// A name, string, long number or line of comment. These are shown as evidence, and are no part of
/// the score.
struct Trait {
  Hash hash = 0;
  CodeToken token;
};

/// What a student wrote, as far as the base code can tell.
struct OwnCode {
  CodeTokens tokens;  ///< The significant ones
  std::vector<Hash> features;
  std::vector<Trait> traits;
};

/// The code that the course gave out.
class BaseCode {
public:
  void add(const FileSet& files);
  bool empty() const { return m_hashes.empty(); }

  /// It points into `files`.
  OwnCode subtract_from(const FileSet& files) const;

private:
  std::unordered_set<Hash> m_hashes;  ///< Of stretches, features and traits alike
};

}  // namespace gradekit
