#pragma once

#include <set>
#include <string>
#include <vector>

#include "harness/compile/unit.hpp"

namespace gradekit {

/// By the last -O among the assignment's flags, as the compiler takes them.
bool asks_to_optimise(const BuildRules& rules);

/// A C function that is only `inline` exists where it is inlined. If the assignment optimises, a
/// plain build has it, but the sanitizers or a variant may leave a call. This compiles each unit
/// that lacks such a function again, so that it defines it, and returns whether there was one.
bool emit_inline_functions(const Compiler& compiler, const BuildRules& rules,
                           std::vector<Unit>& units, const std::set<std::string>& undefined);

}  // namespace gradekit
