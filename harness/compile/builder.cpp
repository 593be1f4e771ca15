#include "harness/compile/builder.hpp"

#include <algorithm>
#include <atomic>
#include <optional>

#include "harness/compile/adapter_builder.hpp"
#include "harness/compile/build_plan.hpp"
#include "harness/compile/forbidden.hpp"
#include "harness/compile/linker.hpp"
#include "harness/compile/tampering.hpp"
#include "harness/compile/warnings.hpp"
#include "harness/sandbox/janitor.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/util/error.hpp"
#include "harness/util/parallel.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t most_diagnostics = 5;

void append(std::vector<Diagnostic>& list, const std::vector<Diagnostic>& more) {
  for (const Diagnostic& added : more) {
    const bool is_known = std::ranges::any_of(list, [&](const Diagnostic& known) {
      return known.location.file == added.location.file &&
             known.location.line == added.location.line;
    });
    if (!is_known && list.size() < most_diagnostics) {
      list.push_back(added);
    }
  }
}

class Builder {
public:
  Builder(const Compiler& compiler, const BuildRequest& request)
      : m_compiler(compiler), m_request(request), m_rules(request.rules), m_plan(request) {
    if (request.needs_adapter()) {
      m_adapter.emplace(compiler, m_rules, m_tree, m_own);
    }
  }

  void build(Build& build) {
    compile_units();
    if (m_adapter) {
      finish_adapter();
      build.notes = m_adapter->notes();
    }
    const auto chosen = choose_units(m_units);
    enforce_rules(chosen);
    link(chosen, build);
    add_notes(chosen, build);
    for (const Unit* unit : chosen) {
      add_warnings(build, unit->result.log, m_own);
      if (unit->kind == UnitKind::student || (unit->kind == UnitKind::adapter && !m_host.empty())) {
        build.linked_sources.push_back(unit->kind == UnitKind::student ? unit->path : m_host);
      }
    }
  }

private:
  void compile_units() {
    std::atomic<bool> hopeless = false;
    const std::size_t first_unit = m_adapter ? 1 : 0;
    parallel_for(first_unit + m_units.size(), m_request.jobs, [&](std::size_t task) {
      if (task < first_unit) {
        m_adapter->compile();
      } else if (const std::size_t index = task - first_unit; !hopeless) {
        Unit& unit = m_units[index];
        unit.compile(m_compiler);
        hopeless = hopeless || (!unit.result.broken_limit.empty() && !unit.optional);
      }
    });
    fail_if_any([](const Unit& unit) { return !unit.optional && unit.kind == UnitKind::student; });
    fail_if_any([](const Unit& unit) { return !unit.optional; });
  }

  template <class Matters>
  void fail_if_any(const Matters& matters) const {
    BuildFailure failure;
    std::string limit;
    for (const Unit& unit : m_units) {
      const ToolResult& result = unit.result;
      if (result.succeeded || !matters(unit) || (result.log + result.broken_limit).empty()) {
        continue;
      }
      if (unit.kind == UnitKind::support ||
          (m_rules.course.contains(unit.path) && !m_plan.reaches_student(unit.path))) {
        throw Error("the assignment's own code does not compile:\n{}{}", abridge(result.log, 3000),
                    result.broken_limit);
      }
      failure.message = unit.kind == UnitKind::student || !failure.message.empty()
                            ? "Your code does not compile."
                            : "Your code does not compile together with the checks.";
      if (!result.broken_limit.empty()) {
        limit = fmt::format("The compiler {} on {}.", result.broken_limit,
                            m_plan.is_own(unit.path) ? unit.path : "your headers");
      }
      const FileFilter shown = [&](const std::string& path) {
        return m_plan.is_own(path) ||
               (unit.kind == UnitKind::test && path.starts_with(test_folder));
      };
      if (result.broken_limit.empty() || contains(result.broken_limit, "diagnostics")) {
        append(failure.diagnostics, read_diagnostics(result.log, shown));
      }
      if (unit.kind == UnitKind::test && result.broken_limit.empty()) {
        std::ranges::move(trace_errors(result.log, shown), std::back_inserter(failure.test_errors));
      }
    }
    if (!failure.message.empty()) {
      throw BuildFailure{limit.empty() ? failure.message : limit, failure.diagnostics,
                         failure.test_errors};
    }
  }

  // Headers may work only inside the student's own source: they may rely on what it includes
  // first, or define what must exist just once. Then the adapter joins that source.
  void finish_adapter() {
    const Unit first_try = m_adapter->unit();
    const auto suitability = [&](const Unit& unit) {
      if (!unit.result.succeeded || !m_plan.is_own(unit.path)) {
        return std::pair<std::ptrdiff_t, std::ptrdiff_t>(0, 0);
      }
      const auto included = m_tree.included_by(unit.path);
      return std::pair(std::ranges::count_if(
                           first_try.symbols.unique,
                           [&](const auto& name) { return unit.symbols.unique.contains(name); }),
                       std::ranges::count_if(m_adapter->headers(), [&](const auto& header) {
                         return included.contains(header);
                       }));
    };
    const auto host = std::ranges::max_element(m_units, {}, suitability);
    const auto [shared_definitions, shared_headers] = suitability(*host);
    if (first_try.result.broken_limit.empty() && shared_headers > 0 &&
        (!first_try.result.succeeded || shared_definitions > 0)) {
      m_adapter->compile(host->path);
      if (m_adapter->unit().result.succeeded) {
        m_host = host->path;
        *host = m_adapter->unit();
        return;
      }
    }
    m_units.insert(std::ranges::find(m_units, UnitKind::support, &Unit::kind), first_try);
    fail_if_any([](const Unit& unit) { return unit.kind == UnitKind::adapter; });
  }

  void enforce_rules(const std::vector<const Unit*>& chosen) const {
    std::vector<Diagnostic> found;
    for (const Unit* unit : chosen) {
      if (unit->kind == UnitKind::support) {
        continue;
      }
      if (const std::string name = sanitizer_tampering(unit->symbols); !name.empty()) {
        throw BuildFailure{fmt::format("Your code may not switch the sanitizers off, as {} would.",
                                       abridge(name, 100))};
      }
      const SourceTree& tree = *unit->tree;
      for (const std::string& file : tree.included_by(unit->path)) {
        if (m_plan.is_own(file)) {
          append(found, forbidden_directives(tree, file, m_rules.forbidden.headers));
        }
      }
      if (!m_rules.forbidden.symbols.empty()) {
        const ToolResult assembly = m_compiler.list_assembly(*unit);
        if (!assembly.succeeded) {
          throw BuildFailure{"Your code does not compile without optimisation.",
                             read_diagnostics(assembly.log, m_own)};
        }
        append(found, forbidden_uses(assembly.product, m_own, m_rules.forbidden.symbols));
      }
    }
    if (!found.empty()) {
      throw BuildFailure{"Your code uses something that is forbidden.", found};
    }
  }

  // The student's headers that the tests see, for the stand-ins of what those only declare.
  std::string includes_of_tests() const {
    std::string lines;
    for (const Unit& unit : m_units) {
      if (unit.kind != UnitKind::test) {
        continue;
      }
      for (const std::string& path : m_tree.included_by(unit.path)) {
        const std::string line = "#include \"" + path + "\"\n";
        lines += m_plan.is_own(path) && !is_source_name(path) && !contains(lines, line) ? line : "";
      }
    }
    return lines;
  }

  void link(const std::vector<const Unit*>& chosen, Build& build) const {
    const std::string includes =
        !m_adapter
            ? includes_of_tests()
            : (m_host.empty() ? "" : "#include \"" + m_host + "\"\n") + m_adapter->includes(m_host);
    const Linked linked = link_with_stand_ins(
        m_compiler, chosen, m_request.tests != nullptr ? *m_request.tests : TestSuite{},
        {m_tree, includes, m_request.methods});
    const bool has_main = gradekit::has_main(chosen);
    // A file that does not compile was no stray, if the program is incomplete without it.
    const bool incomplete = !linked.result.succeeded || !linked.stood_in_for.empty();
    fail_if_any([&](const Unit& unit) {
      const bool holds_main = !has_main && m_request.tests == nullptr &&
                              m_tree.files().contains(unit.path) &&
                              mentions(m_tree.files().at(unit.path), "main");
      return m_plan.is_own(unit.path) && !m_plan.is_included_by_header(unit.path) &&
             (incomplete || holds_main);
    });
    if (!linked.result.succeeded) {
      throw link_failure(linked);
    }
    build.folder = std::make_shared<TempFolder>(Janitor::get().folder());
    const fs::path program = build.folder->path() / "program";
    write_file(program, linked.result.product);
    make_executable(program);
    build.executable.path = program;
    build.executable.has_main = has_main || m_request.tests != nullptr;
    build.executable.checks_leaks = m_rules.leaks && m_compiler.flavour() == Flavour::sanitized;
  }

  static BuildFailure link_failure(const Linked& linked) {
    BuildFailure failure{"Your code compiles, but does not link."};
    if (!linked.result.broken_limit.empty()) {
      return {fmt::format("The linker {}.", linked.result.broken_limit)};
    }
    for (const std::string& name : linked.still_undefined) {
      const bool is_table = name.starts_with("vtable for ") || name.starts_with("typeinfo for ");
      if (failure.diagnostics.size() < most_diagnostics) {
        failure.diagnostics.push_back(
            {{},
             is_table ? "a virtual method of " + split(name, ' ').back() + " is never defined"
                      : abridge(name, 300) + " is used but never defined"});
      }
    }
    if (failure.diagnostics.empty()) {
      failure.diagnostics = read_diagnostics(linked.result.log, [](const auto&) { return false; });
    }
    return failure;
  }

  void add_notes(const std::vector<const Unit*>& chosen, Build& build) const {
    std::set<std::string> process_calls;
    for (const Unit& unit : m_units) {
      const bool is_chosen = std::ranges::count(chosen, &unit) > 0;
      if (!is_chosen && unit.kind == UnitKind::student && m_plan.is_own(unit.path) &&
          !m_plan.is_included(unit.path)) {
        build.notes.push_back(fmt::format(
            "{} was left out: it {}, and nothing needs it.", unit.path,
            unit.result.succeeded ? "defines again what another file has" : "does not compile"));
      }
      for (const char* name : {"fork", "vfork", "system", "popen", "posix_spawn"}) {
        if (is_chosen && unit.kind == UnitKind::student && unit.symbols.needed.contains(name)) {
          process_calls.insert(name);
        }
      }
    }
    for (const std::string& name : process_calls) {
      build.notes.push_back(fmt::format(
          "Your code calls {}(), which fails here: a submission may not start processes.", name));
    }
  }

  const Compiler& m_compiler;
  const BuildRequest& m_request;
  const BuildRules& m_rules;
  const BuildPlan m_plan;
  const SourceTree& m_tree = m_plan.tree();
  const FileFilter m_own = [this](const std::string& path) { return m_plan.is_own(path); };
  std::vector<Unit> m_units = m_plan.units();
  std::optional<AdapterBuilder> m_adapter;
  std::string m_host;
};

}  // namespace

Build build_submission(const Compiler& compiler, const BuildRequest& request) {
  Build build;
  if (request.program != nullptr && !request.program->name.empty()) {
    build.executable.name = request.program->name;
  }
  for (const auto& [path, text] : request.files) {
    if (!request.rules.course.contains(path)) {
      build.student_files.push_back(path);
    }
  }
  try {
    Builder(compiler, request).build(build);
  } catch (const BuildFailure& failure) {
    build.failure = failure.message;
    build.diagnostics = failure.diagnostics;
    build.test_errors = failure.test_errors;
  }
  return build;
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
        "{}\nIf a library is missing, install {}. 'gradekit doctor' tells more.",
        toolchain.name, build.diagnostics.empty() ? build.failure : build.diagnostics[0].message,
        toolchain.is_clang ? fmt::format("libclang-rt-{}-dev", toolchain.major_version)
                           : "libasan and libubsan");
  }
  return build;
}

}  // namespace gradekit
