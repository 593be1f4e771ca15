#include "grading/authoring/starter/wrong_answers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>

#include "grading/authoring/starter/drafting.hpp"
#include "grading/authoring/starter/observation.hpp"
#include "harness/source/mutants.hpp"

namespace gradekit {
namespace {

constexpr std::size_t most_mutants_tried = 12;
constexpr int deciding_lead = 2;

// An assertion that fails is a verdict.
bool has_crashed(const SeenRun& run) {
  constexpr int signalled = 128;
  return run.exit_code > signalled && run.exit_code != signalled + SIGABRT;
}

}  // namespace

std::string find_missed_mutant(const DraftCheck& check, const std::string& line,
                               const FileSet& files, const FileSet& solution) {
  const Observation right = observe(line, files);
  // An observed diff finds no difference, so what it would catch cannot be seen.
  if (right.runs.empty() || right.exit_code != 0 || !right.comparisons.empty()) {
    return "";
  }
  std::vector<Mutant> mutants = find_mutants(solution, 1);
  mutants.resize(std::min(mutants.size(), most_mutants_tried));
  // A sound test may print a value that it does not judge, and a blind script may throw.
  int lead = 0;
  std::string missed;
  for (const Mutant& mutant : mutants) {
    const Observation wrong = observe(line, with_mutant(files, mutant));
    if (wrong.runs.empty() || std::ranges::any_of(wrong.runs, has_crashed) ||
        ends_alike(wrong, right)) {
      continue;
    }
    if (wrong.exit_code == 0 && reads_as_full_marks(check, wrong.printed)) {
      ++lead;
      missed = fmt::format(
          "A solution changed to '{}' at {}:{}, which makes the tests print something else,",
          mutant.after, mutant.file, mutant.line);
    } else {
      --lead;
    }
    if (std::abs(lead) == deciding_lead) {
      break;
    }
  }
  return lead > 0 && ends_alike(observe(line, files), right) ? missed : "";
}

}  // namespace gradekit
