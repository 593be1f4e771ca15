#include <fmt/core.h>

#include <algorithm>

#include "grading/authoring/starter/drafting.hpp"
#include "grading/intake/file_names.hpp"
#include "harness/installation/installation.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/util/named_files.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Hidden runs have their own, since a handout carries all of a public run's.
std::string fixtures_folder(const std::string& path) {
  return hidden_key(path).empty() ? "files" : "hidden-files";
}

// The folders that a set-up's paths lie in, which the course's runner would have made. One that the
// set-up names by itself is left for it to make.
std::set<std::string> folders_for_setup(std::string setup) {
  const bool makes_folders = contains(setup, "mkdir");
  std::ranges::replace_if(
      setup,
      [](char c) {
        return contains(";&|<>()'\"\t\r\n", {&c, 1});
      },
      ' ');
  std::set<std::string> paths;
  for (const std::string& word : split(setup, ' ')) {
    std::string path = fs::path(word).lexically_normal();
    if (makes_folders && path.ends_with('/')) {
      path.pop_back();
    }
    if (!path.empty() && !path.starts_with('-') && stays_inside(path)) {
      paths.insert(path);
    }
  }
  std::set<std::string> folders;
  for (const std::string& path : paths) {
    const std::string folder = folder_of(path);
    if (!folder.empty() && folder.find_first_of("$`*?[{~=\\") == std::string::npos &&
        std::ranges::none_of(paths, [&](auto& other) { return lies_in(folder, other); })) {
      folders.insert(folder);
    }
  }
  return folders;
}

// What a set-up prints is no part of the run's output, and is shown only if it fails.
std::string setup_line(const std::string& setup) {
  std::string line;
  for (const std::string& folder : folders_for_setup(setup)) {
    line += fmt::format("mkdir -p {}; ", shell_word(folder));
  }
  return fmt::format(
      "({}{}) > $TMPDIR/set-up 2>&1 || "
      "{{ echo 'The set-up failed.'; cat $TMPDIR/set-up; exit 98; }}; ",
      line, setup);
}

class RunDrafter {
public:
  RunDrafter(const std::vector<FoundRun>& runs, const Survey& survey, const OwnBuild& build,
             DraftFolder& folder)
      : m_survey(survey),
        m_build(build),
        m_folder(folder),
        m_files(folder.course.files),
        m_runs(runs) {}

  DraftRuns draft() {
    std::map<std::string, std::vector<FoundRun>> by_main;
    std::vector<std::string> strays;
    for (const FoundRun& run : m_runs) {
      if (const std::string main = main_of(run); main.empty()) {
        strays.push_back(run.output);
      } else {
        by_main[main].push_back(run);
      }
    }
    if (!strays.empty()) {
      m_folder.notes.push_back(
          fmt::format("Nothing says which program prints {}.", short_list(strays)));
    }
    for (const auto& [main, runs] : by_main) {
      draft_program(main, runs);
    }
    m_draft.left_answers_out = std::ranges::any_of(m_files, [&](const auto& file) {
      return is_answer_name(file.first) && !m_folder.places.contains(file.first);
    });
    return m_draft;
  }

private:
  std::string built_name(const std::string& main) const {
    const BuildStep* step = m_build.linking(main);
    return step != nullptr && is_plain_name(step->program) ? step->program
                                                           : as_id(fs::path(main).stem());
  }

  // With several programs, a run belongs to the one that it names, the longest name first.
  std::string main_of(const FoundRun& run) const {
    std::string best;
    std::size_t longest = 0;
    for (const std::string& main : m_survey.mains) {
      for (const std::string& name : {built_name(main), fs::path(main).stem().string()}) {
        if (name.size() > longest && contains(run.program + ' ' + run.output, name)) {
          best = main;
          longest = name.size();
        }
      }
    }
    return m_survey.mains.size() == 1 ? m_survey.mains.front() : best;
  }

  bool is_answer(const std::string& path) const {
    return std::ranges::any_of(m_runs, [&](const FoundRun& run) {
      return path == run.output || path == run.errors || path == run.written;
    });
  }

  // What a run names, and what lies in a folder with that, since one file may name the next. A
  // program that could read the expected outputs would need to do no work.
  bool copy_fixtures(const FoundRun& run) {
    const std::string line = run.needs_shell() ? run.line + ' ' + run.setup : run.arguments;
    const std::vector<std::string> words = split(replace_all(line, "<", " "), ' ');
    const std::string input = run.input.empty() ? "" : m_files.at(run.input);
    bool has_any = false;
    for (const auto& [path, bytes] : m_files) {
      const std::string top = path.substr(0, path.find('/') + 1);
      const bool is_named =
          std::ranges::count(words, path) > 0 || std::ranges::count(words, "./" + path) > 0;
      const bool is_near =
          (!top.empty() && contains(line, top)) || contains(input, path) ||
          std::ranges::any_of(m_survey.solution, [&, &name = path](const auto& file) {
            return contains(file.second, '"' + name + '"');
          });
      const bool is_ours = is_code_name(path) || is_answer_name(path) || describes_run(path) ||
                           is_makefile_name(path);
      if (!m_survey.solution.contains(path) && (is_named || (is_near && !is_ours)) &&
          !is_answer(path) &&
          (is_named || hidden_key(path).empty() || !hidden_key(run.output).empty())) {
        m_folder.copy(path, path_in(fixtures_folder(run.output), path));
        has_any = true;
      }
    }
    return has_any;
  }

  void copy_run(const FoundRun& run, const std::string& base) {
    for (const auto& [file, extension] : {std::pair{run.output, ".out"},
                                          {run.input, ".in"},
                                          {run.errors, ".err"},
                                          {run.code, ".code"}}) {
      if (!file.empty()) {
        m_folder.copy(file, base + extension);
      }
    }
    if (run.input.empty() || !run.arguments.empty()) {
      write_file(m_folder.path / (base + ".args"), run.arguments + '\n');
    }
    for (const std::string& file : run.described_by) {
      m_folder.places.emplace(file, run.needs_shell() ? "assignment.toml" : base + ".args");
    }
  }

  // For a run that only a shell can perform. Its set-up may be what writes the expected output.
  std::string shell_keys(const FoundRun& run, const std::string& build, const std::string& base) {
    const std::string code(run.code.empty() ? "0" : trim(m_files.at(run.code)));
    std::string line = build + " > /dev/null 2>&1 || { " + build + "; exit 99; }; ";
    line += run.setup.empty() ? "" : setup_line(run.setup);
    if (contains(run.setup, run.output)) {
      line += fmt::format("({}) > .out 2> .err; test $? = {} && diff {} .out", run.line,
                          shell_word(code), shell_word(run.output));
      if (!run.errors.empty() && contains(run.setup, run.errors)) {
        line += fmt::format(" && diff {} .err", shell_word(run.errors));
      }
      return fmt::format("command = {}\n", in_quotes(line));
    }
    std::string keys = fmt::format("command = {}\noutput = {{ file = {} }}\n",
                                   in_quotes(line + run.line), in_quotes(base + ".out"));
    if (!run.errors.empty()) {
      keys += fmt::format("errors = {{ file = {} }}\n", in_quotes(base + ".err"));
    }
    return code == "0" ? keys : keys + fmt::format("exit_code = {}\n", in_quotes(code));
  }

  // The last argument that names nothing of the course's, unless one is named as the answer is.
  std::string file_written_by(const FoundRun& run) const {
    std::string file;
    for (const std::string& word : split(run.arguments, ' ')) {
      const std::string path = fs::path(word).lexically_normal();
      if (!word.empty() && !word.starts_with('-') && stays_inside(path) &&
          !m_files.contains(path) && base_name(file) != base_name(run.written)) {
        file = path;
      }
    }
    return file;
  }

  // The keys that files such as 1.out cannot stand for: a file that the run must write, and another
  // run's answer that it reads, which no other run may see.
  std::vector<std::string> keys_of_its_own(const FoundRun& run, DraftCheck& check) {
    std::vector<std::string> keys;
    const auto add = [&](const char* key, const std::string& name, const std::string& path) {
      m_folder.copy(path, "answers/" + path);
      keys.push_back(fmt::format("{}.{} = {{ file = {} }}", key, in_quotes(name),
                                 in_quotes("answers/" + path)));
    };
    const std::vector<std::string> words = split(run.arguments, ' ');
    for (const std::string& path : std::set(words.begin(), words.end())) {
      if (!path.empty() && is_answer(path) && path != run.output && path != run.errors &&
          path != run.written) {
        add("files", path, path);
      }
    }
    if (run.written.empty()) {
      return keys;
    }
    if (const std::string file = run.written_as.empty() ? file_written_by(run) : run.written_as;
        file.empty() || run.needs_shell()) {
      check.failure = fmt::format("Nothing says which file is to be like {}.", run.written);
    } else {
      add("writes", file, run.written);
      if (!folder_of(file).empty()) {
        keys.push_back(fmt::format("files.{} = {{ folder = true }}", in_quotes(folder_of(file))));
      }
    }
    return keys;
  }

  std::string run_table(const FoundRun& run, const std::string& base,
                        const std::vector<std::string>& own_keys) const {
    std::string text = fmt::format("\n[[check.run]]\nargs = {}\n", in_quotes(run.arguments));
    for (const auto& [key, file, extension] : {std::tuple{"input", run.input, ".in"},
                                               {"output", run.output, ".out"},
                                               {"errors", run.errors, ".err"}}) {
      text += file.empty()
                  ? ""
                  : fmt::format("{} = {{ file = {} }}\n", key, in_quotes(base + extension));
    }
    if (!run.code.empty()) {
      text += fmt::format("exit_code = {}\n", in_quotes(std::string(trim(m_files.at(run.code)))));
    }
    return text + join(own_keys, "\n") + '\n';
  }

  // A run that no command was seen to judge is compared as the first that was.
  std::string comparison_keys(const FoundRun& run) const {
    const auto first = std::ranges::find(m_runs, Standing::same, &FoundRun::standing);
    const bool borrows = run.standing != Standing::same && first != m_runs.end() &&
                         !run.needs_shell() && run.written.empty();
    const FoundRun& model = borrows ? *first : run;
    std::string keys = model.leniency == "i" ? "ignore_case = true\n" : "";
    if (model.needs_checker()) {
      const std::string file = fmt::format("checkers/diff-{}.cpp", model.leniency);
      write_file(m_folder.path / file,
                 replace_all(resource("grading/authoring/starter/adoption/assets/like_diff.cpp"),
                             "@OPTIONS@", model.leniency));
      keys = fmt::format("checker = {}\n", in_quotes(file));
    }
    keys += model.merges_errors && run.errors.empty() ? "merge_errors = true\n" : "";
    return keys + (model.ignores_exit_code && run.code.empty() ? "exit_code = \"any\"\n" : "");
  }

  void draft_program(const std::string& main, const std::vector<FoundRun>& runs) {
    // As the course calls it, since a program may print its own name.
    const std::string& called = runs.front().program;
    const std::string name = is_plain_name(called) ? called : built_name(main);
    const std::string stem = as_id(fs::path(main).stem());
    const std::string group = m_survey.mains.size() > 1 ? as_id(name) : stem;
    if (m_survey.mains.size() > 1 || !called.empty()) {
      m_draft.programs += fmt::format("\n[[program]]\nname = {}\n{}", in_quotes(name),
                                      list_line("sources", sources_of(main, m_survey, m_build)));
    }
    std::string shared =
        m_survey.mains.size() > 1 ? fmt::format("program = {}\n", in_quotes(name)) : "";
    std::map<std::string, std::string> fixture_keys;  // By folder
    for (const FoundRun& run : runs) {
      if (const std::string folder = fixtures_folder(run.output); copy_fixtures(run)) {
        fixture_keys[folder] = fmt::format("files.\".\" = {{ file = {} }}\n", in_quotes(folder));
      }
    }
    std::vector<std::pair<std::string, Standing>> ways;  // The runs of one folder share both
    for (const FoundRun& run : runs) {
      const std::string settings =
          hidden_key(run.output) + fixture_keys[fixtures_folder(run.output)] + comparison_keys(run);
      const std::string file = base_name(run.output);
      DraftCheck check{new_check_id(group, file.substr(0, file.find('.', 1)), m_draft.checks),
                       run.output};
      const std::vector<std::string> own_keys = keys_of_its_own(run, check);
      check.standing = run.standing;
      std::string apart = run.needs_shell() ? "-shell" : own_keys.empty() ? "" : "-files";
      if (apart.empty()) {
        const std::pair way{settings, run.standing};
        auto found = std::ranges::find(ways, way);
        found = found == ways.end() ? ways.insert(found, way) : found;
        apart = found == ways.begin() ? "" : fmt::format("-{}", found - ways.begin() + 1);
      }
      const std::string base =
          fmt::format("runs/{}{}/{}", group, apart, check.id.substr(group.size() + 1));
      copy_run(run, base);
      if (run.needs_shell()) {
        check.is_command = true;
        check.keys = shell_keys(run, build_line(main, name, m_survey, m_build), base) + settings;
        check.keys += own_keys.empty() ? "" : join(own_keys, "\n") + '\n';
      } else if (!own_keys.empty()) {
        check.keys = shared + settings + run_table(run, base, own_keys);
      } else {
        check.run = base;
        check.keys = fmt::format("runs = {}\n{}{}", in_quotes(base + ".out"), shared, settings);
      }
      m_draft.checks.push_back(check);
    }
    m_draft.mains.insert(main);
    m_folder.notes.push_back(fmt::format("Found {} of {}.", count_of(runs.size(), "run"), main));
  }

  const Survey& m_survey;
  const OwnBuild& m_build;
  DraftFolder& m_folder;
  const FileSet& m_files;
  const std::vector<FoundRun>& m_runs;
  DraftRuns m_draft;
};

void move_run(const std::string& base, const std::string& to, DraftFolder& folder) {
  make_folders(folder.path / to);
  for (const char* extension : {".in", ".args", ".out", ".err", ".code"}) {
    const std::string moved = path_in(to, base_name(base)) + extension;
    if (fs::exists(folder.path / (base + extension))) {
      fs::rename(folder.path / (base + extension), folder.path / moved);
    }
    for (auto& [file, place] : folder.places) {
      place = place == base + extension ? moved : place;
    }
  }
}

}  // namespace

DraftRuns draft_runs(const std::vector<FoundRun>& runs, const Survey& survey, const OwnBuild& build,
                     DraftFolder& folder) {
  return RunDrafter(runs, survey, build, folder).draft();
}

DraftChecks join_runs(const DraftChecks& checks, DraftFolder& folder) {
  DraftChecks joined;
  for (const DraftCheck& check : checks) {
    if (check.run.empty()) {
      joined.push_back(check);
      continue;
    }
    const std::string place = folder_of(check.run) + (check.works() ? "" : "-failed");
    if (!check.works()) {
      move_run(check.run, place, folder);
    }
    auto all = std::ranges::find(joined, place, &DraftCheck::subject);
    if (all == joined.end()) {
      all = joined.insert(all, {"runs." + base_name(place), place, 0});
      all->standing = check.standing;
      all->keys = fmt::format("partial = true\nruns = {}{}", in_quotes(place),
                              check.keys.substr(check.keys.find('\n')));
    }
    all->emptied_share =
        (all->emptied_share * all->points + check.emptied_share) / (all->points + 1);
    all->points += 1;
    if (!check.works()) {
      all->failure += fmt::format("\n{}: {}", check.subject,
                                  all->points <= 3 ? check.failure : split(check.failure, '\n')[0]);
    }
  }
  return joined;
}

}  // namespace gradekit
