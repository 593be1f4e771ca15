#include "harness/compile/duplicates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "harness/compile/failures.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Names = std::set<std::string>;

Names common(const Names& left, const Names& right) {
  Names both;
  std::ranges::set_intersection(left, right, std::inserter(both, both.end()));
  return both;
}

std::map<std::string, Location> places_of_definitions(const Compiler& compiler, const Unit& unit) {
  auto places = compiler.binutils().definitions(unit.result.product);
  std::erase_if(places, [&](auto& one) { return !unit.tree->files().contains(one.second.file); });
  return places;
}

// For an alias, nm may give the right line of the wrong file. A virtual table has no line, or 0.
bool is_named_at(const Names& files, const SourceTree& tree, const std::string& symbol, int line) {
  return std::ranges::any_of(files, [&](const std::string& path) {
    const std::string code = bare_code(tree.files().at(path));
    const std::vector<std::string> lines = split_lines(code);
    return line <= std::ssize(lines) &&
           mentions(line > 0 ? lines[static_cast<std::size_t>(line) - 1] : code, last_name(symbol));
  });
}

bool is_students(const BuildPlan& plan, const Unit& unit) {
  return unit.kind == UnitKind::adapter || plan.is_own(unit.path);
}

struct Conflict {
  std::string symbol;
  Location first;
  Location second;

  Diagnostic error() const {
    return {second, fmt::format("multiple definition of '{}'; {}{} defines it too",
                                abridge(demangle(symbol), 300), first.file,
                                first.line > 0 ? fmt::format(":{}", first.line) : "")};
  }
};

// The names but `main` that both units define, unless they have them from the same file.
std::vector<Conflict> find_conflicts(const Compiler& compiler, const Unit& first,
                                     const Unit& second) {
  Names symbols = common(first.symbols.unique, second.symbols.unique);
  symbols.erase("main");
  if (symbols.empty()) {
    return {};
  }
  const Names shared = common(first.files, second.files);
  auto in_first = places_of_definitions(compiler, first);
  auto in_second = places_of_definitions(compiler, second);
  std::vector<Conflict> conflicts;
  for (const std::string& symbol : symbols) {
    const bool is_known = in_first.contains(symbol) && in_second.contains(symbol);
    const Location one = is_known ? in_first[symbol] : Location{first.path};
    const Location other = is_known ? in_second[symbol] : Location{second.path};
    if (one.file != other.file &&
        (one.line != other.line || !is_named_at(shared, *first.tree, symbol, one.line))) {
      conflicts.push_back({symbol, one, other});
    }
  }
  return conflicts;
}

// Of the files that `unit` is made of and `other` is not.
std::string text_apart(const Unit& unit, const Unit& other) {
  std::string text;
  for (const std::string& path : unit.files) {
    text += other.files.contains(path) ? "" : unit.tree->files().at(path) + '\n';
  }
  return text;
}

// Inline functions and templates merge silently, even if they are about two classes of one name.
Names inline_conflicts(const Unit& ours, const Unit& students) {
  const std::string our_text = text_apart(ours, students);
  const std::string their_text = text_apart(students, ours);
  std::map<std::string, bool> is_two_classes;
  const auto names_two_classes = [&](const std::string& word) {
    if (!is_two_classes.contains(word)) {
      is_two_classes[word] = defines_class(their_text, word) && defines_class(our_text, word);
    }
    return is_two_classes[word];
  };
  Names symbols = common(ours.symbols.defined, students.symbols.defined);
  std::erase_if(symbols, [&](const std::string& symbol) {
    const std::string name = qualified_name(symbol);
    const bool is_our_function = !contains(name, "::") && !name.starts_with("operator ") &&
                                 contains(demangle(symbol), "(") && name != "operator" &&
                                 defines_function(our_text, name);
    return (ours.symbols.unique.contains(symbol) && students.symbols.unique.contains(symbol)) ||
           !(is_our_function || std::ranges::any_of(words_of(demangle(symbol)), names_two_classes));
  });
  // A constructor's or destructor's forms are kept or dropped as one, under a name of their own.
  for (const std::string& symbol : Names(symbols)) {
    for (const auto& [form, group] : {std::pair("C2E", "C5E"), {"C2I", "C5I"}, {"D2E", "D5E"}}) {
      symbols.insert(replace_all(symbol, form, group));
    }
  }
  return symbols;
}

// A student's own `write` would take the place of the C library's in gradekit's code too. But the
// whole process must share one allocator and one environment.
Names library_names_taken(const Units& units) {
  Names defined;
  Names needed;
  for (const Unit* unit : units) {
    if (unit->kind == UnitKind::student) {
      defined.insert(unit->symbols.unique.begin(), unit->symbols.unique.end());
    } else if (unit->kind == UnitKind::support) {
      needed.insert(unit->symbols.needed.begin(), unit->symbols.needed.end());
    }
  }
  Names taken = common(defined, needed);
  std::erase_if(taken, [](const std::string& name) {
    return name.starts_with('_') || mentions("main malloc calloc realloc free environ", name);
  });
  return taken;
}

}  // namespace

void require_single_definitions(const Compiler& compiler, const BuildPlan& plan,
                                const std::vector<Unit>& units, const ChosenUnits& choice) {
  std::set<std::string> needed;
  for (const Unit* unit : choice.units) {
    needed.insert(unit->symbols.needed.begin(), unit->symbols.needed.end());
  }
  const auto would_serve = [&](const Unit& unit) {
    return !plan.is_asked_for(unit.path) && !unit.has_main &&
           std::ranges::any_of(unit.symbols.unique, [&](auto& n) { return needed.contains(n); });
  };
  std::vector<Diagnostic> errors;
  for (const Unit* chosen : choice.units) {
    for (const Unit& other : units) {
      if (is_students(plan, *chosen) && is_students(plan, other) &&
          (choice.has(other) ? chosen < &other
                             : would_serve(other) && plan.are_rivals(*chosen, other, units))) {
        for (const Conflict& conflict : find_conflicts(compiler, *chosen, other)) {
          append_diagnostics(errors, {conflict.error()});
        }
      }
    }
  }
  if (!errors.empty()) {
    throw does_not_link(errors);
  }
}

std::vector<std::string> objects_kept_apart(const Compiler& compiler, const BuildPlan& plan,
                                            const Units& units) {
  // The tests' files share their helpers with each other, and so do the course's.
  std::map<UnitKind, Names> renamed;
  for (const Unit* ours : units) {
    for (const Unit* students : units) {
      if (ours->kind != UnitKind::support && !is_students(plan, *ours) &&
          is_students(plan, *students)) {
        for (const Conflict& conflict : find_conflicts(compiler, *ours, *students)) {
          renamed[ours->kind].insert(conflict.symbol);
        }
        renamed[ours->kind].merge(inline_conflicts(*ours, *students));
      }
    }
  }
  const bool tests_have_main = std::ranges::any_of(units, [](const Unit* unit) {
    return unit->kind != UnitKind::student && unit->kind != UnitKind::adapter &&
           unit->symbols.defined.contains("main");
  });
  const Names taken = library_names_taken(units);
  std::vector<std::string> objects;
  objects.reserve(units.size());
  for (const Unit* unit : units) {
    Names names = is_students(plan, *unit) ? Names() : renamed[unit->kind];
    if (tests_have_main && unit->kind == UnitKind::student &&
        unit->symbols.defined.contains("main")) {
      names.insert("main");
    }
    const auto rename = [&](const std::string& object, Names some, const char* suffix) {
      std::erase_if(some, [&](const std::string& name) { return !contains(object, name); });
      return compiler.binutils().renamed(object, some, suffix);
    };
    objects.push_back(rename(rename(unit->result.product, names, ".apart"),
                             unit->kind == UnitKind::support ? Names() : taken, ".own"));
  }
  return objects;
}

}  // namespace gradekit
