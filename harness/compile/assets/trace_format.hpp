#ifndef GRADEKIT_TRACE_FORMAT_HPP
#define GRADEKIT_TRACE_FORMAT_HPP

// What a traced program writes to its channel as it ends: the marker, and then records of 64-bit
// words. The first word of each holds its Record and, from bit 8 on, how many words follow. A trace
// is the student's to forge, so it only ever words a failure.

namespace gradekit::trace_format {

constexpr char marker[] = "gradekit-trace-1";

/// Where in the code a hook is.
enum class Hook {
  line,
  after_call,
  before_scanf,
  after_scanf,
  before_extraction,
  after_extraction
};

enum class Record {
  region,      ///< Address, size, and the byte that it holds until a `word` says otherwise
  word,        ///< Address and value. It has changed since the step before
  step,        ///< Site, bytes printed, pc, and then rbx, rbp, rsp and r12 to r15
  printed,     ///< Site, bytes printed after it, and the number of its step or `none`
  short_read,  ///< Site, step or `none`, values read and wanted, the target, and the next input
  site,        ///< Number, line, column, count, last time, frame, and the file's name
  end,         ///< Ending, time, and whether the step before it has all of the last state
  scratch,     ///< After a prologue: rbp, and then rax, rdx, rcx, rsi, rdi and r8 to r11
};

enum class Ending { exited, crashed, out_of_steps };

constexpr unsigned long none = ~0UL;

}  // namespace gradekit::trace_format

#endif
