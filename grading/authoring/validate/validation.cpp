#include "grading/authoring/validate/validation.hpp"

#include <algorithm>

#include "grading/known_mistakes/signatures.hpp"
#include "grading/result/scoring.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr double most_for_a_stub = 0.1;

Examination examine_sample(const Pipeline& pipeline, const Sample& sample,
                           const Selection& selection) {
  Submission submission = receive_files(sample.files, pipeline.assignment());
  // A stub need not hold the files that students must send.
  if (sample.kind == Sample::Kind::stub && !submission.refusal.empty()) {
    submission = {sample.files};
  }
  return pipeline.examine(submission, selection);
}

Result points_of(const Examination& examination, const Assignment& assignment) {
  Result result;
  for (const RubricItem& check : assignment.checks) {
    const auto outcome = std::ranges::find(examination.outcomes, check.id, &Outcome::id);
    const bool ran = outcome != examination.outcomes.end();
    // Marks by hand are no part of what is proved here.
    if (!ran || outcome->status != CheckStatus::pending) {
      result.checks.push_back({.id = check.id, .share = ran ? outcome->share : 0});
    }
  }
  apply_rubric(result, assignment);
  return result;
}

// A stub rightly passes the checks that only look for faults in what a student wrote.
double points_for_answers(const Result& result, const Assignment& assignment) {
  double points = 0;
  for (const CheckResult& check : result.checks) {
    const Aspect aspect = assignment.kind_of_check.at(check.id)->aspect();
    points += aspect != Aspect::code && !check.extra_credit ? check.score : 0;
  }
  return points;
}

std::string symptom_in(const Examination& examination, const std::string& id) {
  const auto outcome = std::ranges::find(examination.outcomes, id, &Outcome::id);
  return outcome != examination.outcomes.end() && went_wrong(outcome->status) ? outcome->symptom
                                                                              : "";
}

// A symptom counts once two runs agree on it. The stored signature is the first of them, if it can
// be.
void measure_symptoms(SampleRun& run, const Pipeline& pipeline, const Signatures& stored) {
  for (const std::string& id : run.sample->caught_by) {
    run.symptoms[id] = symptom_in(run.examination, id);
  }
  const auto known = std::ranges::find(stored.mistakes, run.sample->id, &Signature::id);
  if (known != stored.mistakes.end() && known->symptoms == run.symptoms) {
    return;
  }
  const Examination again = examine_sample(pipeline, *run.sample, {.only = run.sample->caught_by});
  for (auto& [id, symptom] : run.symptoms) {
    if (symptom != symptom_in(again, id)) {
      symptom.clear();
    }
  }
}

std::string flaw_of_mistake(const SampleRun& run) {
  std::vector<std::string> passed;
  for (const Outcome& outcome : run.examination.outcomes) {
    if (std::ranges::count(run.sample->caught_by, outcome.id) == 0 || went_wrong(outcome.status)) {
      continue;
    }
    if (outcome.status == CheckStatus::skipped) {
      return fmt::format("never reaches {}, which is skipped", outcome.id);
    }
    passed.push_back(outcome.id);
  }
  if (!passed.empty()) {
    return fmt::format("passes {}, which should catch it", join(passed, " and "));
  }
  if (has_full_marks(run.result) && run.result.extra_credit >= run.result.max_extra_credit) {
    return "loses no points";
  }
  return "";
}

}  // namespace

bool falls_short(const Outcome& outcome) {
  return outcome.status != CheckStatus::passed && outcome.status != CheckStatus::pending;
}

std::vector<std::string> failed_ids(const SampleRun& run) {
  std::vector<std::string> ids;
  for (const Outcome& outcome : run.examination.outcomes) {
    if (went_wrong(outcome.status)) {
      ids.push_back(outcome.id);
    }
  }
  return ids;
}

std::string find_flaw(const SampleRun& run, const Assignment& assignment) {
  if (!run.examination.build.failure.empty()) {
    return "does not build";
  }
  if (run.sample->kind == Sample::Kind::mistake) {
    return flaw_of_mistake(run);
  }
  if (run.sample->kind == Sample::Kind::stub) {
    return points_for_answers(run.result, assignment) >
                   most_for_a_stub * run.result.max_score + 1e-9
               ? "earns more than a tenth of the marks"
               : "";
  }
  const auto failures = std::ranges::count_if(run.examination.outcomes, falls_short);
  return failures == 0 ? "" : "fails " + count_of(static_cast<std::size_t>(failures), "check");
}

std::vector<SampleRun> plan_runs(const Assignment& assignment, const std::vector<Sample>& samples,
                                 int seeds) {
  std::vector<SampleRun> runs;
  for (const Sample& sample : samples) {
    for (int i = 0; i < (sample.kind == Sample::Kind::reference ? seeds : 1); ++i) {
      runs.push_back({.sample = &sample, .seed = assignment.seed + static_cast<std::uint64_t>(i)});
    }
  }
  return runs;
}

void run_samples(const Assignment& assignment, const Pipeline& pipeline,
                 std::vector<SampleRun>& runs, int jobs, const std::function<void()>& after_each) {
  const Signatures stored = read_signatures(assignment);
  const auto examine = [&](SampleRun& run) {
    try {
      run.examination = examine_sample(pipeline, *run.sample, {.seed = run.seed});
    } catch (const Error& error) {
      throw Error("{}\nThis happened while grading the {}.", error.what(),
                  folder_name(*run.sample));
    }
    run.examination.build.folder.reset();
    run.result = points_of(run.examination, assignment);
    run.flaw = find_flaw(run, assignment);
    if (run.sample->kind == Sample::Kind::mistake && run.flaw.empty()) {
      measure_symptoms(run, pipeline, stored);
    }
    after_each();
  };
  // The first goes alone, so that the files which all samples share are compiled only once.
  examine(runs.front());
  if (runs.front().sample->kind == Sample::Kind::reference &&
      !runs.front().examination.build.failure.empty()) {
    runs.resize(1);
  }
  parallel_for(runs.size() - 1, jobs, [&](std::size_t i) { examine(runs[i + 1]); });
}

}  // namespace gradekit
