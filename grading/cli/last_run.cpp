#include "grading/cli/last_run.hpp"

#include <fmt/core.h>

#include <map>

#include "grading/result/scoring.hpp"
#include "harness/toolchain/cache.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

std::vector<std::string> news_since_last_run(const Result& result, const fs::path& submission) {
  if (result.status != ResultStatus::graded) {
    return {};
  }
  // With another seed, compiler or checks, a change need not be the student's doing.
  std::error_code ignored;
  const std::string key =
      "last-run-" + digest_of(fs::canonical(submission, ignored).string(),
                              result.provenance.assignment_digest, result.provenance.seed,
                              result.provenance.compiler);
  // A line for each check: '+' if it passed or else '-', and its id.
  std::map<std::string, char> signs;
  for (const std::string& line : split_lines(Cache::get().read(key).value_or(""))) {
    if (!line.empty()) {
      signs[line.substr(1)] = line.front();
    }
  }
  std::map<char, std::vector<std::string>> changed;
  for (const CheckResult& check : result.checks) {
    const bool passed = check.status == CheckStatus::passed;
    const char before = signs[check.id];
    if ((before == '-' && passed) || (before == '+' && went_wrong(check.status))) {
      changed[before].push_back(check.id);
    }
    signs[check.id] = passed ? '+' : is_undecided(check.status) ? '?' : '-';
  }
  std::string stored;
  for (const auto& [id, sign] : signs) {
    stored += sign + id + '\n';
  }
  Cache::get().store(key, stored);

  std::vector<std::string> news;
  for (const auto& [before, how] : {std::pair{'-', "Mended"}, {'+', "Newly broken"}}) {
    if (changed.contains(before)) {
      news.push_back(fmt::format("{} since the last run: {}.", how, short_list(changed[before])));
    }
  }
  return news;
}

}  // namespace gradekit
