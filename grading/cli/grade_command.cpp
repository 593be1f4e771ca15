#include <algorithm>
#include <memory>
#include <set>

#include "grading/cli/class_arguments.hpp"
#include "grading/cli/commands.hpp"
#include "grading/course/classroom/folder_files.hpp"
#include "grading/course/classroom/inputs.hpp"
#include "grading/course/classroom/merge.hpp"
#include "grading/course/marks/marked_run.hpp"
#include "grading/course/term/kept_work.hpp"
#include "grading/course/term/term_folder.hpp"
#include "harness/checks/by_hand/by_hand_kind.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::set<std::string> students_to_rerun(const std::vector<std::string>& wanted,
                                        const ClassPlan& plan) {
  std::vector<std::string> ids;
  for (const PlannedStudent& planned : plan.students) {
    ids.push_back(planned.student.sender.id);
  }
  std::set<std::string> chosen;
  for (const std::string& word : wanted) {
    bool is_known = word == "all";
    for (const PlannedStudent& planned : plan.students) {
      const Student& student = planned.student;
      if (word == "all" || word == student.sender.id ||
          std::ranges::count(student.identity.keys, word, &Key::value) > 0) {
        chosen.insert(student.sender.id);
        is_known = true;
      }
    }
    if (!is_known) {
      throw Error("--rerun {}: no student has this id{}", word, suggestion(word, ids));
    }
  }
  return chosen;
}

const fs::path shards_folder = "state/shards";

// A Slurm task writes within the folder of its whole class, and has that folder's term.
fs::path whole_folder(const fs::path& out) {
  const fs::path whole = out.parent_path().parent_path().parent_path();
  return whole / shards_folder == out.parent_path() ? whole : out;
}

// Each task reads the folder's copies of the inputs, so an edit meanwhile cannot split the class.
ShardedJob slurm_job(const ClassOptions& options, const Inputs& inputs,
                     const ResultsFolder& folder) {
  ShardedJob job = sharded_job("grade", options, folder.path() / shards_folder);
  job.is_complete = ResultsFolder::is_finished;
  job.work_done = ResultsFolder::stored_count;
  for (const std::string& id : options.rerun) {
    job.arguments.insert(job.arguments.end(), {"--rerun", id});
  }
  for (const auto& [kind, given] : options.inputs) {
    const std::string copy = fs::absolute(folder.input_copy(kind));
    job.arguments.insert(job.arguments.end(), {"--" + kind, inputs.contains(kind) ? copy : "none"});
  }
  return job;
}

// Each shard is first marked unfinished, and given the results that it may be able to reuse.
GradedClass grade_on_slurm(ShardedJob job, const ClassPlan& plan, ClassManifest header,
                           const ResultsFolder& whole) {
  for (int index = 1; index <= job.count; ++index) {
    header.shard = {index, job.count};
    ResultsFolder shard(job.shard_folder(index), ResultsFolder::Use::write);
    shard.begin(header, {});
    for (const PlannedStudent& planned : plan.students) {
      if (planned.entry == nullptr || !is_in_shard(planned.student, header.shard)) {
        continue;
      }
      ++job.total_work;
      const std::string& id = planned.student.sender.id;
      const auto earlier = try_read_file(whole.result_file(id));
      if (earlier && !fs::exists(shard.result_file(id))) {
        write_file_atomically(shard.result_file(id), *earlier);
      }
    }
  }
  GradedClass graded = merge_shards(open_shards(run_on_slurm(job)), whole);
  graded.manifest.attention = header.attention;
  remove_tree(job.folder);
  return graded;
}

// Gives the roster those who have left the term, so that their work is not set aside, and the
// sections and teams that the assignment keeps.
Leavers recall_leavers(const TermRecord& term, const std::string& name, const Inputs& inputs,
                       ClassRules& rules) {
  const auto bytes = try_read_file(term.roster);
  const auto former = std::ranges::find(term.assignments, name, &TermAssignment::name);
  if (!bytes || !rules.roster || former == term.assignments.end()) {
    return {};
  }
  const TermRoll roll(parse_roster(*bytes, term.roster, term.encoding), term.students);
  const bool is_courses = inputs.at("roster").bytes == *bytes && !rules.roster->submitted;
  rules.roster = roll.roster_for(is_courses ? std::nullopt : rules.roster, &*former).roster;
  return roll.leavers_in(&*former);
}

int grade(ClassOptions options) {
  const auto [shard, jobs, on_slurm] = division_of(options);
  const Assignment assignment = load_assignment(options.assignment);
  require_known_encoding(options.encoding);
  // The download's names need the encoding that the folder remembers, but a bad download must leave
  // no new folder behind.
  std::optional<ResultsFolder> known;
  if (is_there(fs::path(options.out) / manifest_file_name)) {
    options.encoding =
        encoding_for(options.encoding, known.emplace(options.out, ResultsFolder::Use::write));
  }
  const Download download(options.submissions, options.encoding);
  std::vector<DownloadEntry> entries = senders_in(download, options.submissions, options.out);
  ResultsFolder folder =
      known ? std::move(*known) : ResultsFolder(options.out, ResultsFolder::Use::write);
  const fs::path out = whole_folder(resolved(options.out));
  const std::optional<TermRecord> term = TermFolder::peek(out.parent_path());
  if (TermFolder::is_one(out.parent_path())) {
    print_notes(
        {"This folder is part of a term. Run 'gradekit term' afterwards, to apply its late days "
         "again."});
  }
  options.compiler = compiler_for(options.compiler, folder);
  const Inputs inputs = gather_inputs(options.inputs, options.encoding, folder);
  const auto zone = term && !term->time_zone.empty()
                        ? std::optional(load_time_zone(term->time_zone))
                        : std::nullopt;
  ClassRules rules = parse_rules(inputs, max_score_of(assignment), zone);
  const Leavers leavers = term ? recall_leavers(*term, out.filename(), inputs, rules) : Leavers();
  rules.clones = read_clones(entries, jobs);
  ClassPlan plan = plan_class(download.platform(), entries, rules);
  note_strays(download, options, inputs, plan);
  const std::set<std::string> rerun = students_to_rerun(options.rerun, plan);
  std::optional<MarksSheet> sheet;
  if (!options.marks.empty()) {
    sheet = parse_marks_sheet(read_file(options.marks), options.marks, plan,
                              assignment.kind<ByHandKind>().checks(), options.encoding);
  }

  const Pipeline pipeline(assignment, build_options(assignment, options, inputs));
  if (!options.allow_unconfined && !on_slurm) {
    pipeline.require_confinement();
  }
  pipeline.require_reference_to_pass();
  ClassManifest header = manifest_header(assignment, pipeline, plan, shard);
  header.compiler = options.compiler;
  folder.begin(header, inputs);
  const ClassWork work = {assignment, pipeline, download, plan, jobs, rerun};
  GradedClass graded =
      on_slurm ? grade_on_slurm(slurm_job(options, inputs, folder), plan, header, folder)
               : grade_class(work, header, folder);
  keep_leavers_work(leavers, work, rules.policy, folder, graded);
  const std::string headline = fmt::format(
      "Graded {}{}{}.", count_of(graded.submissions, "submission"),
      on_slurm          ? " in " + count_of(*options.slurm, "shard")
      : shard.count > 1 ? " in shard " + shard.text()
                        : "",
      graded.reused > 0
          ? fmt::format(": {} run, {} unchanged", graded.submissions - graded.reused, graded.reused)
          : "");
  return finish_with_marks(folder, std::move(graded), headline, sheet) ? exit_done : exit_error;
}

}  // namespace

Command grade_command() {
  const auto options = std::make_shared<ClassOptions>();
  constexpr auto required = Argument::Need::required;
  Command command = {
      "grade",
      "Grade a class",
      {{"--out", &options->out, "DIR", "Where results go. A second run grades only what changed",
        required},
       {"--roster", &options->inputs["roster"], "FILE",
        "The students, as CSV or .xlsx. It is remembered until --roster none"},
       {"--policy", &options->inputs["policy"], "FILE",
        "Deadline, partners, manual points and overrides. It is remembered likewise"},
       {"--tournament", &options->inputs["tournament"], "DIR",
        "Adds a tournament's points as extra credit. It is remembered likewise"},
       {"--marks", &options->marks, "FILE",
        "Takes marks by hand from a sheet with the columns id, check, points and comment"},
       {"--rerun", &options->rerun, "ID",
        "Runs this student's submission again, whatever is stored; 'all' for everyone's"},
       {"--jobs", &options->jobs, "N",
        "How many to grade at once (default: as processors and memory allow)"},
       {"--compiler", &options->compiler, "PROGRAM",
        "Instead of the assignment's, $CXX or g++. It is remembered until --compiler none"},
       {"--shard", &options->shard, "I/N", "Grades one of N shares of the class, for 'merge'"},
       {"--slurm", &options->slurm, "N", "Grades N shards as a Slurm job array, and merges them"}},
      [options] { return grade(*options); }};
  return with_class_options(std::move(command), *options);
}

}  // namespace gradekit
