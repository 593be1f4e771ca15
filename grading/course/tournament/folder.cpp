#include "grading/course/tournament/folder.hpp"

#include <algorithm>
#include <set>

#include "grading/course/classroom/folder_files.hpp"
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

std::string summary_of(const Lineup& lineup, const std::vector<Place>& places) {
  constexpr std::size_t most_shown = 10;
  const std::size_t entries = lineup.entrants.size();
  std::string text = fmt::format("{} {} took part; {} not entered.\n", entries,
                                 entries == 1 ? "entry" : "entries", lineup.absentees.size());
  text += entries == 0 ? "" : "\nRank  Points   Score  Forfeits  Entry\n";
  std::size_t shown = 0;
  for (const Place& place : places) {
    if (place.player != lineup.baseline() && shown++ < most_shown) {
      text += fmt::format("{:>4}  {:>6}  {:>6}  {:>8}  {}\n", place.rank,
                          format_points(place.points), format_points(place.score()), place.forfeits,
                          printable_line(lineup.entrants[place.player].id));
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
  if (!is_one(m_path)) {
    require_unused(m_path, {standings_name, page_name, anonymous_name, "tournament"},
                   "a tournament's");
  }
  make_folders(state());
}

void TournamentFolder::begin(const Lineup& lineup, const Shard& shard) const {
  claim();
  write_file_atomically(state() / "field", sealed(std::pair(lineup, shard)));
}

std::pair<Lineup, Shard> TournamentFolder::read_lineup() const {
  const auto stored = read_sealed<std::pair<Lineup, Shard>>(state() / "field");
  if (!stored) {
    throw Error("{} holds no tournament that this gradekit can read", m_path.string());
  }
  return *stored;
}

std::optional<PlayedMatch> TournamentFolder::find(const Pairing& pairing) const {
  auto games = read_sealed<std::vector<tournament::Game>>(state() / "matches" / pairing.key);
  return games ? std::optional(PlayedMatch{pairing, std::move(*games)}) : std::nullopt;
}

void TournamentFolder::store(const PlayedMatch& match) const {
  write_file_atomically(state() / "matches" / match.pairing.key, sealed(match.games));
}

bool TournamentFolder::is_complete() const {
  const auto stored = read_sealed<std::pair<Lineup, Shard>>(state() / "field");
  return stored && std::ranges::all_of(pair_up(stored->first), [&](const Pairing& pairing) {
           return !stored->second.has(pairing.key) || find(pairing);
         });
}

std::size_t TournamentFolder::stored_count() const {
  return listing(state() / "matches").size();
}

std::string TournamentFolder::finish(const Lineup& lineup) const {
  std::vector<PlayedMatch> matches;
  std::set<std::string> keys;
  for (const Pairing& pairing : pair_up(lineup)) {
    std::optional<PlayedMatch> match = find(pairing);
    if (!match) {
      throw Error("a match has gone from {}: run the tournament again", state().string());
    }
    matches.push_back(std::move(*match));
    keys.insert(pairing.key);
  }
  const std::vector<Place> places = rank_players(lineup, matches);
  write_file_atomically(m_path / page_name, tournament_page(lineup, matches, places, Names::shown));
  write_file_atomically(m_path / anonymous_name,
                        tournament_page(lineup, matches, places, Names::hidden));
  write_file_atomically(m_path / standings_name, standings_csv(lineup, places));
  for (const fs::path& file : listing(state() / "matches")) {
    if (!keys.contains(file.filename())) {
      remove_tree(file);
    }
  }
  return summary_of(lineup, places) +
         fmt::format("\nStandings: {}\nPage: {}\nPage without names: {}\n",
                     (m_path / standings_name).string(), (m_path / page_name).string(),
                     (m_path / anonymous_name).string());
}

std::string merge_tournament(const std::vector<fs::path>& shards, const fs::path& out) {
  const Lineup lineup = TournamentFolder(shards.at(0)).read_lineup().first;
  std::vector<ShardFolder> parts;
  for (const fs::path& path : shards) {
    const auto [its_lineup, shard] = TournamentFolder(path).read_lineup();
    if (wire::encode(its_lineup) != wire::encode(lineup)) {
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
  whole.begin(lineup, {});
  for (const Pairing& pairing : pair_up(lineup)) {
    const auto part = std::ranges::find_if(
        parts, [&](const ShardFolder& one) { return one.shard.has(pairing.key); });
    whole.store(TournamentFolder(part->path).find(pairing).value());
  }
  return whole.finish(lineup);
}

}  // namespace gradekit
