#include "grading/cli/command.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <csignal>
#include <iostream>

#include "harness/installation/installation.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

template <class Number>
Number parse_count(const Argument& argument, const std::string& text) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || text.starts_with('-')) {
    throw Error("{} takes a whole number that is not negative, not '{}'", argument.name, text);
  }
  return number;
}

void store(const Argument& argument, const std::vector<std::string>& values) {
  if (auto* const* list = std::get_if<std::vector<std::string>*>(&argument.target)) {
    **list = values;
  } else if (auto* const* text = std::get_if<std::string*>(&argument.target)) {
    **text = values.front();
  } else if (auto* const* count = std::get_if<int*>(&argument.target)) {
    **count = parse_count<int>(argument, values.front());
  } else {
    *std::get<std::optional<std::uint64_t>*>(argument.target) =
        parse_count<std::uint64_t>(argument, values.front());
  }
}

void add_argument(CLI::App& app, const Argument& argument) {
  if (auto* const* flag = std::get_if<bool*>(&argument.target)) {
    app.add_flag(argument.name, **flag, argument.help);
    return;
  }
  const CLI::callback_t callback = [&argument](const CLI::results_t& values) {
    store(argument, values);
    return true;
  };
  CLI::Option* option = app.add_option(argument.name, callback, argument.help);
  option->type_name(argument.value_name)->required(argument.need == Argument::Need::required);
  if (std::holds_alternative<std::vector<std::string>*>(argument.target)) {
    option->expected(1, -1)->allow_extra_args(option->get_positional())->take_all();
  }
  if (!argument.choices.empty()) {
    option->description(argument.help + " (" + join(argument.choices, ", ") + ")");
    option->check([&argument](const std::string& value) {
      return std::ranges::count(argument.choices, value) > 0
                 ? std::string()
                 : fmt::format("'{}' is not one of {}", value, join(argument.choices, ", "));
    });
  }
}

void record_order(const CLI::App& app, const Command& command) {
  for (const CLI::Option* option : app.parse_order()) {
    for (const Argument& argument : command.arguments) {
      if (argument.order != nullptr && argument.name == option->get_name()) {
        argument.order->push_back(argument.name);
      }
    }
  }
}

int parse_and_run(int argc, char** argv, const std::vector<Command>& commands) {
  CLI::App app("Grades C and C++ course assignments.", "gradekit");
  app.set_version_flag("--version", fmt::format("gradekit {}", gradekit_version()));
  app.require_subcommand(0, 1);
  for (const Command& command : commands) {
    CLI::App* subcommand = app.add_subcommand(command.name, command.summary);
    for (const Argument& argument : command.arguments) {
      add_argument(*subcommand, argument);
    }
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    throw Error("{}\nSee 'gradekit {}--help'.", error.what(),
                chosen.empty() ? "" : chosen.front()->get_name() + " ");
  }
  for (const Command& command : commands) {
    if (app.got_subcommand(command.name)) {
      record_order(*app.get_subcommand(command.name), command);
      return command.run();
    }
  }
  std::cerr << app.help();
  return exit_error;
}

}  // namespace

int run_command_line(int argc, char** argv, const std::vector<Command>& commands) {
  // A closed pipe and a full disk should be errors to report, not the end of the grader.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // Whoever started us may have been ignoring this, which would lose children's exit codes.
  std::signal(SIGCHLD, SIG_DFL);
  try {
    const int code = parse_and_run(argc, argv, commands);
    if (std::fflush(stdout) != 0) {
      throw_system_error("cannot write to standard output");
    }
    // An earlier write failed, and its cause is lost by now.
    if (!std::cout.flush()) {
      throw Error("cannot write to standard output");
    }
    return code;
  } catch (const std::exception& error) {
    std::cerr << "gradekit: " << printable(error.what()) << '\n';
    return exit_error;
  }
}

}  // namespace gradekit
