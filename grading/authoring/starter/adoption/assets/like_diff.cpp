// Compares as the course's `diff -@OPTIONS@` does. White space at the end of a line or of the
// output never counts.

#include <algorithm>
#include <cctype>
#include <gradekit/checker.hpp>

namespace {

struct Line {
  int number = 0;
  std::string text;
  std::string compared;
};

bool has_option(char letter) {
  return std::string("@OPTIONS@").find(letter) != std::string::npos;
}

std::string compared_part(const std::string& line) {
  std::string part;
  std::string gap;
  for (const unsigned char letter : line) {
    if (std::isspace(letter) != 0) {
      gap += static_cast<char>(letter);
      continue;
    }
    part += gap.empty() || has_option('w') ? "" : has_option('b') ? " " : gap;
    part += static_cast<char>(has_option('i') ? std::tolower(letter) : letter);
    gap.clear();
  }
  return part;
}

std::vector<Line> lines_of(const std::string& text) {
  std::vector<Line> lines;
  std::istringstream stream(text);
  int number = 0;
  for (std::string line; std::getline(stream, line);) {
    lines.push_back({++number, line.substr(0, 200), compared_part(line)});
  }
  std::erase_if(lines, [](const Line& line) { return has_option('B') && line.compared.empty(); });
  while (!lines.empty() && lines.back().compared.empty()) {
    lines.pop_back();
  }
  return lines;
}

}  // namespace

gradekit::Ruling check(const gradekit::CheckedRun& run) {
  const std::vector<Line> expected = lines_of(run.expected);
  const std::vector<Line> actual = lines_of(run.output);
  const auto [wanted, found] =
      std::ranges::mismatch(expected, actual, {}, &Line::compared, &Line::compared);
  if (found == actual.end()) {
    return wanted == expected.end()
               ? gradekit::right()
               : gradekit::wrong("The output ends before the line \"" + wanted->text + "\".");
  }
  return gradekit::wrong(
      "Line " + std::to_string(found->number) + " of the output is \"" + found->text + "\", but " +
      (wanted == expected.end() ? "nothing more" : '"' + wanted->text + '"') + " was expected.");
}
