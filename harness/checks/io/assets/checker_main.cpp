// The main of every checker. Each text on standard input comes after its size and a newline.

#include <fstream>
#include <gradekit/checker.hpp>
#include <iostream>

namespace {

std::string read_text() {
  std::size_t size = 0;
  (std::cin >> size).ignore();
  std::string text(size, '\0');
  std::cin.read(text.data(), static_cast<std::streamsize>(size));
  return text;
}

std::map<std::string, std::string> read_files() {
  std::map<std::string, std::string> files;
  for (std::string name = read_text(); !name.empty(); name = read_text()) {
    files[name] = read_text();
  }
  return files;
}

}  // namespace

int main(int argc, char** argv) {
  const gradekit::Ruling ruling = check({{argv + 1, argv + argc},
                                         read_text(),
                                         read_text(),
                                         read_text(),
                                         read_text(),
                                         read_files(),
                                         read_files()});
  // In a file, so that the checker is free to print.
  std::ofstream file("ruling");
  file.precision(17);
  file << ruling.share << '\n' << ruling.message;
}
