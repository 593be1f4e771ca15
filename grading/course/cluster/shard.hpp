#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/util/files.hpp"

namespace gradekit {

/// One of `count` shares of some work. The default is all of it.
struct Shard {
  int index = 1;  ///< From 1
  int count = 1;

  /// Exactly one of the shards has each key. Which one depends on nothing but the key and the
  /// count, so it is the same on every machine, and a new key moves no other.
  bool has(std::string_view key) const;
  /// "2/8"
  std::string text() const;
  bool operator==(const Shard&) const = default;
};

/// Reads the value of --shard. Empty text is the whole.
Shard parse_shard(const std::string& text);

struct ShardFolder {
  fs::path path;
  Shard shard;
};

/// Throws an Error that names the shards that are missing, doubled or from another split.
void require_every_shard(const std::vector<ShardFolder>& folders);

}  // namespace gradekit
