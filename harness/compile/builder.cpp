// The builder compiles the files of a plan, and chooses among them as a linker does among the
// members of a library: by the symbols that each object defines and needs, and by what the linker
// says is left. Text can only put a compile off, where it shows beyond doubt that a file has a main
// or holds tests; such a file is compiled after all if it may have something that is missing. A
// function that is still missing then gets a stand-in, so that it costs only the checks that call
// it.

#include "harness/compile/builder.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>
#include <utility>

#include "harness/compile/adapter_builder.hpp"
#include "harness/compile/build_notes.hpp"
#include "harness/compile/duplicates.hpp"
#include "harness/compile/failures.hpp"
#include "harness/compile/forbidden.hpp"
#include "harness/compile/name_clashes.hpp"
#include "harness/compile/scratch.hpp"
#include "harness/compile/supplier.hpp"
#include "harness/compile/tampering.hpp"
#include "harness/model/failure_text.hpp"
#include "harness/sandbox/janitor.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool defines_malloc(const Unit* unit) {
  return std::ranges::any_of(
      std::array{"malloc", "calloc", "realloc", "free"},
      [&](const char* name) { return unit->symbols.defined.contains(name); });
}

class Builder {
public:
  Builder(const Compiler& compiler, const BuildRequest& request)
      : m_compiler(compiler), m_request(request), m_rules(request.rules), m_plan(request) {
    for (Unit& unit : m_units) {
      if (unit.kind != UnitKind::support && !m_plan.is_own(unit.path)) {
        unit.students = m_plan.own();
        unit.interface = request.interface;
      }
    }
    if (request.needs_adapter()) {
      m_adapter.emplace(compiler, m_rules, m_plan.tree(), m_plan.own());
    }
  }

  void build(Build& build) {
    std::ranges::copy_if(names_of(m_request.files), std::back_inserter(build.student_files),
                         m_plan.own());
    compile_what_is_due();
    if (m_adapter) {
      finish_adapter();
      build.notes = m_adapter->notes();
    }
    const Main main = m_request.tests == nullptr ? Main::wanted : Main::unwanted;
    try {
      link(main, build);
    } catch (const BuildFailure& failure) {
      if (!m_adapter || failure.fault == BuildFault::rules) {
        throw;
      }
      // The checks that make calls may do without the file that has main.
      link(Main::unwanted, build);
      build.fault = failure.fault;
      build.executable.why_no_main = failure_text({failure.message, failure.diagnostics});
    }
  }

private:
  void require_compiled(const std::function<bool(const Unit&)>& matter) const {
    gradekit::require_compiled(m_plan, m_units, matter);
  }

  void compile_what_is_due() {
    std::atomic<bool> hopeless = false;
    const std::size_t first_unit = m_adapter ? 1 : 0;
    parallel_for(first_unit + m_units.size(), m_request.jobs, [&](std::size_t task) {
      if (task < first_unit) {
        m_adapter->compile();
        return;
      }
      Unit& unit = m_units[task - first_unit];
      unit.is_deferred = unit.is_deferred || hopeless;
      if (!unit.is_deferred) {
        unit.compile(m_compiler);
        hopeless = hopeless || (!unit.result.broken_limit.empty() && unit.need == Need::always);
      }
    });
    for (Unit& unit : m_units) {
      if (unit.has_failed() && m_plan.is_own(unit.path) && !m_plan.plainly_has_main(unit.path) &&
          (unit.has_main || unit.need == Need::if_it_fits)) {
        unit.has_main = m_outlines.would_define(unit, "main");
      }
    }
    m_plan.arrange(m_units);
    for (Unit& unit : m_units) {
      if (unit.need == Need::if_it_fits && unit.has_failed() && m_outlines.registers_itself(unit)) {
        unit.need = Need::always;
      }
    }
    require_compiled([](const Unit& unit) {
      return unit.need == Need::always && unit.kind == UnitKind::student;
    });
    require_compiled([](const Unit& unit) { return unit.need == Need::always; });
  }

  // Headers may work only inside the student's own source: they may rely on what it includes
  // first, or define what must exist just once. Then the adapter joins that source.
  void finish_adapter() {
    const Unit first_try = m_adapter->unit();
    const auto suitability = [&](const Unit& unit) {
      if (!unit.result.succeeded || !m_plan.is_own(unit.path) || is_c_source_name(unit.path)) {
        return std::pair<std::ptrdiff_t, std::ptrdiff_t>(0, 0);
      }
      return std::pair(std::ranges::count_if(
                           first_try.symbols.unique,
                           [&](const auto& name) { return unit.symbols.unique.contains(name); }),
                       std::ranges::count_if(m_adapter->headers(), [&](const auto& header) {
                         return unit.files.contains(header);
                       }));
    };
    const auto host = std::ranges::max_element(m_units, {}, suitability);
    const auto [shared_definitions, shared_headers] = suitability(*host);
    if (first_try.result.broken_limit.empty() && shared_headers > 0 &&
        (!first_try.result.succeeded || shared_definitions > 0)) {
      m_adapter->compile(host->path);
      if (const Unit& joined = m_adapter->unit(); joined.result.succeeded) {
        m_host = host->path;
        const int rank = host->rank;
        *host = joined;
        host->rank = rank;
        return;
      }
    }
    m_units.insert(std::ranges::find(m_units, UnitKind::support, &Unit::kind), first_try);
    if (first_try.has_failed()) {
      // The errors in a header are clearer from the student's own source.
      require_compiled([&](const Unit& unit) { return m_plan.is_asked_for(unit.path); });
      require_compiled([](const Unit& unit) { return unit.kind == UnitKind::adapter; });
    }
  }

  void link(Main main, Build& build) {
    Supplier supplier(m_compiler, m_plan, m_units, m_outlines);
    if (main == Main::wanted) {
      supplier.compile_mains();
    }
    while (true) {
      const ChosenUnits choice = supplier.choose(main);
      Linker linker(m_compiler, m_plan, choice);
      if ((linker.has_succeeded() && linker.undefined().empty()) ||
          !supplier.mend(choice, linker.undefined())) {
        enforce_rules(choice, build);
        finish(choice, main, linker, build);
        add_notes(m_plan, m_units, choice, build);
        // A variant is built from what the usual build has found to matter.
        if (const Variant& variant = m_compiler.variant();
            variant == Variant{.sanitizers = variant.sanitizers}) {
          build.strays = m_outlines.scratch_files(choice);
        }
        return;
      }
    }
  }

  void enforce_rules(const ChosenUnits& choice, Build& build) const {
    Units units;
    for (const Unit& unit : m_units) {
      if (choice.has(unit) || (unit.result.succeeded && m_plan.is_asked_for(unit.path))) {
        units.push_back(&unit);
      }
    }
    std::vector<Diagnostic> found;
    for (const Unit* unit : units) {
      append_diagnostics(found, find_tampering(*unit, m_plan.own()));
    }
    if (!found.empty()) {
      throw BuildFailure{BuildFault::rules, "Your code may not switch the sanitizers off.", found};
    }
    for (const auto& use : find_forbidden(m_compiler, units, m_plan.own(), m_rules.forbidden)) {
      append_diagnostics(found, {{use.note.location, use.note.message}});
    }
    if (!found.empty()) {
      throw BuildFailure{BuildFault::rules, "Your code uses something that is forbidden.", found};
    }
    build.watched_uses = find_forbidden(m_compiler, units, m_plan.own(), m_rules.watched);
  }

  // The student's headers that the checks see, for the stand-ins of what those only declare.
  std::string declaring_includes() const {
    if (m_adapter) {
      return (m_host.empty() ? "" : "#include \"" + m_host + "\"\n") + m_adapter->includes(m_host);
    }
    std::string lines;
    for (const Unit& unit : m_units) {
      if (unit.kind != UnitKind::test) {
        continue;
      }
      for (const std::string& path : unit.files) {
        const std::string line = "#include \"" + path + "\"\n";
        lines += m_plan.is_own(path) && !is_source_name(path) && !contains(lines, line) ? line : "";
      }
    }
    return lines;
  }

  void finish(const ChosenUnits& choice, Main main, Linker& linker, Build& build) const {
    if (main == Main::wanted) {
      require_rightful_main(m_plan, m_units, choice);
    }
    require_single_definitions(m_compiler, m_plan, m_units, choice);
    const Linked linked =
        linker.finish({declaring_includes(), m_request.methods, [&](const std::string& symbol) {
                         return why_undefined(m_plan, m_units, symbol);
                       }});
    build.fault = require_nothing_lost(m_plan, m_units, m_outlines, choice, linked);
    if (!linked.result.succeeded) {
      throw link_failure(linked);
    }
    for (const Unit* unit : choice.units) {
      if (unit->kind == UnitKind::student || (unit->kind == UnitKind::adapter && !m_host.empty())) {
        build.linked_sources.push_back(unit->kind == UnitKind::student ? unit->path : m_host);
      }
      if (unit->kind != UnitKind::support) {
        build.imports.insert(unit->symbols.needed.begin(), unit->symbols.needed.end());
      }
    }
    set_executable(build, linked.result.product, m_rules, m_compiler.variant());
    Executable& executable = build.executable;
    executable.has_main =
        m_request.tests != nullptr || (main == Main::wanted && choice.main() != nullptr);
    executable.must_release_all = executable.checks_leaks && m_rules.leaks == LeakRule::all;
    if (m_rules.sanitizers != Sanitizers::none &&
        std::ranges::any_of(choice.units, defines_malloc)) {
      executable.variant.sanitizers = Sanitizers::none;
    }
  }

  const Compiler& m_compiler;
  const BuildRequest& m_request;
  const BuildRules& m_rules;
  const BuildPlan m_plan;
  std::vector<Unit> m_units = m_plan.units();
  const Outlines m_outlines{m_compiler, m_plan, m_units};
  std::optional<AdapterBuilder> m_adapter;
  std::string m_host;
};

Build build_as_it_is(const Compiler& compiler, const BuildRequest& request) {
  Build build;
  if (request.program != nullptr) {
    build.executable.name = request.program->name;
  }
  try {
    Builder(compiler, request).build(build);
  } catch (const BuildFailure& failure) {
    build.fault = failure.fault;
    build.failure = failure.message;
    build.diagnostics = failure.diagnostics;
    build.test_errors = failure.test_errors;
  }
  return build;
}

}  // namespace

Build build_submission(const Compiler& compiler, const BuildRequest& request) {
  Build build = build_as_it_is(compiler, request);
  const auto untangled = request.tests != nullptr
                             ? untangle_names(request.files, *request.tests, build.test_errors)
                             : std::nullopt;
  if (!untangled) {
    return build;
  }
  Build second = build_as_it_is(
      compiler, {untangled->files, request.rules, &untangled->tests, request.methods, request.jobs,
                 nullptr, request.may_start_processes, request.interface});
  second.notes = concatenate(untangled->notes, second.notes);
  if (second.needs_person.empty()) {
    second.needs_person = untangled->needs_person;
  }
  // If errors remain only in some tests, the caller can set those aside.
  const bool is_better =
      second.failure.empty() ||
      (!second.test_errors.empty() && second.test_errors.size() < build.test_errors.size());
  return is_better ? second : build;
}

void set_executable(Build& build, const std::string& bytes, const BuildRules& rules,
                    const Variant& variant) {
  build.folder = std::make_shared<TempFolder>(Janitor::get().folder());
  Executable& executable = build.executable;
  executable.path = build.folder->path() / "program";
  write_file(executable.path, bytes);
  make_executable(executable.path);
  executable.is_c = rules.is_c() || (!build.linked_sources.empty() &&
                                     std::ranges::all_of(build.linked_sources, is_c_source_name));
  executable.checks_leaks = rules.leaks != LeakRule::none &&
                            rules.sanitizers == Sanitizers::address &&
                            variant.instrumentation == Instrumentation::sanitized;
  executable.variant = variant;
}

Build check_compiler(const Compiler& compiler) {
  const FileSet files = {
      {"main.cpp", "#include <vector>\nint main() { std::vector<int> v(1); return v[0]; }\n"}};
  BuildRules rules;
  rules.files = {"main.cpp"};
  Build build = build_submission(compiler, {files, rules});
  if (!build.failure.empty()) {
    const Toolchain& toolchain = compiler.toolchain();
    throw Error(
        "{} cannot build even a trivial program with the sanitizers and this assignment's flags: "
        "{}\nIf a library is missing, install {}.",
        toolchain.name, build.diagnostics.empty() ? build.failure : build.diagnostics[0].message,
        toolchain.is_clang ? fmt::format("libclang-rt-{}-dev", toolchain.major_version)
                           : "libasan and libubsan");
  }
  return build;
}

}  // namespace gradekit
