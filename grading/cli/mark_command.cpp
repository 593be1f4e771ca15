#include <unistd.h>

#include <memory>

#include "grading/cli/commands.hpp"
#include "grading/course/marks/marked_run.hpp"
#include "harness/installation/installation.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct MarkOptions {
  std::string folder;
  std::optional<std::uint64_t> port;
  std::vector<std::string> check_moves;
  std::vector<std::string> student_moves;
};

void add_moves(std::vector<MarkMove>& moves, MarkMove::Kind kind,
               const std::vector<std::string>& pairs) {
  for (const std::string& pair : pairs) {
    const std::vector<std::string> ids = split(pair, '=');
    if (ids.size() != 2 || ids[0].empty() || ids[1].empty()) {
      throw Error("a move is written OLD=NEW, not '{}'", pair);
    }
    moves.push_back({kind, ids[0], ids[1]});
  }
}

int mark(const MarkOptions& options) {
  std::vector<MarkMove> moves;
  add_moves(moves, MarkMove::Kind::check, options.check_moves);
  add_moves(moves, MarkMove::Kind::student, options.student_moves);
  if (!moves.empty()) {
    move_marks(options.folder, moves);
    return exit_done;
  }
  constexpr std::uint64_t last_port = 65535;
  if (options.port.value_or(0) > last_port) {
    throw Error("--port takes a number up to {}", last_port);
  }
  const fs::path server = lib_folder() / "marking_server";
  execl(server.c_str(), server.c_str(), options.folder.c_str(),
        std::to_string(options.port.value_or(0)).c_str(), nullptr);
  throw_system_error("cannot start " + server.string());
}

}  // namespace

Command mark_command() {
  const auto options = std::make_shared<MarkOptions>();
  return {
      "mark",
      "Mark a class by hand, in a browser",
      {{"DIR", &options->folder, "", "The --out folder of 'grade' or 'merge'",
        Argument::Need::required},
       {"--port", &options->port, "N", "The port on this machine (default: the last one, or any)"},
       {"--move-check", &options->check_moves, "OLD=NEW",
        "Gives the marks of a renamed check to its new id, and ends"},
       {"--move-student", &options->student_moves, "OLD=NEW",
        "Gives the marks of an id that is gone to a student, and ends"}},
      [options] { return mark(*options); }};
}

}  // namespace gradekit
