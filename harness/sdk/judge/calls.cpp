// Carries what handles and checks ask for to the session that it is meant for.

#include <rapidcheck/detail/Results.h>

#include "gradekit/program.hpp"
#include "harness/sandbox/program_runner.hpp"
#include "harness/sdk/judge/context.hpp"
#include "harness/sdk/judge/entries.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

const std::shared_ptr<Session>& current_session() {
  if (!context().current) {
    throw Error("the student's code can be called only inside a check");
  }
  return context().current;
}

// RapidCheck's own runner shrinks without bound. Discarding every further input makes it stop.
void bound_foreign_shrinking() {
  constexpr int budget = 300;
  if (context().check.trial_depth == 0 && context().check.foreign_shrink_cost > budget) {
    throw rc::detail::CaseResult(rc::detail::CaseResult::Type::Discard, TrialEnded::marker);
  }
}

// Null unless it has a part in what goes to this session.
Recorder* recorder_for(const Session& session) {
  Recorder& recorder = context().recorder;
  const bool is_on = recorder.mode() != Recorder::Mode::off;
  return is_on && session.role() == Session::Role::reference ? &recorder : nullptr;
}

template <class Live>
auto ask_through_recorder(const Session& session, const std::string& question, const Live& live) {
  Recorder* recorder = recorder_for(session);
  return recorder == nullptr ? live() : wire::decode<decltype(live())>(recorder->ask(question, [&] {
    return wire::encode(live());
  }));
}

// Only the student's steps are ever shown or sent again. For others this returns null.
std::shared_ptr<Step> log_step(const Session& session, Step step) {
  step.trial = context().trial.number;
  return session.role() == Session::Role::student ? context().steps.add(std::move(step)) : nullptr;
}

void keep_results(detail::Call& call, const std::shared_ptr<Step>& step) {
  call.read_reply = [step, read = std::move(call.read_reply)](wire::Reader& in) {
    wire::Reader copy = in;
    step->results = step->writer->results(copy);
    if (read) {
      read(in);
    }
  };
}

const detail::Entry& find_entry(const std::string& key) {
  for (const detail::Entry* entry : all_entries()) {
    if (entry_key(*entry) == key) {
      return *entry;
    }
  }
  throw Error("the interface file has no entry '{}'", key);
}

ProgramRun run_in(Session& session, const Invocation& invocation) {
  const Job& job = context().job;
  RunResult result =
      ProgramRunner(job.confinement, session.executable(), job.limits, session.timeouts())
          .run(invocation, {.chance = session.next_chance()});
  const bool in_reference = session.role() == Session::Role::reference;
  if (!in_reference) {
    context().trial.callee = nullptr;
    context().trial.last_run = {invocation, result.run};
  }
  if (result.fault) {
    Failure failure{outcome_of(*result.fault, "the program")};
    failure.outcome.symptom += wire::encode(invocation);
    failure.ended_process = true;
    failure.in_reference = in_reference;
    end_trial(std::move(failure));
  }
  return std::move(result.run);
}

}  // namespace

namespace detail {

ObjectId new_object(const ObjectId& beside, const char* type) {
  const auto& session = beside.session ? beside.session : current_session();
  return {session, session->new_object_number(), type};
}

std::shared_ptr<Session> submit(Call call) {
  bound_foreign_shrinking();
  auto session = call.self.session ? call.self.session : current_session();
  if (session->role() != Session::Role::reference) {
    Trial& trial = context().trial;
    trial.callee = call.in_bulk ? trial.callee : call.entry;
    trial.last_run.reset();
  }
  const auto step =
      log_step(*session, {Step::Kind::call, call.entry, call.writer, call.self.number,
                          call.created.number, call.created.type, call.arguments, call.in_bulk});
  if (step && context().check.reproduce) {
    keep_results(call, step);
  }
  if (Recorder* recorder = recorder_for(*session)) {
    recorder->call(*session, std::move(call));
  } else {
    session->call(std::move(call), step ? step->number : 0);
  }
  return session;
}

void wait_for(Session& session) {
  session.wait();
}

Object::Object(ObjectId id) : m_id(std::move(id)) {
  context().live_objects += m_id.session->role() == Session::Role::student ? 1 : 0;
}

Object::~Object() {
  if (m_id.session) {
    const Step step{.kind = Step::Kind::destroy, .self = m_id.number, .type = m_id.type};
    context().live_objects -= log_step(*m_id.session, step) ? 1 : 0;
    if (Recorder* recorder = recorder_for(*m_id.session)) {
      recorder->tell_destroyed(m_id.number);
    }
    m_id.session->destroy(m_id);
  }
}

const Contestant& reference_contestant() {
  return context().reference.value();
}

}  // namespace detail

Contestant::Use::Use(const Contestant& contestant)
    : m_previous(std::exchange(context().current, contestant.m_session)) {}

Contestant::Use::~Use() {
  context().current = m_previous;
}

void Contestant::restart() const {
  m_session->restart();
  if (m_session->role() == Session::Role::student) {
    context().steps = {};
  }
}

void Contestant::limit_calls(double cpu_seconds) const {
  m_session->limit_calls(cpu_seconds);
}

bool has_reference_program() {
  return context().recorder.mode() == Recorder::Mode::off;
}

bool provides(const std::string& entry) {
  Session& session = *current_session();
  return ask_through_recorder(session, "provides " + entry, [&] {
    return session.provided_entries().contains(entry_key(find_entry(entry)));
  });
}

void require(const std::string& entry) {
  if (!provides(entry)) {
    end_trial(missing_failure(find_entry(entry)));
  }
}

void finish_calls() {
  for (const auto& session : context().sessions) {
    session->wait();
  }
}

void set_input(const std::string& text) {
  Recorder* recorder = recorder_for(*current_session());
  if (recorder != nullptr) {
    recorder->tell("input " + text);
  }
  if (recorder == nullptr || recorder->mode() != Recorder::Mode::replay) {
    current_session()->set_input(text);
  }
  log_step(*current_session(), {.kind = Step::Kind::input, .bytes = text});
}

std::string take_output() {
  std::string output = ask_through_recorder(*current_session(), "output",
                                            [] { return current_session()->take_output(); });
  if (context().check.reproduce && current_session()->role() == Session::Role::student) {
    std::optional<std::string>& taken = context().trial.taken_output;
    taken = taken.value_or("") + output;
  }
  return output;
}

ProgramRun run_program(const Invocation& invocation) {
  bound_foreign_shrinking();
  finish_calls();
  Session& session = *current_session();
  return ask_through_recorder(session, "run " + wire::encode(invocation),
                              [&] { return run_in(session, invocation); });
}

}  // namespace gradekit
