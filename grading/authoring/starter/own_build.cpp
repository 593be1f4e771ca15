#include "grading/authoring/starter/own_build.hpp"

#include <fmt/core.h>
#include <fnmatch.h>
#include <re2/re2.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grading/intake/file_names.hpp"
#include "harness/checks/io/run_settings.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/command_run.hpp"

namespace gradekit {
namespace {

class StepReader {
public:
  explicit StepReader(const FileSet& files) : m_files(files) {}

  void read(const std::string& line) {
    static const RE2 entering("Entering directory [`'](.*)'");
    if (std::string folder; RE2::PartialMatch(line, entering, &folder)) {
      m_folders.push_back(folder);
    } else if (contains(line, "Leaving directory") && m_folders.size() > 1) {
      m_folders.pop_back();
    }
    std::vector<std::string> command;
    for (const std::string& word :
         split_arguments(line + " ;").value_or(std::vector<std::string>())) {
      const std::string bare(trim_end(word, ";"));
      if (word == "&&" || word == "||" || word == "|" || bare != word) {
        command.push_back(bare);
        read_command(std::exchange(command, {}));
      } else {
        command.push_back(word);
      }
    }
  }

  const std::vector<BuildStep>& steps() const { return m_steps; }

private:
  // A database may have been written on another machine, so the end of a path is enough.
  std::string source_named(const std::string& word) const {
    std::string near = (fs::path(m_folders.back()) / word).lexically_normal();
    if (m_files.contains(near)) {
      return near;
    }
    std::string best;
    for (const auto& [path, text] : m_files) {
      best = has_tail(word, path) && path.size() > best.size() ? path : best;
    }
    return best;
  }

  void add_sources(const std::string& word, BuildStep& step) const {
    if (const std::string source = source_named(word); !source.empty()) {
      step.sources.push_back(source);
      return;
    }
    const std::string pattern = (fs::path(m_folders.back()) / word).lexically_normal();
    for (const auto& [path, text] : m_files) {
      if (fnmatch(pattern.c_str(), path.c_str(), FNM_PATHNAME) == 0) {
        step.sources.push_back(path);
      }
    }
  }

  void read_command(const std::vector<std::string>& words) {
    static const RE2 compiler(R"((?:.*[/-])?(?:cc|c\+\+|gcc|g\+\+|clang|clang\+\+)(?:-[\d.]+)?)");
    const std::size_t first = words.front() == "ccache" && words.size() > 1 ? 1 : 0;
    if (!RE2::FullMatch(words[first], compiler)) {
      return;
    }
    BuildStep step;
    std::string output;
    for (std::size_t i = first + 1; i < words.size(); ++i) {
      std::string word = words[i];
      if (contains(" -o -I -D -U -isystem -MF -MT ", ' ' + word + ' ') && i + 1 < words.size()) {
        word += words[++i];
      }
      if (word.starts_with("-o")) {
        output = base_name(word.substr(2));
      } else if (word.starts_with('-')) {
        step.flags.push_back(word);
      } else if (m_objects.contains(base_name(word))) {
        step.sources.push_back(m_objects.at(base_name(word)));
      } else if (is_source_name(word)) {
        add_sources(word, step);
      }
      step.links_archive |= (word.ends_with(".o") && !word.starts_with('-') &&
                             !m_objects.contains(base_name(word))) ||
                            word.ends_with(".a") || word.ends_with(".so") || word.starts_with("-L");
    }
    const auto has = [&](const char* flag) { return std::ranges::count(step.flags, flag) > 0; };
    if (step.sources.empty() || has("-MM") || has("-E")) {
      return;
    }
    if (has("-c")) {
      for (const std::string& source : step.sources) {
        m_objects[output.empty() ? fs::path(source).stem().string() + ".o" : output] = source;
      }
    } else if (!has("-shared")) {
      step.program = output.empty() ? "a.out" : output;
    }
    m_steps.push_back(std::move(step));
  }

  const FileSet& m_files;
  std::vector<std::string> m_folders = {""};
  std::map<std::string, std::string> m_objects;  // The source of each, by its name
  std::vector<BuildStep> m_steps;
};

std::vector<std::string> lines_of_database(const std::string& text) {
  std::vector<std::string> lines;
  try {
    for (const nlohmann::json& entry : nlohmann::json::parse(text)) {
      std::string line = entry.value("command", "");
      for (const std::string& word : entry.value("arguments", std::vector<std::string>())) {
        line += ' ' + shell_word(word);
      }
      lines.push_back(fmt::format("Entering directory '{}'", entry.value("directory", "")));
      lines.push_back(line);
    }
  } catch (const nlohmann::json::exception&) {
    return {};
  }
  return lines;
}

std::string dry_run_line(const CourseFolder& course) {
  if (const std::string makefile = makefile_in("", course.files);
      !makefile.empty() && !course.files.contains("CMakeLists.txt")) {
    std::string line = "make -nBkw";
    for (const std::string& target : test_targets(course.files.at(makefile))) {
      line += "; make -nBkw " + target;
    }
    return line;
  }
  return !course.files.contains("CMakeLists.txt")
             ? ""
             : "cmake -S . -B .build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON > /dev/null && "
               "cp .build/compile_commands.json . && cd .build && ctest -N && "
               "find . -name link.txt -exec cat {} +";
}

// make is asked once for each target, and may say the same each time.
std::string distinct_errors(const std::string& errors) {
  std::vector<std::string> lines;
  for (const std::string& line : split_lines(trim(errors))) {
    if (std::ranges::count(lines, line) == 0) {
      lines.push_back(line);
    }
  }
  return abridge(join(lines, "\n"), 400);
}

}  // namespace

const BuildStep* OwnBuild::linking(const std::string& source) const {
  const auto found = std::ranges::find_if(steps, [&](const BuildStep& step) {
    return !step.program.empty() && std::ranges::count(step.sources, source) > 0;
  });
  return found == steps.end() ? nullptr : &*found;
}

std::vector<BuildStep> read_build_steps(const std::vector<std::string>& lines,
                                        const FileSet& files) {
  StepReader reader(files);
  for (const std::string& line : lines) {
    reader.read(line);
  }
  return reader.steps();
}

OwnBuild ask_own_build(const CourseFolder& course) {
  OwnBuild build;
  std::string database = course.compilation_database;
  std::string from = "compile_commands.json";
  if (const std::string line = dry_run_line(course); !line.empty()) {
    const BuildEnvironment environment(Specification{}, {});
    const CommandRun result = run_command(environment, course.files,
                                          {.line = restoring_line(course) + line,
                                           .products = {"compile_commands.json"},
                                           .sanitizers = Sanitizers::none});
    const std::string tool = line.starts_with("make") ? "make -n" : "CMake";
    from = database.empty() ? tool : from + " and " + tool;
    build.lines = split_lines(replace_all(result.run.output, "\\\n", " "));
    RE2::PartialMatch(result.run.output, R"(Total Tests: (\d+))", &build.ctest_tests);
    if (database.empty() && !result.run.files.empty()) {
      database = result.run.files.begin()->second;
    }
    if (result.limit || result.run.exit_code != 0) {
      build.notes.push_back(fmt::format(
          "Asking the course's build with {} failed, so more is guessed. {}", tool,
          result.limit ? result.limit->finding.message : distinct_errors(result.run.errors)));
    }
  }
  build.steps =
      read_build_steps(concatenate(lines_of_database(database), build.lines), course.files);
  if (!build.steps.empty()) {
    build.notes.push_back(fmt::format("Read how the course builds from {}.", from));
  }
  return build;
}

std::string makefile_in(const std::string& folder, const FileSet& files) {
  for (const char* name : {"GNUmakefile", "makefile", "Makefile"}) {
    if (files.contains(path_in(folder, name))) {
      return path_in(folder, name);
    }
  }
  return "";
}

std::vector<std::string> test_targets(const std::string& makefile) {
  std::vector<std::string> targets;
  for (const std::string name : {"grade", "test", "check", "tests", "run[-_]?tests?"}) {
    const RE2 rule("(?m)^(?:[\\w-]+ +)*(" + name + ")(?: +[\\w-]+)* *:(?:[^=]|$)", RE2::Latin1);
    if (std::string target; RE2::PartialMatch(makefile, rule, &target)) {
      targets.push_back(target);
    }
  }
  return targets;
}

}  // namespace gradekit
