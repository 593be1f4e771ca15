#include <unistd.h>

#include <memory>

#include "grading/cli/commands.hpp"
#include "harness/installation/installation.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

struct MarkOptions {
  std::string folder;
  std::optional<std::uint64_t> port;
};

int mark(const MarkOptions& options) {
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
  return {"mark",
          "Mark a class by hand, in a browser",
          {{"DIR", &options->folder, "", "The --out folder of 'grade' or 'merge'",
            Argument::Need::required},
           {"--port", &options->port, "N", "The port on this machine (default: any free one)"}},
          [options] { return mark(*options); }};
}

}  // namespace gradekit
