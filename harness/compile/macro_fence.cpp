#include "harness/compile/macro_fence.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/compile/macro_trace.hpp"
#include "harness/compile/salvage.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/includes.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using MacroNames = std::set<std::string>;

bool is_keyword(const std::string& word, bool in_c) {
  constexpr std::string_view both =
      " auto break case char const continue default do double else enum extern float for goto if "
      "inline int long register return short signed sizeof static struct switch typedef union "
      "unsigned void volatile while _Bool _Static_assert ";
  constexpr std::string_view cpp_alone =
      " bool catch class const_cast constexpr decltype delete dynamic_cast explicit false friend "
      "namespace new noexcept nullptr operator private protected public reinterpret_cast requires "
      "static_assert static_cast template this throw true try typeid typename using virtual ";
  return contains(both, ' ' + word + ' ') || (!in_c && contains(cpp_alone, ' ' + word + ' '));
}

std::string without_literals(std::string_view text) {
  return rewrite_stretches(text, [](std::string_view part, Stretch stretch) {
    return std::string(stretch == Stretch::code ? part : " ");
  });
}

// Decides which of the student's macros the instructor's code must not see.
class MacroSorter {
public:
  MacroSorter(const MacroTrace& trace, const Source& source, const InterfaceNames& interface)
      : m_trace(trace), m_source(source), m_interface(interface) {
    for (const std::string& path : trace.instructors_files) {
      reach(source.tree->files().at(path));
      for (const Piece& piece : source.tree->pieces(path)) {
        if (piece.directive == "ifndef" && trace.included_by_student.contains(path)) {
          m_settings.insert(piece.macro_name());
        } else if (piece.directive == "define") {
          m_controlling.insert(piece.macro_name());
        } else if (piece.directive.starts_with("if") || piece.directive == "elif") {
          std::ranges::copy(words_of(piece.text),
                            std::inserter(m_controlling, m_controlling.end()));
        }
      }
    }
  }

  bool must_hide(const std::string& name) const {
    if (name == "NDEBUG" || name == "assert" || name == "main") {
      return true;
    }
    if (!m_reached.contains(name)) {
      return false;
    }
    // The interface file is also compiled without any solution, so it needs no macro of one.
    if (m_source.kind == UnitKind::adapter) {
      return true;
    }
    // A course's header may have a default for a number, which then shapes the student's types.
    if (m_interface.macros.contains(name) ||
        (m_settings.contains(name) && !names_function(m_code, name))) {
      return false;
    }
    const bool has_other_meaning = is_keyword(name, is_c_source_name(m_source.path)) ||
                                   m_trace.others.contains(name) || m_controlling.contains(name);
    // A student may write as a macro what the reference declares, or takes from <stdbool.h>.
    return has_other_meaning ||
           !(m_interface.declared.contains(name) || mentions("bool true false", name));
  }

private:
  // The words of this text, and of the macros that those stand for.
  void reach(const std::string& text) {
    const std::string code = without_literals(text);
    m_code += code + '\n';
    for (const std::string& word : words_of(code)) {
      if (m_reached.insert(word).second) {
        for (auto [one, end] = m_trace.others.equal_range(word); one != end; ++one) {
          reach(one->second);
        }
      }
    }
  }

  const MacroTrace& m_trace;
  const Source& m_source;
  const InterfaceNames& m_interface;
  std::string m_code;
  MacroNames m_reached;
  MacroNames m_controlling;  ///< The instructor's files define these, or ask whether they are
  MacroNames m_settings;
};

std::string setting_of(const std::string& name, const MacroStates& states) {
  return states.contains(name) ? fmt::format("#undef {}\n{}\n", name, states.at(name)) : "";
}

std::string fence_text(const std::string& include, const Crossing& crossing,
                       const MacroNames& hidden) {
  std::string before;
  std::string after;
  for (const std::string& name : hidden) {
    before += fmt::format("#pragma push_macro(\"{}\")\n", name) +
              setting_of(name, crossing.students_before);
    after +=
        fmt::format("#pragma pop_macro(\"{}\")\n", name) + setting_of(name, crossing.others_within);
  }
  // It defines assert anew each time, by whether NDEBUG is defined then.
  if (hidden.contains("NDEBUG") && crossing.others_within.contains("assert")) {
    after += "#include <assert.h>\n";
  }
  return before + include + after;
}

// False if there is no #include to move.
bool add_fence(const Crossing& crossing, const MacroNames& hidden, const SourceTree& tree,
               FileSet& files) {
  const auto& [path, last] = crossing.end;
  if (path.empty()) {
    return false;
  }
  const std::vector<Piece>& pieces = tree.pieces(path);
  const auto include = std::find_if(pieces.rbegin(), pieces.rend(), [&](const Piece& piece) {
    return piece.directive == "include" && piece.line <= crossing.end.line;
  });
  std::vector<std::string> lines = split(files.at(path), '\n');
  if (include == pieces.rend() || last > std::ssize(lines)) {
    return false;
  }
  const std::string name =
      fmt::format("gradekit-fence-{}-{}.h", last, digest_of(path).substr(0, 8));
  const std::string fence = fs::path(path).replace_filename(name);
  if (files.contains(fence) && !tree.files().contains(fence)) {
    return true;  // A file without a guard has come here again
  }
  std::string moved;
  for (auto line = lines.begin() + include->line - 1; line != lines.begin() + last; ++line) {
    moved += std::exchange(*line, moved.empty() ? "#include \"" + name + '"' : "") + '\n';
  }
  files[path] = join(lines, "\n");
  files[fence] = fence_text(moved, crossing, hidden);
  return true;
}

}  // namespace

MacroFence fence_macros(const Compiler& compiler, const Source& source, const FileFilter& own,
                        const InterfaceNames& interface) {
  const SourceTree& tree = *source.tree;
  Source listing = source;
  listing.last_flags.emplace_back("-dD");
  const ToolResult listed = compiler.preprocess(listing);
  // It will hardly compile either, and then nobody is told of this.
  if (!listed.succeeded) {
    return {.doubt = "The submission's macros could not be listed, and may reach the tests."};
  }
  const MacroTrace trace = read_macro_trace(listed.product, source.path, tree.files(), own);
  if (trace.students.empty()) {
    return {};
  }
  const MacroSorter sorter(trace, source, interface);
  MacroNames hidden;
  for (const auto& [name, directive] : trace.students) {
    if (sorter.must_hide(name)) {
      hidden.insert(name);
    }
  }
  if (hidden.empty()) {
    return {};
  }
  FileSet files = tree.files();
  // The preprocessor does not tell of a student's own push_macro, which would undo ours.
  bool is_tight = std::ranges::none_of(files, [&](const auto& file) {
    return own(file.first) && is_code_name(file.first) && mentions(file.second, "push_macro");
  });
  for (const Crossing& crossing : trace.crossings) {
    is_tight = add_fence(crossing, hidden, tree, files) && is_tight;
  }
  return {std::make_shared<const SourceTree>(std::move(files)),
          is_tight ? ""
                   : fmt::format("The submission defines {} as a macro, which may reach the tests.",
                                 short_list({hidden.begin(), hidden.end()}))};
}

InterfaceNames interface_names(const FileSet& reference, const FileSet& others) {
  std::set<fs::path> included;
  for (const FileSet* files : {&reference, &others}) {
    for (const auto& [path, text] : *files) {
      for (const fs::path name : included_names(text)) {
        included.insert(name.filename());
      }
    }
  }
  const SourceTree tree(reference);
  InterfaceNames names;
  for (const auto& [path, text] : reference) {
    if (!is_header_name(path) && !included.contains(fs::path(path).filename())) {
      continue;
    }
    names.macros.merge(tree.macros_of(path));
    std::ranges::copy(words_of(without_function_bodies(text)),
                      std::inserter(names.declared, names.declared.end()));
  }
  return names;
}

}  // namespace gradekit
