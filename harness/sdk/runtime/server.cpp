// Runs in the student's process and answers the judge's calls. It knows no expected value and no
// score, so there is nothing here for a submission to take or to falsify but its own answers.

#include <cxxabi.h>
#include <fcntl.h>
#include <stdio_ext.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <map>
#include <stdexcept>

#include "gradekit/adapter.hpp"
#include "harness/model/protocol.hpp"
#include "harness/sdk/runtime/exchange.hpp"
#include "harness/sdk/runtime/throw_site.hpp"

extern "C" {
[[gnu::weak]] int __real_main(int argc, char** argv, char** environment);
[[gnu::weak]] int __lsan_do_recoverable_leak_check();
void gradekit_clear_stack();
}

namespace gradekit::adapter {
namespace {

using namespace protocol;

struct Kept {
  void* object = nullptr;
  const char* type = nullptr;
  std::shared_ptr<void> arguments;
};

// Never destroyed: a student's exit() must not run into destructors of ours.
struct Tables {
  std::map<std::string, Thunk> thunks;
  std::map<std::string, Codec> codecs;
  std::map<std::uint32_t, Kept> objects;
};

Tables& tables() {
  static Tables& all = *new Tables;
  return all;
}

std::string key_of(const std::string& owner, const char* name) {
  return owner.empty() ? name : owner + "::" + name;
}

// Reads whole batches at once, which saves most system calls.
class Inbox {
public:
  wire::Reader next() {
    std::uint32_t size = 0;
    fill(sizeof size);
    std::memcpy(&size, m_bytes.data() + m_start, sizeof size);
    m_start += sizeof size;
    fill(size);
    m_start += size;
    return {m_bytes.data() + m_start - size, size};
  }

private:
  void fill(std::size_t wanted) {
    while (m_bytes.size() - m_start < wanted) {
      m_bytes.erase(0, std::exchange(m_start, 0));
      const ssize_t size = read(channel_fd, m_buffer, sizeof m_buffer);
      if (size > 0) {
        m_bytes.append(m_buffer, static_cast<std::size_t>(size));
      } else if (size == 0 || errno != EINTR) {
        _exit(0);
      }
    }
  }

  std::string m_bytes;
  std::size_t m_start = 0;
  char m_buffer[1 << 14] = {};
};

void send_reply(const Reply& reply, const std::string& result) {
  const std::string message = wire::encode(wire::encode(reply) + result);
  for (std::size_t sent = 0; sent < message.size();) {
    const ssize_t size = write(channel_fd, message.data() + sent, message.size() - sent);
    if (size > 0) {
      sent += static_cast<std::size_t>(size);
    } else if (errno != EINTR) {
      _exit(0);
    }
  }
}

// A real descriptor, so that scanf and getchar see the text as std::cin does.
void set_input(const std::string& text) {
  int ends[2];
  if (pipe2(ends, O_NONBLOCK) != 0 || write(ends[1], text.data(), text.size()) < 0) {
    std::abort();
  }
  close(ends[1]);
  while (std::cin.rdbuf()->sbumpc() != EOF) {
  }
  dup2(ends[0], STDIN_FILENO);
  close(ends[0]);
  __fpurge(stdin);
  std::clearerr(stdin);
  std::cin.clear();
}

template <class Standard>
void add_if_derived(const std::exception& error, const char* name, Thrown& thrown) {
  if (dynamic_cast<const Standard*>(&error) != nullptr) {
    thrown.types.emplace_back(name);
  }
}

Thrown describe_current_exception() {
  Thrown thrown{{}, "", last_throw_site()};
  const char* mangled = abi::__cxa_current_exception_type()->name();
  char* name = abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr);
  thrown.types.emplace_back(name != nullptr ? name : mangled);
  std::free(name);
  try {
    throw;
  } catch (const std::exception& error) {
    thrown.what = error.what();
    thrown.types.emplace_back("std::exception");
    add_if_derived<std::logic_error>(error, "std::logic_error", thrown);
    add_if_derived<std::invalid_argument>(error, "std::invalid_argument", thrown);
    add_if_derived<std::domain_error>(error, "std::domain_error", thrown);
    add_if_derived<std::length_error>(error, "std::length_error", thrown);
    add_if_derived<std::out_of_range>(error, "std::out_of_range", thrown);
    add_if_derived<std::runtime_error>(error, "std::runtime_error", thrown);
    add_if_derived<std::range_error>(error, "std::range_error", thrown);
    add_if_derived<std::overflow_error>(error, "std::overflow_error", thrown);
    add_if_derived<std::underflow_error>(error, "std::underflow_error", thrown);
  } catch (const char* text) {
    thrown.what = text;
  } catch (const std::string& text) {
    thrown.types = {"std::string"};
    thrown.what = text;
  } catch (...) {
    // Its type is all that can be known.
  }
  return thrown;
}

Status perform(const Request& request, wire::Reader& in, wire::Writer& out) {
  switch (request.operation) {
    case Operation::call: {
      const auto thunk = tables().thunks.find(request.entry);
      if (thunk == tables().thunks.end()) {
        return Status::missing;
      }
      Exchange exchange{in, out, thunk->second,
                        request.self == 0 ? nullptr : find_object(request.self), request.created};
      tables().codecs.at(request.entry)(exchange);
      break;
    }
    case Operation::destroy:
      if (const auto kept = tables().objects.extract(request.self)) {
        tables().thunks.at(key_of(kept.mapped().type, "~"))(kept.mapped().object, nullptr, nullptr);
      }
      break;
    case Operation::set_input:
      set_input(wire::take<std::string>(in));
      break;
    case Operation::list_entries:
      out.count(tables().thunks.size());
      for (const auto& entry : tables().thunks) {
        wire::put(out, entry.first);
      }
      break;
    case Operation::check_leaks:
      gradekit_clear_stack();
      if (__lsan_do_recoverable_leak_check != nullptr && __lsan_do_recoverable_leak_check() != 0) {
        std::abort();
      }
      break;
  }
  return Status::returned;
}

[[noreturn]] void serve() {
  Inbox inbox;
  std::uint32_t failed_batch = 0;
  while (true) {
    wire::Reader in = inbox.next();
    const auto request = wire::take<Request>(in);
    if (request.batch == failed_batch) {
      continue;
    }
    Reply reply{request.tag};
    std::string result;
    try {
      wire::Writer out(result);
      reply.status = perform(request, in, out);
    } catch (...) {
      reply.status = Status::threw;
      result = wire::encode(describe_current_exception());
    }
    if (reply.status != Status::returned) {
      failed_batch = request.batch;
    }
    std::cout.flush();
    std::fflush(stdout);
    send_reply(reply, result);
  }
}

}  // namespace

bool expose(const char* owner, const char* name, Thunk thunk) {
  return thunk != nullptr && tables().thunks.emplace(key_of(owner, name), thunk).second;
}

bool expose_codec(const char* owner, const char* name, Codec codec) {
  return tables().codecs.emplace(key_of(owner, name), codec).second;
}

void* find_object(std::uint32_t number) {
  return tables().objects.at(number).object;
}

void keep_object(std::uint32_t number, void* object, const char* type,
                 std::shared_ptr<void> arguments) {
  tables().objects[number] = {object, type, std::move(arguments)};
}

}  // namespace gradekit::adapter

// Called by the stand-ins that take the place of functions which were never defined.
extern "C" [[noreturn]] void gradekit_undefined(const char* name) {
  std::fprintf(stderr, "\n%s%s\n", gradekit::protocol::undefined_marker, name);
  std::abort();
}

// The linker sends the start of the program here, so one link serves both uses.
extern "C" int __wrap_main(int argc, char** argv, char** environment) {
  if (std::getenv(gradekit::protocol::serve_variable) != nullptr) {
    gradekit::adapter::serve();
  }
  const int code = __real_main(argc, argv, environment);
  gradekit_clear_stack();
  return code;
}
