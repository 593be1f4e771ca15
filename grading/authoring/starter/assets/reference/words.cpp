#include "words.hpp"

#include <sstream>

std::vector<std::string> split_words(const std::string& text) {
  std::vector<std::string> words;
  std::istringstream stream(text);
  for (std::string word; stream >> word;) {
    words.push_back(word);
  }
  return words;
}

void Tally::add(const std::string& word) {
  ++m_counts[word];
}

int Tally::count(const std::string& word) const {
  const auto found = m_counts.find(word);
  return found == m_counts.end() ? 0 : found->second;
}
