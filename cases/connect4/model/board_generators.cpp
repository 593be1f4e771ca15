#include <algorithm>
#include <set>
#include <stdexcept>

#include "model/generators.hpp"

namespace connect4 {
namespace {

struct Spot {
  int level;  // 0 is the bottom
  int col;
  auto operator<=>(const Spot&) const = default;  // NOLINT(modernize-use-nullptr)
};
using Spots = std::vector<Spot>;

constexpr std::array<Spot, 4> directions = {{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};
constexpr std::array no_such_columns = {-1, 7, 8, -2, 100, -100};

bool is_on_board(const Spot& spot) {
  return spot.level >= 0 && spot.level < row_count && spot.col >= 0 && spot.col < column_count;
}

/// Every run of `length` spots from a cell in one of the directions, even if it leaves the board.
std::vector<Spots> rays(int length) {
  std::vector<Spots> found;
  for (int cell = 0; cell < cell_count; ++cell) {
    for (const Spot& step : directions) {
      Spots& ray = found.emplace_back();
      for (int i = 0; i < length; ++i) {
        ray.push_back({cell / column_count + i * step.level, cell % column_count + i * step.col});
      }
    }
  }
  return found;
}

std::vector<Spots> runs(int length) {
  std::vector<Spots> found = rays(length);
  std::erase_if(found, [](const Spots& ray) { return !is_on_board(ray.back()); });
  return found;
}

/// Where lines that leave the board come back in, if indices are taken modulo its size, or if its
/// cells lie in one array by rows (from the top or the bottom) or by columns.
std::set<Spots> wrapped_lines() {
  using Wrap = Spot (*)(Spot);
  constexpr std::array<Wrap, 5> wraps = {
      [](Spot s) {
        return Spot{s.level % row_count, (s.col + column_count) % column_count};
      },
      [](Spot s) {
        return Spot{s.level + (s.col + column_count) / column_count - 1,
                    (s.col + column_count) % column_count};
      },
      [](Spot s) {
        return Spot{s.level - (s.col + column_count) / column_count + 1,
                    (s.col + column_count) % column_count};
      },
      [](Spot s) {
        return Spot{s.level % row_count, s.col + s.level / row_count};
      },
      [](Spot s) {
        return Spot{s.level % row_count, s.col - s.level / row_count};
      }};
  std::set<Spots> found;
  for (const Spots& ray : rays(4)) {
    for (const Wrap wrap : wraps) {
      Spots line(ray.size());
      std::ranges::transform(ray, line.begin(), wrap);
      if (line != ray && std::ranges::all_of(line, is_on_board)) {
        found.insert(line);
      }
    }
  }
  return found;
}

int count_lines(const Grid& grid, char checker) {
  static const std::vector<Spots> lines = runs(4);
  return static_cast<int>(std::ranges::count_if(lines, [&](const Spots& line) {
    return std::ranges::all_of(line, [&](const Spot& spot) {
      return grid.at(row_count - 1 - spot.level, spot.col) == checker;
    });
  }));
}

/// A board with `checker` on the spots `own` and the other side on `theirs`. The cells below them
/// are filled so that it holds `lines` lines of four, all of them `checker`'s.
Script board_holding(const Spots& own, const Spots& theirs, char checker, int lines) {
  std::array<int, column_count> heights{};
  for (const Spots* spots : {&own, &theirs}) {
    for (const Spot& spot : *spots) {
      heights[spot.col] = std::max(heights[spot.col], spot.level + 1);
    }
  }
  Dice dice(1);
  for (int attempt = 0; attempt < 10'000; ++attempt) {
    Script script;
    for (int cell = 0; cell < cell_count; ++cell) {
      const Spot spot{cell / column_count, cell % column_count};
      if (spot.level < heights[spot.col]) {
        const bool is_own =
            std::ranges::count(own, spot) > 0 ||
            (std::ranges::count(theirs, spot) == 0 && attempt > 0 && dice.one_in(3));
        script.steps.push_back({Step::Kind::add, spot.col, is_own ? checker : other(checker)});
      }
    }
    const Grid grid = script.result();
    if (!grid.wins_for(other(checker)) &&
        (lines == 0 ? !grid.wins_for(checker) : count_lines(grid, checker) == lines)) {
      return script;
    }
  }
  throw std::logic_error("no board holds just these lines");
}

Lines kind_of(const Spots& line) {
  if (line.back().level == row_count - 1) {
    return Lines::in_top_row;
  }
  if (line[0].level == line[1].level) {
    return Lines::across;
  }
  return line[0].col == line[1].col ? Lines::upright : Lines::diagonal;
}

Spots without(Spots spots, int index) {
  spots.erase(spots.begin() + index);
  return spots;
}

void sort_by_size(std::vector<Script>& scripts) {
  std::ranges::stable_sort(scripts, {}, [](const Script& script) { return script.steps.size(); });
}

/// Takes the step, unless the shape or the assignment rules it out.
bool try_step(const Step& step, const ScriptShape& shape, Grid& grid) {
  const bool exists = step.col >= 0 && step.col < column_count;
  const int height = exists ? grid.height(step.col) : 0;
  if (step.kind == Step::Kind::add && height >= shape.max_height) {
    return false;
  }
  if (step.kind == Step::Kind::remove && !(height > 0 ? shape.removes : shape.idle_removes)) {
    return false;
  }
  Grid next = grid;
  apply(step, next);
  if (next.wins_for('X') && next.wins_for('O')) {
    return false;
  }
  grid = next;
  return true;
}

}  // namespace

std::vector<Script> won_boards(Lines kind) {
  std::vector<Script> boards;
  for (const Spots& line : runs(4)) {
    if (kind_of(line) == kind) {
      boards.push_back(board_holding(line, {}, 'X', 1));
      boards.push_back(board_holding(line, {}, 'O', 1));
    }
  }
  sort_by_size(boards);
  return boards;
}

std::vector<Script> boards_with_long_runs() {
  return Script::of_each({"001133442", "22335566004", "0011224455663"});
}

std::vector<Script> near_misses() {
  std::vector<Script> boards;
  const auto add = [&boards](const Spots& own, const Spots& theirs) {
    boards.push_back(board_holding(own, theirs, boards.size() % 3 == 0 ? 'O' : 'X', 0));
  };
  for (const Spots& line : runs(4)) {
    for (int gap = 0; gap < 4; ++gap) {
      add(without(line, gap), boards.size() % 5 == 0 ? Spots{line[gap]} : Spots{});
    }
  }
  for (const Spots& run : runs(5)) {
    const int gap = 1 + static_cast<int>(boards.size() % 3);
    add(without(run, gap), {});
    add(without(run, gap), {run[gap]});
  }
  for (const Spots& line : wrapped_lines()) {
    add(line, {});
  }
  sort_by_size(boards);
  return boards;
}

Script random_script(const ScriptShape& shape, Dice& dice) {
  Script script;
  Grid grid;
  // Play in a few neighbouring columns makes tall stacks and lines.
  const int width = dice.one_in(2) ? column_count : dice.between(1, 4);
  const int left = dice.between(0, column_count - width);
  const int length = dice.between(shape.length / 2, shape.length);
  for (int i = 0; i < length; ++i) {
    Step step{Step::Kind::add, left + dice.below(width), dice.one_in(2) ? 'X' : 'O'};
    if (shape.clears && dice.below(length) < 2) {
      step.kind = Step::Kind::clear;
    } else if (shape.idle_removes && dice.one_in(6)) {
      step = {Step::Kind::remove,
              dice.one_in(2) ? dice.pick(no_such_columns) : dice.below(column_count)};
    } else if (dice.one_in(5)) {
      step.kind = Step::Kind::remove;
    }
    if (try_step(step, shape, grid)) {
      script.steps.push_back(step);
    }
  }
  return script;
}

std::vector<Script> simpler(const Script& script, const ScriptShape& shape) {
  std::vector<Script> smaller;
  const std::size_t size = script.steps.size();
  for (std::size_t cut = (size + 1) / 2; cut > 0; cut /= 2) {
    for (std::size_t end = size; end >= cut; end -= cut) {
      Script rest;
      Grid grid;
      for (std::size_t i = 0; i < size; ++i) {
        if ((i < end - cut || i >= end) && try_step(script.steps[i], shape, grid)) {
          rest.steps.push_back(script.steps[i]);
        }
      }
      smaller.push_back(rest);
    }
  }
  return smaller;
}

}  // namespace connect4
