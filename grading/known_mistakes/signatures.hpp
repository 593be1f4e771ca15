#pragma once

// What identifies each known mistake by its behaviour. `validate` measures it and keeps it in a
// file.

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "grading/assignment/assignment.hpp"

namespace gradekit {

struct Signature {
  std::string id;
  std::string says;
  /// By check, for each of `caught_by`. Empty where it fails, but not the same way every time.
  std::map<std::string, std::string> symptoms;
  std::set<std::string> fails;  ///< Every check that the mistake fails
  /// Whether the public checks are enough to tell it from the other known mistakes.
  bool in_handout = false;
};

/// By check, those whose faults it suffers from too, as they were listed: not closed over.
using BuildsOn = std::map<std::string, std::vector<std::string>>;

/// Digests of the code of functions, by file and name: "stack.c:push".
using FunctionDigests = std::map<std::string, std::string>;

/// Comments and layout are left out. Functions of one name in one file share a digest.
FunctionDigests digests_of_functions(const FileSet& files);

struct Signatures {
  std::uint64_t seed = 0;
  std::vector<Signature> mistakes;
  std::map<std::string, std::string> stub;  ///< The symptoms of the untouched stub, by check
  BuildsOn builds_on;
  /// The stub's functions that differ from the reference's. Only a handout has them in its file.
  FunctionDigests placeholders;
};

/// The `[builds_on]` table of the mistakes file, with each group replaced by its checks.
BuildsOn read_builds_on(const Table& mistakes_file, const Rubric& rubric);

/// None if the assignment has no such file.
Signatures read_signatures(const Assignment& assignment);
/// What is known by the public checks of `rubric` alone.
Signatures public_signatures(Signatures signatures, const Rubric& rubric);
std::string signatures_text(const Signatures& signatures);

}  // namespace gradekit
