#pragma once

#include <string>
#include <vector>

/// In lower case, without punctuation.
std::vector<std::string> words_of(const std::string& text);
int count_of(const std::string& word, const std::string& text);
/// The first in the alphabet among equals.
std::string commonest(const std::string& text);
