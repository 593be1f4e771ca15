#include "harness/source/source_tree.hpp"

#include <algorithm>

#include "harness/source/includes.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// With more files than this, finding each one's view would cost more than it saves.
constexpr std::size_t most_files_to_relate = 200;

void remove_include_guard(std::vector<Piece>& pieces) {
  std::erase_if(pieces, [](const Piece& piece) {
    return piece.directive == "pragma" && piece.text == "once";
  });
  if (pieces.size() < 3 || pieces[0].directive != "ifndef" || pieces[1].directive != "define" ||
      pieces[0].macro_name() != pieces[1].macro_name()) {
    return;
  }
  int depth = 0;
  const auto end = std::ranges::find_if(pieces, [&](const Piece& piece) {
    depth += piece.change_of_depth();
    return depth == 0 || (depth == 1 && piece.directive.starts_with("el"));
  });
  if (end == pieces.end() - 1) {
    pieces.pop_back();
    pieces.erase(pieces.begin(), pieces.begin() + 2);
  }
}

std::vector<Piece> split_into_pieces(std::string_view text) {
  std::vector<Piece> pieces;
  int number = 0;
  bool continued = false;
  for (const std::string& whole_line : split_lines(without_comments(text))) {
    ++number;
    const std::string_view line = trim(whole_line);
    if (line.starts_with('#') && !continued) {
      const std::string_view rest = trim(line.substr(1));
      const auto length = static_cast<std::size_t>(
          std::ranges::find_if_not(rest, is_name_character) - rest.begin());
      pieces.push_back({number, length == 0 ? "#" : std::string(rest.substr(0, length)),
                        std::string(trim(rest.substr(length)))});
    } else if (!line.empty()) {
      if (pieces.empty() || (!pieces.back().directive.empty() && !continued)) {
        pieces.push_back({number, "", ""});
      }
      pieces.back().text.append(pieces.back().directive.empty() ? "\n" : " ").append(line);
    }
    continued = line.ends_with('\\');
  }
  remove_include_guard(pieces);
  return pieces;
}

std::string joined(const fs::path& folder, const std::string& name) {
  return (folder / name).lexically_normal();
}

}  // namespace

std::string Piece::included_name() const {
  const auto target = directive == "include" ? read_include_target(text) : std::nullopt;
  return target ? target->name : "";
}

std::string Piece::macro_name() const {
  return {text.begin(), std::ranges::find_if_not(text, is_name_character)};
}

int Piece::change_of_depth() const {
  return directive.starts_with("if") ? 1 : directive == "endif" ? -1 : 0;
}

bool mentions(std::string_view text, std::string_view word) {
  return !find_mentions(text, word).empty();
}

std::vector<std::string> includable_by_macro(const FileSet& code,
                                             std::vector<std::string> candidates) {
  std::string directives;
  bool is_computed = false;
  for (const auto& [path, text] : code) {
    for (const Piece& piece : split_into_pieces(text)) {
      is_computed |= piece.directive == "include" && piece.included_name().empty();
      directives += piece.directive.empty() ? "" : piece.text + '\n';
    }
  }
  std::erase_if(candidates, [&](const fs::path& path) {
    return !is_computed || !path.has_extension() || !mentions(directives, path.filename().string());
  });
  return candidates;
}

SourceTree::SourceTree(FileSet files) : m_files(std::move(files)), m_folders{"."} {
  for (const auto& [path, text] : m_files) {
    m_pieces[path] = split_into_pieces(text);
    for (fs::path folder = fs::path(path).parent_path(); folder.has_relative_path();
         folder = folder.parent_path()) {
      m_folders.insert(folder);
    }
  }
}

std::string SourceTree::unconditional_code(const std::string& path) const {
  std::string code;
  int depth = 0;
  for (const Piece& piece : pieces(path)) {
    depth += piece.change_of_depth();
    code += depth == 0 && piece.directive.empty() ? piece.text + '\n' : "";
  }
  return code;
}

std::set<std::string> SourceTree::macros_of(const std::string& path) const {
  std::set<std::string> names;
  for (const Piece& piece : pieces(path)) {
    if (piece.directive == "define" && !piece.macro_name().empty()) {
      names.insert(piece.macro_name());
    }
  }
  return names;
}

std::string SourceTree::resolve(const std::string& name, const std::string& from) const {
  if (std::string beside = joined(fs::path(from).parent_path(), name); m_files.contains(beside)) {
    return beside;
  }
  for (const std::string& folder : m_folders) {
    if (std::string path = joined(folder, name); m_files.contains(path)) {
      return path;
    }
  }
  return "";
}

std::set<std::string> SourceTree::included_by(const std::string& path) const {
  std::set<std::string> found{path};
  for (std::vector<std::string> waiting{path}; !waiting.empty();) {
    const std::string from = waiting.back();
    waiting.pop_back();
    for (const Piece& piece : pieces(from)) {
      const std::string next =
          piece.directive == "include" ? resolve(piece.included_name(), from) : "";
      if (!next.empty() && found.insert(next).second) {
        waiting.push_back(next);
      }
    }
  }
  return found;
}

FileSet SourceTree::view_of(const std::string& path) const {
  if (m_files.size() > most_files_to_relate) {
    return m_files;
  }
  FileSet view{*m_files.find(path)};
  for (std::vector<std::string> waiting{path}; !waiting.empty();) {
    std::string text;
    for (const Piece& piece : pieces(waiting.back())) {
      text.append(piece.text).append("\n");
    }
    waiting.pop_back();
    for (const auto& file : m_files) {
      if (!view.contains(file.first) && mentions(text, fs::path(file.first).filename().string())) {
        view.insert(file);
        waiting.push_back(file.first);
      }
    }
  }
  return view;
}

std::vector<std::string> SourceTree::include_flags(const FileSet& view) const {
  std::set<std::string> quoted;
  std::set<std::string> bracketed;
  for (const auto& [path, text] : view) {
    for (const Piece& piece : pieces(path)) {
      const std::string name = piece.included_name();
      const bool is_bracketed = piece.text.starts_with('<');
      // A student's own string.h must not take the place of the system's.
      std::error_code error;
      if (name.empty() ||
          (is_bracketed && (!contains(name, ".") || fs::exists("/usr/include/" + name, error)))) {
        continue;
      }
      for (const std::string& folder : m_folders) {
        if (view.contains(joined(folder, name))) {
          (is_bracketed ? bracketed : quoted).insert(folder);
        }
      }
    }
  }
  std::vector<std::string> flags{"-iquote."};
  for (const std::string& folder : quoted) {
    flags.push_back("-iquote./" + folder);
  }
  for (const std::string& folder : bracketed) {
    flags.push_back("-I./" + folder);
  }
  return flags;
}

}  // namespace gradekit
