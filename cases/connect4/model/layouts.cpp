#include "model/layouts.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "model/dice.hpp"

namespace connect4 {
namespace {

struct Spot {
  int level;  // 0 is the bottom
  int col;
  bool operator==(const Spot&) const = default;
  bool operator<(const Spot& other) const {
    return level != other.level ? level < other.level : col < other.col;
  }
};
using Spots = std::vector<Spot>;

constexpr std::array<Spot, 4> kDirections = {{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};
constexpr std::array kNoSuchColumns = {-1, 7, 8, -2, 100, -100};

bool is_on_board(const Spot& spot) {
  return spot.level >= 0 && spot.level < kRows && spot.col >= 0 && spot.col < kColumns;
}

// Every run of `length` spots from a cell in one of the directions, even if it leaves the board.
std::vector<Spots> rays(int length) {
  std::vector<Spots> found;
  for (int cell = 0; cell < kCells; ++cell) {
    for (const Spot& step : kDirections) {
      Spots& ray = found.emplace_back();
      for (int i = 0; i < length; ++i) {
        ray.push_back({cell / kColumns + i * step.level, cell % kColumns + i * step.col});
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

// Where lines that leave the board come back in, if indices are taken modulo its size, or if its
// cells lie in one array by rows (from the top or the bottom) or by columns.
std::set<Spots> wrapped_lines() {
  using Wrap = Spot (*)(Spot);
  constexpr std::array<Wrap, 5> kWraps = {
      [](Spot s) {
        return Spot{s.level % kRows, (s.col + kColumns) % kColumns};
      },
      [](Spot s) {
        return Spot{s.level + (s.col + kColumns) / kColumns - 1, (s.col + kColumns) % kColumns};
      },
      [](Spot s) {
        return Spot{s.level - (s.col + kColumns) / kColumns + 1, (s.col + kColumns) % kColumns};
      },
      [](Spot s) {
        return Spot{s.level % kRows, s.col + s.level / kRows};
      },
      [](Spot s) {
        return Spot{s.level % kRows, s.col - s.level / kRows};
      }};
  std::set<Spots> found;
  for (const Spots& ray : rays(4)) {
    for (const Wrap wrap : kWraps) {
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
      return grid.at(kRows - 1 - spot.level, spot.col) == checker;
    });
  }));
}

// A board with `checker` on the spots `own` and the other side on `theirs`, propped up so that it
// holds `lines` lines of four, all of them `checker`'s.
Script prop_up(const Spots& own, const Spots& theirs, char checker, int lines) {
  std::array<int, kColumns> heights{};
  for (const Spots* spots : {&own, &theirs}) {
    for (const Spot& spot : *spots) {
      heights[spot.col] = std::max(heights[spot.col], spot.level + 1);
    }
  }
  Dice dice(1);
  for (int attempt = 0; attempt < 10'000; ++attempt) {
    Script script;
    for (int cell = 0; cell < kCells; ++cell) {
      const Spot spot{cell / kColumns, cell % kColumns};
      if (spot.level < heights[spot.col]) {
        const bool is_own =
            std::ranges::count(own, spot) > 0 ||
            (std::ranges::count(theirs, spot) == 0 && attempt > 0 && dice.one_in(3));
        script.steps.push_back({Step::Kind::Add, spot.col, is_own ? checker : other(checker)});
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
  if (line.back().level == kRows - 1) {
    return Lines::InTopRow;
  }
  if (line[0].level == line[1].level) {
    return Lines::Across;
  }
  return line[0].col == line[1].col ? Lines::Upright : Lines::Diagonal;
}

Spots without(Spots spots, int index) {
  spots.erase(spots.begin() + index);
  return spots;
}

void sort_by_size(std::vector<Script>& scripts) {
  std::ranges::stable_sort(scripts, {}, [](const Script& script) { return script.steps.size(); });
}

// Takes the step, unless the shape or the assignment rules it out.
bool try_step(const Step& step, const ScriptShape& shape, Grid& grid) {
  const bool exists = step.col >= 0 && step.col < kColumns;
  const int height = exists ? grid.height(step.col) : 0;
  if (step.kind == Step::Kind::Add && height >= shape.max_height) {
    return false;
  }
  if (step.kind == Step::Kind::Remove && !(height > 0 ? shape.removes : shape.idle_removes)) {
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
      boards.push_back(prop_up(line, {}, 'X', 1));
      boards.push_back(prop_up(line, {}, 'O', 1));
    }
  }
  sort_by_size(boards);
  return boards;
}

std::vector<Script> boards_with_long_runs() {
  std::vector<Script> boards;
  for (const char* moves : {"001133442", "22335566004", "0011224455663"}) {
    boards.push_back(Script::of(moves));
  }
  return boards;
}

std::vector<Script> near_misses() {
  std::vector<Script> boards;
  const auto add = [&boards](const Spots& own, const Spots& theirs) {
    boards.push_back(prop_up(own, theirs, boards.size() % 3 == 0 ? 'O' : 'X', 0));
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

Script random_script(const ScriptShape& shape, std::uint64_t seed) {
  Dice dice(seed);
  Script script;
  Grid grid;
  // Play in a few neighbouring columns makes tall stacks and lines.
  const int width = dice.one_in(2) ? kColumns : dice.between(1, 4);
  const int left = dice.between(0, kColumns - width);
  const int length = dice.between(shape.length / 2, shape.length);
  for (int i = 0; i < length; ++i) {
    Step step{Step::Kind::Add, left + dice.below(width), dice.one_in(2) ? 'X' : 'O'};
    if (shape.clears && dice.below(length) < 2) {
      step.kind = Step::Kind::Clear;
    } else if (shape.idle_removes && dice.one_in(6)) {
      step = {Step::Kind::Remove,
              dice.one_in(2) ? dice.pick(kNoSuchColumns) : dice.below(kColumns)};
    } else if (dice.one_in(5)) {
      step.kind = Step::Kind::Remove;
    }
    if (try_step(step, shape, grid)) {
      script.steps.push_back(step);
    }
  }
  return script;
}

std::vector<Script> smaller_scripts(const Script& script, const ScriptShape& shape) {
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
