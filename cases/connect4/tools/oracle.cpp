// connect4-oracle: true scores for positions given one a line.
#include <fmt/core.h>

#include <charconv>
#include <cstdio>
#include <ctime>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "model/inputs.hpp"
#include "oracle/solver.hpp"

namespace connect4 {
namespace {

constexpr int table_bits = 22;  // 64 MB
constexpr int bad_usage = 2;
constexpr std::string_view usage_text =
    R"(Usage: connect4-oracle (--ply N | --solve) [--stats] < POSITIONS

Reads one position a line: the columns played (0-6), with or without dashes. X moves
first, and an empty line is the empty board. Prints one line for each.

  --ply N   the seven scores at N ply of lookahead, from 0 to 42
  --solve   the outcome for the side to move: 100 (wins), 50 (draws) or 0 (loses)
  --stats   at the end, the mean nodes and CPU time a position, on standard error
)";

struct Options {
  std::optional<int> plies;
  bool solve = false;
  bool stats = false;
  bool help = false;
};

int parse_plies(std::string_view text) {
  int plies = -1;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), plies);
  if (error != std::errc() || stop != text.data() + text.size() || plies < 0 ||
      plies > cell_count) {
    throw std::invalid_argument(fmt::format("--ply takes a number from 0 to 42, not '{}'", text));
  }
  return plies;
}

Options parse_options(const std::vector<std::string_view>& arguments) {
  constexpr std::string_view joined_ply = "--ply=";
  Options options;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string_view argument = arguments[i];
    if (argument == "--ply") {
      options.plies = parse_plies(++i < arguments.size() ? arguments[i] : "");
    } else if (argument.starts_with(joined_ply)) {
      options.plies = parse_plies(argument.substr(joined_ply.size()));
    } else if (argument == "--solve") {
      options.solve = true;
    } else if (argument == "--stats") {
      options.stats = true;
    } else if (argument == "--help" || argument == "-h") {
      options.help = true;
    } else {
      throw std::invalid_argument(fmt::format("unknown argument '{}'; see --help", argument));
    }
  }
  if (!options.help && options.solve == options.plies.has_value()) {
    throw std::invalid_argument("give either --ply N or --solve; see --help");
  }
  return options;
}

Position parse_line(std::string_view line, int number) {
  constexpr std::string_view white_space = " \t\r";
  line.remove_prefix(std::min(line.find_first_not_of(white_space), line.size()));
  line = line.substr(0, line.find_last_not_of(white_space) + 1);
  try {
    return Position::after(parse_moves(line));
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("line {}: {}", number, error.what()));
  }
}

std::string answer(Solver& solver, const Position& position, const Options& options) {
  return options.solve ? fmt::format("{}", solver.outcome(position))
                       : show_scores(solver.scores(position, *options.plies));
}

void answer_each_line(const Options& options) {
  Solver solver(table_bits);
  int count = 0;
  for (std::string line; std::getline(std::cin, line);) {
    std::cout << answer(solver, parse_line(line, ++count), options) << std::endl;
  }
  if (!std::cout) {
    throw std::runtime_error("cannot write the answers");
  }
  if (options.stats && count > 0) {
    const double milliseconds = 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
    fmt::print(stderr, "{} positions; mean {} nodes, {:.3f} ms\n", count, solver.nodes() / count,
               milliseconds / count);
  }
}

}  // namespace
}  // namespace connect4

int main(int argc, char** argv) {
  try {
    const connect4::Options options = connect4::parse_options({argv + 1, argv + argc});
    if (options.help) {
      std::cout << connect4::usage_text;
    } else {
      connect4::answer_each_line(options);
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "connect4-oracle: " << error.what() << '\n';
    return connect4::bad_usage;
  }
}
