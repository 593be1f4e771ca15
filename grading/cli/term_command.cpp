// A run has three steps. It grades each assignment and leaves its folder unfinished; it works out
// the ledger from all of them; and it applies that and finishes each. So no folder is ever finished
// without the ledger, and a killed run resumes as `grade` does.

#include <algorithm>
#include <iostream>
#include <memory>

#include "grading/cli/class_arguments.hpp"
#include "grading/cli/commands.hpp"
#include "grading/course/classroom/folder_files.hpp"
#include "grading/course/classroom/inputs.hpp"
#include "grading/course/marks/marked_class.hpp"
#include "grading/course/marks/marked_run.hpp"
#include "grading/course/term/kept_work.hpp"
#include "grading/course/term/settlement.hpp"
#include "grading/course/term/term_folder.hpp"
#include "grading/course/term/term_plan.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct TermOptions {
  std::string course;
  std::vector<std::string> regroup;
  ClassOptions common;
};

struct OpenAssignment {
  ResultsFolder folder;
  GradedClass graded;
};

// No submission may read another assignment's work, solution or grades.
std::vector<fs::path> private_paths_of(const CourseFile& course, const TermOptions& options) {
  const fs::path out = options.common.out;
  std::vector<std::string> paths = {options.course,   course.roster.text, out / "term.json",
                                    out / "term.csv", out / "index.html", out / "state",
                                    out / "export"};
  for (const CourseAssignment& one : course.assignments) {
    paths.insert(paths.end(), {one.submissions, one.policy, one.sheet, out / one.name});
    try {
      const Assignment assignment = load_assignment(one.assignment);
      paths.insert(paths.end(), {assignment.home.folder, assignment.reference});
    } catch (const Error&) {
      // It is reported when its turn comes.
      paths.push_back(one.assignment);
    }
  }
  std::vector<fs::path> found;
  for (const std::string& path : paths) {
    if (is_there(path)) {
      found.push_back(resolved(path));
    }
  }
  return found;
}

// A plan leaves out those who dropped out and are not in the download. Their kept work has a
// deadline all the same.
ClassPlan plan_with_leavers(Platform platform, const std::vector<DownloadEntry>& entries,
                            ClassRules rules) {
  for (RosterRow& row : rules.roster->rows) {
    row.is_staff = false;
  }
  return plan_class(platform, entries, rules);
}

OpenAssignment grade_one(TermPlan& term, std::size_t index, ClassOptions options,
                         const std::vector<fs::path>& private_paths) {
  const CourseFile& course = term.course();
  const CourseAssignment& one = course.assignments[index];
  options.submissions = one.submissions;
  options.out = fs::path(options.out) / one.name;
  const int jobs = division_of(options).jobs;
  const Assignment assignment = load_assignment(one.assignment);
  const Download download(options.submissions, options.encoding);
  std::vector<DownloadEntry> entries = senders_in(download, options.submissions, options.out);
  ResultsFolder folder(options.out, ResultsFolder::Use::write);
  options.compiler = compiler_for(options.compiler, folder);
  const Inputs inputs =
      gather_inputs({{"roster", one.sheet.empty() ? course.roster.text : one.sheet},
                     {"policy", one.policy.empty() ? "none" : one.policy},
                     {"tournament", ""}},
                    options.encoding, folder);
  Inputs unparsed = inputs;
  if (one.sheet.empty()) {
    unparsed.erase("roster");
  }
  ClassRules rules = parse_rules(unparsed, max_score_of(assignment), course.zone);
  rules.sheet_for_times = fmt::format(
      "{}the 'sheet' of {}", one.sheet.empty() ? "a CSV file, and name it as " : "", one.name);
  rules.clones = read_clones(entries, jobs);
  const auto places = term.complete_rules(index, rules);
  ClassPlan plan = plan_class(download.platform(), entries, rules);
  if (term.rejoin_teams(index, plan, places, rules)) {
    plan = plan_class(download.platform(), entries, rules);
  }
  note_strays(download, options, inputs, plan);
  carry_ledger_over(plan, folder);

  BuildOptions environment = build_options(assignment, options, inputs);
  std::ranges::copy(private_paths, std::back_inserter(environment.private_paths));
  const Pipeline pipeline(assignment, environment);
  if (!options.allow_unconfined) {
    pipeline.require_confinement();
  }
  pipeline.require_reference_to_pass();
  ClassManifest header = manifest_header(assignment, pipeline, plan, {});
  header.compiler = options.compiler;
  folder.begin(header, inputs);
  const ClassWork work = {assignment, pipeline, download, plan, jobs};
  GradedClass graded = grade_class(work, header, folder);
  const Leavers leavers = term.leavers_in(index);
  const ClassPlan everyone =
      leavers.empty() ? ClassPlan() : plan_with_leavers(download.platform(), entries, rules);
  const auto kept = keep_leavers_work(leavers, {assignment, pipeline, download, everyone, jobs},
                                      rules.policy, folder, graded);
  take_in_marks(folder, graded);
  term.enter(index, plan, places, rules, header, kept);
  // Late days are spent on kept work in the order of today's deadlines too.
  auto& cells = term.record().assignments[index].cells;
  for (const PlannedStudent& planned : everyone.students) {
    const auto place = planned.row ? places[*planned.row] : std::nullopt;
    if (place && cells.contains(*place) && kept.contains(cells[*place].student)) {
      cells[*place].work.due = planned.due;
    }
  }
  read_work(term.record(), index, folder, graded.manifest);
  return {std::move(folder), std::move(graded)};
}

// A renamed assignment takes its folder along, with the marks and the kept work in it.
void follow_renames(const TermPlan& term, const TermFolder& folder) {
  for (std::size_t index = 0; index < term.course().assignments.size(); ++index) {
    const TermAssignment* former = term.former_of(index);
    const fs::path path = folder.path() / term.course().assignments[index].name;
    if (former != nullptr && !is_there(path) && is_there(folder.path() / former->name)) {
      move_file(folder.path() / former->name, path);
      print_notes({fmt::format("The results of {} are now in {}.", former->name, path.string())});
    }
  }
}

// Returns false if the grader failed on anyone.
bool finish_one(OpenAssignment& open, const std::string& name, const Charges& charges) {
  auto& [folder, graded] = open;
  if (!has_charges(graded.manifest, charges)) {
    apply_charges(folder, graded, charges);
  }
  const std::string headline = fmt::format("\n== {}: {}, {} run, {} unchanged.", name,
                                           count_of(graded.submissions, "submission"),
                                           graded.submissions - graded.reused, graded.reused);
  return finish_marked(folder, graded, headline);
}

int run_term(TermOptions options) {
  division_of(options.common);
  require_known_encoding(options.common.encoding);
  const CourseFile course = parse_course_file(read_file(options.course), options.course);
  const auto roster = try_read_file(course.roster.text);
  if (!roster) {
    throw Error("{}: cannot read the roster {}", course.roster.where, course.roster.text);
  }
  const TermFolder folder(options.common.out);
  const TermRecord former = folder.read().value_or(TermRecord());
  std::string& encoding = options.common.encoding;
  encoding = encoding.empty() ? former.encoding : encoding;
  TermPlan term(course, parse_roster(*roster, course.roster.text, encoding), former);
  for (const std::string& name : options.regroup) {
    term.regroup(name);
  }
  follow_renames(term, folder);
  const std::vector<fs::path> private_paths = private_paths_of(course, options);
  TermRecord& record = term.record();
  record.encoding = encoding;

  std::map<std::size_t, OpenAssignment> open;
  for (std::size_t index = 0; index < course.assignments.size(); ++index) {
    std::cerr << printable(fmt::format("{} ({} of {})\n", course.assignments[index].name, index + 1,
                                       course.assignments.size()));
    try {
      open.emplace(index, grade_one(term, index, options.common, private_paths));
    } catch (const std::exception& error) {
      term.enter_broken(index, error.what());
    }
  }
  const std::vector<Account> accounts = settle_term(record);
  bool is_whole = true;
  while (!open.empty()) {
    auto node = open.extract(open.begin());
    TermAssignment& assignment = record.assignments[node.key()];
    try {
      is_whole &=
          finish_one(node.mapped(), assignment.name, charges_in(record, node.key(), accounts));
      read_totals(record, node.key(), node.mapped().graded.manifest, accounts);
    } catch (const Error& error) {
      assignment.error = error.what();
    }
  }
  write_if_changed(folder.roster_copy(), *roster);
  folder.write(record, accounts);
  std::cout << printable(fmt::format("\nThe term's grades: {}\nThe term's page: {}\n",
                                     (folder.path() / "term.csv").string(),
                                     (folder.path() / "index.html").string()))
            << std::flush;
  for (std::size_t index = 0; index < record.assignments.size(); ++index) {
    if (const TermAssignment& one = record.assignments[index]; !one.error.empty()) {
      std::cerr << printable(
          fmt::format("gradekit: {}: the term is incomplete, since {} was not graded: {}\n",
                      course.assignments[index].where, one.name, one.error));
      is_whole = false;
    }
  }
  return is_whole ? exit_done : exit_error;
}

}  // namespace

Command term_command() {
  const auto options = std::make_shared<TermOptions>();
  ClassOptions& common = options->common;
  constexpr auto required = Argument::Need::required;
  return {"term",
          "Grade a whole term, with a bank of late days",
          {{"COURSE", &options->course, "", "The course.toml", required},
           {"--out", &common.out, "DIR", "Where results go. A second run grades only what changed",
            required},
           {"--regroup", &options->regroup, "NAME",
            "Gives this assignment the sections and teams of today's roster"},
           {"--jobs", &common.jobs, "N",
            "How many to grade at once (default: as processors and memory allow)"},
           {"--compiler", &common.compiler, "PROGRAM",
            "Instead of each assignment's, $CXX or g++. It is remembered until --compiler none"},
           {"--allow-unconfined", &common.allow_unconfined, "",
            "Runs submissions even where they cannot be kept from your files"},
           {"--encoding", &common.encoding, "NAME",
            "Of sheets that are not UTF-8 (default: windows-1252)"}},
          [options] { return run_term(*options); }};
}

}  // namespace gradekit
