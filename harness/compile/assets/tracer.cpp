// Linked into a traced build, whose code calls gradekit_hook at each statement and after each call.
// It counts every site and notes which of them prints each byte. For the first steps, and for the
// last one, it also notes each word that has changed on the stack, in a global or on the heap.
// It runs on a stack of its own and calls nothing that a sanitizer intercepts.

#include <fcntl.h>
#include <stdio_ext.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>

#include "trace_log.hpp"

#ifdef __x86_64__

namespace gradekit::trace_format {

// The next two are laid out by compile/tracing.cpp.
struct Site {
  const char* file;
  Word line, column, hook;
  Word count, last, frame;
};
struct Global {
  Word address, size;
};

struct Registers {
  Word rax, rdx, rcx, rbx, rsi, rdi, rbp, r8, r9, r10, r11, r12, r13, r14, r15;
};

extern "C" {
[[gnu::weak]] extern Site __start_gradekit_sites[], __stop_gradekit_sites[];
[[gnu::weak]] extern Global __start_gradekit_globals[], __stop_gradekit_globals[];
extern void* __libc_stack_end;
[[gnu::weak]] void __sanitizer_set_death_callback(void (*callback)());
[[gnu::weak]] int __sanitizer_install_malloc_and_free_hooks(void (*made)(const void*, Word),
                                                            void (*freed)(const void*));

__thread bool gradekit_listens = false;  // Only in the first thread, and not within a hook
Word* gradekit_program_stack = nullptr;  // The flags, the return address and the site
Word gradekit_filling = 0;
alignas(16) char gradekit_own_stack[1 << 16];
}

namespace {

constexpr Word every_byte = 0x0101010101010101;
constexpr Word most_time = 1'000'000;
constexpr Word most_steps = 20'000;
constexpr Word most_words_compared = 40'000'000;
constexpr int channel = 3;
constexpr unsigned char usual_heap_byte = 0xbe;

Word heap_filling = 0;
Word now = 0, steps = 0;
bool is_detailed = true, has_finished = false;
Word last_step[10];
long process = 0, real_output = -1;
Word printed = 0;
Word targets[5], wanted = 0, short_reads = 0;

void fill(Word address, Word size, Word filling) {
  asm volatile("rep stosb" : "+D"(address), "+c"(size) : "a"(filling) : "memory");
}

// calloc's memory does not have the sanitizer's byte, and must stay as it is.
void on_allocation(const void* block, Word size) {
  constexpr Word most_filled = 1 << 20;
  const auto address = reinterpret_cast<Word>(block);
  if (!gradekit_listens || size == 0) {
    return;
  }
  const bool is_blank = *static_cast<const unsigned char*>(block) == usual_heap_byte;
  if (is_blank) {
    fill(address, size < most_filled ? size : most_filled, heap_filling);
  }
  if (now > 0 && size <= most_filled) {
    watch(address, size, is_blank ? heap_filling : 0);
  }
}

void on_release(const void* block) {
  for (Word r = 1; gradekit_listens && r < region_count; ++r) {
    if (regions[r].address == reinterpret_cast<Word>(block)) {
      add(Record::region, {regions[r].address, 0, 0});
      regions[r] = regions[--region_count];
    }
  }
}

void send(long file, const void* bytes, Word size) {
  for (Word sent = 0; sent < size;) {
    const long count =
        syscall(SYS_write, file, static_cast<const char*>(bytes) + sent, size - sent);
    if (count < 0 && errno != EINTR && errno != EAGAIN) {
      return;
    }
    sent += count > 0 ? static_cast<Word>(count) : 0;
  }
}

void restore_output() {
  static char bytes[1 << 14];
  long count = 0;
  for (long at = 0; (count = syscall(SYS_pread64, 1, bytes, sizeof bytes, at)) > 0; at += count) {
    send(real_output, bytes, static_cast<Word>(count));
  }
  syscall(SYS_dup2, real_output, 1);
}

void finish(Ending ending) {
  if (has_finished || syscall(SYS_getpid) != process) {
    return;
  }
  has_finished = true;
  gradekit_listens = false;
  log_limit = log_words;
  for (const Site* site = __start_gradekit_sites; site != __stop_gradekit_sites; ++site) {
    Word length = 0;
    while (static_cast<const volatile char*>(site->file)[length] != 0) {
      ++length;
    }
    const auto number = static_cast<Word>(site - __start_gradekit_sites);
    const Word words[] = {number, site->line, site->column, site->count, site->last, site->frame};
    if (site->count > 0) {
      add(Record::site, words, 6, site->file, length);
    }
  }
  log_limit = log_words - 16;
  const bool is_whole = ending != Ending::exited && now > 0 && log_changes(last_step[5]);
  log_limit = log_words;
  if (is_whole) {
    add(Record::step, last_step);
  }
  add(Record::end, {static_cast<Word>(ending), now, is_whole});
  if (real_output >= 0) {
    restore_output();
  }
  send(channel, marker, sizeof marker - 1);
  send(channel, log, logged * sizeof(Word));
}

struct Buffer : std::streambuf {
  static long unwritten(std::streambuf* buffer) {
    return buffer == nullptr ? 0 : (buffer->*&Buffer::pptr)() - (buffer->*&Buffer::pbase)();
  }
  static const char* next(std::streambuf* buffer) { return (buffer->*&Buffer::gptr)(); }
  static const char* end(std::streambuf* buffer) { return (buffer->*&Buffer::egptr)(); }
};

// Standard output is a file here, so that its position tells how much was written.
void note_output(Word site) {
  static bool is_in_order = true;
  const long in_cout = Buffer::unwritten(std::cout.rdbuf());
  const auto in_stdout = static_cast<long>(__fpending(stdout));
  is_in_order = is_in_order && real_output >= 0 && (in_cout == 0 || in_stdout == 0);
  const auto total = static_cast<Word>(syscall(SYS_lseek, 1, 0, SEEK_CUR) + in_cout + in_stdout);
  if (is_in_order && total > printed) {
    is_in_order = add(Record::printed, {site, total, is_detailed ? steps - 1 : none});
    printed = total;
  }
}

// Those that count towards what scanf returns.
Word conversions_in(const char* format) {
  Word count = 0;
  for (const char* at = format; at[0] != 0 && at[1] != 0; ++at) {
    if (*at == '%') {
      ++at;
      count += *at != '%' && *at != '*' && *at != 'n' ? 1 : 0;
    }
  }
  return count;
}

void note_short_read(Word site, Word got) {
  constexpr Word most_noted = 8;
  constexpr long longest_text = 16;
  const bool has_buffer = Buffer::next(std::cin.rdbuf()) != nullptr;
  const char* next = has_buffer ? Buffer::next(std::cin.rdbuf()) : stdin->_IO_read_ptr;
  const long left = (has_buffer ? Buffer::end(std::cin.rdbuf()) : stdin->_IO_read_end) - next;
  const Word words[] = {site, is_detailed ? steps - 1 : none, got, wanted,
                        got < 5 ? targets[got] : 0};
  if (short_reads++ < most_noted) {
    add(Record::short_read, words, 5, next,
        static_cast<Word>(left < longest_text ? left : longest_text));
  }
}

void note_input(Word site, Hook hook, const Registers& registers) {
  if (hook == Hook::before_scanf || hook == Hook::before_extraction) {
    const bool reads_cin = registers.rdi == reinterpret_cast<Word>(&std::cin) && !std::cin.fail();
    wanted = hook == Hook::before_scanf
                 ? conversions_in(reinterpret_cast<const char*>(registers.rdi))
                 : Word{reads_cin};
    targets[0] = registers.rsi;
    targets[1] = registers.rdx;
    targets[2] = registers.rcx;
    targets[3] = registers.r8;
    targets[4] = registers.r9;
  } else if (hook == Hook::after_scanf || hook == Hook::after_extraction) {
    const int got = hook == Hook::after_scanf ? static_cast<int>(registers.rax) : !std::cin.fail();
    if (const Word count = got < 0 ? 0 : static_cast<Word>(got); count < wanted) {
      note_short_read(site, count);
    }
  }
}

void on_crash() {
  finish(Ending::crashed);
}

void on_signal(int number) {
  on_crash();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void redirect_output() {
  constexpr int high_descriptor = 50;
  const char* name = "gradekit-traced-output";
  const int file = isatty(1) != 0 ? -1 : open(name, O_RDWR | O_CREAT | O_EXCL, 0600);
  if (file >= 0) {
    unlink(name);
    real_output = fcntl(1, F_DUPFD_CLOEXEC, high_descriptor);
    dup2(file, 1);
    close(file);
  }
}

[[gnu::constructor(102)]] void start() {
  static const std::ios_base::Init streams;
#ifdef __clang__
  constexpr Word compilers_byte = 0xaa;
#else
  constexpr Word compilers_byte = 0xfe;
#endif
  const char* given = std::getenv("GRADEKIT_FILLING");
  const Word byte = given == nullptr ? usual_heap_byte : std::strtoul(given, nullptr, 10);
  heap_filling = every_byte * byte;
  gradekit_filling = every_byte * (byte == usual_heap_byte ? compilers_byte : byte);
  process = getpid();
  redirect_output();
  watch((reinterpret_cast<Word>(__libc_stack_end) & ~Word{7}) - 8 * stack_words, 8 * stack_words,
        gradekit_filling);
  for (const Global* one = __start_gradekit_globals; one != __stop_gradekit_globals; ++one) {
    watch(one->address, one->size, 0);
  }
  if (__sanitizer_install_malloc_and_free_hooks != nullptr) {
    __sanitizer_install_malloc_and_free_hooks(on_allocation, on_release);
    __sanitizer_set_death_callback(on_crash);
  } else {
    for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
      std::signal(number, on_signal);
    }
  }
  gradekit_listens = true;
}

// A function that calls no other may keep the base of its arrays in a scratch register, and reuse
// that after their last use. So these are logged once, at the step after the one that makes a
// frame.
bool log_scratch(const Registers& r) {
  const bool follows_prologue = last_step[4] == r.rbp && last_step[5] == r.rbp;
  return !follows_prologue ||
         add(Record::scratch, {r.rbp, r.rax, r.rdx, r.rcx, r.rsi, r.rdi, r.r8, r.r9, r.r10, r.r11});
}

[[gnu::destructor(102)]] void stop() {
  finish(Ending::exited);
}

}  // namespace

// What lies below the stack pointer is filled, so the next frame starts out unset in a known way.
extern "C" void gradekit_step(const Registers& registers) {
  const int error = errno;
  const auto stack = reinterpret_cast<Word>(gradekit_program_stack + 3);
  const Word room = now == 0 ? 1 << 19 : is_detailed ? 1 << 14 : 1 << 9;
  fill(reinterpret_cast<Word>(gradekit_program_stack) - room, room, gradekit_filling);
  Site& site = *reinterpret_cast<Site*>(gradekit_program_stack[2]);
  const auto number = static_cast<Word>(&site - __start_gradekit_sites);
  const auto hook = static_cast<Hook>(site.hook);
  site.last = ++now;
  ++site.count;
  site.frame = registers.rbp;
  if (hook == Hook::after_call) {
    note_output(number);
  }
  note_input(number, hook, registers);
  is_detailed = is_detailed && log_scratch(registers);
  Word* word = last_step;
  for (const Word value : {number, printed, gradekit_program_stack[1], registers.rbx, registers.rbp,
                           stack, registers.r12, registers.r13, registers.r14, registers.r15}) {
    *static_cast<volatile Word*>(word++) = value;
  }
  is_detailed = is_detailed && steps < most_steps && words_compared < most_words_compared &&
                log_changes(stack) && add(Record::step, last_step);
  steps += is_detailed ? 1 : 0;
  if (now == most_time) {
    finish(Ending::out_of_steps);
    syscall(SYS_exit_group, 0);
  }
  errno = error;
}

// It changes no register and no flag. The flags' own place on the stack is filled last.
asm(R"(
  .pushsection .text
  .globl gradekit_hook
gradekit_hook:
  pushfq
  cmpb $0, %fs:gradekit_listens@tpoff
  je 1f
  movb $0, %fs:gradekit_listens@tpoff
  movq %rsp, gradekit_program_stack(%rip)
  leaq gradekit_own_stack+65536(%rip), %rsp
  .irp name, r15, r14, r13, r12, r11, r10, r9, r8, rbp, rdi, rsi, rbx, rcx, rdx, rax
  pushq %\name
  .endr
  subq $520, %rsp
  fxsave64 (%rsp)
  leaq 520(%rsp), %rdi
  call gradekit_step
  fxrstor64 (%rsp)
  addq $520, %rsp
  .irp name, rax, rdx, rcx, rbx, rsi, rdi, rbp, r8, r9, r10, r11, r12, r13, r14, r15
  popq %\name
  .endr
  movq gradekit_program_stack(%rip), %rsp
  movb $1, %fs:gradekit_listens@tpoff
1:
  popfq
  pushq gradekit_filling(%rip)
  leaq 8(%rsp), %rsp
  ret $8
  .popsection
)");

}  // namespace gradekit::trace_format

#endif
