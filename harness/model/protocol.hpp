#pragma once

// The channel between the judge and a student's process. Each message is a 32-bit length and then
// that many bytes: a header below, followed by the arguments or the result.

#include <cstdint>
#include <string>
#include <vector>

namespace gradekit::protocol {

constexpr int channel_fd = 3;
/// Set in the environment when the program is to serve calls, and not run its own main.
constexpr const char* serve_variable = "GRADEKIT_SERVE";
/// Printed, with its name, by the stand-in for a function that was never defined.
constexpr const char* undefined_marker = "gradekit: never defined: ";
/// Between cause and remedy, where the stand-in prints those in place of the name.
constexpr const char* remedy_marker = " gradekit: remedy: ";
/// Printed after a sanitizer's report, if main had not returned by then.
constexpr const char* exit_marker = "gradekit: main had not returned";
/// Set in the environment when the program must free all its memory and close all its files.
constexpr const char* release_variable = "GRADEKIT_RELEASE_ALL";
/// For LeakSanitizer, wherever that variable is set.
constexpr const char* release_options = "use_globals=0:use_stacks=0:use_registers=0";
/// Printed at its end, with the name of a file that it has not closed.
constexpr const char* open_file_marker = "gradekit: left open: ";
/// What a build for coverage writes in its working folder: a line for each block of its code, with
/// the address in hexadecimal, and one more that ends with + for each block that it reaches.
constexpr const char* coverage_file = ".gradekit-coverage";

enum class Operation : std::uint8_t { call, destroy, set_input, list_entries, check_leaks };

struct Request {
  Operation operation = Operation::call;
  /// Echoed in the reply, so that stray writes to the channel cannot pass for one.
  std::uint64_t tag = 0;
  /// After a request fails, the others of its batch, already on their way, are skipped.
  std::uint32_t batch = 0;
  std::string entry;
  std::uint32_t self = 0;
  std::uint32_t created = 0;
};

enum class Status : std::uint8_t { returned, missing, threw };

struct Reply {
  std::uint64_t tag = 0;
  Status status = Status::returned;
};

/// Follows a reply of `threw`.
struct Thrown {
  std::vector<std::string> types;  ///< Its own, then the standard exceptions that it derives from
  std::string what;
  std::vector<std::uint64_t> stack;
};

}  // namespace gradekit::protocol
