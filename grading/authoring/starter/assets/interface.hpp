// What the checks may call in a submission. Students get this file.

#include <gradekit/interface.hpp>
#include <string>
#include <vector>

GRADEKIT_FUNCTION(split_words, std::vector<std::string>(const std::string& text))
