#include "model/examples.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace connect4 {

Question read_example(const gradekit::Table& entry) {
  constexpr int most_cost = 20'000;
  Question question;
  try {
    question.moves = parse_moves(entry.text("moves"));
  } catch (const std::invalid_argument& error) {
    entry.reject("moves", error.what());
  }
  const std::int64_t plies = entry.integer("ply");
  if (plies < 0 || plies > cell_count) {
    entry.reject("ply", "'ply' must be from 0 to 42");
  }
  question.plies = static_cast<int>(plies);
  if (plain_cost(question.position(), question.plies, most_cost) > most_cost) {
    entry.reject("ply", fmt::format("plain recursion makes over {} moves here, so a correct "
                                    "solution might run out of time",
                                    most_cost));
  }
  const Scores scores = true_scores(question);
  if (entry.has("scores") && !std::ranges::equal(entry.numbers("scores"), scores)) {
    entry.reject("scores", "the right scores here are " + show_scores(scores));
  }
  return question;
}

}  // namespace connect4
