#pragma once

// The functions and classes of a source, going by its braces alone. It is for a file that has not
// been compiled, or does not compile; once there is an object, its symbols decide.

#include <string>
#include <string_view>
#include <vector>

namespace gradekit {

struct FunctionBody {
  std::string name;      ///< Without its class. "operator" for any operator, or a macro's: "TEST"
  std::size_t open = 0;  ///< The offsets of its outer braces
  std::size_t close = 0;
  int first_line = 0;
  int last_line = 0;
  bool is_global = false;  ///< Of no class and no namespace

  bool holds(int line) const { return first_line <= line && line <= last_line; }
};

/// Looks into namespaces and classes, but not into functions, so a lambda is part of its function.
std::vector<FunctionBody> function_bodies(std::string_view text);

bool defines_function(std::string_view text, std::string_view name);

/// The name of the function whose body holds that line, or an empty string.
std::string enclosing_function(std::string_view text, int line);

/// Whether there is a struct or class `name` with a body.
bool defines_class(std::string_view text, std::string_view name);

/// With `name` changed to `replacement` in code, but not where it is a member or of namespace std.
std::string rename_in_code(std::string_view text, std::string_view name,
                           std::string_view replacement);

}  // namespace gradekit
