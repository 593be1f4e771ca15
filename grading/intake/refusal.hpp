#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <stdexcept>
#include <utility>

namespace gradekit {

/// Why a submission cannot be graded, as a sentence. It never leaves grading/intake: callers get it
/// as Submission::refusal.
class Refusal : public std::runtime_error {
public:
  template <class... Values>
  explicit Refusal(fmt::format_string<Values...> format, Values&&... values)
      : std::runtime_error(fmt::format(format, std::forward<Values>(values)...)) {}
};

/// For one submission. docs/submissions.md lists them.
namespace intake_limit {
constexpr std::size_t megabyte = 1 << 20;
constexpr std::size_t file_bytes = 8 * megabyte;
constexpr std::size_t solution_bytes = 32 * megabyte;
constexpr std::size_t archive_bytes = 200 * megabyte;   ///< One archive, and all that is unpacked
constexpr std::size_t scanned_bytes = 1024 * megabyte;  ///< Unpacked only to be skipped
constexpr std::size_t entries = 100'000;
constexpr std::size_t sources = 300;
constexpr std::size_t files_for_commands = 800;  ///< Their build must have room for more
constexpr std::size_t folder_depth = 64;
constexpr std::size_t path_bytes = 2000;
constexpr int archive_depth = 5;
}  // namespace intake_limit

}  // namespace gradekit
