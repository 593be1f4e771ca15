#include "words.hpp"

#include <algorithm>
#include <cctype>
#include <map>

std::vector<std::string> words_of(const std::string& text) {
  std::vector<std::string> words;
  std::string word;
  for (const unsigned char letter : text + ' ') {
    if (std::isalpha(letter) != 0) {
      word += static_cast<char>(std::tolower(letter));
    } else if (!word.empty()) {
      words.push_back(word);
      word.clear();
    }
  }
  return words;
}

int count_of(const std::string& word, const std::string& text) {
  const std::vector<std::string> words = words_of(text);
  return static_cast<int>(std::count(words.begin(), words.end(), word));
}

std::string commonest(const std::string& text) {
  std::map<std::string, int> counts;
  for (const std::string& word : words_of(text)) {
    ++counts[word];
  }
  std::string best;
  int most = 0;
  for (const auto& [word, count] : counts) {
    if (count > most) {
      best = word;
      most = count;
    }
  }
  return best;
}
