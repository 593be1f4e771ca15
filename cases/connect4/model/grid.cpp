#include "model/grid.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace connect4 {

Grid Grid::after(const Moves& moves) {
  return Script::of(moves).result();
}

int Grid::height(int col) const {
  int count = 0;
  while (count < row_count && at(row_count - 1 - count, col) != ' ') {
    ++count;
  }
  return count;
}

bool Grid::wins_for(char checker) const {
  Bits own = 0;
  for (int cell = 0; cell < cell_count; ++cell) {
    if (cells[cell] == checker) {
      own |= Bits{1} << (cell % column_count * column_stride + cell / column_count);
    }
  }
  return has_four(own);
}

void Grid::addMove(int col, char checker) {
  cells.at((row_count - 1 - height(col)) * column_count + col) = checker;
}

void Grid::removeMove(int col) {
  if (col >= 0 && col < column_count && height(col) > 0) {
    cells[(row_count - height(col)) * column_count + col] = ' ';
  }
}

std::string describe(const Grid& grid) {
  std::string text;
  for (int row = 0; row < row_count; ++row) {
    for (int col = 0; col < column_count; ++col) {
      text += {'|', grid.at(row, col)};
    }
    text += "|\n";
  }
  return text + "---------------\n 0 1 2 3 4 5 6";
}

gradekit::Picture draw(const Grid& grid) {
  using gradekit::Colour;
  using Kind = gradekit::Shape::Kind;
  std::vector<std::vector<gradekit::Cell>> rows(row_count + 1);
  for (int col = 0; col < column_count; ++col) {
    for (int row = 0; row < row_count; ++row) {
      const char cell = grid.at(row, col);
      const Colour fill = cell == 'X' ? Colour::red : cell == 'O' ? Colour::yellow : Colour::paper;
      rows[row].push_back({cell == ' ' ? "" : std::string(1, cell), fill, Kind::disc});
    }
    rows[row_count].push_back({std::to_string(col), Colour::none, Kind::text});
  }
  return gradekit::grid_picture("The board", rows);
}

Script Script::of(const Moves& moves) {
  Script script;
  char checker = 'X';
  for (const char move : moves) {
    script.steps.push_back({Step::Kind::add, move - '0', checker});
    checker = other(checker);
  }
  return script;
}

std::vector<Script> Script::of_each(const std::vector<Moves>& games) {
  std::vector<Script> scripts(games.size());
  std::ranges::transform(games, scripts.begin(), Script::of);
  return scripts;
}

Script Script::then(const Step& step) const {
  Script longer = *this;
  longer.steps.push_back(step);
  return longer;
}

Grid Script::result() const {
  Grid grid;
  for (const Step& step : steps) {
    apply(step, grid);
  }
  return grid;
}

std::string describe(const Script& script) {
  constexpr std::size_t steps_on_a_line = 20;
  std::string text = script.steps.empty() ? "A new board" : "A new board, then";
  for (std::size_t i = 0; i < script.steps.size(); ++i) {
    const Step& step = script.steps[i];
    text += i > 0 && i % steps_on_a_line == 0 ? '\n' : ' ';
    text += step.kind == Step::Kind::add      ? fmt::format("{}{}", step.checker, step.col)
            : step.kind == Step::Kind::remove ? fmt::format("removeMove({})", step.col)
                                              : "clear()";
  }
  if (!script.steps.empty() && script.steps[0].kind == Step::Kind::add) {
    text += fmt::format("\n({0}{1} stands for addMove({1}, '{0}'))", script.steps[0].checker,
                        script.steps[0].col);
  }
  return text + '\n' + describe(script.result());
}

gradekit::Picture draw(const Script& script) {
  return draw(script.result());
}

}  // namespace connect4
