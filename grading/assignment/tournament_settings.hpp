#pragma once

#include "gradekit/table.hpp"

namespace gradekit {

/// The `[tournament]` of an assignment.
struct TournamentSettings {
  int openings = 2;            ///< For each pair, each played with both sides
  int baseline_openings = 16;  ///< For the match that says whether an entry earns points
  double move_cpu_seconds = 1;
  double base_points = 0;
  double max_points = 0;
};

TournamentSettings read_tournament_settings(const Table& table);

}  // namespace gradekit
