#pragma once

// Commands are described as data, which the parser, the man page and shell completion all read.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace gradekit {

enum ExitCode { exit_done = 0, exit_flawed = 1, exit_error = 2 };

struct Argument {
  enum class Need { optional, required };

  std::string name;  ///< "--out" for an option, "ASSIGNMENT" for a positional argument
  /// Where the value goes. A bool makes a flag, and a vector may be given many times.
  std::variant<bool*, int*, std::optional<std::uint64_t>*, std::string*, std::vector<std::string>*>
      target;
  std::string value_name;  ///< An option's: "DIR"
  std::string help;
  Need need = Need::optional;
  std::vector<std::string> choices = {};
  /// For options that go in pairs: they share this list, and it gets their names as they were
  /// given.
  std::vector<std::string>* order = nullptr;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Argument> arguments;
  /// Owns what the arguments point to, and returns the exit code. It may throw an Error.
  std::function<int()> run;
};

/// Parses the command line, runs the command, and reports any error.
int run_command_line(int argc, char** argv, const std::vector<Command>& commands);

}  // namespace gradekit
