// Suites and runs come first, since gradekit then runs each test apart and can say most about a
// failure. The course's own command is tried where they fail or test nothing, and where it was seen
// to do more than they do. The first that works replaces the checks that it judges otherwise, and
// all that it runs if it reports as many tests. Tests that define malloc start with the command,
// and get no sanitizers or memory check.
//
// Tests that the solution fails become `ungraded`, a file or run that it fails becomes a comment,
// and a leak turns `leaks` off. If everything fails, all checks stay, for `check` to explain.

#include "grading/authoring/starter/adoption.hpp"

#include <algorithm>
#include <utility>

#include "grading/authoring/starter/drafting.hpp"
#include "grading/authoring/starter/emptied.hpp"
#include "grading/authoring/starter/study.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/pipeline/pipeline.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_sound(const DraftCheck& check) {
  return check.works() && !check.tests_nothing();
}

bool is_disputed_run(const DraftCheck& check) {
  return check.suite.empty() && check.standing == Standing::differs;
}

double points_of(const DraftChecks& checks, const std::function<bool(const DraftCheck&)>& counts) {
  double points = 0;
  for (const DraftCheck& check : checks) {
    points += counts(check) ? check.points : 0;
  }
  return points;
}

class Adopter {
public:
  Adopter(const CourseFolder& course, const fs::path& folder)
      : m_folder{course, folder, {}, course.notes}, m_study(study_course(course, m_folder.notes)) {}

  Adoption adopt() {
    copy_solution();
    m_checks = draft_suites(m_survey, m_folder);
    for (DraftCheck& check : m_checks) {
      check.standing = m_study.agreement.tests[check.subject];
    }
    m_runs = draft_runs(m_study.agreement.runs, m_survey, m_study.build, m_folder);
    // If the trials are interrupted, this much is left.
    write_draft(text_of(concatenate_checks(m_checks, m_runs.checks)), "Its trials did not end.");
    std::string trouble;
    if (m_survey.solution.empty()) {
      trouble =
          "There is no solution: every C or C++ file seems to be a test's. Put one in "
          "reference/, or beside the tests before you run this again.";
    } else {
      choose_checks();
      trouble = settle();
    }
    const std::string text = text_of(m_checks) + memory_table();
    write_draft(text, trouble);
    m_folder.remove_unused(text);
    std::error_code ignored;
    fs::remove(trial_toml(), ignored);
    m_folder.account_for_files();
    return {m_folder.notes, trouble};
  }

private:
  void note(std::string sentence) { m_folder.notes.push_back(std::move(sentence)); }
  fs::path trial_toml() const { return m_folder.path / "trial.toml"; }

  static DraftChecks concatenate_checks(DraftChecks first, const DraftChecks& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
  }

  void copy_solution() {
    make_folders(m_folder.path / "reference");
    for (const auto& [path, text] : m_survey.solution) {
      m_folder.copy(path, "reference/" + path);
    }
    for (const auto& [path, text] : m_folder.course.stub) {
      write_file(m_folder.path / "stub" / path, text);
    }
  }

  void write_draft(const std::string& text, const std::string& trouble) const {
    const std::string mark =
        as_comment(trouble) +
        "unfinished = true  # Nothing is graded until you delete this line\n\n";
    write_file(m_folder.path / "assignment.toml", (trouble.empty() ? "" : mark) + text);
  }

  std::string heading(const DraftChecks& checks) const {
    // A command may build any part of the solution.
    const std::vector<std::string> files = std::ranges::any_of(checks, &DraftCheck::is_command)
                                               ? names_of(m_survey.solution)
                                               : files_to_ask_for(m_survey, m_runs.mains);
    return fmt::format("format = 1\nname = {}\nreference = \"reference\"\n{}\n{}{}{}",
                       in_quotes(m_folder.path.filename()),
                       m_folder.course.stub.empty() ? "" : "stub = \"stub\"\n",
                       submission_table(concatenate(files, m_build_files), m_folder.course),
                       build_tables(m_survey, m_spares_leaks), m_runs.programs);
  }

  std::string text_of(const DraftChecks& checks) const {
    return heading(checks) + tables_of(checks);
  }

  Assignment load_trial(const DraftChecks& checks, const std::string& more = "") const {
    write_file(trial_toml(), text_of(checks) + more);
    return load_assignment(trial_toml());
  }

  // What stops a trial as a whole is the failure of each check that was in it.
  static void attempt(DraftChecks& checks, const std::function<void()>& trial) {
    try {
      if (std::ranges::any_of(checks, &DraftCheck::works)) {
        trial();
      }
    } catch (const Error& error) {
      for (DraftCheck& check : checks) {
        check.failure = check.works() ? error.what() : check.failure;
      }
    }
  }

  static Examination examine_solution(const Pipeline& pipeline) {
    Examination examination = examine_on(pipeline.assignment(), *pipeline.reference(), {});
    if (!examination.build.failure.empty()) {
      throw Error("{}", failure_text(examination.build));
    }
    return examination;
  }

  // Gives each check its failure with the solution, and its share with an emptied one.
  void prove(DraftChecks& checks) {
    attempt(checks, [&] {
      const Pipeline pipeline(load_trial(checks), {.jobs = default_jobs()});
      const auto check_of = [&](const Outcome& outcome) -> DraftCheck& {
        return *std::ranges::find(checks, outcome.id, &DraftCheck::id);
      };
      const Examination whole = examine_solution(pipeline);
      for (const Outcome& outcome : whole.outcomes) {
        check_of(outcome).failure = went_wrong(outcome.status) ? reason_of(outcome) : "";
      }
      for (const Emptying way : {Emptying::returns, Emptying::aborts}) {
        const Examination examination =
            pipeline.examine({emptied(pipeline.reference()->files(), way)});
        if (examination.build.failure.empty() && examination.build.fault == whole.build.fault) {
          for (const Outcome& outcome : examination.outcomes) {
            check_of(outcome).emptied_share = outcome.share;
          }
          return;
        }
      }
      m_is_proven = false;
    });
  }

  void try_suites_and_runs() {
    attempt(m_checks, [&] { try_suites(load_trial(m_checks), m_checks, m_folder); });
    prove(m_checks);
    attempt(m_checks, [&] { find_blind_drivers(m_survey, m_checks); });
    prove(m_runs.checks);
    m_checks = concatenate_checks(m_checks, join_runs(m_runs.checks, m_folder));
  }

  void lay_out(const OwnCommand& command) {
    for (const auto& [path, bytes] : files_given_to(command, m_survey, m_folder.course)) {
      m_folder.copy(path, suite_folder + path);
    }
    if (!command.students_makefile.empty()) {
      m_folder.copy(command.students_makefile, "reference/" + command.students_makefile);
      m_build_files = {command.students_makefile};
    }
  }

  std::optional<DraftCheck> first_sound_command(std::vector<StudiedCommand>& commands) {
    for (StudiedCommand& command : commands) {
      const FileSet suite = fs::exists(m_folder.path / suite_folder)
                                ? read_folder(m_folder.path / suite_folder)
                                : FileSet();
      withhold_unused_files(command, m_survey, m_folder.course);
      lay_out(command);
      DraftChecks tried = {{.subject = command.line}};
      attempt(tried, [&] { tried = {draft_command(command, m_survey, m_folder.course)}; });
      prove(tried);
      if (is_sound(tried.front())) {
        m_taken = command;
        return tried.front();
      }
      note(fmt::format("Tried the command '{}'. {}", command.line,
                       tried.front().works() ? tried.front().wrong_solution() + " passes it."
                                             : "The solution fails it. " + tried.front().failure));
      if (!m_first_command) {
        m_first_command = tried.front();
      }
      for (const std::string& path : std::exchange(m_build_files, {})) {
        fs::remove(m_folder.path / "reference" / path);
      }
      fs::remove_all(m_folder.path / suite_folder);
      for (const auto& [path, bytes] : suite) {
        m_folder.copy(path, suite_folder + path);
      }
    }
    return std::nullopt;
  }

  void choose_checks() {
    std::vector<StudiedCommand> commands = m_study.commands;
    // Tests that count allocations depend on just how they are built.
    const bool starts_with_command = m_survey.replaces_malloc && m_runs.checks.empty();
    std::optional<DraftCheck> command;
    if (starts_with_command) {
      command = first_sound_command(commands);
    }
    if (command) {
      m_checks.clear();
    } else {
      try_suites_and_runs();
    }
    const double points = points_of(m_checks, is_sound);
    const bool is_whole = points > 0 && std::ranges::all_of(m_checks, is_sound) &&
                          !m_runs.left_answers_out && !m_survey.has_variants &&
                          points >= static_cast<double>(m_study.build.ctest_tests);
    if (!starts_with_command) {
      std::erase_if(commands,
                    [&](const StudiedCommand& one) { return is_whole && !one.may_do_more; });
      command = first_sound_command(commands);
    }
    if (command) {
      take_command(*command);
    } else if (m_checks.empty() && m_first_command) {
      lay_out(commands.front());
      m_checks = {*m_first_command};
    }
    for (const StudiedCommand& one : commands) {
      const bool is_kept = command && one.gaps.actions == m_taken.gaps.actions &&
                           (one.gaps.printed.empty() || one.gaps.exit_code != 0 ||
                            !reads_as_full_marks(*command, one.gaps.printed));
      if (one.gaps.loses_test && !is_kept) {
        m_lost_tests.push_back(fmt::format("The command '{}' {}, as no check does. Add that test.",
                                           one.line, short_list(one.gaps.actions, 3)));
      } else if (!one.gaps.printed.empty() && std::ranges::any_of(m_checks, is_disputed_run)) {
        m_lost_tests.push_back(fmt::format(
            "The command '{}' may accept output that the runs, which compare exactly, do not. "
            "Make it fail by its exit code, or say in their checks how to compare.",
            one.line));
      }
    }
  }

  void take_command(const DraftCheck& command) {
    const auto is_its_own = [&](const DraftCheck& check) {
      return !m_taken.is_seen || check.standing != Standing::unseen;
    };
    const double points =
        points_of(m_checks, [&](auto& check) { return is_sound(check) && is_its_own(check); });
    // One that counts as many tests has them all, and a mistake must cost only once.
    const bool has_all = command.points > 1 && command.points >= points;
    const bool any_is_sound = std::ranges::any_of(m_checks, is_sound);
    // If it compares in a way of its own, nothing says how to judge a run that it leaves out.
    const bool has_own_way =
        !m_taken.gaps.printed.empty() && std::ranges::any_of(m_checks, is_disputed_run);
    std::erase_if(m_checks, [&](const DraftCheck& check) {
      return (has_own_way && check.suite.empty() && check.standing == Standing::unseen) ||
             (has_all && is_its_own(check)) || !any_is_sound || check.tests_nothing() ||
             check.standing == Standing::differs;
    });
    note(fmt::format("Took the course's own command: {}", command.subject));
    if (!m_taken.gaps.actions.empty()) {
      note(fmt::format("Unlike the other checks, it {}.", short_list(m_taken.gaps.actions, 3)));
    }
    if (m_checks.empty()) {
      m_runs.programs.clear();
    }
    m_checks.push_back(command);
  }

  double emptied_points() const {
    double points = 0;
    for (const DraftCheck& check : m_checks) {
      points += check.works() ? check.points * check.emptied_share : 0;
    }
    return points;
  }

  std::string memory_table() const {
    return m_survey.replaces_malloc || m_checks.empty()
               ? ""
               : memory_check(points_of(m_checks, &DraftCheck::works), emptied_points());
  }

  // Why the solution does not earn full marks by the file as it is written.
  std::string try_final_text() {
    if (m_checks.size() == 1 && m_checks.front().id == "tests.command" && memory_table().empty()) {
      return "";  // Its trial was of this very text, and a command can take minutes.
    }
    for (;; m_spares_leaks = true) {
      const Pipeline pipeline(load_trial(m_checks, memory_table()), {.jobs = default_jobs()});
      const std::vector<Outcome> outcomes = examine_solution(pipeline).outcomes;
      const auto failed = std::ranges::find_if(outcomes, went_wrong, &Outcome::status);
      if (failed == outcomes.end()) {
        return "";
      }
      // The trials found every other memory error, but did not look for leaks.
      if (failed->id != "memory" || m_spares_leaks) {
        return fmt::format("The solution fails the check {}. {}", failed->id, reason_of(*failed));
      }
      note("The solution leaks, so the memory check spares leaks. " + reason_of(*failed));
    }
  }

  // What is wrong with the checks that were chosen.
  std::string settle() {
    if (m_checks.empty()) {
      return "There is no test: no file of a framework, no file with a main and 'test' in its "
             "path, no pair such as 1.in and 1.out, and no command such as 'make test'. Add a "
             "[[check]].";
    }
    if (m_study.compares_with_solution() && std::ranges::none_of(m_checks, is_sound)) {
      return "The tests compare with the solution's program, which no command gets. Put their "
             "inputs in a check with 'runs', and let 'gradekit record' write the outputs.";
    }
    const double points = points_of(m_checks, &DraftCheck::works);
    const bool any_works = std::ranges::any_of(m_checks, &DraftCheck::works);
    std::vector<std::string> troubles = m_lost_tests;
    for (const DraftCheck& check : m_checks) {
      if (is_sound(check) && check.after_failure == DraftCheck::AfterFailure::stops) {
        troubles.push_back(fmt::format(
            "The command '{}' stops at the first test that fails, so one mistake would cost every "
            "later test too. Make it go on, or take 'partial' out of {}.",
            check.subject, check.id));
      } else if (is_sound(check) && check.after_failure == DraftCheck::AfterFailure::unknown) {
        note(fmt::format("Nothing shows that '{}' goes on after a test fails.", check.subject));
      }
      if (check.tests_nothing()) {
        troubles.push_back(
            fmt::format("{} passes {}, so wrong code would too. Make {} fail by its exit "
                        "code, or say with 'results' how it prints a failure.",
                        check.wrong_solution(), check.id, check.subject));
      } else if (!check.works() && any_works) {
        note(fmt::format("Left out {}, as a comment in assignment.toml. {}", check.subject,
                         check.failure));
      } else if (!check.works()) {
        troubles.push_back(fmt::format("The solution fails {}. {}", check.subject, check.failure));
      }
    }
    if (any_works) {
      note(m_is_proven ? fmt::format("An emptied solution earns {} of the tests' {} points.",
                                     format_points(emptied_points()), format_points(points))
                       : "An emptied solution does not build, so nothing shows that the checks "
                         "can fail.");
      try {
        troubles.push_back(try_final_text());
      } catch (const Error& error) {
        troubles.emplace_back(error.what());
      }
    }
    return std::string(trim(join(troubles, "\n")));
  }

  DraftFolder m_folder;
  Study m_study;
  const Survey& m_survey = m_study.survey;
  StudiedCommand m_taken;
  std::vector<std::string> m_lost_tests;
  DraftRuns m_runs;
  DraftChecks m_checks;
  std::vector<std::string> m_build_files;     // That students are asked for
  std::optional<DraftCheck> m_first_command;  // That was tried in vain
  bool m_is_proven = true;
  bool m_spares_leaks = false;
};

}  // namespace

Adoption adopt_course(const fs::path& course, const fs::path& folder) {
  if (!fs::is_directory(course)) {
    throw Error("there is no folder {}", course.string());
  }
  const CourseFolder files = read_course_folder(course);
  if (std::ranges::none_of(names_of(files.files), is_code_name) &&
      find_runs(files.files, {}).empty()) {
    throw Error("{} holds no C or C++ file, and no test", course.string());
  }
  return Adopter(files, folder).adopt();
}

}  // namespace gradekit
