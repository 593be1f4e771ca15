// Suites and runs come first, since gradekit then runs each test apart and can say most about a
// failure. The course's own command is tried where they fail, test nothing or leave tests out.
// Up to four are tried: CTest; make grade, test or check; make in a folder of tests; a script. The
// first that works replaces the other checks if it reports as many tests. Tests that define malloc
// start with the command, and get no sanitizers or memory check.
//
// Tests that the solution fails become `ungraded`, a file or run that it fails becomes a comment,
// and a leak turns `leaks` off. If everything fails, all checks stay, for `check` to explain.

#include "grading/authoring/starter/adoption.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "grading/authoring/starter/drafting.hpp"
#include "grading/authoring/starter/emptied.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/pipeline/pipeline.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t most_commands = 4;

constexpr const char* sample_check = R"(
# [[check]]
# id = "program.example"
# points = 1
# run = [{ input = "1 2\n", output = "3\n" }]
)";

bool is_sound(const DraftCheck& check) {
  return check.works() && !check.tests_nothing();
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
      : m_folder{course, folder, {}, course.notes} {
    try {
      m_build = ask_own_build(course);
    } catch (const Error& error) {
      note(fmt::format("The course's build could not be asked: {}", error.what()));
    }
    std::ranges::copy(m_build.notes, std::back_inserter(m_folder.notes));
    m_survey = survey_course(course.files, m_build);
    m_survey.flags = concatenate(m_survey.flags, course.flags);
  }

  Adoption adopt() {
    copy_solution();
    m_checks = draft_suites(m_survey, m_folder);
    m_runs = draft_runs(m_survey, m_build, m_folder);
    std::string trouble;
    // If the trials are interrupted, this much is left.
    write_file(toml(), text_of(concatenate_checks(m_checks, m_runs.checks)));
    if (m_survey.solution.empty()) {
      trouble =
          "There is no solution: every C or C++ file seems to be a test's. Put one in "
          "reference/, or beside the tests before you run this again.";
    } else {
      choose_checks();
      trouble = settle();
    }
    std::error_code ignored;
    fs::remove(trial_toml(), ignored);
    account_for_files();
    return {m_folder.notes, trouble};
  }

private:
  void note(std::string sentence) { m_folder.notes.push_back(std::move(sentence)); }
  fs::path toml() const { return m_folder.path / "assignment.toml"; }
  fs::path trial_toml() const { return m_folder.path / "trial.toml"; }

  static DraftChecks concatenate_checks(DraftChecks first, const DraftChecks& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
  }

  void copy_solution() {
    make_folders(m_folder.path / "reference");
    const FileSet& stub = m_folder.course.stub;
    for (const auto& [path, text] : m_survey.solution) {
      m_folder.copy(path, "reference/" + path);
      if (stub.contains(path)) {
        write_file(m_folder.path / "stub" / path, stub.at(path));
      }
    }
  }

  std::string heading(const DraftChecks& checks) const {
    // A command may build any part of the solution.
    const std::vector<std::string> files = std::ranges::any_of(checks, &DraftCheck::is_command)
                                               ? names_of(m_survey.solution)
                                               : files_to_ask_for(m_survey, m_runs.mains);
    const bool has_stub = fs::exists(m_folder.path / "stub");
    std::string text = fmt::format(
        "format = 1\nname = {}\nreference = \"reference\"\n{}\n"
        "# Move what you give to students into {} stub, and name it in 'provided'.\n"
        "[submission]\n{}",
        in_quotes(m_folder.path.filename()), has_stub ? "stub = \"stub\"\n" : "",
        has_stub ? "the" : "a", list_line("files", concatenate(files, m_build_files)));
    std::string build = m_survey.standard.empty()
                            ? ""
                            : fmt::format("standard = {}\n", in_quotes(m_survey.standard));
    std::vector<std::string> flags = m_survey.flags;
    for (const std::string& folder : m_survey.test_include_folders) {
      flags.push_back("-I" + std::string(trim_end(suite_folder + folder, "/")));
    }
    build += list_line("flags", flags);
    if (m_survey.replaces_malloc) {
      build += "sanitizers = \"none\"  # They cannot run beside a malloc of the course's own\n";
    }
    build += m_spares_leaks ? "leaks = false  # The solution leaks\n" : "";
    text += build.empty() ? "" : "\n[build]\n" + build;
    text += m_survey.starts_processes ? "\n[limits]\nprocesses = 32\n" : "";
    return text + m_runs.programs;
  }

  std::string text_of(const DraftChecks& checks) const {
    return heading(checks) + (checks.empty() ? sample_check : tables_of(checks));
  }

  Assignment load_trial(const DraftChecks& checks) const {
    write_file(trial_toml(), text_of(checks));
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

  std::optional<DraftCheck> first_sound_command(const std::vector<OwnCommand>& commands) {
    for (const OwnCommand& command : commands) {
      const auto places = m_folder.places;
      lay_out(command);
      DraftChecks tried = {{.subject = command.line}};
      attempt(tried, [&] { tried = {draft_command(command, m_survey, m_folder.course)}; });
      prove(tried);
      if (is_sound(tried.front())) {
        return tried.front();
      }
      note(fmt::format("Tried the command '{}'. {}", command.line,
                       tried.front().works() ? "An emptied solution passes it."
                                             : "The solution fails it. " + tried.front().failure));
      if (!m_first_command) {
        m_first_command = tried.front();
      }
      m_build_files.clear();
      for (const auto& [file, place] : std::exchange(m_folder.places, places)) {
        if (!places.contains(file)) {
          fs::remove(m_folder.path / place);
        }
      }
    }
    return std::nullopt;
  }

  void choose_checks() {
    std::vector<OwnCommand> commands = find_commands(m_survey, m_build, m_folder.course.files);
    commands.resize(std::min(commands.size(), most_commands));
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
                          points >= static_cast<double>(m_build.ctest_tests);
    if (!is_whole && !starts_with_command) {
      command = first_sound_command(commands);
    }
    if (command) {
      // One that counts as many tests has them all, and a mistake must cost only once.
      const bool has_all = command->points > 1 && command->points >= points;
      std::erase_if(m_checks, [&](const DraftCheck& check) {
        return has_all || points == 0 || check.tests_nothing();
      });
      note(fmt::format("Took the course's own command: {}", command->subject));
      m_checks.push_back(*command);
    } else if (m_checks.empty() && m_first_command) {
      lay_out(commands.front());
      m_checks = {*m_first_command};
    }
  }

  double emptied_points() const {
    double points = 0;
    for (const DraftCheck& check : m_checks) {
      points += check.works() ? check.points * check.emptied_share : 0;
    }
    return points;
  }

  // A tenth of the tests' points, for code that does better than an emptied solution.
  std::string memory_table() const {
    if (m_survey.replaces_malloc || m_checks.empty()) {
      return "";
    }
    const double points = std::max(points_of(m_checks, &DraftCheck::works), 1.0);
    const double tenth = points / 10;
    const double percent = std::min(std::ceil(100 * emptied_points() / points - 1e-9), 99.0);
    return fmt::format(
        "\n# A memory error costs these points, once. The other checks go by the answers.\n"
        "[[check]]\nid = \"memory\"\npoints = {}\nmemory_errors = true\n"
        "above_share = {}  # It counts once the public checks earn more than an emptied solution\n",
        format_points(tenth >= 1 ? std::floor(tenth) : tenth),
        format_points(percent > 0 ? percent / 100 : 0));
  }

  // Why the solution does not earn full marks by the file as it is written.
  std::string try_final_text() {
    if (m_checks.size() == 1 && m_checks.front().id == "tests.command" && memory_table().empty()) {
      return "";  // Its trial was of this very text, and a command can take minutes.
    }
    for (;; m_spares_leaks = true) {
      write_file(toml(), text_of(m_checks) + memory_table());
      const Pipeline pipeline(load_assignment(toml()), {.jobs = default_jobs()});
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

  // Writes the file as it is to stay, and returns what is wrong with it.
  std::string settle() {
    write_file(toml(), text_of(m_checks) + memory_table());
    if (m_checks.empty()) {
      return "There is no test: no file of a framework, no file with a main and 'test' in its "
             "path, no pair such as 1.in and 1.out, and no command such as 'make test'. Add a "
             "[[check]].";
    }
    const double points = points_of(m_checks, &DraftCheck::works);
    const bool any_works = std::ranges::any_of(m_checks, &DraftCheck::works);
    std::vector<std::string> troubles;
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
        troubles.push_back(fmt::format(
            "An emptied solution passes {}, so wrong code would too. Make {} fail by its exit "
            "code, or say with 'results' how it prints a failure.",
            check.id, check.subject));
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

  void account_for_files() {
    std::vector<std::string> unused;
    for (const auto& [path, bytes] : m_folder.course.files) {
      if (!m_folder.places.contains(path)) {
        unused.push_back(path);
        m_folder.copy(path, "unused/" + path);
      }
    }
    if (!unused.empty()) {
      note(fmt::format("No check uses {}: see unused/.", short_list(unused, 20)));
    }
    std::map<std::string, std::string> places = m_folder.places;
    for (const auto& [path, reason] : m_folder.course.set_aside) {
      places[path] = fmt::format("({})", reason);
    }
    std::string text = join(m_folder.notes, "\n") + "\n\nWhere each file went:\n";
    for (const auto& [path, place] : places) {
      text += fmt::format("  {:<40} {}\n", path, place);
    }
    write_file(m_folder.path / "NOTES.txt", printable(text));
    note("NOTES.txt says where each file went.");
  }

  DraftFolder m_folder;
  OwnBuild m_build;
  Survey m_survey;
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
