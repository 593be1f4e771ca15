// Linked last into every program, under the same rules as shared_places.cpp. Shared memory and
// named semaphores become files in the program's stand-in for /dev/shm.

#include <fcntl.h>
#include <semaphore.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdarg>
#include <cstdio>

// From shared_places.cpp.
extern "C" const char* gradekit_stand_in(const char* folder, const char* rest, char (&room)[4096]);

namespace {

using Path = char[4096];

const char* shared_object(const char* kind, const char* name, Path& room) {
  char rest[300];
  std::snprintf(rest, sizeof rest, "/%s%.255s", kind, name + (*name == '/' ? 1 : 0));
  return gradekit_stand_in(".shm", rest, room);
}

// ThreadSanitizer knows a semaphore by its address, so each is mapped once, and stays so.
sem_t* mapped(int file, ino_t identity) {
  struct Mapping {
    ino_t identity;
    void* address;
  };
  static Mapping known[256];
  static unsigned count = 0;
  for (const Mapping& one : known) {
    if (one.identity == identity) {
      return static_cast<sem_t*>(one.address);
    }
  }
  const long address =
      syscall(SYS_mmap, nullptr, sizeof(sem_t), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0L);
  if (address == -1) {
    return SEM_FAILED;
  }
  Mapping& slot = known[__atomic_fetch_add(&count, 1, __ATOMIC_RELAXED) % 256];
  slot = {identity, reinterpret_cast<void*>(address)};
  return static_cast<sem_t*>(slot.address);
}

int nameless_file(std::size_t size) {
  char thread[24];
  std::snprintf(thread, sizeof thread, "%ld", syscall(SYS_gettid));
  Path room;
  const char* path = shared_object("map.", thread, room);
  const auto file = static_cast<int>(syscall(SYS_openat, AT_FDCWD, path, O_CREAT | O_RDWR, 0600));
  syscall(SYS_unlinkat, AT_FDCWD, path, 0);
  syscall(SYS_ftruncate, file, size);
  return file;
}

// The file is locked, so whoever finds it empty sets the semaphore up.
sem_t* semaphore_in(int file, bool may_create, unsigned value) {
  struct stat status {};
  syscall(SYS_fstat, file, &status);
  if (status.st_size > 0) {
    return mapped(file, status.st_ino);
  }
  errno = ENOENT;
  if (!may_create || syscall(SYS_ftruncate, file, sizeof(sem_t)) != 0) {
    return SEM_FAILED;
  }
  sem_t* semaphore = mapped(file, status.st_ino);
  return semaphore != SEM_FAILED && sem_init(semaphore, 1, value) == 0 ? semaphore : SEM_FAILED;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

[[gnu::weak]] void* __interceptor_mmap(void*, std::size_t, int, int, int, off_t);

// The barriers refuse shared memory that has no file behind it, since nothing would bound its size.
void* mmap(void* address, std::size_t size, int access, int flags, int file,
           off_t offset) noexcept {
  const bool needs_file = (flags & MAP_SHARED) != 0 && (flags & MAP_ANONYMOUS) != 0;
  if (needs_file) {
    file = nameless_file(size);
    flags &= ~MAP_ANONYMOUS;
    offset = 0;
  }
  void* memory =
      __interceptor_mmap != nullptr
          ? __interceptor_mmap(address, size, access, flags, file, offset)
          : reinterpret_cast<void*>(syscall(SYS_mmap, address, size, access, flags, file, offset));
  if (needs_file && file >= 0) {
    syscall(SYS_close, file);
  }
  return memory;
}

[[gnu::alias("mmap")]] void* mmap64(void*, std::size_t, int, int, int, off64_t) noexcept;

int shm_open(const char* name, int flags, mode_t mode) {
  Path room;
  return static_cast<int>(
      syscall(SYS_openat, AT_FDCWD, shared_object("", name, room), flags | O_CLOEXEC, mode));
}

int shm_unlink(const char* name) {
  Path room;
  return static_cast<int>(syscall(SYS_unlinkat, AT_FDCWD, shared_object("", name, room), 0));
}

sem_t* sem_open(const char* name, int flags, ...) noexcept {
  unsigned value = 0;
  if ((flags & O_CREAT) != 0) {
    va_list rest;
    va_start(rest, flags);
    static_cast<void>(va_arg(rest, mode_t));
    value = va_arg(rest, unsigned);
    va_end(rest);
  }
  Path room;
  const auto file =
      static_cast<int>(syscall(SYS_openat, AT_FDCWD, shared_object("sem.", name, room),
                               (flags & (O_CREAT | O_EXCL)) | O_RDWR, 0600));
  if (file < 0) {
    return SEM_FAILED;
  }
  while (syscall(SYS_flock, file, LOCK_EX) != 0 && errno == EINTR) {
  }
  sem_t* semaphore = semaphore_in(file, (flags & O_CREAT) != 0, value);
  syscall(SYS_flock, file, LOCK_UN);
  syscall(SYS_close, file);
  return semaphore;
}

int sem_close(sem_t* /*semaphore*/) noexcept {
  return 0;
}

int sem_unlink(const char* name) noexcept {
  Path room;
  return static_cast<int>(syscall(SYS_unlinkat, AT_FDCWD, shared_object("sem.", name, room), 0));
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
