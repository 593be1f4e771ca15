#pragma once

// Places in a student's files where memory comes into being without a value. They are found by
// their looks alone, which proves nothing: giving them a value and running again does.

#include <span>
#include <string>
#include <vector>

#include "harness/model/outcome.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

struct Suspect {
  enum class Kind { local, member, new_expression, malloc_call };

  Kind kind = Kind::local;
  std::string name;  ///< Of an allocation: the pointer that takes it. May then be empty
  Location location;
  std::size_t offset = 0;    ///< Where its value would be written
  bool is_compound = false;  ///< An array, or a struct of C
  bool is_bool = false;
  /// Worth a try with no other sign: not a plain local, nor a member that a constructor names.
  bool is_likely = false;
  /// First used as in std::max(best, n). The sanitizers keep the compiler from warning of that.
  bool is_lent = false;
};

/// `interface` is the text that names the classes which checks make with `new`.
std::vector<Suspect> find_suspects(const FileSet& files, const std::string& interface);

enum class Filling {
  zero,
  large,  ///< Only for locals: a member may rely on the zero that a global starts with
};

/// The byte that Filling::large repeats: large and positive as an integer and as a real number.
constexpr int large_byte = 0x55;

/// `files` with a value for each of `suspects`, which are in the order found. No line moves.
FileSet with_values(FileSet files, std::span<const Suspect> suspects, Filling filling);

}  // namespace gradekit
