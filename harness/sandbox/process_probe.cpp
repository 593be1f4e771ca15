// The supervisor's side of harness/model/probe.hpp.

#include <sys/syscall.h>

#include <algorithm>
#include <cstring>

#include "harness/model/probe.hpp"
#include "harness/sandbox/process.hpp"

namespace gradekit {

// A program need not answer, so it gets only a moment of its own time to do so.
void Process::probe(int samples) {
  constexpr double most_seconds = 0.1;
  constexpr int most_ticks_asleep = 3;
  constexpr std::chrono::seconds longest_wait(10);
  constexpr std::size_t most_bytes = 32 << 20;
  if (!m_answers.fd) {
    return;
  }
  drain();
  m_answers.received.clear();
  const Usage before = m_meter->sample();
  const ThreadId target = before.busy.value_or(ThreadId{m_id, m_id});
  syscall(SYS_tgkill, target.process, target.thread, probe::signal_number);

  const std::size_t bytes_before = m_bytes_read;
  const auto deadline = Clock::now() + longest_wait;
  int ticks_asleep = 0;
  while (m_answers.received.size() < static_cast<std::size_t>(samples) * sizeof(probe::Sample) &&
         m_bytes_read - bytes_before < most_bytes && !exchange()) {
    if (Clock::now() - m_last_sample >= tick) {
      const Usage usage = m_meter->sample();
      m_last_sample = Clock::now();
      ticks_asleep += usage.busy ? 0 : 1;
      if (usage.cpu_seconds - before.cpu_seconds > most_seconds ||
          ticks_asleep > most_ticks_asleep || m_last_sample > deadline) {
        break;
      }
    }
  }
  read_activity(samples);
}

void Process::read_activity(int samples) {
  std::string_view bytes = m_answers.received;
  for (probe::Sample sample{}; samples > 0 && bytes.size() >= sizeof sample; --samples) {
    std::memcpy(&sample, bytes.data(), sizeof sample);
    bytes.remove_prefix(sizeof sample);
    m_activity.samples.emplace_back(
        sample.frames, sample.frames + std::min<std::uint32_t>(sample.depth, probe::deepest));
    m_activity.input_ended = sample.input_ended != 0;
    m_activity.input_refused = sample.input_refused != 0;
  }
  m_answers.received.clear();
}

}  // namespace gradekit
