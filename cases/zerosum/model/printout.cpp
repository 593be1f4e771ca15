#include "model/printout.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <gradekit/lines.hpp>

namespace zerosum {
namespace {

constexpr std::size_t most_readings = 400;

bool is_digit_at(std::string_view text, std::size_t at) {
  return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

std::size_t skip_digits(std::string_view text, std::size_t at) {
  while (is_digit_at(text, at)) {
    ++at;
  }
  return at;
}

std::vector<Number> read_numbers(std::string_view text) {
  std::vector<Number> numbers;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_digit_at(text, at)) {
      continue;
    }
    Number number;
    std::size_t end = skip_digits(text, at);
    if (text.substr(end).starts_with('.') && is_digit_at(text, end + 1)) {
      end = skip_digits(text, end + 1);
      number.has_point = true;
      const std::string_view mark = text.substr(end, 2);
      if ((mark == "e+" || mark == "e-") && is_digit_at(text, end + 2)) {
        end = skip_digits(text, end + 2);
      }
    }
    number.value = std::strtod(std::string(text.substr(at, end - at)).c_str(), nullptr);
    number.value *= at > 0 && text[at - 1] == '-' ? -1 : 1;
    numbers.push_back(number);
    at = end - 1;
  }
  return numbers;
}

/// The last numbers of the line, or none unless there are enough and all are whole.
std::vector<int> read_row(const Line& line, std::size_t columns) {
  if (line.numbers.size() < columns) {
    return {};
  }
  std::vector<int> row;
  for (std::size_t index = line.numbers.size() - columns; index < line.numbers.size(); ++index) {
    const Number& number = line.numbers[index];
    if (number.has_point) {
      return {};
    }
    row.push_back(static_cast<int>(std::clamp(number.value, -1e9, 1e9)));
  }
  return row;
}

bool starts_with_word(const std::string& text, std::string_view word) {
  const auto start =
      std::ranges::find_if(text, [](unsigned char c) { return std::isalnum(c) != 0; });
  std::string head = text.substr(start - text.begin(), word.size());
  std::ranges::transform(head, head.begin(), [](unsigned char c) { return std::tolower(c); });
  return head == word;
}

Percentages read_percentages(const Line& line, const std::vector<Number>& numbers) {
  Percentages percentages{line.text, {}};
  for (const Number& number : numbers) {
    if (number.has_point) {
      // A dash before a percentage is punctuation.
      percentages.values.push_back(std::abs(number.value));
    }
  }
  return percentages;
}

}  // namespace

std::vector<Line> read_lines(std::string_view output) {
  std::vector<Line> lines;
  for (std::string& text : gradekit::visible_lines(output)) {
    constexpr std::string_view unicode_minus = "\u2212";
    for (std::size_t at = 0; (at = text.find(unicode_minus, at)) != std::string::npos;) {
      text.replace(at, unicode_minus.size(), "-");
    }
    lines.push_back({text, read_numbers(text)});
  }
  return lines;
}

std::vector<Matrix> find_matrices(const std::vector<Line>& lines, std::size_t rows,
                                  std::size_t columns) {
  Matrix run;
  std::vector<std::ptrdiff_t> out_of_range_before{0};
  std::vector<Matrix> found;
  std::ptrdiff_t fewest = 0;
  for (const Line& line : lines) {
    run.push_back(read_row(line, columns));
    if (run.back().empty()) {
      run.clear();
      out_of_range_before.resize(1);
      continue;
    }
    out_of_range_before.push_back(out_of_range_before.back() +
                                  std::ranges::count_if(run.back(), [](int entry) {
                                    return std::abs(entry) > program_largest_entry;
                                  }));
    if (run.size() < rows) {
      continue;
    }
    const std::ptrdiff_t out_of_range =
        out_of_range_before.back() - out_of_range_before[run.size() - rows];
    if (found.empty() || out_of_range < fewest) {
      found.clear();
      fewest = out_of_range;
    }
    if (out_of_range == fewest) {
      // Amid debugging output, the matrix is among the first readings or the last.
      if (found.size() == most_readings) {
        found.erase(found.begin() + most_readings / 2);
      }
      found.emplace_back(run.end() - static_cast<std::ptrdiff_t>(rows), run.end());
    }
  }
  return found;
}

std::vector<Percentages> find_percentages(const std::vector<Line>& lines, Side side) {
  std::vector<Percentages> found;
  for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
    if (!starts_with_word(line->text, side == Side::max ? "max" : "min")) {
      continue;
    }
    found.push_back(read_percentages(*line, line->numbers));
    // std::showpoint can print 100 with nothing after the point, just as a sentence can end.
    if (const std::size_t at = line->text.rfind("100.");
        at != std::string::npos && !is_digit_at(line->text, at + 4)) {
      found.push_back(
          read_percentages(*line, read_numbers(std::string(line->text).insert(at + 4, "0"))));
    }
  }
  return found;
}

std::vector<Percentages> complete_readings(std::vector<Percentages> readings, std::size_t moves) {
  std::erase_if(readings, [&](const Percentages& one) {
    return one.values.size() != moves || sum_of(one.values) == 0;
  });
  readings.resize(std::min<std::size_t>(readings.size(), 8));
  return readings;
}

bool sums_to_100(const Percentages& line) {
  return std::abs(sum_of(line.values) - 100) <=
         percentage_rounding * static_cast<double>(line.values.size()) + 1e-6;
}

}  // namespace zerosum
