#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace gradekit {

/// Wrong usage, a broken assignment or a broken machine: never the student's fault. It is reported
/// once, at the top, with exit code 2.
class Error : public std::runtime_error {
public:
  explicit Error(const std::string& message) : std::runtime_error(message) {}

  template <class First, class... Rest>
  Error(fmt::format_string<First, Rest...> format, First&& first, Rest&&... rest)
      : Error(fmt::format(format, std::forward<First>(first), std::forward<Rest>(rest)...)) {}
};

/// Throws "<action>: <what errno says>".
[[noreturn]] void throw_system_error(const std::string& action);

}  // namespace gradekit
