#include <algorithm>
#include <iostream>

#include "grading/authoring/handout/handout.hpp"
#include "grading/authoring/validate/json.hpp"
#include "grading/authoring/validate/signing.hpp"
#include "grading/authoring/validate/table.hpp"
#include "grading/cli/commands.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"
#include "harness/util/progress.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct ValidateOptions {
  std::string assignment;
  std::vector<std::string> only;
  int seeds = 3;
  int mutants = 0;
  std::string format = "text";
  int jobs = default_jobs();
  std::string compiler;
};

void keep_only(const std::vector<std::string>& wanted, std::vector<Sample>& samples) {
  std::vector<std::string> ids;
  std::ranges::transform(samples, std::back_inserter(ids), &Sample::id);
  for (const std::string& id : wanted) {
    if (std::ranges::count(ids, id) == 0) {
      throw Error("--only: there is no mistake or variant '{}'{}", id, suggestion(id, ids));
    }
  }
  std::erase_if(samples,
                [&](const Sample& one) { return std::ranges::count(wanted, one.id) == 0; });
}

void keep_signatures(const Assignment& assignment, const Signatures& fresh,
                     const std::vector<SampleRun>& runs) {
  const fs::path file = signatures_file(assignment);
  const std::string name = assignment.home.show(file);
  // While the reference fails, the mistakes' wrong answers are partly its own.
  const bool reference_fails = std::ranges::any_of(runs, [](const SampleRun& run) {
    return run.sample->kind == Sample::Kind::reference && !run.flaw.empty();
  });
  if (reference_fails || still_hold(read_signatures(assignment), fresh, runs)) {
    return;
  }
  try {
    write_file_atomically(file, signatures_text(fresh));
    std::cerr << "Wrote " << name << ", by which reports know the stub and any known mistake.\n";
  } catch (const Error& error) {
    std::cerr << "Reports may not name these mistakes: " << error.what() << '\n';
  }
}

void note_leaks(const Pipeline& pipeline, std::vector<SampleRun>& runs) {
  for (SampleRun& run : runs) {
    const std::string leaks = run.sample->kind == Sample::Kind::stub ? leaks_of_stub(pipeline) : "";
    if (!leaks.empty()) {
      std::cerr << printable("gradekit: " + leaks) << '\n';
      run.flaw = run.flaw.empty() ? "would give secrets away in a handout" : run.flaw;
    }
  }
}

std::optional<MutationScore> try_mutants(const ValidateOptions& options, const Pipeline& pipeline,
                                         const SampleRun& reference) {
  if (options.mutants == 0) {
    return std::nullopt;
  }
  if (!reference.flaw.empty()) {
    std::cerr << "No mutants were tried, as the reference itself " << reference.flaw << ".\n";
    return std::nullopt;
  }
  return run_mutants(pipeline, reference, static_cast<std::size_t>(options.mutants), options.jobs);
}

int validate(const ValidateOptions& options) {
  if (options.seeds < 1 || options.jobs < 1) {
    throw Error("{} must be at least 1", options.seeds < 1 ? "--seeds" : "--jobs");
  }
  const Assignment assignment = load_assignment(options.assignment);
  std::vector<Sample> samples = load_samples(assignment);
  const bool whole = options.only.empty();
  if (!whole) {
    std::vector<std::string> wanted = options.only;
    if (options.mutants > 0) {
      wanted.emplace_back("reference");
    }
    keep_only(wanted, samples);
  }
  const Pipeline pipeline(
      assignment,
      {.toolchain = find_toolchain(options.compiler, assignment.compiler), .jobs = options.jobs});
  std::vector<SampleRun> runs = plan_runs(assignment, samples, options.seeds);
  {
    Progress progress("Validating", runs.size());
    run_samples(assignment, pipeline, runs, options.jobs, [&] { progress.advance(); });
  }
  const Signatures signatures = make_signatures(assignment, runs);
  note_leaks(pipeline, runs);
  if (options.format == "text") {
    std::cout << validation_text(assignment, runs,
                                 whole ? Coverage::every_sample : Coverage::some_samples)
              << std::flush;
  }
  if (whole) {
    keep_signatures(assignment, signatures, runs);
  }
  const bool has_sound_reference = whole && runs.front().flaw.empty();
  const auto unreached =
      has_sound_reference ? find_unreached_lines(pipeline) : std::vector<UnreachedLine>();
  if (options.format == "text") {
    std::cout << unreached_text(unreached) << std::flush;
  }
  const auto mutants = try_mutants(options, pipeline, runs.front());
  if (options.format == "json") {
    std::cout << validation_json(assignment, runs, mutants, unreached);
  } else if (mutants) {
    std::cout << mutation_text(*mutants);
  }
  const bool sound = std::ranges::all_of(runs, &std::string::empty, &SampleRun::flaw);
  return sound ? exit_done : exit_flawed;
}

}  // namespace

Command validate_command() {
  const auto options = std::make_shared<ValidateOptions>();
  return {
      "validate",
      "Prove a rubric on its reference, stub, correct variants and known mistakes",
      {{"ASSIGNMENT", &options->assignment, "", "A bundled name, a folder or an assignment.toml",
        Argument::Need::required},
       {"--only", &options->only, "ID", "Grade just this mistake or variant, or reference or stub"},
       {"--seeds", &options->seeds, "N", "On how many seeds to grade the reference (default 3)"},
       {"--mutants", &options->mutants, "N",
        "Also grade N small changes to the reference, and list those that keep full marks"},
       {"--format",
        &options->format,
        "FORMAT",
        "How to print the results",
        Argument::Need::optional,
        {"text", "json"}},
       {"--jobs", &options->jobs, "N", "How many samples to grade at once"},
       {"--compiler", &options->compiler, "PROGRAM", "The compiler for the samples"}},
      [options] { return validate(*options); }};
}

}  // namespace gradekit
