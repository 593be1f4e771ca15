#include <iostream>
#include <set>

#include "words.hpp"

int main() {
  Tally tally;
  std::set<std::string> seen;
  for (std::string line; std::getline(std::cin, line);) {
    for (const std::string& word : split_words(line)) {
      tally.add(word);
      seen.insert(word);
    }
  }
  for (const std::string& word : seen) {
    std::cout << word << ' ' << tally.count(word) << '\n';
  }
}
