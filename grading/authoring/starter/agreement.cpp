// The command is run again with each program replaced by a mock that prints a marker and writes no
// file. A marker that reaches diff unchanged shows which run is compared with which file, and how.
// If the command still ends as it did, then nothing but diff looked at what the programs made.

#include "grading/authoring/starter/agreement.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <optional>

#include "grading/intake/file_names.hpp"
#include "harness/util/named_files.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string marker_tag(const SeenRun& run) {
  return fmt::format("mock{}x", run.number);
}

// A filter such as sort, uniq, tr or tail changes it.
std::string marker_of(const SeenRun& run, std::string_view stream) {
  return fmt::format("{0}  {1}, 2.50\n\nAb\nAb\n {0}\n", marker_tag(run), stream);
}

// Those of i, b, w and B that it has. Nothing if another option may change what is equal.
std::optional<std::string> leniency_of(const SeenComparison& comparison) {
  static const std::map<std::string, std::string> long_forms = {{"--ignore-case", "-i"},
                                                                {"--ignore-space-change", "-b"},
                                                                {"--ignore-all-space", "-w"},
                                                                {"--ignore-blank-lines", "-B"}};
  static const RE2 known(
      R"(-[ibwBZqsucyaN]*(?:[UCW]\d+)?|--(?:brief|quiet|silent|text|unified|context|color|width|)"
      R"(side-by-side|suppress-common-lines|strip-trailing-cr|ignore-trailing-space)(?:=.*)?)");
  std::string given;
  for (std::string option : comparison.options) {
    option = long_forms.contains(option) ? long_forms.at(option) : option;
    if (!RE2::FullMatch(option, known)) {
      return std::nullopt;
    }
    given += option.starts_with("--") || comparison.name != "diff" ? "" : option;
  }
  std::string letters = "ibwB";
  std::erase_if(letters, [&](char letter) { return given.find(letter) == std::string::npos; });
  return letters;
}

// One call of diff, with the course's side told from the other.
struct Compared {
  const SeenComparison& call;
  const SeenRun& run;    // Whose marker it has, or else the last before it
  std::string expected;  // A file of the course's, or empty
  std::string other;
  std::string bytes;  // Of the other
};

class Reconciler {
public:
  Reconciler(const FileSet& files, const Observation& seen, const Survey& survey,
             Agreement& agreement)
      : m_files(files), m_seen(seen), m_survey(survey), m_agreement(agreement) {}

  Gaps reconcile(const std::string& line) {
    const bool has_main = std::ranges::any_of(m_seen.runs, [&](auto& run) { return is_main(run); });
    m_ignores_exit_code = has_main && mock(line, true);
    const bool only_compares = m_ignores_exit_code || mock(line, false);
    std::vector<Compared> others;
    int previous = 0;
    for (const SeenComparison& comparison : m_mocked.comparisons) {
      if (const auto compared = read_sides(comparison);
          compared && !take_output(*compared, previous)) {
        others.push_back(*compared);
      }
      previous = comparison.number;
    }
    for (const Compared& compared : others) {
      if (!take_other_part(compared)) {
        dispute(compared);
      }
    }
    for (const SeenRun& run : m_seen.runs) {
      account_for(run, only_compares);
    }
    if (!only_compares) {
      m_gaps.actions.emplace_back("judges what a program makes by other means than diff");
      m_gaps.printed = m_mocked.printed;
      m_gaps.exit_code = m_mocked.exit_code;
    }
    for (const SeenCall& search : m_seen.searches) {
      if (std::ranges::any_of(search.arguments, [&](const std::string& word) {
            return m_survey.solution.contains(search.path_of(word)) || search.name == "nm";
          })) {
        m_gaps.actions.push_back("runs " + search.line());
      }
    }
    return m_gaps;
  }

private:
  const FoundTests* tests_in(const SeenRun& run) const {
    const auto found =
        std::ranges::find_first_of(m_survey.tests, run.sources, {}, &FoundTests::file);
    return found == m_survey.tests.end() ? nullptr : &*found;
  }

  bool is_main(const SeenRun& run) const {
    return tests_in(run) == nullptr &&
           std::ranges::find_first_of(run.sources, m_survey.mains) != run.sources.end();
  }

  // A framework's program takes options, and its runner may read what it prints.
  bool is_plain_test(const SeenRun& run) const {
    const FoundTests* tests = tests_in(run);
    return tests != nullptr && tests->framework == "main" && tests->list_argument.empty();
  }

  // Whether the command ends as it did with the real programs.
  bool mock(const std::string& line, bool changes_exit_code) {
    std::vector<SeenRun> mocks;
    for (SeenRun run : m_seen.runs) {
      if (is_main(run) || is_plain_test(run)) {
        run.output = marker_of(run, "out");
        run.errors = marker_of(run, "err");
        if (changes_exit_code && is_main(run)) {
          run.exit_code = run.exit_code == 0 ? 1 : 0;
        }
        mocks.push_back(run);
      }
    }
    m_mocked = mocks.empty() ? m_seen : observe(line, m_files, mocks);
    Observation restored = m_mocked;
    for (const SeenRun& run : m_seen.runs) {
      restored.printed = replace_all(restored.printed, marker_of(run, "out"), run.output);
      restored.printed = replace_all(restored.printed, marker_of(run, "err"), run.errors);
    }
    return ends_alike(restored, m_seen);
  }

  // Nothing for one that comes before any run, as it is part of the build.
  std::optional<Compared> read_sides(const SeenComparison& comparison) const {
    std::string expected;
    std::pair<std::string, std::string> other;
    for (const auto& side : comparison.sides) {
      const auto file = m_files.find(side.first);
      if (comparison.sides.size() == 2 && expected.empty() && file != m_files.end() &&
          (file->second == side.second || is_set_up(side.first))) {
        expected = side.first;
      } else {
        other = side;
      }
    }
    const SeenRun* last = nullptr;
    for (const SeenRun& run : m_seen.runs) {
      last = run.number < comparison.number ? &run : last;
      if (contains(other.second, marker_tag(run))) {
        last = &run;
        break;
      }
    }
    if (last == nullptr) {
      return std::nullopt;
    }
    return Compared{comparison, *last, expected, other.first, other.second};
  }

  bool is_set_up(const std::string& path) const {
    return std::ranges::any_of(m_agreement.runs,
                               [&](const FoundRun& run) { return contains(run.setup, path); });
  }

  // The file that a run was given as its input, which is empty for none.
  std::optional<std::string> input_of(const SeenRun& run, const std::string& guess) const {
    if (run.input == (guess.empty() ? "" : m_files.at(guess))) {
      return guess;
    }
    for (const auto& [path, bytes] : m_files) {
      if (!bytes.empty() && bytes == run.input) {
        return path;
      }
    }
    return run.input.empty() ? std::optional("") : std::nullopt;
  }

  // Makes a run of a comparison of its output. `previous` is the number of the one before.
  bool take_output(const Compared& compared, int previous) {
    const SeenRun& seen = compared.run;
    const auto leniency = leniency_of(compared.call);
    if (compared.expected.empty() || !leniency || !is_main(seen)) {
      return false;
    }
    std::vector<FoundRun>& runs = m_agreement.runs;
    auto place = std::ranges::find(runs, compared.expected, &FoundRun::output);
    FoundRun run = place == runs.end() ? FoundRun{.output = compared.expected} : *place;
    run.leniency = *leniency;
    run.merges_errors = compared.bytes == marker_of(seen, "out") + marker_of(seen, "err");
    if (run.needs_shell() && (run.needs_checker() || run.merges_errors)) {
      return false;
    }
    if (!run.needs_shell()) {
      const auto input = input_of(seen, run.input);
      if (!input || !(run.merges_errors || compared.bytes == marker_of(seen, "out"))) {
        return false;
      }
      run.program = seen.name;
      run.input = *input;
      run.arguments = arguments_from_top(seen);
      run.ignores_exit_code = m_ignores_exit_code;
    }
    run.standing = Standing::same;
    // One expected output may serve several runs.
    place = std::ranges::find_if(runs, [&](const FoundRun& one) {
      return one.output == run.output &&
             (one.standing != Standing::same ||
              (one.input == run.input && one.arguments == run.arguments));
    });
    place = place == runs.end() ? runs.insert(place, run) : place;
    *place = run;
    for (const SeenRun& one : m_seen.runs) {
      if (&one == &seen ||
          (run.needs_shell() && one.number > previous && one.number < compared.call.number)) {
        m_run_of[one.number] = static_cast<std::size_t>(place - runs.begin());
      }
    }
    return true;
  }

  std::string arguments_from_top(const SeenRun& run) const {
    std::vector<std::string> words;
    for (const std::string& word : run.arguments) {
      const bool has_moved = !run.folder.empty() && m_files.contains(run.path_of(word));
      words.push_back(shell_word(has_moved ? run.path_of(word) : word));
    }
    return join(words, " ");
  }

  // Gives a run its standard error, its exit code or a file that it writes.
  bool take_other_part(const Compared& compared) {
    if (compared.expected.empty() || !m_run_of.contains(compared.run.number)) {
      return false;
    }
    FoundRun& run = m_agreement.runs[m_run_of.at(compared.run.number)];
    if (compared.expected == run.code) {
      return true;
    }
    // A checker judges only the output.
    if (leniency_of(compared.call) != run.leniency || run.needs_checker()) {
      return false;
    }
    if (compared.expected == run.errors || compared.bytes == marker_of(compared.run, "err")) {
      run.errors = compared.expected;
      return true;
    }
    // A mock writes nothing, so any bytes are the command's own work.
    const std::string name =
        fs::path(compared.other).lexically_relative("./" + compared.run.folder);
    const bool is_untouched = compared.bytes.empty() || m_files.contains(compared.other);
    if (!is_untouched || contains(compared.bytes, marker_tag(compared.run)) || name == "-" ||
        name.empty() || !stays_inside(name) || run.needs_shell() ||
        !(run.written.empty() || run.written == compared.expected)) {
      return false;
    }
    run.written = compared.expected;
    run.written_as = name;
    return true;
  }

  void dispute(const Compared& compared) {
    m_gaps.actions.push_back("runs " + compared.call.line());
    m_gaps.loses_test = true;
    std::set<std::string> programs;
    for (const SeenRun& run : m_seen.runs) {
      for (const auto& [path, bytes] : compared.call.sides) {
        if (contains(bytes, marker_tag(run))) {
          programs.insert(run.name);
        }
      }
    }
    m_gaps.compares_programs |= programs.size() > 1;
    for (FoundRun& run : m_agreement.runs) {
      if (run.output == compared.expected) {
        run.standing = std::max(run.standing, Standing::differs);
      }
    }
    m_compared.insert(compared.run.number);
  }

  // Whether any guessed run is this one, going by its input.
  bool dispute_runs_like(const SeenRun& seen) {
    bool has_any = false;
    for (FoundRun& run : m_agreement.runs) {
      if (!run.input.empty() &&
          ((!trim(seen.input).empty() && trim(seen.input) == trim(m_files.at(run.input))) ||
           contains(arguments_from_top(seen), run.input))) {
        has_any |= run.standing != Standing::same;
        run.standing = std::max(run.standing, Standing::differs);
      }
    }
    return has_any;
  }

  void account_for(const SeenRun& run, bool only_compares) {
    if (m_run_of.contains(run.number)) {
      return;
    }
    bool is_another = false;
    if (tests_in(run) != nullptr) {
      is_another = is_plain_test(run) && !(run.arguments.empty() && run.input.empty());
      const bool is_read = is_plain_test(run) && !only_compares && !run.output.empty() &&
                           !contains(m_mocked.printed, marker_of(run, "out"));
      const bool differs = is_another || is_read || m_compared.contains(run.number);
      for (const std::string& source : run.sources) {
        Standing& standing = m_agreement.tests[source];
        standing = std::max(standing, differs ? Standing::differs : Standing::same);
      }
      if (!is_another) {
        return;
      }
    } else {
      is_another = !dispute_runs_like(run);
    }
    const std::string action = "runs ./" + run.line();
    if (!m_compared.contains(run.number) && std::ranges::count(m_gaps.actions, action) == 0) {
      m_gaps.actions.push_back(action);
    }
    m_gaps.loses_test |= is_another && !only_compares;
  }

  const FileSet& m_files;
  const Observation& m_seen;
  const Survey& m_survey;
  Agreement& m_agreement;
  Observation m_mocked;
  bool m_ignores_exit_code = false;
  std::map<int, std::size_t> m_run_of;  // The place in m_agreement of what was seen, by its number
  std::set<int> m_compared;             // The runs that are compared as no check would
  Gaps m_gaps;
};

}  // namespace

Gaps reconcile(const std::string& line, const FileSet& files, const Observation& seen,
               const Survey& survey, Agreement& agreement) {
  return Reconciler(files, seen, survey, agreement).reconcile(line);
}

}  // namespace gradekit
