#include "grading/pipeline/other_versions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grading/intake/file_names.hpp"
#include "grading/intake/old_versions.hpp"
#include "grading/intake/submission.hpp"
#include "harness/compile/roles.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/folder_kinds.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Paths = std::set<std::string>;

// Each costs as much as the submission itself.
constexpr std::size_t most_readings = 4;

// The submission as if some of its files had not been sent.
struct Reading {
  Paths without;
  std::string instead;        // The file that then goes in, if any
  bool is_as_likely = false;  // Then it matters even if it does worse

  std::string in_words() const {
    const std::string gone = name_some({without.begin(), without.end()});
    return instead.empty() ? "Without " + gone
                           : fmt::format("With {} in place of {}", instead, gone);
  }
};

class Readings {
public:
  Readings(const Assignment& assignment, const FileSet& files, const std::vector<Build>& builds)
      : m_rules(assignment.specification.build),
        m_tree(files_in_roles(files, m_rules, {Role::solution})) {
    for (const Build& build : builds) {
      m_all_built = m_all_built && build.failure.empty() && build.fault == BuildFault::none;
      m_linked.insert(build.linked_sources.begin(), build.linked_sources.end());
    }
    Paths included;
    for (const auto& [path, text] : m_tree.files()) {
      if (is_source_name(path)) {
        m_functions[path] = functions_in(text);
        std::ranges::copy_if(m_tree.included_by(path), std::inserter(included, included.end()),
                             [&, &source = path](auto& other) { return other != source; });
      }
    }
    std::erase_if(m_functions, [&](const auto& one) { return included.contains(one.first); });
  }

  /// With each source that was passed over in place of those that it is another version of.
  std::vector<Reading> of_other_versions() const {
    std::vector<Reading> readings;
    for (const auto& [path, functions] : m_functions) {
      const Paths rivals = m_linked.contains(path) ? Paths() : rivals_of(path);
      const auto is_linked = [&](const std::string& one) { return m_linked.contains(one); };
      if (rivals.empty() || (m_all_built && std::ranges::none_of(rivals, is_linked)) ||
          std::ranges::any_of(rivals, [&](auto& one) { return is_asked_for(one); })) {
        continue;
      }
      const auto lies_to_one_side = [&, &other = path](const std::string& one) {
        return is_linked(one) && !lies_in(other, project_folder(one));
      };
      Reading reading{rivals, path,
                      !is_put_aside(path, "") && std::ranges::any_of(rivals, lies_to_one_side)};
      reading.without.merge(replaced_by_folder_of(path, rivals));
      readings.push_back(reading);
    }
    std::ranges::stable_sort(readings, {}, [](const Reading& reading) {
      return std::pair(is_put_aside(reading.instead, ""), std::ranges::count(reading.instead, '/'));
    });
    return readings;
  }

  /// The student's sources that went in although nobody asked for them, and that pass `test`.
  template <class Test>
  Paths unasked(const Test& test) const {
    Paths paths;
    std::ranges::copy_if(m_linked, std::inserter(paths, paths.end()), [&](const std::string& path) {
      return m_functions.contains(path) && !is_asked_for(path) && test(path);
    });
    return paths;
  }

  /// Whether a source has no main, and shares no header with the rest of the solution.
  bool stands_alone(const std::string& path) const {
    return !m_functions.at(path).contains("main") && m_tree.included_by(path).size() == 1;
  }

private:
  bool is_asked_for(const std::string& path) const {
    return std::ranges::count(m_rules.named_files(), base_name(path), base_name) > 0;
  }

  Paths rivals_of(const std::string& path) const {
    Paths rivals;
    for (const auto& [other, functions] : m_functions) {
      if (other != path && has_most_of(m_functions.at(path), functions, MainCounts::yes)) {
        rivals.insert(other);
      }
    }
    return rivals;
  }

  // A version in a folder of its own comes with the other files there.
  Paths replaced_by_folder_of(const std::string& path, const Paths& rivals) const {
    const std::string folder = project_folder(path);
    const auto is_there = [&](const std::string& one) { return project_folder(one) == folder; };
    Paths replaced;
    if (std::ranges::all_of(rivals, is_there)) {
      return replaced;
    }
    for (const std::string& mate : names_of(m_tree.files())) {
      if (!is_there(mate) || rivals.contains(mate) || m_linked.contains(mate)) {
        continue;
      }
      replaced.merge(m_functions.contains(mate) ? rivals_of(mate) : Paths());
      std::ranges::copy_if(names_of(m_tree.files()), std::inserter(replaced, replaced.end()),
                           [&](auto& other) { return base_name(other) == base_name(mate); });
    }
    std::erase_if(replaced, [&](auto& one) { return is_there(one) || is_asked_for(one); });
    return replaced;
  }

  const BuildRules& m_rules;
  SourceTree m_tree;
  std::map<std::string, Functions> m_functions;  // Of the sources that no other includes
  Paths m_linked;
  bool m_all_built = true;
};

// In shares and not points, as a result is kept when only the points of its checks change.
struct Gain {
  double in_all = 0;
  double in_behaviour = 0;
  double in_public = 0;  // Of behaviour
  bool has_run_well = false;
  Paths changed;
};

Gain gain_over(const Result& result, const std::vector<Outcome>& outcomes,
               const Assignment& assignment) {
  Gain gain;
  for (const CheckResult& check : result.checks) {
    const Aspect aspect = assignment.kind_of_check.at(check.id)->aspect();
    const auto outcome = std::ranges::find(outcomes, check.id, &Outcome::id);
    const double share = outcome != outcomes.end() ? outcome->share : 0;
    const double more = share - check.share;
    if (aspect == Aspect::other) {
      continue;
    }
    gain.in_all += more;
    if (more != 0) {
      gain.changed.insert(check.id);
    }
    if (aspect == Aspect::behaviour) {
      const bool is_hidden =
          std::ranges::find(assignment.checks, check.id, &RubricItem::id)->hidden;
      gain.in_behaviour += more;
      gain.in_public += is_hidden ? 0 : more;
      gain.has_run_well = gain.has_run_well || share > 0;
    }
  }
  return gain;
}

std::vector<Reading> readings_to_try(const Result& result, const Assignment& assignment,
                                     const Workbench& submission, const Selection& selection,
                                     const FileSet& reference) {
  const std::vector<Build> builds =
      runner_for(assignment, submission, selection).builds(selected_checks(assignment, selection));
  const Readings all(assignment, submission.files(), builds);
  const bool has_lost = result.status != ResultStatus::graded ||
                        std::ranges::any_of(result.checks, went_wrong, &CheckResult::status);
  std::vector<Reading> readings;
  const auto add = [&](const Reading& reading) {
    if (!reading.without.empty() && (has_lost || reading.is_as_likely) &&
        readings.size() < most_readings &&
        std::ranges::count(readings, reading.without, &Reading::without) == 0) {
      readings.push_back(reading);
    }
  };
  const auto lies_aside = [&](const std::string& path) {
    return is_put_aside(path, "") && !reference.contains(path);
  };
  const auto may_be_scratch = [&](const std::string& path) {
    return all.stands_alone(path) ||
           std::ranges::all_of(builds, [&](const Build& one) { return one.strays.contains(path); });
  };
  std::ranges::for_each(all.of_other_versions(), add);
  add({.without = all.unasked(lies_aside), .is_as_likely = true});
  add({.without = all.unasked(may_be_scratch)});
  return readings;
}

}  // namespace

void try_other_versions(Result& result, const Assignment& assignment, const Workbench& submission,
                        const Selection& selection, const FileSet& reference) {
  // A command, or a program's list of sources, leaves nothing to guess.
  const Specification& specification = assignment.specification;
  if (specification.runs_commands || !specification.build.programs.empty() ||
      std::ranges::count_if(names_of(submission.files()), is_source_name) < 2) {
    return;
  }
  for (const Reading& reading :
       readings_to_try(result, assignment, submission, selection, reference)) {
    FileSet rest = submission.files();
    std::erase_if(rest, [&](const auto& file) { return reading.without.contains(file.first); });
    const Submission received = receive_files(rest, assignment);
    if (!received.refusal.empty()) {
      continue;
    }
    const Workbench other(submission.environment(), received.files);
    const Gain gain = gain_over(
        result,
        examine_on(assignment, other, {.seed = selection.seed, .only = selection.only}).outcomes,
        assignment);
    constexpr double rounding = 1e-9;
    if (gain.in_public > rounding) {
      result.notes.push_back(
          reading.in_words() +
          ", your work does better on the public checks. Send only the files that you mean.");
    }
    // A program for something else may well have fewer warnings or leaks.
    const bool is_better =
        gain.in_all > rounding && gain.in_behaviour > -rounding && gain.has_run_well;
    if (!is_better && !(reading.is_as_likely && gain.in_behaviour < -rounding)) {
      continue;
    }
    for (CheckResult& check : result.checks) {
      if (gain.changed.contains(check.id) && check.needs_person.empty()) {
        check.needs_person = fmt::format(
            "{}, the work does {}. The assignment does not say which "
            "files count.",
            reading.in_words(), is_better ? "better" : "worse");
      }
    }
  }
}

}  // namespace gradekit
