#include "grading/assignment/tournament_settings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gradekit {
namespace {

int read_openings(const Table& table, std::string_view key, int fallback, int fewest) {
  constexpr int most = 200;
  const std::int64_t count = table.integer(key, std::max(fallback, fewest));
  if (count < fewest || count > most) {
    table.reject(key, fmt::format("'{}' must be from {} to {}", key, fewest, most));
  }
  return static_cast<int>(count);
}

}  // namespace

TournamentSettings read_tournament_settings(const Table& table) {
  TournamentSettings settings;
  settings.openings = read_openings(table, "openings", settings.openings, 1);
  settings.baseline_openings =
      read_openings(table, "baseline_openings", settings.baseline_openings, settings.openings);
  settings.move_cpu_seconds = table.number("move_cpu_seconds", settings.move_cpu_seconds);
  if (settings.move_cpu_seconds < 0.05 || settings.move_cpu_seconds > 600) {
    table.reject("move_cpu_seconds", "'move_cpu_seconds' must be from 0.05 to 600");
  }
  settings.base_points = table.number("base_points", 0);
  if (settings.base_points < 0) {
    table.reject("base_points", "'base_points' cannot be negative");
  }
  settings.max_points = table.number("max_points");
  if (settings.max_points < settings.base_points) {
    table.reject("max_points", "'max_points' cannot be less than 'base_points'");
  }
  return settings;
}

}  // namespace gradekit
