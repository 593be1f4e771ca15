#include "model/grid.hpp"

#include <fmt/core.h>

namespace connect4 {

Grid Grid::after(const Moves& moves) {
  return Script::of(moves).result();
}

int Grid::height(int col) const {
  int count = 0;
  while (count < kRows && at(kRows - 1 - count, col) != ' ') {
    ++count;
  }
  return count;
}

bool Grid::wins_for(char checker) const {
  Bits own = 0;
  for (int cell = 0; cell < kCells; ++cell) {
    if (cells[cell] == checker) {
      own |= Bits{1} << (cell % kColumns * kStride + cell / kColumns);
    }
  }
  return has_four(own);
}

void Grid::add(int col, char checker) {
  cells.at((kRows - 1 - height(col)) * kColumns + col) = checker;
}

void Grid::remove(int col) {
  if (col >= 0 && col < kColumns && height(col) > 0) {
    cells[(kRows - height(col)) * kColumns + col] = ' ';
  }
}

std::string describe(const Grid& grid) {
  std::string text;
  for (int row = 0; row < kRows; ++row) {
    for (int col = 0; col < kColumns; ++col) {
      text += {'|', grid.at(row, col)};
    }
    text += "|\n";
  }
  return text + "---------------\n 0 1 2 3 4 5 6";
}

gradekit::Picture draw(const Grid& grid) {
  using gradekit::Colour;
  using Kind = gradekit::Shape::Kind;
  std::vector<std::vector<gradekit::Cell>> rows(kRows + 1);
  for (int col = 0; col < kColumns; ++col) {
    for (int row = 0; row < kRows; ++row) {
      const char cell = grid.at(row, col);
      const Colour fill = cell == 'X' ? Colour::red : cell == 'O' ? Colour::yellow : Colour::paper;
      rows[row].push_back({cell == ' ' ? "" : std::string(1, cell), fill, Kind::disc});
    }
    rows[kRows].push_back({std::to_string(col), Colour::none, Kind::text});
  }
  return gradekit::grid_picture("The board", rows);
}

void apply(const Step& step, Grid& grid) {
  switch (step.kind) {
    case Step::Kind::Add:
      grid.add(step.col, step.checker);
      break;
    case Step::Kind::Remove:
      grid.remove(step.col);
      break;
    case Step::Kind::Clear:
      grid = {};
      break;
  }
}

Script Script::of(const Moves& moves) {
  Script script;
  char checker = 'X';
  for (const char move : moves) {
    script.steps.push_back({Step::Kind::Add, move - '0', checker});
    checker = other(checker);
  }
  return script;
}

Grid Script::result() const {
  Grid grid;
  for (const Step& step : steps) {
    apply(step, grid);
  }
  return grid;
}

std::string describe(const Script& script) {
  constexpr std::size_t kStepsOnALine = 20;
  std::string text = script.steps.empty() ? "A new board" : "A new board, then";
  for (std::size_t i = 0; i < script.steps.size(); ++i) {
    const Step& step = script.steps[i];
    text += i > 0 && i % kStepsOnALine == 0 ? '\n' : ' ';
    text += step.kind == Step::Kind::Add      ? fmt::format("{}{}", step.checker, step.col)
            : step.kind == Step::Kind::Remove ? fmt::format("removeMove({})", step.col)
                                              : "clear()";
  }
  if (!script.steps.empty() && script.steps[0].kind == Step::Kind::Add) {
    text += fmt::format("\n({0}{1} stands for addMove({1}, '{0}'))", script.steps[0].checker,
                        script.steps[0].col);
  }
  return text + '\n' + describe(script.result());
}

gradekit::Picture draw(const Script& script) {
  return draw(script.result());
}

}  // namespace connect4
