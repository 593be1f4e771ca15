#pragma once

#include <map>
#include <string>
#include <vector>

/// The words of a text, in order. Words are separated by white space.
std::vector<std::string> split_words(const std::string& text);

/// Counts how often each word was added.
class Tally {
public:
  void add(const std::string& word);
  int count(const std::string& word) const;

private:
  std::map<std::string, int> m_counts;
};
