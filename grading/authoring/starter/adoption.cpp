#include "grading/authoring/starter/adoption.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "grading/authoring/starter/survey.hpp"
#include "grading/pipeline/pipeline.hpp"
#include "grading/pipeline/reference_gate.hpp"
#include "harness/checks/unit/unit_kind.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// The tests keep their paths below this, so that they find each other and their data.
const std::string suite_folder = "suite/";

std::string in_quotes(const std::string& text) {
  return '"' + replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

// Nothing for an empty list.
std::string list_line(const std::string& key, std::vector<std::string> values,
                      const std::string& prefix = "") {
  for (std::string& value : values) {
    value = in_quotes(prefix + value);
  }
  const std::string line = fmt::format("{} = [{}]\n", key, join(values, ", "));
  if (line.size() > 100) {
    return fmt::format("{} = [\n  {},\n]\n", key, join(values, ",\n  "));
  }
  return values.empty() ? "" : line;
}

std::string as_id(std::string name) {
  std::ranges::replace_if(
      name, [](char c) { return std::isalnum(static_cast<unsigned char>(c)) == 0 && c != '-'; },
      '_');
  return name;
}

std::string stem_of(const std::string& path) {
  return as_id(fs::path(path).stem());
}

class Adopter {
public:
  Adopter(const fs::path& course, fs::path folder)
      : m_folder(std::move(folder)), m_files(read_folder(course)) {
    std::erase_if(m_files, [](const auto& file) { return contains('/' + file.first, "/."); });
    m_survey = survey_course(m_files);
    if (m_survey.solution.empty()) {
      throw Error("{} holds no solution: no C or C++ file that is not a test", course.string());
    }
    sort_runs();
    if (m_survey.suites.empty() && m_runs.empty()) {
      throw Error(
          "{} holds no test: no GoogleTest, Catch2 or doctest file, no file with a main and "
          "'test' in its path, and no pair such as 1.in and 1.out for a program",
          course.string());
    }
  }

  Adoption adopt() {
    write_folder(m_folder / "reference", m_survey.solution);
    if (!m_survey.suites.empty()) {
      write_folder(m_folder / suite_folder, m_survey.test_code);
      write_folder(m_folder / suite_folder, m_survey.test_data);
    }
    write_runs();
    write_toml();
    try {
      try_tests();
      write_toml();
      try_assignment();
    } catch (const Error& error) {
      m_adoption.trouble = error.what();
    }
    return m_adoption;
  }

private:
  void note(std::string sentence) { m_adoption.notes.push_back(std::move(sentence)); }

  // With several programs, a run belongs to the one that it names, the longest name first.
  void sort_runs() {
    std::vector<std::string> mains = m_survey.mains;
    std::ranges::sort(mains, std::greater(), [](const auto& path) { return stem_of(path).size(); });
    std::vector<std::string> strays;
    for (const FoundRun& run : find_runs(m_files)) {
      const auto main = std::ranges::find_if(mains, [&](const std::string& path) {
        return mains.size() == 1 || contains(run.program + ' ' + run.output, stem_of(path));
      });
      if (main == mains.end()) {
        strays.push_back(run.output);
      } else {
        m_runs[*main].push_back(run);
      }
    }
    if (!strays.empty()) {
      note(fmt::format("Left out {}: nothing says which program prints this.", short_list(strays)));
    }
  }

  // As the Makefile has it, since a program may print its own name.
  std::string program_name(const std::string& main) const {
    const std::string& called = m_runs.at(main).front().program;
    return is_plain_name(called) ? called : stem_of(main);
  }

  static std::string runs_folder(const std::string& main) { return "runs/" + stem_of(main); }

  void write_runs() {
    for (const auto& [main, runs] : m_runs) {
      std::set<std::string> names;
      for (const FoundRun& run : runs) {
        std::string name = as_id(split(fs::path(run.output).filename().string(), '.').front());
        if (!names.insert(name).second) {
          name = as_id(run.output);
        }
        const std::string base = m_folder / runs_folder(main) / name;
        write_file(base + ".out", m_files.at(run.output));
        write_file(base + ".in", run.input.empty() ? "" : m_files.at(run.input));
        if (!run.arguments.empty()) {
          write_file(base + ".args", run.arguments + '\n');
        }
        for (const std::string& word : split(run.arguments, ' ')) {
          if (m_files.contains(word)) {
            write_file(m_folder / "files" / word, m_files.at(word));
            m_files_read[main].insert(word);
          }
        }
      }
      note(fmt::format("Found {} of {}.", count_of(runs.size(), "run"), main));
    }
  }

  std::string heading() const {
    std::vector<std::string> asked = names_of(m_survey.solution);
    std::erase_if(asked, [](const std::string& path) {
      const std::string folder = fs::path(path).parent_path();
      return !folder.empty() && !contains(" src source sources include ", ' ' + folder + ' ');
    });
    std::string text = fmt::format(
        "format = 1\nname = {}\nreference = \"reference\"\n\n"
        "# Move what you give to students into a stub, and name it in "
        "'provided'.\n[submission]\n{}",
        in_quotes(m_folder.filename()), list_line("files", asked));
    if (!m_survey.standard.empty()) {
      text += fmt::format("\n[build]\nstandard = {}\n", in_quotes(m_survey.standard));
    }
    for (const auto& [main, runs] : m_runs) {
      std::vector<std::string> sources = names_of(m_survey.solution);
      std::erase_if(sources, [&, &own = main](const std::string& path) {
        return !is_source_name(path) ||
               (path != own && std::ranges::count(m_survey.mains, path) > 0);
      });
      if (m_survey.mains.size() > 1 || !runs.front().program.empty()) {
        text += fmt::format("\n[[program]]\nname = {}\n{}", in_quotes(program_name(main)),
                            list_line("sources", sources));
      }
    }
    return text;
  }

  std::string suite_table(const FoundSuite& suite) const {
    std::string text = fmt::format("\n[[suite]]\nframework = {}\n", in_quotes(suite.framework));
    if (!suite.list_argument.empty()) {
      text += list_line("list_args", {suite.list_argument}) + list_line("run_args", {"{test}"});
    }
    text += list_line("files", suite.files, suite_folder) +
            list_line("support", suite.support, suite_folder) +
            list_line("data", names_of(m_survey.test_data), suite_folder);
    if (!m_survey.test_data.empty()) {
      text += fmt::format("run_in = {}\n", in_quotes(suite_folder + m_survey.run_in));
    }
    return text + list_line("ungraded", m_failed_tests);
  }

  void write_toml() const {
    std::string text = heading();
    std::string checks;
    std::set<std::string> ids;
    const auto start_check = [&](const std::string& group, const std::string& path, double points) {
      const std::string name =
          ids.insert(group + stem_of(path)).second ? stem_of(path) : as_id(path);
      checks += fmt::format("\n[[check]]\nid = \"{}.{}\"\npoints = {}\npartial = true\n", group,
                            name, format_points(points));
    };
    for (const FoundSuite& suite : m_survey.suites) {
      text += suite.files.empty() ? "" : suite_table(suite);
      for (const std::string& path : suite.files) {
        start_check("tests", path, m_points.contains(path) ? m_points.at(path) : 1);
        checks += fmt::format("tests = {}\n", in_quotes(suite_folder + path));
      }
    }
    for (const auto& [main, runs] : m_runs) {
      start_check("runs", main, static_cast<double>(runs.size()));
      if (m_survey.mains.size() > 1) {
        checks += fmt::format("program = {}\n", in_quotes(program_name(main)));
      }
      checks += fmt::format("runs = {}\n", in_quotes(runs_folder(main)));
      for (const std::string& name :
           m_files_read.contains(main) ? m_files_read.at(main) : std::set<std::string>()) {
        checks += fmt::format("files.{} = {{ file = {} }}\n", in_quotes(name),
                              in_quotes("files/" + name));
      }
    }
    write_file(m_folder / "assignment.toml",
               text + "\n# A point for each test or run, or the weight in a test's tags." + checks);
  }

  // A test that the solution fails would keep everyone from being graded.
  void try_file(const BuildEnvironment& environment, const FileSet& solution, TestFile file) {
    const std::string path = file.name.substr(suite_folder.size());
    const TestProgram program(environment, file, solution);
    std::string why = failure_text(program.first_build());
    std::vector<std::string> failed;
    TimeoutBudget timeouts;
    double points = 0;
    if (program.first_build().failure.empty()) {
      why = "It has no test that the solution passes.";
      for (const ListedTest& test : program.list_tests().tests) {
        file.tags[test.name] = test.tags;
        if (program.run(test.name, 1, timeouts).status == CheckStatus::passed) {
          points += tagged_weight(test.name, file);
          file.tests.push_back(test.name);
        } else {
          failed.push_back(test.name);
        }
      }
    }
    if (file.tests.empty()) {
      note(fmt::format("Left out {}. {}", path, why));
      for (FoundSuite& suite : m_survey.suites) {
        std::erase(suite.files, path);
      }
      return;
    }
    m_points[path] = points;
    note(fmt::format("Found {} in {} ({}).", count_of(file.tests.size() + failed.size(), "test"),
                     path,
                     file.framework.is_home_made() ? "its own framework" : file.framework.name));
    if (!failed.empty()) {
      note(fmt::format("The solution fails {}: see 'ungraded'.", short_list(failed)));
      m_failed_tests.insert(m_failed_tests.end(), failed.begin(), failed.end());
    }
  }

  void try_tests() {
    const Assignment assignment = load_assignment(m_folder / "assignment.toml");
    const BuildEnvironment environment(assignment.specification, {.jobs = default_jobs()});
    const FileSet solution = received_reference(assignment);
    for (const TestFile& file : assignment.kind<UnitTestKind>().files()) {
      try_file(environment, solution, file);
    }
  }

  void try_assignment() {
    const Assignment assignment = load_assignment(m_folder / "assignment.toml");
    Pipeline(assignment, {.jobs = default_jobs()}).require_reference_to_pass();
  }

  fs::path m_folder;
  FileSet m_files;
  Survey m_survey;
  std::map<std::string, std::vector<FoundRun>> m_runs;        // By the source with the main
  std::map<std::string, std::set<std::string>> m_files_read;  // Likewise
  std::map<std::string, double> m_points;                     // By test file
  std::vector<std::string> m_failed_tests;
  Adoption m_adoption;
};

}  // namespace

Adoption adopt_course(const fs::path& course, const fs::path& folder) {
  if (!fs::is_directory(course)) {
    throw Error("there is no folder {}", course.string());
  }
  return Adopter(course, folder).adopt();
}

}  // namespace gradekit
