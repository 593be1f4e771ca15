// Every judge's main: reads one Job from standard input, and writes one JudgeAnswer to the channel.

#include <csignal>
#include <cstdio>

#include "harness/sdk/judge/check_runner.hpp"
#include "harness/sdk/judge/context.hpp"
#include "harness/sdk/judge/entries.hpp"
#include "harness/sdk/judge/registry.hpp"
#include "harness/util/error.hpp"
#include "harness/util/fd.hpp"

namespace gradekit {
namespace {

Job read_job() {
  std::string bytes;
  char buffer[1 << 16];
  while (const std::size_t size = std::fread(buffer, 1, sizeof buffer, stdin)) {
    bytes.append(buffer, size);
  }
  return wire::decode<Job>(bytes);
}

JudgeDescription describe() {
  JudgeDescription description;
  description.checks = defined_checks();
  description.uses_reference = registry().uses_reference;
  for (const detail::Entry* entry : all_entries()) {
    if (entry->kind == detail::Entry::Kind::method) {
      description.methods.push_back({entry->owner, entry->target, entry->signature});
    }
  }
  for (const auto& [name, function] : registry().tasks) {
    description.tasks.push_back(name);
  }
  return description;
}

std::shared_ptr<Session> add_session(const Executable& program, Session::Role role) {
  return context().sessions.emplace_back(std::make_shared<Session>(context().job, program, role));
}

std::string run_task(const Job& job) {
  if (!registry().tasks.contains(job.task)) {
    throw Error("this assignment defines no task '{}'", job.task);
  }
  std::vector<Contestant> contestants;
  contestants.reserve(job.programs.size());
  for (const Executable& program : job.programs) {
    contestants.emplace_back(add_session(program, Session::Role::contestant));
  }
  try {
    return registry().tasks.at(job.task)(job.task_request, contestants);
  } catch (const TrialEnded&) {
    throw Error("the task '{}' made a call outside attempt(): {}", job.task,
                context().trial.failure->outcome.finding.message);
  }
}

void perform(const Job& job, JudgeAnswer& answer) {
  load_cases(job.cases);
  start_googletest(job.seed);
  if (registry().uses_reference) {
    context().reference.emplace(add_session(job.reference, Session::Role::reference));
  }
  if (job.kind == Job::Kind::describe) {
    answer.description = describe();
  } else if (job.kind == Job::Kind::task) {
    answer.task_answer = run_task(job);
  } else {
    context().current = add_session(job.programs.at(0), Session::Role::student);
    for (const CheckRequest& check : job.checks) {
      // So that gradekit knows which check to blame, should this process fail.
      std::fprintf(stderr, "\n%s%s\n", running_marker, check.id.c_str());
      if (job.kind == Job::Kind::record) {
        answer.recordings.push_back(record_check(check));
      } else {
        context().current->start_check();
        answer.outcomes.push_back(run_check(check));
      }
    }
  }
}

}  // namespace
}  // namespace gradekit

int main() {
  using namespace gradekit;
  std::signal(SIGPIPE, SIG_IGN);
  JudgeAnswer answer;
  try {
    perform(context().job = read_job(), answer);
  } catch (const std::exception& error) {
    answer.error = error.what();
  }
  for (const auto& session : context().sessions) {
    session->restart();
  }
  return write_all(protocol::channel_fd, wire::encode(answer)) ? 0 : 1;
}
