#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/workbench/check_kind.hpp"

namespace gradekit {

/// By a check's id.
using KindOfCheck = std::map<std::string, const CheckKind*>;

/// Hands one submission's checks to their kinds. It is the one way to run a check again in another
/// Variant. What it is given must outlive it.
class CheckRunner {
public:
  CheckRunner(const Workbench& submission, RubricItems all, const KindOfCheck& kinds,
              RunContext context);
  CheckRunner(const CheckRunner&) = delete;

  const Workbench& submission() const { return m_submission; }
  const RunContext& context() const { return m_context; }

  /// Those of `items`, or of all the assignment's checks, that have this aspect.
  std::vector<RubricItem> about(Aspect aspect, RubricItems items) const;
  std::vector<RubricItem> about(Aspect aspect) const { return about(aspect, m_all); }

  /// The programs that `items` run.
  std::vector<Build> builds(RubricItems items, const Variant& variant = {}) const;

  /// One outcome for each of `items`, in their order. Each check is run only the first time.
  /// Checks of the code do not get the files that every program can do without.
  std::vector<Outcome> run(RubricItems items);
  /// The same, afresh, for checks of behaviour. One whose program does not build is `missing`.
  std::vector<Outcome> run_again(RubricItems items, const Variant& variant) const;

private:
  std::vector<std::vector<RubricItem>> by_kind(RubricItems items) const;
  const Workbench& bench_for(RubricItems items, const Variant& variant) const;
  std::vector<Outcome> run_on(const Workbench& bench, RubricItems items) const;
  bool builds_whole() const;

  const Workbench& m_submission;
  RubricItems m_all;
  const KindOfCheck& m_kinds;
  RunContext m_context;
  std::map<std::string, Outcome> m_outcomes;
};

}  // namespace gradekit
