#pragma once

// What editors, web pages and code pages do to source code, and how it is undone.

#include <string>
#include <string_view>
#include <vector>

#include "harness/util/encoding.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

struct InvisibleCharacter {
  int code = 0;
  std::string bytes;      ///< In UTF-8
  bool is_space = false;  ///< Otherwise it takes no room
};

const std::vector<InvisibleCharacter>& invisible_characters();

/// As decode_text. It also mends what would keep the code
/// from compiling as it did for its author: invisible characters outside literals, and character
/// literals that were one byte.
DecodedText decode_source(std::string_view bytes, std::string_view encoding);

/// Says that the default was assumed for these files, and how to name another.
std::string guess_note(const std::string& files);

/// Prints that note on standard error, once for each of the instructor's files.
void tell_of_guess(const fs::path& path);

/// One of the instructor's sources, decoded, with that note if it is due.
std::string read_source(const fs::path& path, std::string_view encoding);

}  // namespace gradekit
