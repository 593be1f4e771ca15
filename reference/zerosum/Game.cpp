// Makes a random zero-sum game, and finds good mixed strategies for it by fictitious play.

#include <charconv>
#include <cstddef>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <optional>
#include <random>
#include <string_view>

#include "MaxPlayer.hpp"
#include "MinPlayer.hpp"

namespace {

constexpr int largest_size = 100;
constexpr int largest_entry = 10;
constexpr int rounds = 1000;

/// Says what is wrong, and returns nothing, unless `text` is a size that the program accepts.
std::optional<std::size_t> parse_size(std::string_view text, std::string_view what) {
  int size = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), size);
  const bool is_number = error == std::errc() && end == text.data() + text.size();
  if (!is_number || size < 1 || size > largest_size) {
    std::cerr << "The number of " << what << " must be from 1 to " << largest_size << ", not '"
              << text << "'.\n";
    return std::nullopt;
  }
  return size;
}

Matrix random_game(std::size_t rows, std::size_t columns) {
  std::mt19937 engine(std::random_device{}());
  std::uniform_int_distribution<int> entries(-largest_entry, largest_entry);
  Matrix game(rows, std::vector<int>(columns));
  for (std::vector<int>& row : game) {
    for (int& entry : row) {
      entry = entries(engine);
    }
  }
  return game;
}

void print_game(const Matrix& game) {
  std::cout << "What the column player (min) pays the row player (max):\n";
  for (const std::vector<int>& row : game) {
    for (const int entry : row) {
      std::cout << std::setw(4) << entry;
    }
    std::cout << '\n';
  }
}

void print_percentages(std::string_view name, const std::vector<double>& percentages) {
  std::cout << name << ':' << std::fixed << std::setprecision(1);
  for (const double percentage : percentages) {
    std::cout << ' ' << percentage << '%';
  }
  std::cout << '\n';
}

}  // namespace

int main(int argc, char* argv[]) {
  if (argc != 3) {
    std::cerr << "Two arguments are needed. Usage: zerosum ROWS COLUMNS\n";
    return EXIT_FAILURE;
  }
  const auto rows = parse_size(argv[1], "rows");
  const auto columns = parse_size(argv[2], "columns");
  if (!rows || !columns) {
    return EXIT_FAILURE;
  }

  const Matrix game = random_game(*rows, *columns);
  print_game(game);

  MaxPlayer max_player(game);
  MinPlayer min_player(game);
  for (int round = 0; round < rounds; ++round) {
    max_player.chooseMove(min_player.getStrategy());
    min_player.chooseMove(max_player.getStrategy());
  }

  std::cout << "\nHow often each move was played in " << rounds << " rounds:\n";
  print_percentages("max", max_player.getPercentages());
  print_percentages("min", min_player.getPercentages());
  return EXIT_SUCCESS;
}
