// What `gradekit mark` runs: marking_server DIR PORT. It is a program of its own, so that no other
// command needs cpp-httplib and the TLS library that it loads.

#include <httplib.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <thread>

#include "grading/course/marking/site.hpp"
#include "grading/course/marks/marked_class.hpp"
#include "harness/installation/installation.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

constexpr const char* loopback = "127.0.0.1";

// `listener` is set to the socket when it is bound.
void set_up(httplib::Server& server, MarkingSite& site, socket_t& listener) {
  const auto handle = [&site](const httplib::Request& request, httplib::Response& response) {
    SiteReply reply = site.answer({request.method, request.path, request.get_header_value("Host"),
                                   request.get_header_value("Origin"),
                                   request.get_header_value("Content-Type"), request.body});
    response.status = reply.status;
    // The library would spend far longer compressing a plain body than sending it.
    const std::size_t size = reply.body.size();
    response.set_content_provider(
        size, reply.content_type,
        [body = std::move(reply.body)](std::size_t at, std::size_t length,
                                       httplib::DataSink& sink) {
          return at < body.size() && sink.write(&body[at], std::min(length, body.size() - at));
        });
  };
  server.Get(".*", handle);
  server.Post(".*", handle);
  server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' "
        "'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors "
        "'none'"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Referrer-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  server.set_payload_max_length(std::size_t{1} << 20);
  server.set_tcp_nodelay(true);
  // A connection is closed unless its request comes in this time, and a browser on a busy machine
  // then fails to load a script. Each holds a thread meanwhile, and each tab opens six.
  constexpr int patience_seconds = 20;
  constexpr int threads = 64;
  server.set_keep_alive_timeout(patience_seconds);
  server.set_read_timeout(patience_seconds);
  server.set_write_timeout(patience_seconds);
  server.new_task_queue = [] { return new httplib::ThreadPool(threads); };
  // The library's default, SO_REUSEPORT, would let two servers share one port.
  server.set_socket_options([&listener](socket_t socket) {
    listener = socket;
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
}

// The last port again lets the tabs that are still open find the new server.
int bind_port(httplib::Server& server, int port, const fs::path& results) {
  const fs::path file = results / "state/marking-port";
  const auto last =
      static_cast<int>(std::strtol(try_read_file(file).value_or("").c_str(), nullptr, 10));
  int bound = port != 0 ? port : last;
  if (bound <= 0 || !server.bind_to_port(loopback, bound)) {
    bound = port == 0 ? server.bind_to_any_port(loopback) : -1;
  }
  if (bound < 0) {
    throw Error("cannot listen on port {}, which may be in use: choose another --port", port);
  }
  if (bound != last && access(file.parent_path().c_str(), W_OK) == 0) {
    write_file_atomically(file, std::to_string(bound), Durability::disposable);
  }
  return bound;
}

// Returns the trouble, if any. A run that is under way takes the marks in by itself.
std::string update_grades_if_free(MarkingSite& site, const fs::path& results) {
  try {
    if (ResultsFolder::is_finished(results) && site.grades_are_behind()) {
      update_grades(results);
    }
    return "";
  } catch (const std::exception& error) {
    return error.what();
  }
}

// Keeps grades.csv and the pages up with the marks, in a tenth of the time at most.
void update_grades_until(const sigset_t& endings, MarkingSite& site, const fs::path& results) {
  using Clock = std::chrono::steady_clock;
  std::string told;
  timespec pause = {};
  for (bool ends = false; !ends;) {
    ends = sigtimedwait(&endings, nullptr, &pause) > 0;
    const auto start = Clock::now();
    if (std::string trouble = update_grades_if_free(site, results); trouble != told) {
      told = std::move(trouble);
      std::cerr << (told.empty() ? "" : printable("The grades are not up to date: " + told + '\n'));
    }
    pause.tv_sec =
        1 + std::chrono::duration_cast<std::chrono::seconds>(9 * (Clock::now() - start)).count();
  }
}

[[noreturn]] void serve(const fs::path& results, int port) {
  MarkingSite site(results, read_file(own_executable().parent_path() / "mithril/mithril.js"));
  httplib::Server server;
  socket_t socket = -1;
  set_up(server, site, socket);
  const int bound = bind_port(server, port, results);
  // The library lets only five connections wait, and a page asks for more at once.
  listen(socket, SOMAXCONN);

  sigset_t endings;
  sigemptyset(&endings);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    sigaddset(&endings, signal);
  }
  pthread_sigmask(SIG_BLOCK, &endings, nullptr);
  const std::jthread listener([&] { server.listen_after_bind(); });
  std::cout << fmt::format(
                   "http://{}:{}/{}/\n"
                   "Open this address in a browser. Whoever has it, on this machine, can mark.\n"
                   "Every mark is saved at once in {}. Ctrl+C ends the server.\n",
                   loopback, bound, site.secret(), printable((results / "marks").string()))
            << std::flush;
  update_grades_until(endings, site, results);
  // Stopping the server would wait for every idle connection. No file is ever half written.
  std::_Exit(0);
}

}  // namespace
}  // namespace gradekit

int main(int argc, char** argv) {
  try {
    if (argc != 3) {
      throw gradekit::Error("this program is started by 'gradekit mark'");
    }
    gradekit::serve(argv[1], std::stoi(argv[2]));
  } catch (const std::exception& error) {
    std::cerr << "gradekit: " << gradekit::printable(error.what()) << '\n';
    return 2;
  }
}
