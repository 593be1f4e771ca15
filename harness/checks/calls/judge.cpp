#include "harness/checks/calls/judge.hpp"

#include <algorithm>
#include <utility>

#include "harness/checks/calls/judge_builder.hpp"
#include "harness/checks/calls/judge_client.hpp"
#include "harness/toolchain/cache.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"

namespace gradekit {

Judge::Judge(JudgeRules rules, const BuildEnvironment& environment, FileSet reference)
    : m_rules(std::move(rules)),
      m_program(find_or_build_judge(m_rules)),
      m_description(ask_judge(m_program, job(environment, Job::Kind::describe, 0)).description),
      m_reference_files(std::move(reference)) {}

Job Judge::job(const BuildEnvironment& environment, Job::Kind kind, std::uint64_t seed) const {
  return {kind, m_rules.cases, environment.confinement(), environment.specification().limits, seed};
}

// Built one way for every use, so that a handout's public checks score as the instructor's do.
Executable Judge::reference_program(const BuildEnvironment& environment) const {
  if (!m_description.uses_reference || !m_rules.recorded.checks.empty()) {
    return {};
  }
  if (!m_rules.prebuilt_reference.empty()) {
    return {m_rules.prebuilt_reference, true};
  }
  return m_reference.get([&] { return environment.build_portable_reference(m_reference_files); })
      .executable;
}

JudgeAnswer Judge::ask(const BuildEnvironment& environment, Job job) const {
  job.reference = reference_program(environment);
  for (CheckRequest& check : job.checks) {
    if (m_rules.recorded.checks.contains(check.id)) {
      check.recorded = m_rules.recorded.checks.at(check.id);
    }
  }
  return ask_judge(m_program, job, m_description.checks, m_rules.folder);
}

RecordedChecks Judge::record(const BuildEnvironment& environment,
                             const std::vector<std::string>& ids, std::uint64_t seed) const {
  Job whole = job(environment, Job::Kind::record, seed);
  whole.programs = {reference_program(environment)};
  const std::string key = digest_of(judge_key(m_rules), read_file(whole.programs.front().path),
                                    whole.cases, whole.limits, ids, seed);
  return wire::decode<RecordedChecks>(read_file(Cache::get().find_or_make("calls-" + key, [&] {
    std::vector<RecordedCalls> recordings(ids.size());
    parallel_for(ids.size(), default_jobs(), [&](std::size_t i) {
      Job one = whole;
      one.checks = {{ids[i]}};
      recordings[i] = ask(environment, std::move(one)).recordings.at(0);
    });
    RecordedChecks recorded{seed};
    for (std::size_t i = 0; i < ids.size(); ++i) {
      recorded.checks[ids[i]] = std::move(recordings[i]);
    }
    return wire::encode(recorded);
  })));
}

std::vector<Outcome> Judge::run_checks(const Workbench& submission,
                                       const std::vector<CheckRequest>& checks,
                                       std::uint64_t seed) const {
  // Checks are dealt out in turn to a few judges.
  constexpr int most_judges = 4;
  const BuildEnvironment& environment = submission.environment();
  const int jobs = std::clamp(environment.jobs(), 1, most_judges);
  const std::size_t judges = std::min(checks.size(), static_cast<std::size_t>(jobs));
  Job whole = job(environment, Job::Kind::check, seed);
  whole.programs = {submission.program().executable};
  std::vector<JudgeAnswer> answers(judges);
  parallel_for(judges, jobs, [&](std::size_t first) {
    Job share = whole;
    for (std::size_t i = first; i < checks.size(); i += judges) {
      share.checks.push_back(checks[i]);
    }
    answers[first] = ask(environment, std::move(share));
  });
  std::vector<Outcome> outcomes;
  for (std::size_t i = 0; i < checks.size(); ++i) {
    Outcome& outcome =
        outcomes.emplace_back(std::move(answers[i % judges].outcomes.at(i / judges)));
    outcome.symptom = outcome.symptom.empty() ? "" : digest_of(outcome.symptom);
    if (outcome.needs_person.empty()) {
      outcome.needs_person = submission.program().needs_person;
    }
  }
  environment.locate_crashes(submission.program(), outcomes);
  return outcomes;
}

std::string Judge::run_task(const BuildEnvironment& environment, const std::string& name,
                            const std::string& request, const std::vector<Executable>& contestants,
                            std::uint64_t seed) const {
  Job task = job(environment, Job::Kind::task, seed);
  task.programs = contestants;
  task.task = name;
  task.task_request = request;
  return ask(environment, std::move(task)).task_answer;
}

std::string Judge::public_copy(const BuildEnvironment& environment,
                               const std::vector<std::string>& omitted) const {
  const auto& defined = m_description.checks;
  const auto is_omitted = [&](const DefinedCheck& check) {
    return std::ranges::count(omitted, check.id) > 0;
  };
  const fs::path program = std::ranges::none_of(defined, is_omitted)
                               ? m_program
                               : Cache::get().find_or_make(
                                     "judge-" + digest_of(judge_key(m_rules), omitted),
                                     [&] { return build_public_judge(m_rules, defined, omitted); });

  // Only a plain TEST can be left out of a file that stays, so ask what is really there.
  Job describe = job(environment, Job::Kind::describe, 0);
  std::erase_if(describe.cases, [](const CaseFile& file) { return file.hidden; });
  for (const DefinedCheck& check : ask_judge(program, describe).description.checks) {
    if (is_omitted(check)) {
      throw Error(
          "{}:{}: the hidden check {} would reach students; move it to a file that has no "
          "public check",
          (m_rules.folder / check.location.file).string(), check.location.line, check.id);
    }
  }
  std::string bytes = read_file(program);
  keep_public_judge(bytes);
  return bytes;
}

}  // namespace gradekit
