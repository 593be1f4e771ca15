#include "grading/course/cluster/shard.hpp"

#include <charconv>
#include <map>

#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Zero for anything but a whole number.
int whole_number(const std::string& text) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? number : 0;
}

}  // namespace

bool Shard::has(std::string_view key) const {
  const auto hash = std::stoull(Digest().add_bytes(key).hex().substr(0, 15), nullptr, 16);
  return static_cast<int>(hash % static_cast<unsigned>(count)) + 1 == index;
}

std::string Shard::text() const {
  return fmt::format("{}/{}", index, count);
}

Shard parse_shard(const std::string& text) {
  if (text.empty()) {
    return {};
  }
  const auto parts = split(text, '/');
  const Shard shard = {whole_number(parts.front()), whole_number(parts.back())};
  if (parts.size() != 2 || shard.index < 1 || shard.index > shard.count) {
    throw Error("--shard takes I/N with I from 1 to N, such as 2/8, not '{}'", text);
  }
  return shard;
}

void require_every_shard(const std::vector<ShardFolder>& folders) {
  const ShardFolder& first = folders.at(0);
  std::map<int, fs::path> seen;
  for (const auto& [path, shard] : folders) {
    if (shard.count != first.shard.count) {
      throw Error("{} is shard {} and {} is shard {}: they are not parts of one run",
                  first.path.string(), first.shard.text(), path.string(), shard.text());
    }
    if (const auto [other, added] = seen.emplace(shard.index, path); !added) {
      throw Error("{} and {} are both shard {}", other->second.string(), path.string(),
                  shard.text());
    }
  }
  constexpr std::size_t most_named = 50;
  std::vector<std::string> missing;
  for (int index = 1; index <= first.shard.count && missing.size() < most_named; ++index) {
    if (!seen.contains(index)) {
      missing.push_back(Shard{index, first.shard.count}.text());
    }
  }
  if (const std::size_t count = static_cast<std::size_t>(first.shard.count) - seen.size()) {
    throw Error("{} missing: {}{}", count_of(count, "shard"), join(missing, ", "),
                count > missing.size() ? ", ..." : "");
  }
}

}  // namespace gradekit
