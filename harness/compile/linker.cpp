#include "harness/compile/linker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "harness/compile/duplicates.hpp"
#include "harness/compile/salvage.hpp"
#include "harness/compile/tracing.hpp"
#include "harness/installation/installation.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/toolchain/diagnostics.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* stand_in_name = "gradekit-stand-ins.cpp";
constexpr const char* declare_undefined =
    "extern \"C\" [[noreturn]] void gradekit_undefined(const char*);\n";
constexpr std::string_view name_characters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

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

// In any form, even inline.
bool defines_new(const Unit* unit) {
  return std::ranges::any_of(
      std::array{"_Znwm", "_Znam", "_ZnwmRKSt9nothrow_t", "_ZnamRKSt9nothrow_t"},
      [&](const char* name) { return unit->symbols.defined.contains(name); });
}

bool needs_symbol(const Units& units, std::string_view start) {
  return std::ranges::any_of(units, [&](const Unit* unit) {
    return std::ranges::any_of(unit->symbols.needed,
                               [&](const std::string& name) { return name.starts_with(start); });
  });
}

// The sanitizer would take the frames of a waiting coroutine for dead.
bool may_switch_stacks(Units units) {
  std::erase_if(units, [](const Unit* unit) { return unit->kind == UnitKind::support; });
  return std::ranges::any_of(std::array{"makecontext", "sigaltstack", "_setjmp", "__sigsetjmp"},
                             [&](const char* name) { return needs_symbol(units, name); });
}

// The sources that show a sanitizer what the program's kind of threads do.
std::vector<const char*> threading_support(const Units& units, const BuildRules& rules) {
  const auto needs = [&](std::string_view start) { return needs_symbol(units, start); };
  std::vector<const char*> names;
  if (rules.sanitizers != Sanitizers::none && (needs("thrd_") || needs("mtx_"))) {
    names.push_back("c11_threads.cpp");
  }
  if (rules.sanitizers == Sanitizers::thread && needs("GOMP_")) {
    names.push_back("gnu_openmp.cpp");
  }
  if (rules.sanitizers == Sanitizers::thread && needs("__kmpc_")) {
    names.push_back("llvm_openmp.cpp");
  }
  if (rules.sanitizers == Sanitizers::thread && (needs("pthread_exit") || needs("thrd_exit"))) {
    names.push_back("main_thread_exit.cpp");
  }
  return names;
}

// A C symbol does not show whether it is a function's, but the code that uses it does.
bool is_called(const std::string& symbol, const SourceTree& tree) {
  return std::ranges::any_of(tree.files(),
                             [&](const auto& file) { return names_function(file.second, symbol); });
}

// C++ that reads a C header without extern "C" asks for a C++ name. It gets the C function.
Arguments aliases_for_c(const BuildPlan& plan, const Units& units) {
  std::set<std::string> in_c;
  std::set<std::string> in_cpp;
  std::set<std::string> needed;
  for (const Unit* unit : units) {
    const Symbols& symbols = unit->symbols;
    (is_c_source_name(unit->path) ? in_c : in_cpp)
        .insert(symbols.defined.begin(), symbols.defined.end());
    if (!plan.is_own(unit->path)) {
      needed.insert(symbols.needed.begin(), symbols.needed.end());
    }
  }
  Arguments aliases;
  for (const std::string& symbol : in_c.empty() ? in_c : needed) {
    const std::string name = qualified_name(symbol);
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
std::string function_stand_ins(const std::set<std::string>& symbols, const StandIns& stand_ins) {
  std::string text = declare_undefined;
  int count = 0;
  for (const std::string& symbol : symbols) {
    text += fmt::format(
        "void f{0}() asm(\"{1}\");\nvoid f{0}() {{ gradekit_undefined(R\"x({2})x\"); }}\n", ++count,
        symbol, replace_all(printable_line(stand_ins.complaint(symbol)), ")x\"", ""));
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
ToolResult compile_what_fits(const Compiler& compiler, const SourceTree& submission,
                             const std::string& includes, std::vector<std::string> lines) {
  ToolResult result;
  const auto compile = [&] {
    FileSet files = submission.files();
    files[stand_in_name] =
        includes + declare_undefined + "#line 1 \"definitions\"\n" + join(lines, "\n") + '\n';
    const SourceTree tree(std::move(files));
    result = compiler.compile({&tree, stand_in_name, UnitKind::adapter});
    return result.succeeded;
  };
  compile_what_can_be(compile, [&] {
    const std::vector<std::string> before = lines;
    for (const int blamed : lines_blamed(result.log, "definitions")) {
      if (blamed >= 1 && blamed <= std::ssize(lines)) {
        lines[static_cast<std::size_t>(blamed) - 1].clear();
      }
    }
    return lines != before;
  });
  return result;
}

std::vector<std::string> missing_definitions(const std::set<std::string>& symbols,
                                             const Units& units, const StandIns& stand_ins) {
  std::string all_defined;
  std::vector<std::string> lines;
  for (const std::string& symbol : symbols) {
    const std::string name = demangle(symbol);
    if (constexpr std::string_view table = "vtable for "; name.starts_with(table)) {
      for (const Unit* unit : all_defined.empty() ? units : Units{}) {
        for (const std::string& defined : unit->symbols.defined) {
          all_defined += '\n' + demangle(defined);
        }
      }
      lines = concatenate(
          lines, possible_definitions(name.substr(table.size()), stand_ins.methods, all_defined));
    } else if (symbol.starts_with("_ZN") && !is_function(symbol)) {
      // `static const int rows = 6;` needs no definition only as long as the optimiser is lucky.
      lines.push_back(fmt::format("constexpr decltype({0}) {0};", name));
    }
  }
  return lines;
}

}  // namespace

Linker::Linker(const Compiler& compiler, const BuildPlan& plan, const ChosenUnits& choice)
    : m_compiler(compiler),
      m_plan(plan),
      m_units(choice.units),
      m_objects(objects_kept_apart(compiler, plan, m_units)),
      m_libraries(aliases_for_c(plan, m_units)) {
  if (const TestSuite* tests = plan.request().tests) {
    m_objects = concatenate(m_objects, tests->archives);
    m_libraries = concatenate(m_libraries, tests->libraries);
  }
  const auto add = [&](std::string_view text) {
    m_objects.push_back(compile_support(compiler, std::string(text)).product);
  };
  if (choice.main() == nullptr) {
    // Never run, but the C library's start-up code must find one.
    add("int main() { return 1; }\n");
  }
  const bool is_portable = compiler.variant().instrumentation == Instrumentation::portable;
  if (std::ranges::any_of(m_units, replaces_allocation)) {
    add(resource("harness/compile/assets/usual_allocation.cpp"));
  } else if (!is_portable && std::ranges::none_of(m_units, defines_new)) {
    add(resource("harness/compile/assets/refusable_allocation.cpp"));
  }
  if (!is_portable) {
    add(resource("harness/sandbox/assets/broker_client.cpp"));
    add(resource("harness/sandbox/assets/shared_places.cpp"));
    add(resource("harness/sandbox/assets/shared_memory.cpp"));
    for (const char* name : threading_support(m_units, plan.request().rules)) {
      add(resource(std::string("harness/compile/assets/") + name));
    }
  }
  if (compiler.variant().instrumentation == Instrumentation::sanitized &&
      needs_symbol(m_units, "__asan_stack_malloc_") && !may_switch_stacks(m_units)) {
    add(resource("harness/compile/assets/dead_frames.cpp"));
    for (int size_class = 0; size_class <= 10; ++size_class) {
      m_libraries.push_back(fmt::format("-Wl,--wrap=__asan_stack_malloc_{}", size_class));
    }
  }
  if (compiler.variant().keeps_variables) {
    add(resource("harness/compile/assets/leaks_at_abort.cpp"));
  }
  if (compiler.variant().instrumentation == Instrumentation::coverage) {
    add(resource("harness/compile/assets/coverage.cpp"));
  }
  if (compiler.variant().chooses_fillings()) {
    add(filling_source(compiler.variant()));
  }
  if (compiler.variant().instrumentation == Instrumentation::traced) {
    add(tracer_source());
  }
  link();
}

void Linker::link() {
  m_result = m_compiler.link(m_objects, m_libraries);
  m_undefined = undefined_symbols(m_result.log);
}

void Linker::link_again_with(const ToolResult& addition) {
  if (addition.succeeded) {
    m_objects.push_back(addition.product);
    link();
  }
}

Linked Linker::finish(const StandIns& stand_ins) {
  std::vector<std::string> stood_in_for;
  if (const auto lines = missing_definitions(m_undefined, m_units, stand_ins); !lines.empty()) {
    std::ranges::copy_if(m_undefined, std::back_inserter(stood_in_for),
                         [](const std::string& symbol) { return symbol.starts_with("_ZTV"); });
    link_again_with(compile_what_fits(m_compiler, m_plan.tree(), stand_ins.includes, lines));
  }
  std::set<std::string> functions;
  for (const std::string& symbol : m_undefined) {
    if (is_function(symbol) || is_called(symbol, m_plan.tree())) {
      functions.insert(symbol);
      stood_in_for.push_back(symbol);
    }
  }
  if (!functions.empty()) {
    link_again_with(compile_support(m_compiler, function_stand_ins(functions, stand_ins)));
  }
  return {m_result, stood_in_for, {m_undefined.begin(), m_undefined.end()}};
}

}  // namespace gradekit
