#include "harness/compile/choice.hpp"

#include <algorithm>
#include <array>

#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool overlap(const std::set<std::string>& few, const std::set<std::string>& many) {
  return std::ranges::any_of(few, [&](const std::string& name) { return many.contains(name); });
}

// As printf is. The head of a definition in old C has no brace after it, but it starts a line.
bool is_only_called(const std::string& text, const std::string& c_name) {
  return contains(text, c_name + '(') && !defines_function(text, c_name) &&
         std::ranges::none_of(split_lines(text), [&](const std::string& line) {
           return mentions(line, c_name) && is_name_character(line.front());
         });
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
    while (take_first([](const Unit* unit) { return unit->need == Need::always; }) ||
           take_first([&](const Unit* unit) { return is_needed(*unit); }) ||
           take_first([&](const Unit* unit) {
             return unit->need == Need::if_it_fits && !overlap(unit->symbols.unique, m_unique);
           })) {
    }
    return {{m_chosen.begin(), m_chosen.end()}, m_needed};
  }

private:
  // A test that reads a C header asks for a C++ name.
  static bool provides(const Unit& unit, const std::string& symbol) {
    return unit.symbols.defined.contains(symbol) ||
           (is_c_source_name(unit.path) && unit.symbols.defined.contains(qualified_name(symbol)));
  }

  bool is_needed(const Unit& unit) const {
    return std::ranges::any_of(m_needed, [&](const auto& name) { return provides(unit, name); });
  }

  template <class Test>
  bool take_first(const Test& test) {
    const auto found = std::ranges::find_if(m_left, test);
    if (found == m_left.end()) {
      return false;
    }
    const Symbols& symbols = (*found)->symbols;
    m_unique.insert(symbols.unique.begin(), symbols.unique.end());
    std::erase_if(m_needed, [&](const std::string& name) { return provides(**found, name); });
    for (const std::string& name : symbols.needed) {
      if (std::ranges::none_of(m_chosen, [&](const Unit* unit) { return provides(*unit, name); })) {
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

bool may_define(const Unit& unit, const std::set<std::string>& symbols) {
  std::string text;
  for (const std::string& path : unit.tree->included_by(unit.path)) {
    text += unit.tree->files().at(path) + '\n';
  }
  return std::ranges::any_of(symbols, [&](const std::string& symbol) {
    const std::string name = qualified_name(symbol);
    constexpr std::array libraries = {"std::", "__", "operator ", "testing::", "Catch::", "rc::"};
    if (std::ranges::any_of(libraries,
                            [&](const char* start) { return name.starts_with(start); })) {
      return false;
    }
    // A name that is too long to be demangled could be anything.
    return name.starts_with("_Z") ||
           (mentions(text, last_name(symbol)) && !is_only_called(text, symbol));
  });
}

}  // namespace gradekit
