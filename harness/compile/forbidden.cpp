#include "harness/compile/forbidden.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// "void std::sort<int*>(int*, int*)" gives "std::sort".
std::string bare_name(const std::string& symbol) {
  std::string name;
  int depth = 0;
  for (const char c : demangle(symbol)) {
    if (depth == 0 && (c == '(' || name.ends_with("::operator"))) {
      break;
    }
    depth += c == '<' ? 1 : 0;
    if (depth == 0) {
      name = c == ' ' && !name.ends_with("operator") ? "" : name + c;
    }
    depth -= c == '>' && depth > 0 ? 1 : 0;
  }
  // std::ranges::sort is an object of the class std::ranges::__sort_fn.
  constexpr std::string_view ranges = "std::ranges::__";
  if (const auto end = name.find("_fn::"); name.starts_with(ranges) && end != std::string::npos) {
    return "std::ranges::" + name.substr(ranges.size(), end - ranges.size());
  }
  return replace_all(name, "std::basic_string::", "std::string::");
}

bool covers(const std::string& forbidden, const std::string& name) {
  // The C library's functions are in namespace std too, but their symbols are not.
  return std::ranges::any_of(
      std::vector{name, "std::" + name, replace_all(name, "std::ranges::", "std::")},
      [&](const std::string& spelling) {
        return spelling == forbidden || spelling.starts_with(forbidden + "::");
      });
}

std::vector<std::string> words_of(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_' && c != '%'; }, ' ');
  auto words = split(text, ' ');
  std::erase(words, "");
  return words;
}

}  // namespace

std::vector<Diagnostic> forbidden_directives(const SourceTree& tree, const std::string& file,
                                             const std::vector<std::string>& headers) {
  std::vector<Diagnostic> found;
  for (const Piece& piece : tree.pieces(file)) {
    const std::string name = piece.included_name();
    const bool is_library = !name.empty() && tree.resolve(name, file).empty();
    if (is_library && std::ranges::count(headers, name) > 0) {
      found.push_back({{file, piece.line}, fmt::format("this assignment forbids <{}>", name)});
    } else if (is_library && !headers.empty() && name.starts_with("bits/")) {
      found.push_back({{file, piece.line},
                       fmt::format("<{}> could bring in <{}>, which this assignment forbids", name,
                                   headers.front())});
    } else if (piece.directive == "undef" && piece.macro_name() == "_GLIBCXX_ASSERTIONS") {
      found.push_back({{file, piece.line}, "the library's assertions may not be switched off"});
    }
  }
  return found;
}

std::vector<Diagnostic> forbidden_uses(const std::string& assembly, const FileFilter& own,
                                       const std::vector<std::string>& names) {
  std::vector<Diagnostic> found;
  std::map<int, std::string> files;
  Location place;
  for (const std::string& whole_line : split_lines(assembly)) {
    const std::string line(trim(whole_line));
    const auto words = words_of(line.substr(0, line.find('#')));
    if (line.starts_with(".file") && words.size() > 2) {
      const auto parts = split(line, '"');
      files[std::atoi(words[1].c_str())] =
          parts.size() < 3 ? "" : fs::path(parts[parts.size() - 2]).lexically_normal();
    } else if (line.starts_with(".loc") && words.size() > 2) {
      place = {files[std::atoi(words[1].c_str())], std::atoi(words[2].c_str())};
    } else if (whole_line.starts_with('\t') && !line.starts_with('.') && own(place.file)) {
      for (std::size_t i = 1; i < words.size(); ++i) {
        const std::string name = bare_name(words[i]);
        const auto rule = std::ranges::find_if(
            names, [&](const std::string& forbidden) { return covers(forbidden, name); });
        if (rule != names.end() && (found.empty() || found.back().location.line != place.line)) {
          found.push_back({place, "this assignment forbids " + *rule});
        }
      }
    }
  }
  return found;
}

}  // namespace gradekit
