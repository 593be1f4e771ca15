#include "harness/compile/startup.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "harness/compile/choice.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/lexing.hpp"
#include "harness/toolchain/listings.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// The compiler's own functions, such as __cxx_global_var_init, that set up and destroy variables.
bool is_generated(const std::string& symbol) {
  const std::string name = qualified_name(symbol);
  return name.starts_with("_GLOBAL__") || (name.starts_with("__") && !contains(name, "::"));
}

// Follows the calls that start from a unit's initialisers and finalisers.
class Startup {
public:
  Startup(const Symbols& symbols, const BuildPlan& plan, const Unit& unit,
          const std::vector<Unit>& units)
      : m_symbols(symbols), m_plan(plan), m_unit(unit), m_units(units) {}

  void read(const std::string& assembly) {
    std::string label;
    bool is_in_table = false;
    for (const std::string& line : split_lines(assembly)) {
      const std::vector<std::string> words = words_of(line);
      if (words.empty() || line.starts_with('.') || line.starts_with('#')) {
        continue;
      }
      if (line.starts_with("\t.file")) {
        m_file_table += line + '\n';
      } else if (line.starts_with("\t.section") && words.size() > 1) {
        is_in_table = mentions("init_array fini_array preinit_array", words[1]);
      } else if (!line.starts_with('\t') && !line.starts_with(' ')) {
        // The forms of a constructor, which may be aliases, are one function in the source.
        label = demangle(words[0]);
        is_in_table = false;
        if (is_generated(words[0])) {
          m_entries.insert(words[0]);
        }
      } else if (is_in_table && words.size() > 1 && mentions("quad xword", words[0])) {
        m_entries.insert(words[1]);
      } else if (words.size() > 1 && (words[0].starts_with("call") || words[0] == "bl")) {
        m_calls.emplace(label, words[1]);
      }
      m_code[label] += line + '\n';
    }
  }

  bool does_anything() {
    return std::ranges::any_of(m_entries, [&](const std::string& entry) { return runs(entry); });
  }

private:
  Assembly code_of(const std::string& symbol, const FileFilter& files) {
    return read_assembly(m_file_table + m_code[demangle(symbol)], files);
  }

  bool is_defined_elsewhere(const std::string& symbol) const {
    return std::ranges::any_of(m_units, [&](const Unit& other) {
      return &other != &m_unit && other.kind != UnitKind::support &&
             other.symbols.defined.contains(symbol);
    });
  }

  bool is_own_file(const std::string& path) const {
    // A template's static member is set up at a header's line, under a guard variable of its own.
    const auto is_own_guard = [&](const std::string& symbol) {
      return symbol.starts_with("_ZGV") && !symbol.starts_with("_ZGVZ") &&
             !is_library_name(symbol) && !is_defined_elsewhere(symbol);
    };
    return path == m_unit.path || std::ranges::any_of(m_symbols.defined, is_own_guard) ||
           std::ranges::none_of(m_units, [&](const Unit& other) {
             return &other != &m_unit && other.files.contains(path);
           });
  }

  bool runs(const std::string& function) {
    const std::string name = last_name(function);
    // The constructor that a class gets by default has a line too.
    const auto has_written_it = [&](const std::string& path) {
      return m_plan.is_own_or_course(path) && (!defines_class(m_plan.text_of(path), name) ||
                                               defines_function(m_plan.text_of(path), name));
    };
    if (!m_seen.insert(function).second) {
      return false;
    }
    if (!is_generated(function) && !code_of(function, has_written_it).functions.empty()) {
      return true;
    }
    const auto counts = [&](auto& path) { return !is_generated(function) || is_own_file(path); };
    return std::ranges::any_of(code_of(function, counts).references, [&](const LineNote& use) {
      const std::string& symbol = use.message;
      if (use.location.line == 0) {
        return false;  // clang puts a guard's code there, whichever file its variable is of
      }
      if (code_of(symbol, [](const auto&) { return true; }).functions.empty()) {
        return !is_library_name(symbol) && !m_symbols.unique.contains(symbol) &&
               is_defined_elsewhere(symbol);
      }
      // A destructor is handed to the C library, and any other function may be only stored.
      return (m_calls.contains({demangle(function), symbol}) || contains(demangle(symbol), "~")) &&
             runs(symbol);
    });
  }

  const Symbols& m_symbols;
  const BuildPlan& m_plan;
  const Unit& m_unit;
  const std::vector<Unit>& m_units;
  std::string m_file_table;
  std::map<std::string, std::string> m_code;  ///< By the demangled label that it follows
  std::set<std::pair<std::string, std::string>> m_calls;
  std::set<std::string> m_entries;
  std::set<std::string> m_seen;
};

}  // namespace

bool runs_uncalled(const std::string& assembly, const Symbols& symbols, const BuildPlan& plan,
                   const Unit& unit, const std::vector<Unit>& units) {
  Startup startup(symbols, plan, unit, units);
  startup.read(assembly);
  return startup.does_anything();
}

}  // namespace gradekit
