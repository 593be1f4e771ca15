#include "grading/cli/manual.hpp"

#include <fmt/core.h>

#include "harness/installation/installation.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_option(const Argument& argument) {
  return argument.name.starts_with('-');
}

bool is_flag(const Argument& argument) {
  return std::holds_alternative<bool*>(argument.target);
}

bool repeats(const Argument& argument) {
  return std::holds_alternative<std::vector<std::string>*>(argument.target);
}

std::string filled_in(const std::string& asset, const std::string& commands) {
  return replace_all(
      replace_all(resource("grading/cli/assets/" + asset), "@VERSION@", gradekit_version()),
      "@COMMANDS@\n", commands);
}

std::string roff(std::string_view text) {
  return "\\&" + replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "\n", " ");
}

std::string roff_usage(const Argument& argument) {
  if (!is_option(argument)) {
    return "\\fI" + roff(argument.name) + (repeats(argument) ? "\\fR..." : "\\fR");
  }
  return "\\fB" + roff(argument.name) + "\\fR" +
         (is_flag(argument) ? "" : "\\ \\fI" + roff(argument.value_name) + "\\fR");
}

std::string zsh_specification(const Argument& argument) {
  const std::string values = !argument.choices.empty() ? '(' + join(argument.choices, " ") + ')'
                             : argument.name == "ASSIGNMENT" || argument.name == "--assignment"
                                 ? "_gradekit_assignments"
                                 : "_files";
  const std::string repeat = repeats(argument) ? "*" : "";
  if (!is_option(argument)) {
    return shell_word(fmt::format("{}:{}:{}", repeat, argument.name, values));
  }
  return shell_word(fmt::format(
      "{}{}[{}]{}", repeat, argument.name, replace_all(argument.help, "]", "\\]"),
      is_flag(argument) ? "" : ':' + replace_all(argument.value_name, ":", "\\:") + ':' + values));
}

}  // namespace

std::string man_page(const std::vector<Command>& commands) {
  std::string text;
  for (const Command& command : commands) {
    std::string usage;
    std::string list;
    for (const Argument& argument : command.arguments) {
      const bool required = argument.need == Argument::Need::required;
      usage += required ? ' ' + roff_usage(argument) : " [" + roff_usage(argument) + ']';
      const std::string choices =
          argument.choices.empty() ? "" : " (" + join(argument.choices, ", ") + ')';
      list += fmt::format(".TP\n{}\n{}.\n", roff_usage(argument), roff(argument.help + choices));
    }
    text += fmt::format(".SS {0}\n\\fBgradekit {0}\\fR{1}\n.PP\n{2}.\n{3}", command.name, usage,
                        roff(command.summary), list);
  }
  return filled_in("gradekit.1", text);
}

std::string bash_completion(const std::vector<Command>& commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += command.name + ' ';
    std::string options;
    for (const Argument& argument : command.arguments) {
      options += is_option(argument) ? argument.name + ' ' : "";
      if (!argument.choices.empty()) {
        cases += fmt::format("    '{} {} '*) words='{}' ;;\n", command.name, argument.name,
                             join(argument.choices, " "));
      } else if (argument.name == "ASSIGNMENT" || argument.name == "--assignment") {
        cases += fmt::format(
            "    '{} {} '[!-]*) words=$(_gradekit_bundled \"$1\") && compopt -o plusdirs ;;\n",
            command.name, is_option(argument) ? argument.name : command.name);
      }
    }
    cases += fmt::format("    '{} '*' -'*) words='{}--help' ;;\n", command.name, options);
  }
  return replace_all(filled_in("completion.bash.in", cases), "@NAMES@", names);
}

std::string zsh_completion(const std::vector<Command>& commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += ' ' + shell_word(command.name + ':' + command.summary);
    cases += fmt::format("  {}) _arguments '--help[Print the options]'", command.name);
    for (const Argument& argument : command.arguments) {
      cases += " \\\n    " + zsh_specification(argument);
    }
    cases += " ;;\n";
  }
  return replace_all(filled_in("completion.zsh.in", cases), "@NAMES@", names);
}

}  // namespace gradekit
