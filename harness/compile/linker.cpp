#include "harness/compile/linker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "harness/compile/diagnostics.hpp"
#include "harness/installation/installation.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* stand_in_name = "gradekit-stand-ins.cpp";
constexpr const char* declare_undefined =
    "extern \"C\" [[noreturn]] void gradekit_undefined(const char*);\n";
constexpr std::string_view name_characters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

bool overlap(const std::set<std::string>& few, const std::set<std::string>& many) {
  return std::ranges::any_of(few, [&](const std::string& name) { return many.contains(name); });
}

std::set<std::string> undefined_symbols(const std::string& log) {
  std::set<std::string> symbols;
  for (const std::string& line : split_lines(log)) {
    for (const std::string_view lead : {"undefined symbol: ", "undefined hidden symbol: ",
                                        "undefined reference to `", "undefined reference to '"}) {
      if (const auto at = line.find(lead); at != std::string::npos) {
        const std::string rest = line.substr(at + lead.size());
        symbols.insert(rest.substr(0, rest.find_first_not_of(name_characters)));
      }
    }
  }
  symbols.erase("");
  return symbols;
}

bool is_function(const std::string& symbol) {
  return contains(demangle(symbol), "(");
}

bool replaces_allocation(const Unit* unit) {
  return std::ranges::any_of(std::array{"_Znwm", "_Znam", "_ZdlPv", "_ZdaPv", "_ZdlPvm", "_ZdaPvm"},
                             [&](const char* name) { return unit->symbols.unique.contains(name); });
}

// A C symbol does not show whether it is a function's, but the code that uses it does.
bool is_called(const std::string& symbol, const SourceTree& tree) {
  return std::ranges::any_of(tree.files(), [&](const auto& file) {
    return contains(file.second, symbol + "(") || contains(file.second, symbol + " (");
  });
}

// C++ that reads a C header without extern "C" asks for a C++ name. It gets the C function.
Arguments aliases_for_c(const std::vector<const Unit*>& units) {
  std::set<std::string> in_c;
  std::set<std::string> in_cpp;
  std::set<std::string> needed;
  for (const Unit* unit : units) {
    const Symbols& symbols = unit->symbols;
    (is_c_source_name(unit->path) ? in_c : in_cpp)
        .insert(symbols.defined.begin(), symbols.defined.end());
    if (unit->kind != UnitKind::student) {
      needed.insert(symbols.needed.begin(), symbols.needed.end());
    }
  }
  Arguments aliases;
  for (const std::string& symbol : in_c.empty() ? in_c : needed) {
    const std::string name = split(demangle(symbol), '(').front();
    if (name != symbol && in_c.contains(name) && !in_cpp.contains(symbol)) {
      aliases.push_back(fmt::format("-Wl,--defsym={}={}", symbol, name));
    }
  }
  return aliases;
}

ToolResult compile_support(const Compiler& compiler, const std::string& text) {
  const SourceTree tree({{stand_in_name, text}});
  return compiler.compile({&tree, stand_in_name, UnitKind::support});
}

// Defined by symbol, so that no declaration is needed.
std::string function_stand_ins(const std::set<std::string>& symbols) {
  std::string text = declare_undefined;
  int count = 0;
  for (const std::string& symbol : symbols) {
    text += fmt::format(
        "void f{0}() asm(\"{1}\");\nvoid f{0}() {{ gradekit_undefined(R\"x({2})x\"); }}\n", ++count,
        symbol, demangle(symbol));
  }
  return text;
}

// A class's virtual table is made with its first virtual method, so without that method nothing of
// the class links. These are the definitions that could be the one that it lacks.
std::vector<std::string> possible_definitions(const std::string& type,
                                              const std::vector<DeclaredMethod>& methods,
                                              const std::string& all_defined) {
  std::vector<std::string> lines;
  const auto add = [&](const std::string& name, const std::string& head) {
    if (!contains(all_defined, fmt::format("\n{}::{}(", type, name))) {
      lines.push_back(fmt::format("{} {{ gradekit_undefined(\"{}::{}\"); }}", head, type, name));
    }
  };
  const std::string destructor = '~' + split(type, ':').back();
  add(destructor, fmt::format("{}::{}()", type, destructor));
  for (const DeclaredMethod& method : methods) {
    const auto open = method.signature.find('(');
    for (const char* qualifier : {"", "const"}) {
      add(method.name,
          fmt::format("auto {}::{}{} {} -> {}", type, method.name, method.signature.substr(open),
                      qualifier, method.signature.substr(0, open)));
    }
  }
  return lines;
}

// Compiles those of `lines` that the student's classes accept.
ToolResult compile_what_fits(const Compiler& compiler, const Declarations& declarations,
                             std::vector<std::string> lines) {
  ToolResult result;
  for (int round = 0; round < 3 && !result.succeeded; ++round) {
    for (const int blamed : lines_blamed(result.log, "definitions")) {
      if (blamed >= 1 && blamed <= std::ssize(lines)) {
        lines[static_cast<std::size_t>(blamed) - 1].clear();
      }
    }
    FileSet files = declarations.tree.files();
    files[stand_in_name] = declarations.includes + declare_undefined + "#line 1 \"definitions\"\n" +
                           join(lines, "\n") + '\n';
    const SourceTree tree(std::move(files));
    result = compiler.compile({&tree, stand_in_name, UnitKind::adapter});
  }
  return result;
}

std::vector<std::string> missing_definitions(const std::set<std::string>& symbols,
                                             const std::vector<const Unit*>& units,
                                             const Declarations& declarations) {
  std::string all_defined;
  std::vector<std::string> lines;
  for (const std::string& symbol : symbols) {
    const std::string name = demangle(symbol);
    if (constexpr std::string_view table = "vtable for "; name.starts_with(table)) {
      for (const Unit* unit : all_defined.empty() ? units : std::vector<const Unit*>{}) {
        for (const std::string& defined : unit->symbols.defined) {
          all_defined += '\n' + demangle(defined);
        }
      }
      lines = concatenate(lines, possible_definitions(name.substr(table.size()),
                                                      declarations.methods, all_defined));
    } else if (symbol.starts_with("_ZN") && !is_function(symbol)) {
      // `static const int rows = 6;` needs no definition only as long as the optimiser is lucky.
      lines.push_back(fmt::format("constexpr decltype({0}) {0};", name));
    }
  }
  return lines;
}

}  // namespace

std::vector<const Unit*> choose_units(const std::vector<Unit>& units) {
  std::set<const Unit*> chosen;
  Symbols all;
  const auto take = [&](const Unit& unit) {
    chosen.insert(&unit);
    all.defined.insert(unit.symbols.defined.begin(), unit.symbols.defined.end());
    all.unique.insert(unit.symbols.unique.begin(), unit.symbols.unique.end());
    all.needed.insert(unit.symbols.needed.begin(), unit.symbols.needed.end());
  };
  for (const bool optional : {false, true}) {
    for (const Unit& unit : units) {
      if (unit.result.succeeded && unit.optional == optional &&
          (!optional || !overlap(unit.symbols.unique, all.unique))) {
        take(unit);
      }
    }
  }
  for (std::size_t before = 0; before != chosen.size();) {
    before = chosen.size();
    for (const Unit& unit : units) {
      std::erase_if(all.needed,
                    [&](const std::string& name) { return all.defined.contains(name); });
      if (overlap(unit.symbols.unique, all.needed)) {
        take(unit);
      }
    }
  }
  return {chosen.begin(), chosen.end()};
}

bool has_main(const std::vector<const Unit*>& units) {
  return std::ranges::any_of(
      units, [](const Unit* unit) { return unit->symbols.defined.contains("main"); });
}

Linked link_with_stand_ins(const Compiler& compiler, const std::vector<const Unit*>& units,
                           const TestSuite& tests, const Declarations& declarations) {
  std::vector<std::string> objects;
  objects.reserve(units.size());
  for (const Unit* unit : units) {
    objects.push_back(unit->result.product);
  }
  objects.insert(objects.end(), tests.archives.begin(), tests.archives.end());
  if (!has_main(units)) {
    // Never run, but the C library's start-up code must find one.
    objects.push_back(compile_support(compiler, "int main() { return 1; }\n").product);
  }
  if (std::ranges::any_of(units, replaces_allocation)) {
    const std::string forms(resource("harness/compile/assets/usual_allocation.cpp"));
    objects.push_back(compile_support(compiler, forms).product);
  }
  const Arguments libraries = concatenate(aliases_for_c(units), tests.libraries);
  Linked linked{compiler.link(objects, libraries)};
  std::set<std::string> undefined = undefined_symbols(linked.result.log);
  const auto link_again_with = [&](const ToolResult& addition) {
    if (addition.succeeded) {
      objects.push_back(addition.product);
      linked.result = compiler.link(objects, libraries);
      undefined = undefined_symbols(linked.result.log);
    }
  };

  if (const auto lines = missing_definitions(undefined, units, declarations); !lines.empty()) {
    for (const std::string& symbol : undefined) {
      if (symbol.starts_with("_ZTV")) {
        linked.stood_in_for.push_back(demangle(symbol));
      }
    }
    link_again_with(compile_what_fits(compiler, declarations, lines));
  }
  std::set<std::string> functions;
  for (const std::string& symbol : undefined) {
    if (is_function(symbol) || is_called(symbol, declarations.tree)) {
      functions.insert(symbol);
      linked.stood_in_for.push_back(demangle(symbol));
    }
  }
  if (!functions.empty()) {
    link_again_with(compile_support(compiler, function_stand_ins(functions)));
  }
  for (const std::string& symbol : undefined) {
    linked.still_undefined.push_back(demangle(symbol));
  }
  return linked;
}

}  // namespace gradekit
