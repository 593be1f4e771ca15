#include "harness/compile/scratch.hpp"

#include <algorithm>
#include <iterator>

#include "harness/compile/outline.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// If an assignment lists no files, any header may be one that a hidden test includes.
bool may_be_asked_for(const BuildRules& rules, const fs::path& path) {
  return (rules.files.empty() && !is_source_name(path.string())) ||
         std::ranges::any_of(
             concatenate(rules.named_files(), std::vector{rules.main_file}),
             [&](const fs::path& name) { return name.filename() == path.filename(); });
}

// The words in the headers among `used`, less the functions that any of those files defines.
std::set<std::string> only_declared(const BuildPlan& plan, const std::set<std::string>& used) {
  std::set<std::string> words;
  std::set<std::string> defined = {"main"};
  for (const std::string& path : used) {
    const std::string code = plan.is_own_or_course(path) ? bare_code(plan.text_of(path)) : "";
    std::ranges::transform(function_bodies(code), std::inserter(defined, defined.end()),
                           &FunctionBody::name);
    if (is_header_name(path)) {
      std::ranges::copy(words_of(without_function_bodies(code)), std::inserter(words, words.end()));
    }
  }
  std::erase_if(words, [&](const std::string& word) { return defined.contains(word); });
  return words;
}

}  // namespace

bool seems_to_redefine(const BuildPlan& plan, const Unit& broken, const Unit& other) {
  const std::string outline = without_function_bodies(bare_code(plan.text_of(broken.path)));
  return std::ranges::any_of(other.symbols.unique, [&](const std::string& symbol) {
    return mentions(outline, qualified_name(symbol)) &&
           defines_function(outline, last_name(symbol));
  });
}

bool registers_itself(const BuildPlan& plan, const Unit& unit, const std::vector<Unit>& units) {
  const auto known = [&](const std::string& path) { return plan.is_own_or_course(path); };
  const auto is_original = [&](const Unit& other) { return seems_to_redefine(plan, unit, other); };
  return plan.is_own(unit.path) && runs_uncalled(plan.tree(), unit.path, known) &&
         (unit.result.succeeded || std::ranges::none_of(units, is_original));
}

std::set<std::string> scratch_files(const BuildPlan& plan, const std::vector<Unit>& units,
                                    const ChosenUnits& choice) {
  std::set<std::string> used;
  for (const Unit* unit : choice.units) {
    if (std::ranges::count(choice.optional, unit) == 0 || registers_itself(plan, *unit, units)) {
      used.insert(unit->files.begin(), unit->files.end());
    }
  }
  // The adapter's and the runtime's files are of other trees.
  std::erase_if(used, [&](const auto& path) { return !plan.tree().files().contains(path); });
  std::set<std::string> scratch;
  for (const auto& [path, text] : plan.tree().files()) {
    if (plan.is_own(path) && is_code_name(path) && !used.contains(path)) {
      scratch.insert(path);
    }
  }
  // A file that defines what the solution's headers declare is part of it, even if no check calls.
  for (std::size_t before = 0; !scratch.empty() && scratch.size() != before;) {
    before = scratch.size();
    const std::set<std::string> declared = only_declared(plan, used);
    const auto is_declared = [&](const FunctionBody& body) { return declared.contains(body.name); };
    for (const std::string& path : scratch) {
      if (may_be_asked_for(plan.request().rules, path) ||
          std::ranges::any_of(function_bodies(plan.text_of(path)), is_declared)) {
        used.merge(plan.tree().included_by(path));
      }
    }
    std::erase_if(scratch, [&](const std::string& path) { return used.contains(path); });
  }
  return scratch;
}

}  // namespace gradekit
