// A request is untrusted, and the program may change its folder while one is served. So a path is
// opened first, and what was opened is both checked and acted on.

#include "harness/sandbox/broker.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstring>
#include <limits>

#include "harness/model/probe.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Call = probe::Request::Call;

bool refuse() {
  errno = EPERM;
  return false;
}

std::string path_to(const Fd& opened) {
  return fmt::format("/proc/self/fd/{}", opened.get());
}

enum class Top { allowed, refused };

bool lies_in(const Workspace& workspace, const Fd& opened, Top top) {
  if (!opened) {
    return false;
  }
  std::error_code error;
  const fs::path real = fs::read_symlink(path_to(opened), error);
  const fs::path folder = fs::canonical(workspace.path(), error);
  return (real.is_absolute() && !error && is_within(real, folder) &&
          (top == Top::allowed || real != folder)) ||
         refuse();
}

bool change_file(const probe::Request& request, const Workspace& workspace) {
  const Fd file(open(request.path, O_PATH | O_CLOEXEC));
  // The working folder's own mode is what keeps other users out of it.
  const bool sets_mode = request.call == Call::chmod;
  if (!lies_in(workspace, file, sets_mode ? Top::refused : Top::allowed)) {
    return false;
  }
  return sets_mode ? chmod(path_to(file).c_str(), static_cast<mode_t>(request.number)) == 0
                   : utimensat(AT_FDCWD, path_to(file).c_str(), request.times, 0) == 0;
}

// Neither call follows a link that is the last part of a path.
bool move_or_link(const probe::Request& request, const Workspace& workspace) {
  const fs::path from = trim_end(request.path, "/");
  const fs::path to = trim_end(request.new_path, "/");
  const Fd source(open(from.parent_path().c_str(), O_PATH | O_CLOEXEC));
  const Fd target(open(to.parent_path().c_str(), O_PATH | O_CLOEXEC));
  if (!lies_in(workspace, source, Top::allowed) || !lies_in(workspace, target, Top::allowed)) {
    return false;
  }
  const fs::path old_name = from.filename();
  const fs::path new_name = to.filename();
  return request.call == Call::rename
             ? renameat(source.get(), old_name.c_str(), target.get(), new_name.c_str()) == 0
             : linkat(source.get(), old_name.c_str(), target.get(), new_name.c_str(), 0) == 0;
}

bool perform(const probe::Request& request, const Workspace& workspace,
             const ProcessGroups* groups) {
  if (request.call == Call::rename || request.call == Call::link) {
    return move_or_link(request, workspace);
  }
  if (request.call == Call::kill && groups != nullptr && request.process <= 0 &&
      request.process != -1 && request.process != std::numeric_limits<int>::min()) {
    return groups->signal_group(request.thread, -request.process, request.number);
  }
  // A separate user makes the other calls itself, and root is not to do more for it.
  if (workspace.user()) {
    return refuse();
  }
  if (request.call == Call::kill) {
    return groups == nullptr ? refuse() : groups->signal_member(request.process, request.number);
  }
  return request.call == Call::chmod || request.call == Call::set_times
             ? change_file(request, workspace)
             : refuse();
}

}  // namespace

bool serve_request(int socket, const Workspace& workspace, ProcessGroups* groups) {
  probe::Request request{};
  const ssize_t size = recv(socket, &request, sizeof request, MSG_DONTWAIT);
  const auto answer = [&](probe::Reply reply) {
    send(socket, &reply, sizeof reply, MSG_DONTWAIT | MSG_NOSIGNAL);
  };
  if (size == sizeof request) {
    std::end(request.path)[-1] = std::end(request.new_path)[-1] = 0;
    answer({request.thread, perform(request, workspace, groups) ? 0 : errno});
  } else if (job_control::Request job{}; size == sizeof job) {
    std::memcpy(&job, &request, sizeof job);
    answer({job.thread, groups == nullptr ? EPERM : groups->serve(job)});
  }
  return size > 0 || (size < 0 && (errno == EAGAIN || errno == EINTR));
}

}  // namespace gradekit
