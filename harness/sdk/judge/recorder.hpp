#pragma once

// Records what the reference answers, and plays it back in a handout.
//
// The reference has state, so an answer is known by its question and the questions before it. Those
// of other trials are left out, so that a small input is known however a check comes to it. That is
// wrong for a reference that remembers earlier trials, so a check is recorded twice, the second
// time with smaller inputs in between. If any answer differs, only the first time is kept, with its
// whole history.

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "gradekit/handle.hpp"
#include "harness/sdk/judge/job.hpp"

namespace gradekit {

class Recorder {
public:
  enum class Mode {
    off,
    record,
    record_smaller,  ///< The second time, when properties try smaller inputs too
    replay,
  };

  /// For one run of a check.
  void start_recording(Mode mode);
  void start_replay(const RecordedCalls& recorded);
  RecordedCalls finish_recording();

  Mode mode() const { return m_mode; }
  /// How much it has recorded.
  std::size_t bytes() const { return m_bytes; }

  /// The first returns what the second needs to forget the trial's questions.
  std::uint64_t enter_trial() const { return m_keys.in_trial; }
  void leave_trial(std::uint64_t entered) { m_keys.in_trial = entered; }

  /// Something that has no answer, but may change later ones.
  void tell(const std::string& what);
  void tell_destroyed(std::uint32_t object);
  /// What `live` returns, or returned when it was recorded. If there is
  /// nothing to play back, the trial ends with neither a pass nor a failure.
  std::string ask(const std::string& question, const std::function<std::string()>& live);
  /// Makes the call and waits for it, or gives it its recorded reply.
  void call(Session& session, detail::Call call);

private:
  struct Keys {
    std::uint64_t in_check = 0;
    std::uint64_t in_trial = 0;
  };

  std::string question_of(const detail::Call& call) const;
  void keep(const std::string& answer);
  const std::string& recorded_answer() const;

  Mode m_mode = Mode::off;
  Keys m_keys;
  /// An object's number depends on earlier trials, so it is known by the call that made it.
  std::map<std::uint32_t, std::uint64_t> m_objects;
  const RecordedCalls* m_replayed = nullptr;
  RecordedCalls m_by_trial;
  RecordedCalls m_by_check{.has_memory = true};
  bool m_answers_differ = false;
  std::size_t m_bytes = 0;
};

/// Leaves the trial, as one that is discarded, for lack of a recorded answer.
[[noreturn]] void leave_unrecorded_trial();

}  // namespace gradekit
