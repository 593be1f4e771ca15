#include "grading/course/tournament/folder.hpp"

#include <algorithm>
#include <set>

#include "grading/course/tournament/page.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

const std::string format_line = "gradekit tournament 1\n";
constexpr const char* standings_name = "standings.csv";
constexpr const char* page_name = "index.html";
constexpr const char* anonymous_name = "anonymous.html";

template <class Value>
std::string sealed(const Value& value) {
  const std::string bytes = wire::encode(value);
  return format_line + digest_of(bytes) + bytes;
}

template <class Value>
std::optional<Value> read_sealed(const fs::path& path) {
  const std::string file = try_read_file(path).value_or("");
  const std::size_t start = format_line.size() + digest_of(format_line).size();
  const std::string bytes = file.substr(std::min(start, file.size()));
  if (!file.starts_with(format_line + digest_of(bytes))) {
    return std::nullopt;
  }
  return wire::decode<Value>(bytes);
}

std::vector<fs::path> listing(const fs::path& folder) {
  std::error_code ignored;
  return {fs::directory_iterator(folder, ignored), fs::directory_iterator()};
}

std::string summary_of(const Field& field, const std::vector<Place>& places) {
  constexpr std::size_t most_shown = 10;
  const std::size_t entries = field.entrants.size();
  std::string text = fmt::format("{} {} took part; {} not entered.\n", entries,
                                 entries == 1 ? "entry" : "entries", field.absentees.size());
  text += entries == 0 ? "" : "\nRank  Points   Score  Forfeits  Entry\n";
  std::size_t shown = 0;
  for (const Place& place : places) {
    if (place.player != field.baseline() && shown++ < most_shown) {
      text += fmt::format("{:>4}  {:>6}  {:>6}  {:>8}  {}\n", place.rank,
                          format_points(place.points), format_points(place.score()), place.forfeits,
                          printable_line(field.entrants[place.player].id));
    }
  }
  return shown > most_shown ? text + fmt::format("and {} more\n", shown - most_shown) : text;
}

}  // namespace

bool TournamentFolder::is_one(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(TournamentFolder(path).state() / "field", ignored);
}

void TournamentFolder::claim() const {
  for (const char* name : {standings_name, page_name, anonymous_name, "tournament"}) {
    std::error_code ignored;
    const fs::path path = m_path / name;
    if (!is_one(m_path) && fs::exists(path, ignored) && !fs::is_empty(path, ignored)) {
      throw Error("{} is not a tournament's, and would be overwritten: choose another --out",
                  path.string());
    }
  }
  make_folders(state());
}

void TournamentFolder::begin(const Field& field, const Shard& shard) const {
  claim();
  write_file_atomically(state() / "field", sealed(std::pair(field, shard)));
}

std::pair<Field, Shard> TournamentFolder::read_field() const {
  const auto record = read_sealed<std::pair<Field, Shard>>(state() / "field");
  if (!record) {
    throw Error("{} holds no tournament that this gradekit can read", m_path.string());
  }
  return *record;
}

std::optional<PlayedMatch> TournamentFolder::find(const Pairing& pairing) const {
  auto games = read_sealed<std::vector<tournament::Game>>(state() / "matches" / pairing.key);
  return games ? std::optional(PlayedMatch{pairing, std::move(*games)}) : std::nullopt;
}

void TournamentFolder::store(const PlayedMatch& match) const {
  write_file_atomically(state() / "matches" / match.pairing.key, sealed(match.games));
}

bool TournamentFolder::is_complete() const {
  const auto record = read_sealed<std::pair<Field, Shard>>(state() / "field");
  return record && std::ranges::all_of(pair_up(record->first), [&](const Pairing& pairing) {
           return !record->second.has(pairing.key) || find(pairing);
         });
}

std::size_t TournamentFolder::stored_count() const {
  return listing(state() / "matches").size();
}

std::string TournamentFolder::finish(const Field& field) const {
  std::vector<PlayedMatch> matches;
  std::set<std::string> keys;
  for (const Pairing& pairing : pair_up(field)) {
    std::optional<PlayedMatch> match = find(pairing);
    if (!match) {
      throw Error("a match has gone from {}: run the tournament again", state().string());
    }
    matches.push_back(std::move(*match));
    keys.insert(pairing.key);
  }
  const std::vector<Place> places = rank_players(field, matches);
  write_file_atomically(m_path / page_name, tournament_page(field, matches, places, Names::shown));
  write_file_atomically(m_path / anonymous_name,
                        tournament_page(field, matches, places, Names::hidden));
  write_file_atomically(m_path / standings_name, standings_csv(field, places));
  for (const fs::path& file : listing(state() / "matches")) {
    if (!keys.contains(file.filename())) {
      remove_tree(file);
    }
  }
  return summary_of(field, places) +
         fmt::format("\nStandings: {}\nPage: {}\nPage without names: {}\n",
                     (m_path / standings_name).string(), (m_path / page_name).string(),
                     (m_path / anonymous_name).string());
}

std::string merge_tournament(const std::vector<fs::path>& shards, const fs::path& out) {
  const Field field = TournamentFolder(shards.at(0)).read_field().first;
  std::vector<ShardFolder> parts;
  for (const fs::path& path : shards) {
    const auto [its_field, shard] = TournamentFolder(path).read_field();
    if (wire::encode(its_field) != wire::encode(field)) {
      throw Error(
          "{} and {} are not shards of one tournament: their submissions, assignment, "
          "compiler or gradekit differ",
          shards[0].string(), path.string());
    }
    if (!TournamentFolder(path).is_complete()) {
      throw Error("shard {} in {} is unfinished: run it again", shard.text(), path.string());
    }
    parts.push_back({path, shard});
  }
  require_every_shard(parts);
  const TournamentFolder whole(out);
  whole.begin(field, {});
  for (const Pairing& pairing : pair_up(field)) {
    const auto part = std::ranges::find_if(
        parts, [&](const ShardFolder& one) { return one.shard.has(pairing.key); });
    whole.store(TournamentFolder(part->path).find(pairing).value());
  }
  return whole.finish(field);
}

}  // namespace gradekit
