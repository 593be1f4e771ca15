#include "Input.hpp"

#include <charconv>
#include <iostream>

std::string ask(const std::string& prompt) {
  std::cout << prompt << std::flush;
  std::string word;
  if (!(std::cin >> word)) {
    throw EndOfInput();
  }
  return word;
}

std::optional<int> ask_number(const std::string& prompt) {
  const std::string word = ask(prompt);
  const char* const end = word.data() + word.size();
  int number = 0;
  const auto [stop, error] = std::from_chars(word.data(), end, number);
  if (error != std::errc() || stop != end) {
    return std::nullopt;
  }
  return number;
}
