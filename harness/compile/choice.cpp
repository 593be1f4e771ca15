#include "harness/compile/choice.hpp"

#include <algorithm>
#include <array>

#include "harness/compile/salvage.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/toolchain/listings.hpp"
#include "harness/util/sets.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// A header with no #if or macro defines nothing here that it has not defined for a chosen unit.
bool could_add(const Unit& unit, const std::string& path, const ChosenUnits& choice) {
  return unit.tree->files().contains(path) &&
         (std::ranges::none_of(choice.units,
                               [&](auto* one) { return one->files.contains(path); }) ||
          std::ranges::any_of(unit.tree->pieces(path), [](const Piece& piece) {
            return piece.change_of_depth() != 0 || piece.directive == "define";
          }));
}

// A name that is too long to be demangled could be anything.
bool could_name(const std::string& text, const std::string& symbol) {
  return qualified_name(symbol).starts_with("_Z") ||
         (symbol != "main" && mentions(text, last_name(symbol)));
}

class Chooser {
public:
  explicit Chooser(const std::vector<Unit>& units) {
    for (const Unit& unit : units) {
      if (unit.result.succeeded) {
        m_left.push_back(&unit);
      }
    }
  }

  ChosenUnits choose(Main main) {
    if (main == Main::wanted &&
        !take_first([](const Unit* unit) { return unit->symbols.defined.contains("main"); })) {
      m_needed.insert("main");
    }
    const auto take_needed = [&] {
      return take_first(
          [&](auto* unit) { return unit->need != Need::last_resort && is_needed(*unit); });
    };
    while (take_first([](const Unit* unit) { return unit->need == Need::always; }) ||
           take_needed()) {
    }
    ChosenUnits choice{.missing = m_needed};
    const std::set<const Unit*> required = m_chosen;
    while (take_needed() || take_first([&](const Unit* unit) {
             return unit->need == Need::if_it_fits && !overlap(unit->symbols.unique, m_unique);
           })) {
    }
    choice.units = {m_chosen.begin(), m_chosen.end()};
    std::ranges::set_difference(m_chosen, required, std::back_inserter(choice.optional));
    return choice;
  }

private:
  static bool supplies(const Unit& unit, const std::string& symbol) {
    return provides(unit.path, unit.symbols, symbol);
  }

  bool is_needed(const Unit& unit) const {
    return std::ranges::any_of(m_needed, [&](const auto& name) { return supplies(unit, name); });
  }

  template <class Test>
  bool take_first(const Test& test) {
    const auto found = std::ranges::find_if(m_left, test);
    if (found == m_left.end()) {
      return false;
    }
    const Symbols& symbols = (*found)->symbols;
    m_unique.insert(symbols.unique.begin(), symbols.unique.end());
    std::erase_if(m_needed, [&](const std::string& name) { return supplies(**found, name); });
    for (const std::string& name : symbols.needed) {
      if (std::ranges::none_of(m_chosen, [&](const Unit* unit) { return supplies(*unit, name); })) {
        m_needed.insert(name);
      }
    }
    m_chosen.insert(*found);
    m_left.erase(found);
    return true;
  }

  Units m_left;
  std::set<const Unit*> m_chosen;
  std::set<std::string> m_needed;
  std::set<std::string> m_unique;
};

}  // namespace

bool ChosenUnits::has(const Unit& unit) const {
  return std::ranges::count(units, &unit) > 0;
}

const Unit* ChosenUnits::main() const {
  const auto found = std::ranges::find_if(
      units, [](const Unit* unit) { return unit->symbols.defined.contains("main"); });
  return found == units.end() ? nullptr : *found;
}

ChosenUnits choose_units(const std::vector<Unit>& units, Main main) {
  return Chooser(units).choose(main);
}

bool may_define(const Unit& unit, const ChosenUnits& choice) {
  std::string text;
  for (const std::string& path : unit.files) {
    if (could_add(unit, path, choice)) {
      // With an #if, its braces need not be pairs, so all of it is kept.
      const bool is_conditional =
          std::ranges::any_of(unit.tree->pieces(path), &Piece::change_of_depth);
      const std::string& whole = unit.tree->files().at(path);
      text += (is_conditional ? without_comments(whole) : without_function_bodies(whole)) + '\n';
    }
  }
  return std::ranges::any_of(choice.missing, [&](const std::string& symbol) {
    return !is_library_name(symbol) && could_name(text, symbol);
  });
}

bool may_define(const Compiler& compiler, const Unit& unit, const ChosenUnits& choice,
                const std::set<std::string>& undefined) {
  const auto is_new = [&](const std::string& path) { return could_add(unit, path, choice); };
  std::string text;
  for (const LineNote& line : read_preprocessed(compiler.preprocess(unit).product, is_new)) {
    text += line.message + '\n';
  }
  text = without_function_bodies(text);
  return std::ranges::any_of(undefined, [&](auto& symbol) { return could_name(text, symbol); });
}

bool provides(const std::string& source, const Symbols& symbols, const std::string& needed) {
  return symbols.defined.contains(needed) ||
         (is_c_source_name(source) && symbols.defined.contains(qualified_name(needed)));
}

bool is_library_name(const std::string& symbol) {
  const std::string name = qualified_name(symbol);
  return std::ranges::any_of(std::array{"std::", "__", "operator ", "testing::", "Catch::", "rc::"},
                             [&](const char* start) { return name.starts_with(start); });
}

}  // namespace gradekit
