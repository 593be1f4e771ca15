// Reading answers from the keyboard.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>

// Thrown when std::cin has nothing more to give, since asking again would never end.
struct EndOfInput : std::runtime_error {
  EndOfInput() : std::runtime_error("the input has ended") {}
};

// Prints the prompt and reads one word.
std::string ask(const std::string& prompt);

// The same, as a whole number. Empty if the word is anything else.
std::optional<int> ask_number(const std::string& prompt);
