#include "grading/authoring/validate/json.hpp"

#include <algorithm>

#include "grading/result/json_text.hpp"

namespace gradekit {
namespace {

Json sample_json(const SampleRun& run) {
  constexpr const char* kinds[] = {"reference", "stub", "variant", "mistake"};
  Json json = {{"kind", kinds[static_cast<int>(run.sample->kind)]},
               {"id", run.sample->id},
               {"seed", run.seed},
               {"score", run.result.score},
               {"max_score", run.result.max_score},
               {"failed", failed_ids(run)}};
  set_if_any(json, "flaw", run.flaw);
  return json;
}

Json survivor_json(const Mutant& mutant) {
  return {{"file", mutant.file}, {"line", mutant.line},     {"from", mutant.from},
          {"to", mutant.to},     {"before", mutant.before}, {"after", mutant.after}};
}

Json unreached_json(const UnreachedLine& line) {
  return {{"file", line.location.file},
          {"line", line.location.line},
          {"in_part", line.is_reached_in_part}};
}

}  // namespace

std::string validation_json(const Assignment& assignment, const std::vector<SampleRun>& runs,
                            const std::optional<MutationScore>& mutants,
                            const std::vector<UnreachedLine>& unreached) {
  Json json = {{"format", 1},
               {"assignment", assignment.name},
               {"flaws", std::ranges::count_if(
                             runs, [](const SampleRun& run) { return !run.flaw.empty(); })},
               {"samples", json_array_of(runs, sample_json)}};
  if (!unreached.empty()) {
    json["unreached"] = json_array_of(unreached, unreached_json);
  }
  if (mutants) {
    json["mutants"] = {{"total", mutants->total},
                       {"caught", mutants->total - mutants->survivors.size()},
                       {"survivors", json_array_of(mutants->survivors, survivor_json)}};
  }
  return json_document(std::move(json));
}

}  // namespace gradekit
