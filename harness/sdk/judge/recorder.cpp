#include "harness/sdk/judge/recorder.hpp"

#include <rapidcheck/detail/Results.h>

#include <algorithm>

#include "harness/sdk/judge/context.hpp"
#include "harness/sdk/judge/entries.hpp"

namespace gradekit {

void Recorder::start_recording(Mode mode) {
  m_mode = mode;
  m_keys = {};
  m_objects.clear();
}

void Recorder::start_replay(const RecordedCalls& recorded) {
  start_recording(Mode::replay);
  m_replayed = &recorded;
}

RecordedCalls Recorder::finish_recording() {
  RecordedCalls recorded = std::move(m_answers_differ ? m_by_check : m_by_trial);
  *this = {};
  return recorded;
}

void Recorder::tell(const std::string& what) {
  for (std::uint64_t* key : {&m_keys.in_check, &m_keys.in_trial}) {
    *key = std::hash<std::string>()(wire::encode(*key) + what);
  }
}

void Recorder::tell_destroyed(std::uint32_t object) {
  tell("destroy " + wire::encode(m_objects[object]));
  m_objects.erase(object);
}

std::string Recorder::ask(const std::string& question, const std::function<std::string()>& live) {
  tell(question);
  if (m_mode == Mode::replay) {
    return recorded_answer();
  }
  std::string answer = live();
  keep(answer);
  return answer;
}

void Recorder::call(Session& session, detail::Call call) {
  tell(question_of(call));
  if (call.created.number != 0) {
    m_objects[call.created.number] = m_keys.in_trial;
  }
  if (m_mode == Mode::replay) {
    session.replay(std::move(call), recorded_answer());
    return;
  }
  try {
    session.call(std::move(call), 0);
    session.wait();
  } catch (const TrialEnded&) {
    // An exception is an answer too, but a crash leaves none.
    if (!session.last_reply().empty()) {
      keep(session.last_reply());
    }
    throw;
  }
  keep(session.last_reply());
}

std::string Recorder::question_of(const detail::Call& call) const {
  const auto object = [&](std::uint32_t number) {
    return wire::encode(m_objects.contains(number) ? m_objects.at(number) : 0);
  };
  wire::Reader in(call.arguments.data(), call.arguments.size());
  const std::vector<detail::Written> arguments = call.writer->arguments(in);
  std::string question = wire::encode(entry_key(*call.entry)) + object(call.self.number);
  if (std::ranges::all_of(arguments, [](const auto& one) { return one.object == 0; })) {
    return question + call.arguments;
  }
  for (const detail::Written& argument : arguments) {
    question += object(argument.object) + wire::encode(argument.code);
  }
  return question;
}

void Recorder::keep(const std::string& answer) {
  const auto [known, is_new] = m_by_trial.answers.emplace(m_keys.in_trial, answer);
  m_answers_differ = m_answers_differ || known->second != answer;
  m_bytes += is_new ? sizeof known->first + answer.size() : 0;
  if (m_mode == Mode::record) {
    m_by_check.answers[m_keys.in_check] = answer;
  }
}

const std::string& Recorder::recorded_answer() const {
  const auto found =
      m_replayed->answers.find(m_replayed->has_memory ? m_keys.in_check : m_keys.in_trial);
  if (found == m_replayed->answers.end()) {
    leave_unrecorded_trial();
  }
  return found->second;
}

// RapidCheck's own runner understands this too, and attempt() does not take it for a failure.
void leave_unrecorded_trial() {
  context().trial.is_unrecorded = true;
  throw rc::detail::CaseResult(rc::detail::CaseResult::Type::Discard, TrialEnded::marker);
}

}  // namespace gradekit
