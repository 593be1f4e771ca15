#include "harness/compile/adapter_builder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/model/failure_text.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* adapter_name = "gradekit-adapter.cpp";
constexpr const char* interface_name = "gradekit-interface.hpp";

// The same name in any folder will do, and then with another of the usual endings.
std::string find_header(const SourceTree& tree, const std::string& name) {
  std::string path = tree.resolve(name, "");
  for (const char* ending : {".hpp", ".h", ".hh", ".hxx"}) {
    if (path.empty()) {
      path = tree.resolve(fs::path(name).filename().replace_extension(ending), "");
    }
  }
  return path;
}

// The last line of the entry that starts on line `first`. A class goes on to its end.
std::size_t end_of_entry(const std::vector<std::string>& lines, std::size_t first) {
  const bool is_class = trim(lines[first]).starts_with("GRADEKIT_CLASS");
  std::ptrdiff_t depth = 0;
  std::size_t last = first;
  for (; last + 1 < lines.size(); ++last) {
    depth += std::ranges::count(lines[last], '(') - std::ranges::count(lines[last], ')');
    if (is_class ? trim(lines[last]).starts_with("GRADEKIT_END") : depth <= 0) {
      break;
    }
  }
  return last;
}

}  // namespace

AdapterBuilder::AdapterBuilder(const Compiler& compiler, const BuildRules& rules,
                               const SourceTree& tree, FileFilter own)
    : m_compiler(compiler), m_rules(rules), m_tree(tree), m_own(std::move(own)) {
  for (const std::string& name : rules.headers) {
    if (std::string path = find_header(tree, name); !path.empty()) {
      m_headers.push_back(std::move(path));
    }
  }
}

std::string AdapterBuilder::includes(const std::string& host) const {
  // A header is named only if nothing else brings it in, since it may have no include guard.
  std::set<std::string> present = host.empty() ? std::set<std::string>{} : m_tree.included_by(host);
  std::vector<std::string> largest_first = m_headers;
  std::ranges::stable_sort(largest_first, std::greater(), [&](const std::string& header) {
    return m_tree.included_by(header).size();
  });
  std::set<std::string> named;
  for (const std::string& header : largest_first) {
    if (!present.contains(header)) {
      named.insert(header);
      present.merge(m_tree.included_by(header));
    }
  }
  std::string text;
  for (const std::string& header : m_headers) {
    text += named.contains(header) ? fmt::format("#include \"{}\"\n", header) : "";
  }
  return text;
}

FileSet AdapterBuilder::files() const {
  const std::string interface = join(m_interface_lines, "\n") + '\n';
  const std::string text = fmt::format(
      "#include <string>\n#define GRADEKIT_ADAPTER\n#include <gradekit/interface.hpp>\n"
      "{}{}#include \"{}\"\n",
      m_host.empty() ? "" : "#include \"" + m_host + "\"\n", includes(m_host), interface_name);

  FileSet all = m_tree.files();
  all[adapter_name] = text;
  all[interface_name] = interface;
  return all;
}

void AdapterBuilder::compile(const std::string& host) {
  m_host = host;
  m_interface_lines = split_lines(m_rules.interface_text);
  m_notes.clear();
  const auto compile_unit = [&] {
    m_unit = {{&m_trees.emplace_back(files()), adapter_name, UnitKind::adapter}};
    m_unit.students = m_own;
    m_unit.compile(m_compiler);
    return m_unit.result.succeeded || !m_unit.result.broken_limit.empty();
  };
  compile_what_can_be(compile_unit, [&] { return leave_out_blamed_entries(); });
}

bool AdapterBuilder::leave_out_blamed_entries() {
  const std::string& log = m_unit.result.log;
  const auto errors = read_diagnostics(log, m_own);
  // If the first error is the headers' alone, the others are just its consequences.
  const std::string first_error = log.substr(0, log.find('\n', log.find("error: ")));
  const bool is_instantiation =
      contains(log, "requested here") || contains(first_error, interface_name);
  if (errors.empty() || (!errors.front().location.file.empty() && !is_instantiation)) {
    return false;
  }
  const std::vector<int> blamed = lines_blamed(log, interface_name);
  auto& lines = m_interface_lines;
  bool changed = false;
  for (std::size_t first = 0; first < lines.size(); ++first) {
    const std::string_view start = trim(lines[first]);
    if (!start.starts_with("GRADEKIT_") || start.starts_with("GRADEKIT_END")) {
      continue;
    }
    const std::size_t last = end_of_entry(lines, first);
    const std::size_t last_to_blame = start.starts_with("GRADEKIT_CLASS") ? first : last;
    if (std::ranges::any_of(blamed, [&](int line) {
          return line > static_cast<int>(first) && line <= static_cast<int>(last_to_blame) + 1;
        })) {
      std::fill(lines.begin() + static_cast<std::ptrdiff_t>(first),
                lines.begin() + static_cast<std::ptrdiff_t>(last) + 1, "");
      changed = true;
    }
  }
  if (changed) {
    const Diagnostic& error = errors.front();
    m_notes.push_back(fmt::format("Some of the checks' calls do not compile with your code: {}.",
                                  diagnostic_text({error.location, error.message})));
  }
  return changed;
}

}  // namespace gradekit
