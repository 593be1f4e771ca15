// Linked last into every program. /tmp and /dev/shm are shared by the whole machine, and so are
// closed. A program that names them gets a folder in its working folder.
// These definitions are strong, so that they replace a sanitizer's. A student's own come first, so
// nothing here calls a function by one of the usual names.

#include <dlfcn.h>
#include <fcntl.h>
#include <glob.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

namespace {

constexpr std::size_t longest_path = 4096;
using Path = char[longest_path];

Path home;

[[gnu::constructor(101)]] void note_home() {
  syscall(SYS_getcwd, home, sizeof home);
}

// Null unless `text` starts with `start`, up to the first `stop` in that.
const char* after(const char* text, const char* start, char stop = 0) {
  for (; *start != stop && *start != 0; ++text, ++start) {
    if (*text != *start) {
      return nullptr;
    }
  }
  return text;
}

const char* within(const char* path, const char* folder, char stop = 0) {
  const char* rest = after(path, folder, stop);
  return rest != nullptr && (*rest == '/' || *rest == 0) ? rest : nullptr;
}

// The working folder itself may lie in /tmp. It, and what else is gradekit's, is left as it is
// named, for the barriers to decide.
bool is_gradekits(const char* rest, const char* place) {
  const char* rest_of_home = within(home, place);
  return *rest != 0 && (after(rest, "/gradekit-") != nullptr ||
                        (rest_of_home != nullptr && *rest_of_home != 0 &&
                         within(rest + 1, rest_of_home + 1, '/') != nullptr));
}

// A tool such as mkdir -p walks down a path a part at a time. On its way to the working folder it
// passes through the stand-in, from where the next part must lead back.
bool leads_home(const char* path, const char* place, const char* folder, Path& room) {
  const char* rest_of_home = path == nullptr ? nullptr : within(home, place);
  if (rest_of_home == nullptr || *rest_of_home == 0 ||
      within(path, rest_of_home + 1, '/') == nullptr ||
      syscall(SYS_getcwd, room, sizeof room) <= 0) {
    return false;
  }
  const char* below = within(room, home);
  const char* rest = below == nullptr || *below == 0 ? nullptr : after(below + 1, folder);
  return rest != nullptr && *rest == 0;
}

}  // namespace

/// By a relative path if it can be: a separate user may not pass through the folders above.
extern "C" const char* gradekit_stand_in(const char* folder, const char* rest,
                                         char (&room)[longest_path]) {
  const int error = errno;
  const char* below = syscall(SYS_getcwd, room, sizeof room) > 0 ? after(room, home) : nullptr;
  const char* top = below != nullptr && *below == 0 ? "." : home;
  std::snprintf(room, sizeof room, "%.2000s/%s", top, folder);
  syscall(SYS_mkdirat, AT_FDCWD, room, 0700);
  std::snprintf(room, sizeof room, "%.2000s/%s%s", top, folder, rest);
  errno = error;
  return room;
}

/// The path that stands for `path`: itself, or one that is written in `room`.
extern "C" const char* gradekit_real_path(const char* path, char (&room)[longest_path]) {
  const char* const places[][2] = {{"/tmp", ".tmp"}, {"/var/tmp", ".tmp"}, {"/dev/shm", ".shm"}};
  for (const auto& [place, folder] : places) {
    const char* rest = path == nullptr ? nullptr : within(path, place);
    if (rest != nullptr && !is_gradekits(rest, place)) {
      return gradekit_stand_in(folder, rest, room);
    }
    if (leads_home(path, place, folder, room)) {
      std::snprintf(room, sizeof room, "%s/%.4000s", place, path);
      return room;
    }
  }
  return path;
}

namespace {

// Every function below takes up to five integers or pointers, so one type serves them all.
using Function = long(long, long, long, long, long);

struct NamedCall {
  Function* usual;
  int position;  // Of the path
  long arguments[5];

  char* text(int at) const { return reinterpret_cast<char*>(arguments[at]); }
  long make() const {
    return usual(arguments[0], arguments[1], arguments[2], arguments[3], arguments[4]);
  }
  const char* redirect(int at, Path& room) {
    arguments[at] = reinterpret_cast<long>(gradekit_real_path(text(at), room));
    return text(at);
  }
  // For a path that outlasts the working folder of the moment, or that comes back to the program.
  void redirect_from_root(int at, Path& room, Path& whole) {
    if (redirect(at, room) == room && *room == '.') {
      std::snprintf(whole, sizeof whole, "%.2000s%.2000s", home, room + 1);
      arguments[at] = reinterpret_cast<long>(whole);
    }
  }
};

// Gives a path from the root the name that the program knows it by. False if it has no other.
bool name_back(char* path) {
  const char* const places[][2] = {{"/tmp", "/.tmp"}, {"/dev/shm", "/.shm"}};
  const char* below = path == nullptr || *home == 0 ? nullptr : within(path, home);
  for (const auto& [place, folder] : places) {
    const char* rest = below == nullptr ? nullptr : within(below, folder);
    if (rest != nullptr && path + __builtin_strlen(place) <= rest) {
      for (const char* from = place; *from != 0;) {
        *path++ = *from++;
      }
      while ((*path++ = *rest++) != 0) {
      }
      return true;
    }
  }
  return false;
}

long reads_name(NamedCall call) {
  Path room;
  call.redirect(call.position, room);
  return call.make();
}

long fills_template(NamedCall call) {
  Path room;
  char* given = call.text(0);
  const char* real = call.redirect(0, room);
  const long result = call.make();
  if (real != given) {
    char* to = given + __builtin_strlen(given);
    for (const char* from = real + __builtin_strlen(real); to > given && *--to != '/';) {
      *to = *--from;
    }
  }
  return result == reinterpret_cast<long>(room) ? reinterpret_cast<long>(given) : result;
}

long gives_name(NamedCall call) {
  const long result = call.position < 0 ? call.make() : reads_name(call);
  name_back(reinterpret_cast<char*>(result));
  return result;
}

long matches_names(NamedCall call) {
  Path room;
  Path whole;
  const char* given = call.text(0);
  call.redirect_from_root(0, room, whole);
  const long result = call.make();
  const auto* found = reinterpret_cast<glob_t*>(call.arguments[3]);
  if (static_cast<int>(result) == 0 && call.text(0) != given) {
    const std::size_t first = (call.arguments[1] & GLOB_DOOFFS) != 0 ? found->gl_offs : 0;
    for (std::size_t i = 0; i < found->gl_pathc; ++i) {
      name_back(found->gl_pathv[first + i]);
    }
  }
  return result;
}

// The kernel follows a link, so its target must be the real one.
long makes_link(NamedCall call) {
  Path room;
  Path whole;
  call.redirect_from_root(0, room, whole);
  return reads_name(call);
}

long reads_link(NamedCall call) {
  Path room;
  Path target;
  const int at = call.position;
  const char* link = call.redirect(at, room);
  const long length = syscall(SYS_readlinkat, at == 0 ? AT_FDCWD : call.arguments[0], link, target,
                              sizeof target - 1);
  target[length < 0 ? 0 : length] = 0;
  if (!name_back(target)) {
    return call.make();
  }
  long count = 0;
  for (; count < call.arguments[at + 2] && target[count] != 0; ++count) {
    call.text(at + 1)[count] = target[count];
  }
  return count;
}

// `usual` starts as a sanitizer's version of the function, if there is one.
Function* usual_function(Function*& usual, const char* name) {
  // Before glibc 2.36, dlsym finds a realpath that cannot allocate its result.
  if (usual == nullptr && within(name, "realpath") != nullptr) {
    usual = reinterpret_cast<Function*>(dlvsym(RTLD_NEXT, name, "GLIBC_2.3"));
  }
  if (usual == nullptr) {
    usual = reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
  }
  return usual;
}

}  // namespace

#define REDIRECT(name, position, use)                                               \
  extern "C" [[gnu::weak]] long __interceptor_##name(long, long, long, long, long); \
  long redirected_##name(long, long, long, long, long) asm(#name);                  \
  long redirected_##name(long a, long b, long c, long d, long e) {                  \
    static Function* usual = __interceptor_##name;                                  \
    return use({usual_function(usual, #name), position, {a, b, c, d, e}});          \
  }
#define REDIRECT_WITH_64(name, position, use) \
  REDIRECT(name, position, use) REDIRECT(name##64, position, use)

REDIRECT_WITH_64(open, 0, reads_name)
REDIRECT_WITH_64(openat, 1, reads_name)
REDIRECT_WITH_64(creat, 0, reads_name)
REDIRECT_WITH_64(fopen, 0, reads_name)
REDIRECT_WITH_64(freopen, 0, reads_name)
REDIRECT_WITH_64(scandir, 0, reads_name)
REDIRECT_WITH_64(mkstemp, 0, fills_template)
REDIRECT_WITH_64(mkstemps, 0, fills_template)
REDIRECT_WITH_64(mkostemp, 0, fills_template)
REDIRECT_WITH_64(mkostemps, 0, fills_template)
REDIRECT(mkdtemp, 0, fills_template)
REDIRECT(__open_2, 0, reads_name)
REDIRECT(__openat_2, 1, reads_name)
REDIRECT(__open64_2, 0, reads_name)
REDIRECT(mkdir, 0, reads_name)
REDIRECT(rmdir, 0, reads_name)
REDIRECT(chdir, 0, reads_name)
REDIRECT(opendir, 0, reads_name)
REDIRECT(access, 0, reads_name)
REDIRECT(unlink, 0, reads_name)
REDIRECT(unlinkat, 1, reads_name)
REDIRECT(remove, 0, reads_name)
REDIRECT(statx, 1, reads_name)
REDIRECT(faccessat, 1, reads_name)
REDIRECT(euidaccess, 0, reads_name)
REDIRECT(eaccess, 0, reads_name)
REDIRECT(mkdirat, 1, reads_name)
REDIRECT(pathconf, 0, reads_name)
REDIRECT_WITH_64(statfs, 0, reads_name)
REDIRECT_WITH_64(statvfs, 0, reads_name)
REDIRECT_WITH_64(ftw, 0, reads_name)
REDIRECT_WITH_64(nftw, 0, reads_name)
REDIRECT_WITH_64(glob, 0, matches_names)
REDIRECT(realpath, 0, gives_name)
REDIRECT(__realpath_chk, 0, gives_name)
REDIRECT(canonicalize_file_name, 0, gives_name)
REDIRECT(getcwd, -1, gives_name)
REDIRECT(__getcwd_chk, -1, gives_name)
REDIRECT(readlink, 0, reads_link)
REDIRECT(__readlink_chk, 0, reads_link)
REDIRECT(readlinkat, 1, reads_link)
REDIRECT(symlink, 1, makes_link)
REDIRECT(symlinkat, 2, makes_link)
#if __GLIBC_PREREQ(2, 33)
REDIRECT_WITH_64(stat, 0, reads_name)
REDIRECT_WITH_64(lstat, 0, reads_name)
REDIRECT_WITH_64(fstatat, 1, reads_name)
#endif
