#include "harness/sandbox/command_line.hpp"

#include <fmt/core.h>

#include "harness/util/text.hpp"

namespace gradekit {

std::string show_command(const std::string& name, const Invocation& invocation) {
  constexpr std::size_t longest_input = 400;
  std::string command = "./" + name;
  for (const std::string& arg : invocation.args) {
    command += ' ' + shell_word(arg);
  }
  if (!invocation.files.empty() || invocation.input.size() > longest_input) {
    return command + " < input.txt  # --reproduce DIR writes the files that it reads";
  }
  if (invocation.input.empty()) {
    return command;
  }
  std::string input;
  for (const char letter : invocation.input) {
    if (letter == '\\' || letter == '%') {
      input.append(2, letter);
    } else if (letter == '\n') {
      input += "\\n";
    } else if (letter == '\'' || static_cast<unsigned char>(letter) < ' ') {
      input += fmt::format("\\{:03o}", static_cast<int>(letter));
    } else {
      input += letter;
    }
  }
  return fmt::format("printf {}'{}' | {}", input.starts_with('-') ? "-- " : "", input, command);
}

}  // namespace gradekit
