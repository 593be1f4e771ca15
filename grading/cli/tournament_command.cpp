#include <algorithm>
#include <memory>

#include "grading/cli/class_arguments.hpp"
#include "grading/cli/commands.hpp"
#include "grading/course/classroom/folder_files.hpp"
#include "grading/course/classroom/grade_class.hpp"
#include "grading/course/classroom/inputs.hpp"
#include "grading/course/tournament/organiser.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

Inputs read_inputs(const ClassOptions& options) {
  Inputs inputs;
  for (const auto& [kind, path] : options.inputs) {
    if (!path.empty()) {
      inputs[kind] = {fs::absolute(path), path, read_file(path), options.encoding};
    }
  }
  return inputs;
}

// The submissions that `grade` would count. Partners enter once.
std::vector<Applicant> applicants_in(const ClassPlan& plan, const Download& download,
                                     const Assignment& assignment) {
  std::vector<Applicant> applicants;
  for (const PlannedStudent& planned : plan.students) {
    const std::string& name = planned.student.sender.name;
    if (const auto partner = std::ranges::find(applicants, planned.entry, &Applicant::entry);
        partner != applicants.end()) {
      partner->name += partner->name.empty() || name.empty() ? name : " and " + name;
    } else if (planned.entry != nullptr) {
      applicants.push_back(
          {planned.entry, name, [&] { return planned.load(download, assignment); }});
    }
  }
  return applicants;
}

ShardedJob slurm_job(const ClassOptions& options, const Lineup& lineup,
                     const TournamentFolder& folder) {
  ShardedJob job = sharded_job("tournament", options, folder.state() / "shards");
  job.is_complete = [](const fs::path& path) { return TournamentFolder(path).is_complete(); };
  job.work_done = [](const fs::path& path) { return TournamentFolder(path).stored_count(); };
  job.total_work = matches_of(lineup, {}).size();
  for (const auto& [kind, input] : read_inputs(options)) {
    job.arguments.insert(job.arguments.end(), {"--" + kind, input.origin});
  }
  // What a shard holds from an earlier run then counts only if it is a match of this one.
  for (int index = 1; index <= job.count; ++index) {
    TournamentFolder(job.shard_folder(index)).begin(lineup, {index, job.count});
  }
  return job;
}

int run_tournament(const ClassOptions& options) {
  const auto [shard, jobs, on_slurm] = division_of(options);
  const Assignment assignment = load_assignment(options.assignment);
  require_known_encoding(options.encoding);
  const Download download(options.submissions, options.encoding);
  std::vector<DownloadEntry> entries = senders_in(download, options.submissions, options.out);
  const Inputs inputs = read_inputs(options);
  ClassRules rules = parse_rules(inputs, max_score_of(assignment));
  rules.clones = read_clones(entries, jobs);
  const ClassPlan plan = plan_class(download.platform(), entries, rules);

  const TournamentFolder folder(options.out);
  BuildOptions environment = {find_toolchain(options.compiler, assignment.compiler),
                              {resolved(options.submissions), resolved(folder.state())}};
  for (const auto& [kind, input] : inputs) {
    environment.private_paths.push_back(input.origin);
  }
  Organiser organiser(assignment, environment, jobs);
  if (!options.allow_unconfined) {
    organiser.pipeline().require_confinement();
  }
  folder.claim();
  const Lineup lineup = organiser.enter(download, applicants_in(plan, download, assignment));
  folder.begin(lineup, shard);
  if (on_slurm) {
    const ShardedJob job = slurm_job(options, lineup, folder);
    fmt::print("{}", merge_tournament(run_on_slurm(job), options.out));
    remove_tree(job.folder);
    return exit_done;
  }
  const std::size_t played = organiser.play(lineup, shard, folder);
  const std::size_t kept = matches_of(lineup, shard).size() - played;
  fmt::print("Played {} {}{}{}.\n", played, played == 1 ? "match" : "matches",
             shard.count > 1 ? " in shard " + shard.text() : "",
             kept > 0 ? fmt::format(", and kept {} from an earlier run", kept) : "");
  fmt::print("{}",
             shard.count > 1 ? "Join the shards with 'gradekit merge'.\n" : folder.finish(lineup));
  return exit_done;
}

}  // namespace

Command tournament_command() {
  const auto options = std::make_shared<ClassOptions>();
  constexpr auto required = Argument::Need::required;
  Command command = {
      "tournament",
      "Play a class's entries against each other",
      {{"--out", &options->out, "DIR", "Where standings go. A second run plays only what changed",
        required},
       {"--roster", &options->inputs["roster"], "FILE", "The students, as for 'grade'"},
       {"--policy", &options->inputs["policy"], "FILE",
        "As for 'grade', so that partners enter once"},
       {"--jobs", &options->jobs, "N",
        "How many matches to play at once (default: as processors and memory allow)"},
       {"--compiler", &options->compiler, "PROGRAM", "Instead of the assignment's, $CXX or g++"},
       {"--shard", &options->shard, "I/N", "Plays one of N shares of the matches, for 'merge'"},
       {"--slurm", &options->slurm, "N", "Plays N shards as a Slurm job array, and merges them"}},
      [options] { return run_tournament(*options); }};
  return with_class_options(std::move(command), *options);
}

}  // namespace gradekit
