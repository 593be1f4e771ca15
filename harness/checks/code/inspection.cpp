#include "harness/checks/code/inspection.hpp"

#include <algorithm>
#include <set>

#include "harness/checks/code/silencers.hpp"
#include "harness/compile/diagnostics.hpp"
#include "harness/compile/flags.hpp"
#include "harness/sandbox/janitor.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/test_frameworks.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::string_view includer_prefix = "gradekit-includer-";

FileSet solution_of(const Workbench& submission) {
  const BuildRules& rules = submission.workshop().specification().build;
  FileSet files = submission.files();
  remove_own_tests(files, rules.named_files());
  std::erase_if(files, [&](const auto& file) {
    return rules.course.contains(file.first) ||
           std::ranges::count(rules.student_tests, file.first) > 0;
  });
  return files;
}

FileSet code_in(FileSet files) {
  std::erase_if(files, [](const auto& file) { return !is_code_name(file.first); });
  return files;
}

// A source that a header includes, as a template's is, need not compile by itself.
bool is_unit(const std::string& path, const SourceTree& tree) {
  return is_source_name(path) && std::ranges::none_of(tree.files(), [&](const auto& file) {
           return is_header_name(file.first) && tree.included_by(file.first).contains(path);
         });
}

FileSet files_for_tools(const Workbench& submission) {
  const BuildRules& rules = submission.workshop().specification().build;
  FileSet files = rules.course;
  for (const auto& [path, text] : solution_of(submission)) {
    files[path] = without_silencers(text);
  }
  // Nothing else would show a tool the headers of a solution that has no source. The largest go
  // first, as one that another includes may not compile alone.
  const SourceTree tree(files);
  std::vector<std::string> own = names_of(code_in(solution_of(submission)));
  std::ranges::stable_sort(own, std::greater(), [&](const std::string& path) {
    return std::tuple(is_unit(path, tree), is_header_name(path), tree.included_by(path).size());
  });
  std::set<std::string> seen;
  for (const std::string& path : own) {
    if (!seen.contains(path) && !is_unit(path, tree)) {
      files[fmt::format("{}{}{}", includer_prefix, files.size(), rules.is_c() ? ".c" : ".cpp")] =
          fmt::format("#include \"{}\"\n", path);
    }
    seen.merge(tree.included_by(path));
  }
  return files;
}

// A syntax tree is far longer than any compiler's messages.
Limits limits_for_tools(Limits limits) {
  limits.diagnostics_kb = std::max(limits.diagnostics_kb, 256 << 10);
  return limits;
}

}  // namespace

Inspection::Inspection(const Workbench& submission, const FileSet& stub)
    : m_own(code_in(solution_of(submission))),
      m_tree(files_for_tools(submission)),
      m_tools(submission.workshop().confinement(),
              limits_for_tools(submission.workshop().specification().limits),
              Launch::Role::compiler) {
  for (const auto& [path, text] : stub) {
    const std::vector<std::string> lines = split_lines(text);
    m_stub_lines[fs::path(path).filename()].insert(lines.begin(), lines.end());
  }
  for (const auto& [path, text] : m_own) {
    m_lines[path] = split_lines(text);
  }
  for (const auto& [path, text] : m_tree.files()) {
    if (path.starts_with(includer_prefix) || (m_own.contains(path) && is_unit(path, m_tree))) {
      add_unit(path, submission.workshop());
    }
  }
}

void Inspection::add_unit(const std::string& path, const Workshop& workshop) {
  Arguments flags = FileFlags{.toolchain = workshop.toolchain(),
                              .rules = workshop.specification().build,
                              .kind = UnitKind::student,
                              .is_c = is_c_source_name(path)}
                        .plain();
  std::erase_if(flags, [](const std::string& flag) {
    return flag.starts_with("-W") || flag == "-w" || flag.starts_with("-pedantic");
  });
  m_units.push_back({"./" + path, concatenate(flags, m_tree.include_flags(m_tree.files()),
                                              Arguments{"-D_Pragma(text)="})});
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

std::optional<std::string> Inspection::own_path(const std::string& printed) const {
  // clang's tools print whole paths, and each works in a folder of its own within the janitor's.
  const std::string janitor = Janitor::get().folder().filename().string() + '/';
  std::string path = printed;
  if (const std::size_t at = path.find(janitor); at != std::string::npos) {
    path.erase(0, path.find('/', at + janitor.size()) + 1);
  }
  path = fs::path(path).lexically_normal();
  return m_own.contains(path) ? std::optional(path) : std::nullopt;
}

std::string_view Inspection::line_at(const Location& place) const {
  const auto file = m_lines.find(place.file);
  const auto index = static_cast<std::size_t>(place.line) - 1;
  return file == m_lines.end() || index >= file->second.size() ? std::string_view()
                                                               : file->second[index];
}

bool Inspection::was_written_by_student(const Location& place) const {
  const auto given = m_stub_lines.find(fs::path(place.file).filename());
  return given == m_stub_lines.end() || !given->second.contains(std::string(line_at(place)));
}

std::string Inspection::doubt_from(const std::string& printed) const {
  constexpr std::string_view label = "error: ";
  for (const std::string& line : split_lines(printed)) {
    const auto place = leading_location(line);
    const std::size_t at = line.find(label);
    if (place && at != std::string::npos && !contains(line.substr(0, at), "warning: ")) {
      const auto path = own_path(place->file);
      return fmt::format("The tool could not read all of the code: {}{}",
                         path ? fmt::format("{}:{}: ", *path, place->line) : "",
                         abridge(line.substr(at + label.size()), 200));
    }
  }
  return "";
}

}  // namespace gradekit
