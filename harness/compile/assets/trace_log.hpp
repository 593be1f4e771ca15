#ifndef GRADEKIT_TRACE_LOG_HPP
#define GRADEKIT_TRACE_LOG_HPP

// The log of tracer.cpp, and the regions of memory whose changes go into it. It is in static
// storage, as the tracer must not allocate. Nothing else may include this.

#include "trace_format.hpp"

namespace gradekit::trace_format {

using Word = unsigned long;

namespace {

constexpr Word log_words = 1 << 20;
constexpr Word stack_words = 1 << 20;
constexpr Word copy_words = 1 << 21;
constexpr Word most_regions = 1024;

// `copy` holds each word as it was last logged, XOR `blank`.
struct Region {
  Word address, words, blank;
  Word* copy;
};

Word log[log_words], logged = 0, log_limit = log_words / 2;
Word copies[stack_words + copy_words], copied = 0;
Region regions[most_regions];
Word region_count = 0;
Word words_compared = 0;

bool add(Record record, const Word* words, Word count, const char* text = "", Word length = 0) {
  const Word text_words = (length + 7) / 8;
  if (logged + 1 + count + text_words > log_limit) {
    return false;
  }
  log[logged++] = static_cast<Word>(record) | (count + text_words) << 8;
  for (Word i = 0; i < count; ++i) {
    static_cast<volatile Word&>(log[logged++]) = words[i];
  }
  for (Word i = 0; i < length; ++i) {
    log[logged + i / 8] |= Word{static_cast<unsigned char>(text[i])} << i % 8 * 8;
  }
  logged += text_words;
  return true;
}

template <Word count>
bool add(Record record, const Word (&words)[count]) {
  return add(record, words, count);
}

void watch(Word address, Word size, Word blank) {
  const Word words = (size + 7) / 8;
  if (region_count < most_regions && copied + words <= stack_words + copy_words &&
      add(Record::region, {address, size, blank & 0xff})) {
    regions[region_count++] = {address, words, blank, copies + copied};
    copied += words;
  }
}

// The stack is the first region, and is in use from `stack` upwards.
bool log_changes(Word stack) {
  for (Word r = 0; r < region_count; ++r) {
    const auto [address, words, blank, copy] = regions[r];
    const Word start = r == 0 && stack > address ? (stack - address) / 8 : 0;
    for (Word i = start; i < words; ++i) {
      const Word value = reinterpret_cast<const Word*>(address)[i];
      if ((value ^ blank) != copy[i]) {
        if (!add(Record::word, {address + 8 * i, value})) {
          return false;
        }
        copy[i] = value ^ blank;
      }
    }
    words_compared += start < words ? words - start : 0;
  }
  return true;
}

}  // namespace
}  // namespace gradekit::trace_format

#endif
