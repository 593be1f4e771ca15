#include "grading/authoring/validate/mutation.hpp"

#include <algorithm>
#include <mutex>

#include "harness/compile/roles.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"
#include "harness/util/progress.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/mutant_filter.hpp"

namespace gradekit {
namespace {

enum class Fate { left_out, caught, survived };

// Tries the checks one at a time, first those that caught a mutant most recently.
class Hunter {
public:
  Hunter(const Pipeline& pipeline, const SampleRun& reference)
      : m_pipeline(pipeline), m_filter(*pipeline.reference()) {
    for (const CheckResult& check : reference.result.checks) {
      if (check.score > 0) {
        m_order.push_back(check.id);
      }
    }
  }

  Fate fate_of(const Mutant& mutant) {
    if (!m_filter.keeps(mutant)) {
      return Fate::left_out;
    }
    const Assignment& assignment = m_pipeline.assignment();
    const Workbench workbench(m_pipeline.environment(),
                              with_mutant(m_pipeline.reference()->files(), mutant));
    for (const std::string& id : order()) {
      const Examination examination =
          examine_on(assignment, workbench, {.only = {id}, .verdicts_only = true});
      if (!examination.build.failure.empty()) {
        return Fate::left_out;
      }
      if (std::ranges::find(examination.outcomes, id, &Outcome::id)->share < 1) {
        const std::lock_guard lock(m_mutex);
        const auto place = std::ranges::find(m_order, id);
        std::rotate(m_order.begin(), place, place + 1);
        return Fate::caught;
      }
    }
    return Fate::survived;
  }

private:
  std::vector<std::string> order() {
    const std::lock_guard lock(m_mutex);
    return m_order;
  }

  const Pipeline& m_pipeline;
  MutantFilter m_filter;
  std::mutex m_mutex;
  std::vector<std::string> m_order;
};

}  // namespace

MutationScore run_mutants(const Pipeline& pipeline, const SampleRun& reference, std::size_t count,
                          int jobs) {
  const FileSet solution = files_in_roles(
      pipeline.reference()->files(), pipeline.assignment().specification.build, {Role::solution});
  const std::vector<Mutant> mutants = find_mutants(solution, pipeline.assignment().seed);
  Hunter hunter(pipeline, reference);
  Progress progress("Mutants", std::min(count, mutants.size()));
  MutationScore score{.wanted = count};
  // Each round makes up for those that the last one left out.
  for (std::size_t next = 0; score.total < count && next < mutants.size();) {
    std::vector<Fate> fates(std::min(count - score.total, mutants.size() - next));
    parallel_for(fates.size(), jobs, [&](std::size_t i) {
      const Mutant& mutant = mutants[next + i];
      try {
        fates[i] = hunter.fate_of(mutant);
      } catch (const Error& error) {
        throw Error("{}\nThis happened while grading the reference with {}:{} changed to: {}",
                    error.what(), mutant.file, mutant.line, mutant.after);
      }
      if (fates[i] != Fate::left_out) {
        progress.advance();
      }
    });
    for (const Fate fate : fates) {
      score.total += fate == Fate::left_out ? 0 : 1;
      if (fate == Fate::survived) {
        score.survivors.push_back(mutants[next]);
      }
      ++next;
    }
  }
  std::ranges::sort(score.survivors, {},
                    [](const Mutant& one) { return std::tie(one.file, one.offset, one.to); });
  return score;
}

std::string mutation_text(const MutationScore& score) {
  std::string text = fmt::format("\n{}{}: {} caught.\n", count_of(score.total, "mutant"),
                                 score.total < score.wanted ? ", all that there are" : "",
                                 score.total - score.survivors.size());
  if (score.survivors.empty()) {
    return text;
  }
  text += "These changes to the reference keep full marks:\n";
  for (const Mutant& mutant : score.survivors) {
    text += printable(fmt::format("\n{}:{}\n- {}\n+ {}\n", mutant.file, mutant.line, mutant.before,
                                  mutant.after));
  }
  return text +
         "\nA survivor may be harmless: it may change nothing that the assignment asks for.\n"
         "For one that does, add a check.\n";
}

}  // namespace gradekit
