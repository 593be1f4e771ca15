#include "harness/compile/failures.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "harness/model/failure_text.hpp"
#include "harness/model/protocol.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t most_errors_shown = 5;

bool is_template(const std::string& symbol) {
  const std::string name = demangle(symbol);
  const std::string head = name.substr(0, name.find('('));
  return contains(head.substr(0, head.find("operator")), "<") ||
         (contains(head, "operator") && contains(head, "<") && head.ends_with('>'));
}

}  // namespace

void append_diagnostics(std::vector<Diagnostic>& list, const std::vector<Diagnostic>& more) {
  for (const Diagnostic& added : more) {
    const bool is_known = std::ranges::any_of(list, [&](const Diagnostic& known) {
      return known.location.file == added.location.file &&
             known.location.line == added.location.line;
    });
    if (!is_known && list.size() < most_errors_shown) {
      list.push_back(added);
    }
  }
}

void require_compiled(const BuildPlan& plan, const std::vector<Unit>& units,
                      const std::function<bool(const Unit&)>& matter) {
  BuildFailure failure{BuildFault::none};
  std::string limit;
  for (const Unit& unit : units) {
    const ToolResult& result = unit.result;
    if (!unit.has_failed() || !matter(unit)) {
      continue;
    }
    if (unit.kind == UnitKind::support ||
        (unit.kind == UnitKind::student && std::ranges::none_of(unit.files, plan.own()))) {
      throw Error("the assignment's own code does not compile:\n{}{}", abridge(result.log, 3000),
                  result.broken_limit);
    }
    const bool is_first = failure.fault == BuildFault::none;
    failure.fault = plan.is_own(unit.path) || !is_first ? BuildFault::sources : BuildFault::checks;
    if (!result.broken_limit.empty()) {
      limit = fmt::format("The compiler {} on {}.", result.broken_limit,
                          plan.is_own(unit.path) ? unit.path : "your headers");
    }
    const FileFilter shown = [&](const std::string& path) {
      return plan.is_own(path) || (unit.kind == UnitKind::test && path.starts_with(test_folder));
    };
    if (result.broken_limit.empty() || contains(result.broken_limit, "diagnostics")) {
      append_diagnostics(failure.diagnostics, read_diagnostics(result.log, shown));
    }
    if (unit.kind == UnitKind::test && result.broken_limit.empty()) {
      std::ranges::move(trace_errors(result.log, shown), std::back_inserter(failure.test_errors));
    }
  }
  if (failure.fault != BuildFault::none) {
    failure.message = !limit.empty() ? limit
                      : failure.fault == BuildFault::sources
                          ? "Your code does not compile."
                          : "Your code does not compile together with the checks.";
    throw BuildFailure(std::move(failure));
  }
}

void require_rightful_main(const BuildPlan& plan, const std::vector<Unit>& units,
                           const ChosenUnits& choice) {
  const Unit* main = choice.main();
  require_compiled(plan, units, [&](const Unit& unit) {
    return unit.has_main && (main == nullptr || unit.rank < main->rank);
  });
  for (const Unit& unit : units) {
    if (main != nullptr && unit.symbols.defined.contains("main") &&
        plan.are_rivals(*main, unit, units)) {
      throw does_not_link({{{},
                            fmt::format("multiple definition of 'main': keep that of {} or of {}",
                                        main->path, unit.path)}});
    }
  }
  if (main == nullptr && plan.request().program != nullptr) {
    const std::string& source = plan.request().program->sources.front();
    const bool is_there = std::ranges::any_of(units, [&](const Unit& unit) {
      return fs::path(unit.path).filename() == fs::path(source).filename();
    });
    throw BuildFailure{BuildFault::sources, source + (is_there ? " has no function main."
                                                               : " is not among your files.")};
  }
}

BuildFault require_nothing_lost(const BuildPlan& plan, const std::vector<Unit>& units,
                                const Outlines& outlines, const ChosenUnits& choice,
                                const Linked& linked) {
  const auto is_lost = [&](const Unit& unit, const std::vector<std::string>& symbols) {
    return unit.has_failed() && !is_included(unit.path, units) && !plan.holds_tests(unit.path) &&
           std::ranges::any_of(symbols,
                               [&](auto& symbol) { return outlines.would_define(unit, symbol); }) &&
           !outlines.is_spare_version(unit, choice);
  };
  const auto is_spare_main = [&](const Unit& unit) {
    return !plan.is_expected(unit.path) && std::ranges::any_of(units, [&](const Unit& other) {
      return other.has_main && plan.is_expected(other.path);
    });
  };
  // An old copy must not take the place of the file that would have been chosen.
  require_compiled(plan, units, [&](const Unit& unit) {
    return plan.is_own(unit.path) && std::ranges::any_of(choice.units, [&](const Unit* copy) {
             const bool is_worse = unit.rank < copy->rank;
             const bool is_namesake =
                 fs::path(unit.path).filename() == fs::path(copy->path).filename();
             return (unit.need == Need::if_it_fits
                         ? (copy->has_main ? is_spare_main(*copy) : is_worse)
                         : is_worse && is_namesake) &&
                    plan.is_own(copy->path) && std::ranges::count(choice.optional, copy) == 0 &&
                    outlines.would_clash(unit, *copy);
           });
  });
  const bool has_other_work =
      (plan.request().tests != nullptr || plan.request().needs_adapter()) &&
      std::ranges::any_of(choice.units, [&](auto* unit) { return plan.is_own(unit->path); });
  require_compiled(plan, units, [&](const Unit& unit) {
    return is_lost(unit, linked.stood_in_for)
               ? !(unit.has_main && has_other_work)
               : !linked.still_undefined.empty() && plan.is_asked_for(unit.path);
  });
  require_compiled(plan, units,
                   [&](const Unit& unit) { return is_lost(unit, linked.still_undefined); });
  return std::ranges::any_of(units, [&](auto& unit) { return is_lost(unit, linked.stood_in_for); })
             ? BuildFault::sources
             : BuildFault::none;
}

std::string first_error(const BuildPlan& plan, const Unit& unit) {
  const std::vector<Diagnostic> errors = read_diagnostics(unit.result.log, plan.own());
  return errors.empty() ? "the compiler " + unit.result.broken_limit
                        : diagnostic_text({errors.front().location, errors.front().message});
}

std::string why_undefined(const BuildPlan& plan, const std::vector<Unit>& units,
                          const std::string& symbol) {
  const std::string shown = abridge(demangle(symbol), 300);
  const std::string name = last_name(symbol);
  for (const auto& [path, text] : plan.tree().files()) {
    if (!plan.is_own(path) || !is_code_name(path) || !defines_function(text, name)) {
      continue;
    }
    const auto unit = std::ranges::find(units, path, &Unit::path);
    if (is_template(symbol) && mentions(text, "template") && is_source_name(path) &&
        !is_included(path, units)) {
      return fmt::format(
          "{} is a template, and a template must be defined in the header that declares it.{}Move "
          "its definition there from {}.",
          shown, protocol::remedy_marker, path);
    }
    if (unit == units.end() && is_source_name(path) && plan.request().program != nullptr) {
      return fmt::format(
          "{} is defined in {}, but this program is made only of {}.{}Move the definition to one "
          "of "
          "those.",
          shown, path, join(plan.request().program->sources, ", "), protocol::remedy_marker);
    }
    if (unit != units.end() && unit->has_failed() && !is_included(path, units)) {
      return fmt::format(
          "{} is defined in {}, which does not compile ({}).{}Mend that error first.", shown, path,
          first_error(plan, *unit), protocol::remedy_marker);
    }
    if (name == symbol && RE2::PartialMatch(bare_code(text), R"((?:^|[;}])\s*inline\b[^;{(]*\b)" +
                                                                 name + R"(\s*\()")) {
      return fmt::format(
          "{} is only defined as inline, in {}, which in C leaves no function to call.{}Write "
          "static inline, or leave out inline.",
          shown, path, protocol::remedy_marker);
    }
    if (unit != units.end() && name != symbol && unit->symbols.defined.contains(name) &&
        is_c_source_name(path)) {
      return fmt::format("{} is defined in {}, which is C.{}C++ must declare it extern \"C\".",
                         shown, path, protocol::remedy_marker);
    }
  }
  return shown;
}

BuildFailure does_not_link(std::vector<Diagnostic> errors) {
  return {BuildFault::link, "Your code compiles, but does not link.", std::move(errors)};
}

BuildFailure link_failure(const Linked& linked) {
  static const RE2 out_of_reach("relocation (?:truncated to fit|R_\\w+ out of range)");
  if (RE2::PartialMatch(linked.result.log, out_of_reach)) {
    return does_not_link({{{}, "your global and static variables take more than 2 GB"}});
  }
  if (!linked.result.broken_limit.empty()) {
    return {BuildFault::link, fmt::format("The linker {}.", linked.result.broken_limit)};
  }
  BuildFailure failure = does_not_link({});
  for (const std::string& symbol : linked.still_undefined) {
    const std::string name = demangle(symbol);
    const bool is_table = name.starts_with("vtable for ") || name.starts_with("typeinfo for ");
    if (failure.diagnostics.size() < most_errors_shown) {
      failure.diagnostics.push_back(
          {{},
           is_table
               ? "a virtual method of " + split(name, ' ').back() + " is never defined"
               : abridge(name, 300) + " is used but never defined" +
                     (is_template(symbol) ? "; a template's members belong in its header" : "")});
    }
  }
  if (failure.diagnostics.empty()) {
    failure.diagnostics = read_diagnostics(linked.result.log, [](const auto&) { return false; });
  }
  return failure;
}

}  // namespace gradekit
