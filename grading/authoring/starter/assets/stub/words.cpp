#include "words.hpp"

std::vector<std::string> split_words(const std::string& /*text*/) {
  return {};
}

void Tally::add(const std::string& /*word*/) {}

int Tally::count(const std::string& /*word*/) const {
  return 0;
}
