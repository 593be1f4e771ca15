#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "harness/model/outcome.hpp"
#include "harness/model/rubric.hpp"
#include "harness/workbench/assignment_file.hpp"
#include "harness/workbench/handout_writer.hpp"
#include "harness/workbench/workbench.hpp"

namespace gradekit {

class CheckRunner;

/// What the kinds share while they run one submission's checks.
struct RunContext {
  std::uint64_t seed = 0;
  bool verdicts_only = false;     ///< A kind may then stop at a failure, and leave it unexplained
  bool reproduce = false;         ///< Whether failures are wanted with their Outcome::reproducer
  bool trusts_passes = false;     ///< No check is run again to see whether it passed by luck
  CheckRunner* others = nullptr;  ///< For a kind that judges by other checks' builds or outcomes
};

/// What a kind's checks examine.
enum class Aspect {
  behaviour,  ///< They run the solution, and may be run again in any Variant
  code,       ///< They look for faults in it, and so count only if all of it builds
  other,      ///< They have a verdict whether or not it builds
};

struct RepeatedRun {
  Build build;
  RunResult result;  ///< Its channel has the trace, if the build is traced
};

/// A kind of check: its keys, its preparation, its run and its part of a handout. One object holds
/// all of one assignment's checks of its kind. The methods are in the order of their use. A mistake
/// in the assignment is thrown as an Error, with its file and line.
class CheckKind {
public:
  virtual ~CheckKind() = default;

  /// Reads the kind's own tables, such as `[judge]`, before any `[[check]]`.
  virtual void load_tables(const AssignmentFile& /*file*/) {}
  /// Whether this `[[check]]` is of this kind. The first kind in the table that says so gets it.
  virtual bool claims(const Table& entry) const = 0;
  /// Reads the keys that are the kind's own.
  virtual void load(const Table& entry, const RubricItem& item, const AssignmentFile& file) = 0;
  /// Refuses checks that lack something to run with. It comes after the search for unknown keys,
  /// as a misspelt key is the likelier cause.
  virtual void require_complete(const AssignmentFile& /*file*/) const {}

  /// Of all that can change an outcome. After `prepare` it also covers any tool found there.
  virtual std::string digest() const = 0;
  /// What a pipeline prepares and runs, so that the assignment stays as it was loaded.
  virtual std::shared_ptr<CheckKind> copy() const = 0;
  /// Once, before any submission. A handout has no `reference`.
  virtual void prepare(BuildEnvironment& /*environment*/, const Workbench* /*reference*/) {}

  // From here on, any number of threads may call at once.

  virtual Aspect aspect() const { return Aspect::behaviour; }
  /// The programs that `items` run. It is asked only of a kind whose aspect is behaviour.
  virtual std::vector<Build> builds(const Workbench& submission, RubricItems /*items*/) const {
    return {submission.program()};
  }
  /// One outcome for each of `items`, with crashes located.
  virtual std::vector<Outcome> run(const Workbench& submission, RubricItems items,
                                   RunContext& context) const = 0;
  /// May change the `outcomes` of `items`, which are of any kind whose aspect is behaviour. It is
  /// called even if this kind has no check.
  virtual void review(const CheckRunner& /*runner*/, RubricItems /*items*/,
                      std::vector<Outcome>& /*outcomes*/) const {}
  /// Makes one of an outcome's `runs` again, with a channel. Nothing if its program does not build.
  virtual std::optional<RepeatedRun> repeat(const Workbench& /*submission*/,
                                            const std::string& /*request*/,
                                            std::uint64_t /*seed*/) const {
    return std::nullopt;
  }

  /// For `gradekit record`: what the expected files should hold, by absolute path, where they are
  /// missing or the reference disagrees with them.
  virtual FileSet record(const Workbench& /*reference*/, const BaseFolder& /*home*/) const {
    return {};
  }
  /// Whether its checks are judged by what all the others do, hidden ones among them.
  virtual bool goes_by_other_outcomes() const { return false; }
  /// Tells `handout` of the checks' inputs, answers and tests, so that hidden ones can be looked
  /// for.
  virtual void note_data(HandoutWriter& /*handout*/) const {}
  /// Writes what `load_tables` and `load` will read in a handout.
  virtual void write_handout(HandoutWriter& handout, const BuildEnvironment& environment) const = 0;
};

/// What a kind derives from.
template <class Kind>
class CheckKindBase : public CheckKind {
public:
  std::shared_ptr<CheckKind> copy() const final {
    return std::make_shared<Kind>(static_cast<const Kind&>(*this));
  }
};

}  // namespace gradekit
