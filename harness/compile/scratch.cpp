#include "harness/compile/scratch.hpp"

#include <algorithm>
#include <functional>
#include <iterator>

#include "harness/compile/salvage.hpp"
#include "harness/compile/startup.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool may_be_asked_for(const BuildPlan& plan, const fs::path& path) {
  const BuildRules& rules = plan.request().rules;
  if (plan.is_put_aside(path) || (plan.is_distant_namesake(path) && !plan.is_asked_for(path))) {
    return false;
  }
  return std::ranges::any_of(
      concatenate(rules.named_files(), std::vector{rules.main_file}),
      [&](const fs::path& name) { return name.filename() == path.filename(); });
}

Symbols symbols_exported(const std::string& assembly) {
  Symbols symbols;
  for (const std::string& line : split_lines(assembly)) {
    const bool is_unique = line.starts_with("\t.globl") || line.starts_with("\t.global");
    if (const auto words = words_of(is_unique || line.starts_with("\t.weak") ? line : "");
        words.size() > 1) {
      symbols.defined.insert(words[1]);
      if (is_unique) {
        symbols.unique.insert(words[1]);
      }
    }
  }
  return symbols;
}

// Tells the functions that the headers among `used` declare, and that none of those files defines.
// A declaration leaves nothing in an object, so the headers are read.
auto only_declared(const BuildPlan& plan, const std::set<std::string>& used) {
  std::string headers;
  std::set<std::string> defined = {"main"};
  for (const std::string& path : used) {
    const std::string text = plan.is_own_or_course(path) ? plan.text_of(path) : "";
    std::ranges::transform(function_bodies(text), std::inserter(defined, defined.end()),
                           &FunctionBody::name);
    headers += is_header_name(path) ? without_function_bodies(text) + '\n' : "";
  }
  return [headers, defined](const std::string& symbol) {
    return !defined.contains(last_name(symbol)) && names_function(headers, last_name(symbol)) &&
           std::ranges::all_of(words_of(qualified_name(symbol)),
                               [&](const std::string& word) { return mentions(headers, word); });
  };
}

}  // namespace

const Outlines::Outline& Outlines::outline_of(const Unit& unit) const {
  const auto [known, is_new] = m_known.try_emplace(unit.path);
  Outline& outline = known->second;
  if (is_new && !unit.result.broken_limit.empty()) {
    outline.rejected = functions_named(m_plan.text_of(unit.path));
  } else if (is_new) {
    const Salvage saved =
        salvage(m_compiler, unit, [&](auto& path) { return m_plan.is_own_or_course(path); });
    outline = {symbols_exported(saved.assembly), saved.rejected};
    outline.runs_uncalled = runs_uncalled(saved.assembly, outline.symbols, m_plan, unit, m_units);
  }
  return outline;
}

bool Outlines::would_define(const Unit& broken, const std::string& symbol) const {
  const Outline& outline = outline_of(broken);
  return provides(broken.path, outline.symbols, symbol) ||
         outline.rejected.contains(last_name(symbol));
}

bool Outlines::would_clash(const Unit& broken, const Unit& other) const {
  return std::ranges::any_of(other.symbols.unique,
                             [&](const auto& symbol) { return would_define(broken, symbol); });
}

// Two parts of one program may clash over a helper's name, and that is an error. So a version
// repeats all that the other defines, or has little else.
bool Outlines::is_spare_version(const Unit& unit, const ChosenUnits& choice) const {
  const auto& own = (unit.has_failed() ? outline_of(unit).symbols : unit.symbols).unique;
  return std::ranges::any_of(choice.units, [&](const Unit* other) {
    const std::set<std::string>& names = other->symbols.unique;
    const auto shared = std::ranges::count_if(
        own, [&](const std::string& name) { return name != "main" && names.contains(name); });
    return other->kind == UnitKind::student && other->rank < unit.rank &&
           std::ranges::count(choice.optional, other) == 0 && shared > 0 &&
           (shared == std::ssize(names) || 2 * shared > std::ssize(own));
  });
}

bool Outlines::registers_itself(const Unit& unit) const {
  const auto is_original = [&](const Unit& other) {
    return other.kind == UnitKind::student && would_clash(unit, other);
  };
  return m_plan.is_own(unit.path) && outline_of(unit).runs_uncalled &&
         (unit.result.succeeded || std::ranges::none_of(m_units, is_original));
}

std::set<std::string> Outlines::scratch_files(const ChosenUnits& choice) const {
  std::set<std::string> used;
  std::set<std::string> scratch;
  for (const auto& [path, text] : m_plan.tree().files()) {
    if (m_plan.is_own(path) && is_code_name(path)) {
      scratch.insert(path);
    }
  }
  const auto use = [&](const std::set<std::string>& files) {
    used.insert(files.begin(), files.end());
    std::erase_if(scratch, [&](const std::string& path) { return files.contains(path); });
  };
  for (const Unit* unit : choice.units) {
    if (std::ranges::count(choice.optional, unit) == 0) {
      use(unit->files);
    }
  }
  for (const std::string& path : std::set(scratch)) {
    if (may_be_asked_for(m_plan, path)) {
      use(m_plan.tree().included_by(path));
    }
  }
  // A file that defines what the solution's headers declare is part of it, even if no check calls.
  for (std::size_t before = 0; !scratch.empty() && scratch.size() != before;) {
    before = scratch.size();
    const auto is_declared = only_declared(m_plan, used);
    const auto has_one = [&](auto& names) {
      return std::ranges::any_of(names, std::ref(is_declared));
    };
    for (const Unit& unit : m_units) {
      if (scratch.contains(unit.path) && !unit.has_main && !unit.is_outlying &&
          !is_spare_version(unit, choice) &&
          (unit.has_failed()
               ? has_one(outline_of(unit).symbols.unique) || has_one(outline_of(unit).rejected)
               : has_one(unit.symbols.unique) || (choice.has(unit) && registers_itself(unit)))) {
        use(unit.files);
      }
    }
  }
  return scratch;
}

}  // namespace gradekit
