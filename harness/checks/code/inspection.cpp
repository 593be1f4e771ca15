#include "harness/checks/code/inspection.hpp"

#include <algorithm>

#include "harness/checks/code/silencers.hpp"
#include "harness/checks/code/stub_lines.hpp"
#include "harness/compile/flags.hpp"
#include "harness/compile/roles.hpp"
#include "harness/sandbox/janitor.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/toolchain/diagnostics.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

FileSet solution_of(const Workbench& submission) {
  const BuildRules& rules = submission.environment().specification().build;
  return files_in_roles(submission.files(), rules, {Role::solution});
}

// A syntax tree is far longer than any compiler's messages.
Limits limits_for_tools(Limits limits) {
  limits.diagnostics_kb = std::max(limits.diagnostics_kb, 256 << 10);
  return limits;
}

}  // namespace

Inspection::Inspection(const Workbench& submission, const FileSet& stub)
    : m_environment(submission.environment()),
      m_tools(m_environment.confinement(), limits_for_tools(m_environment.specification().limits),
              Launch::Role::compiler),
      m_own(solution_of(submission)),
      m_as_sent(m_environment.specification().build.course),
      m_files(m_as_sent) {
  for (const auto& [path, text] : m_own) {
    m_as_sent[path] = text;
    m_files[path] = without_silencers(text);
  }
  m_include_flags = SourceTree(m_files).include_flags(m_files);
  const Includes includes = list_includes();
  std::erase_if(m_own, [&](const auto& file) {
    return std::ranges::none_of(
        includes, [&](const auto& includer) { return includer.second.contains(file.first); });
  });
  choose_units(includes);
  for (const auto& [path, text] : m_own) {
    m_lines[path] = split_lines(text);
    for (const auto& [stub_path, stub_text] : stub) {
      if (fs::path(stub_path).filename() == fs::path(path).filename()) {
        m_stub_lines[path].merge(lines_from_stub(text, stub_text));
      }
    }
  }
}

// What the compiler reads for the student's code and the course's sources, each file with itself.
Inspection::Includes Inspection::list_includes() const {
  Includes includes;
  for (const auto& [path, text] : m_files) {
    if (m_own.contains(path) ? is_code_name(path) : is_source_name(path)) {
      const Arguments list = {"-MM", "-MG", "-MT", "target", "./" + path};
      includes[path] = prerequisites_in(
          run(m_environment.toolchain().compiler, concatenate(compiler_flags(path), list), m_files)
              .product);
      includes[path].insert(path);
    }
  }
  return includes;
}

void Inspection::choose_units(const Includes& includes) {
  // A source that another file includes, as a template's is, need not compile by itself.
  const auto is_unit = [&](const std::string& path) {
    return is_source_name(path) && std::ranges::none_of(includes, [&](const auto& other) {
             return other.first != path && other.second.contains(path);
           });
  };
  const auto read_for = [&](const std::string& path) {
    return includes.contains(path) ? includes.at(path) : std::set{path};
  };
  // Those that include the most go first, and so give the others their context.
  std::vector<std::string> paths = names_of(m_own);
  std::ranges::stable_sort(paths, std::greater(), [&](const std::string& path) {
    return std::tuple(is_unit(path), is_header_name(path), read_for(path).size());
  });
  std::set<std::string> seen;
  for (const std::string& path : paths) {
    if (is_unit(path)) {
      m_units.push_back(path);
    } else if (!seen.contains(path)) {
      add_unit_around(path, includes);
      seen.merge(read_for(m_units.back()));
    }
    seen.merge(read_for(path));
  }
}

// A header may rely on what the course's source, or a test, includes before it.
void Inspection::add_unit_around(const std::string& path, const Includes& includes) {
  for (const auto& [source, read] : includes) {
    if (!m_own.contains(source) && read.contains(path) && !compile_error(source)) {
      m_units.push_back(source);
      return;
    }
  }
  const bool is_c = m_environment.specification().build.is_c();
  const std::string library =
      is_c ? "#include <stdbool.h>\n#include <stdint.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
             "#include <string.h>\n"
           : "#include <bits/stdc++.h>\n";
  std::string neighbours;
  for (const auto& [other, text] : m_own) {
    if (other != path && is_header_name(other) && !includes.at(other).contains(path)) {
      neighbours += fmt::format("#include \"{}\"\n", other);
    }
  }
  const std::string unit =
      fmt::format("gradekit-includer-{}{}", m_units.size(), is_c ? ".c" : ".cpp");
  const auto include_after = [&](const std::string& prelude) {
    m_as_sent[unit] = m_files[unit] = fmt::format("{}#include \"{}\"\n", prelude, path);
  };
  m_units.push_back(unit);
  for (const std::string& prelude : {std::string(), library, library + neighbours}) {
    include_after(prelude);
    if (!compile_error(unit)) {
      return;
    }
  }
  include_after("");
}

Arguments Inspection::compiler_flags(const std::string& unit) const {
  const BuildRules& rules = m_environment.specification().build;
  const bool is_c = is_source_name(unit) ? is_c_source_name(unit) : rules.is_c();
  Arguments flags = FileFlags{.toolchain = m_environment.toolchain(),
                              .rules = rules,
                              .kind = UnitKind::student,
                              .is_c = is_c}
                        .plain();
  std::erase_if(flags, [](const std::string& flag) {
    const bool lets_code_compile = flag.starts_with("-Wno-error") ||
                                   (flag.starts_with("-Wno-") && flag.ends_with("narrowing"));
    return (flag.starts_with("-W") && !lets_code_compile) || flag == "-w" ||
           flag.starts_with("-pedantic") || restyles_messages(flag);
  });
  return concatenate(flags, m_include_flags, Arguments{"-x", is_c ? "c" : "c++"});
}

Arguments Inspection::clang_flags(const std::string& unit) const {
  Arguments flags = compiler_flags(unit);
  // clang refuses many of g++'s flags, and few of them change what the code means.
  std::erase_if(flags, [](const std::string& flag) {
    return flag.starts_with("--param") ||
           (flag.starts_with("-f") && !contains(flag, "char") && flag != "-fms-extensions");
  });
  flags.insert(flags.end(), {pragma_operator_off, "-Wno-unknown-warning-option"});
  // These are errors in some versions of clang, and warnings in g++.
  for (const char* name :
       {"c++11-narrowing", "implicit-function-declaration", "implicit-int", "int-conversion",
        "incompatible-pointer-types", "register", "return-type", "return-mismatch",
        "reserved-user-defined-literal", "non-pod-varargs"}) {
    flags.push_back(std::string("-Wno-error=") + name);
  }
  return flags;
}

ToolResult Inspection::run(const fs::path& tool, const Arguments& arguments,
                           const FileSet& files) const {
  ToolResult result = m_tools.run(tool, arguments, files);
  if (!result.broken_limit.empty()) {
    throw Error("{} {}; raise 'compile_seconds' or 'compile_memory_mb' in [limits]",
                tool.filename().string(), result.broken_limit);
  }
  return result;
}

std::optional<CompilerRemark> Inspection::compile_error(const std::string& unit) const {
  const Arguments rest = {"-S", "./" + unit, "-o", product_name};
  const ToolResult result =
      run(m_environment.toolchain().compiler, concatenate(compiler_flags(unit), rest), m_as_sent);
  return first_error(read_messages(result.log), result);
}

ReadFailure Inspection::failure_on(const std::string& unit, const CompilerRemark& error) const {
  const std::optional<CompilerRemark> compilers = compile_error(unit);
  const CompilerRemark& shown = compilers ? *compilers : error;
  Location place = {relative_path(shown.location.file), shown.location.line};
  if (!m_own.contains(place.file)) {
    place = {m_own.contains(unit) ? unit : "", 0};
  }
  return {compilers ? ReadFailure::Cause::code : ReadFailure::Cause::tool,
          {place, tidy_message(shown.text)}};
}

std::string Inspection::relative_path(const std::string& printed) {
  // clang's tools print whole paths, and each works in a folder of its own within the janitor's.
  const std::string janitor = Janitor::get().folder().filename().string() + '/';
  std::string path = printed;
  if (const std::size_t at = path.find(janitor); at != std::string::npos) {
    path.erase(0, path.find('/', at + janitor.size()) + 1);
  }
  return fs::path(path).lexically_normal();
}

std::string_view Inspection::line_at(const Location& place) const {
  const auto file = m_lines.find(place.file);
  const auto index = static_cast<std::size_t>(place.line) - 1;
  return file == m_lines.end() || index >= file->second.size() ? std::string_view()
                                                               : file->second[index];
}

bool Inspection::was_written_by_student(const Location& place) const {
  const auto given = m_stub_lines.find(place.file);
  return m_own.contains(place.file) &&
         (given == m_stub_lines.end() || !given->second.contains(place.line));
}

std::optional<CompilerRemark> first_error(const std::vector<CompilerMessage>& messages,
                                          const ToolResult& result) {
  if (const auto error = std::ranges::find_if(messages, &CompilerMessage::is_error);
      error != messages.end()) {
    return *error;
  }
  if (result.succeeded) {
    return std::nullopt;
  }
  return CompilerRemark{.text = "it failed: " + std::string(trim(result.log + result.product))};
}

}  // namespace gradekit
