#include "harness/compile/forbidden.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "harness/source/includes.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/standard_headers.hpp"
#include "harness/toolchain/listings.hpp"
#include "harness/util/named_files.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_same_header(const std::string& included, const std::string& forbidden) {
  const std::string path = fs::path(included).lexically_normal();
  const std::string name = stays_inside(path) ? path : fs::path(path).filename().string();
  return c_spelling_of(name) == c_spelling_of(forbidden);
}

// The name that a programmer knows a library's symbol by.
std::string known_name(const std::string& symbol) {
  std::string name = qualified_name(symbol);
  for (const std::string_view start : {"__isoc99_", "__isoc23_", "__xpg_", "__sysv_"}) {
    name.erase(0, name.starts_with(start) ? start.size() : 0);
  }
  // std::ranges::sort is an object of the class std::ranges::__sort_fn.
  constexpr std::string_view ranges = "std::ranges::__";
  if (const auto end = name.find("_fn::"); name.starts_with(ranges) && end != std::string::npos) {
    return "std::ranges::" + name.substr(ranges.size(), end - ranges.size());
  }
  if (name == "__assert_fail" || name == "_setjmp") {
    return words_of(replace_all(name, "_", " ")).front();
  }
  return replace_all(replace_all(name, "_V2::", ""), "std::basic_", "std::");
}

// The C library's functions are in namespace std too, where they may have overloads.
bool covers(const std::string& forbidden, const std::string& name, bool is_in_c_library) {
  const std::string rule = replace_all(forbidden, "std::basic_", "std::");
  const std::string plain = replace_all(name, "std::ranges::", "std::");
  const std::string other = is_in_c_library              ? "std::" + name
                            : plain.starts_with("std::") ? plain.substr(5)
                                                         : name;
  return std::ranges::any_of(std::array{name, plain, other}, [&](const std::string& spelling) {
    return spelling == rule || spelling.starts_with(rule + "::");
  });
}

// The compiler calls these by itself, to copy or clear a struct.
bool may_be_implicit(const LineNote& reference) {
  return mentions("memcpy memmove memset memcmp", reference.message);
}

// A #line would put the student's code in a file that is not theirs.
std::optional<SourceTree> without_line_directives(const SourceTree& tree, const FileFilter& own) {
  FileSet changed;
  for (const auto& [path, text] : tree.files()) {
    for (const Piece& piece : tree.pieces(path)) {
      const bool sets_line = piece.directive == "line" || std::atoi(piece.directive.c_str()) > 0;
      if (sets_line && own(path)) {
        std::string& kept = changed.emplace(path, text).first->second;
        std::vector<std::string> lines = split(kept, '\n');
        lines.at(static_cast<std::size_t>(piece.line) - 1).clear();
        kept = join(lines, "\n");
      }
    }
  }
  if (changed.empty()) {
    return std::nullopt;
  }
  changed.insert(tree.files().begin(), tree.files().end());
  return SourceTree(std::move(changed));
}

class Inspector {
public:
  Inspector(const Compiler& compiler, const FileFilter& own, const Forbidden& forbidden)
      : m_compiler(compiler), m_own(own), m_forbidden(forbidden) {}

  void inspect(const Unit& unit) {
    m_defined.insert(unit.symbols.defined.begin(), unit.symbols.defined.end());
    std::set<std::string> files = unit.files;
    std::erase_if(files, [&](const std::string& path) { return !m_own(path); });
    if (unit.kind == UnitKind::support || files.empty()) {
      return;
    }
    const auto plain_tree = without_line_directives(*unit.tree, m_own);
    Source source = static_cast<const Source&>(unit);
    source.tree = plain_tree ? &*plain_tree : unit.tree;
    if (!m_forbidden.headers.empty()) {
      find_headers(source);
    }
    if (!m_forbidden.symbols.empty()) {
      gather_references(source);
    }
  }

  // Only now is it known what the student defines, in whichever file.
  std::vector<ForbiddenUse> finish() {
    for (const auto& [place, symbol] : m_references) {
      const std::string name = known_name(symbol);
      const bool is_in_c_library = !symbol.starts_with("_Z") && !m_defined.contains(symbol);
      for (const std::string& rule : m_forbidden.symbols) {
        if (!m_students.contains(symbol) && covers(rule, name, is_in_c_library)) {
          add({rule, {place, "this assignment forbids " + rule}});
        }
      }
    }
    return m_uses;
  }

private:
  void add(const ForbiddenUse& added) {
    const auto key = [](const ForbiddenUse& use) {
      return std::tie(use.rule, use.note.location.file, use.note.location.line);
    };
    constexpr std::size_t most_for_a_rule = 20;
    if (std::ranges::count(m_uses, key(added), key) == 0 &&
        std::cmp_less(std::ranges::count(m_uses, added.rule, &ForbiddenUse::rule),
                      most_for_a_rule)) {
      m_uses.push_back(added);
    }
  }

  std::vector<ForbiddenUse> judge_include(const std::string& name, const Location& place) const {
    std::vector<ForbiddenUse> uses;
    for (const std::string& header : m_forbidden.headers) {
      const std::string rule = '<' + header + '>';
      if (is_same_header(name, header)) {
        uses.push_back({rule,
                        {place, "this assignment forbids " + rule +
                                    (name == header ? "" : ", and so <" + name + '>')}});
      } else if (name.starts_with("bits/")) {
        uses.push_back({rule,
                        {place, fmt::format("<{}> could bring in {}, which this assignment forbids",
                                            name, rule)}});
      }
    }
    return uses;
  }

  static std::string product_of(const ToolResult& result, const FileFilter& own) {
    if (!result.succeeded) {
      throw BuildFailure{BuildFault::sources, "Your code does not compile without optimisation.",
                         read_diagnostics(result.log, own)};
    }
    return result.product;
  }

  std::vector<LineNote> preprocessed(const Source& source) const {
    return read_preprocessed(product_of(m_compiler.preprocess(source), m_own), m_own);
  }

  void find_headers(const Source& source) {
    for (const auto& [place, line] : preprocessed(source)) {
      const auto target = line.starts_with("#i")
                              ? read_include_target(line.substr(line.find_first_of("<\" ")))
                              : std::nullopt;
      // A student's own "string.h" is not the library's.
      if (target && (source.tree->resolve(target->name, place.file).empty() ||
                     (target->angled && is_system_header(target->name)))) {
        for (const ForbiddenUse& use : judge_include(target->name, place)) {
          add(use);
        }
      }
    }
  }

  void gather_references(const Source& source) {
    Assembly assembly = read_assembly(product_of(m_compiler.list_assembly(source), m_own), m_own);
    m_students.merge(assembly.functions);
    for (const std::string& symbol : assembly.unplaced) {
      if (!qualified_name(symbol).starts_with("std::")) {
        m_students.insert(symbol);
      }
    }
    const std::vector<LineNote> lines = std::ranges::any_of(assembly.references, may_be_implicit)
                                            ? preprocessed(source)
                                            : std::vector<LineNote>();
    for (const LineNote& reference : assembly.references) {
      const auto names_it = [&](const LineNote& line) {
        return line.location.file == reference.location.file &&
               line.location.line == reference.location.line &&
               contains(line.message, reference.message);
      };
      if (!may_be_implicit(reference) || std::ranges::any_of(lines, names_it)) {
        m_references.push_back(reference);
      }
    }
  }

  const Compiler& m_compiler;
  const FileFilter& m_own;
  const Forbidden& m_forbidden;
  std::set<std::string> m_defined;
  std::set<std::string> m_students;
  std::vector<LineNote> m_references;
  std::vector<ForbiddenUse> m_uses;
};

}  // namespace

std::vector<ForbiddenUse> find_forbidden(const Compiler& compiler, const Units& units,
                                         const FileFilter& own, const Forbidden& forbidden) {
  if (forbidden.empty()) {
    return {};
  }
  Inspector inspector(compiler, own, forbidden);
  for (const Unit* unit : units) {
    inspector.inspect(*unit);
  }
  return inspector.finish();
}

}  // namespace gradekit
