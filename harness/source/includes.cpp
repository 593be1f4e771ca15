#include "harness/source/includes.hpp"

#include <algorithm>

#include "harness/source/lexing.hpp"
#include "harness/util/named_files.hpp"

namespace gradekit {
namespace {

// Consumes blanks and then `word`, if it is there.
bool skip(std::string_view& line, std::string_view word) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  const bool found = line.starts_with(word);
  line.remove_prefix(found ? word.size() : 0);
  return found;
}

}  // namespace

std::optional<IncludeLine> read_include_target(std::string_view text) {
  constexpr std::size_t longest_name = 1000;
  std::string_view rest = text;
  const bool angled = skip(rest, "<");
  if (!angled && !skip(rest, "\"")) {
    return std::nullopt;
  }
  const std::size_t length = rest.find(angled ? '>' : '"');
  if (length == 0 || length > longest_name) {
    return std::nullopt;
  }
  return IncludeLine{text.size() - rest.size(), std::string(rest.substr(0, length)), angled};
}

std::vector<IncludeLine> find_include_lines(std::string_view text) {
  const std::string code = without_comments(text);
  std::vector<IncludeLine> lines;
  for (std::size_t start = 0; start < code.size();) {
    const std::size_t end = std::min(code.find('\n', start), code.size());
    std::string_view line = std::string_view(code).substr(start, end - start);
    start = end + 1;
    if (!skip(line, "#") || !skip(line, "include")) {
      continue;
    }
    if (auto found = read_include_target(line)) {
      found->offset += end - line.size();
      lines.push_back(std::move(*found));
    }
  }
  return lines;
}

std::vector<std::string> included_names(std::string_view text) {
  std::vector<std::string> names;
  for (IncludeLine& line : find_include_lines(text)) {
    names.push_back(std::move(line.name));
  }
  return names;
}

std::string rewrite_includes(std::string_view text,
                             const std::function<void(IncludeLine&)>& change) {
  std::string rewritten;
  std::size_t copied = 0;
  for (IncludeLine& line : find_include_lines(text)) {
    rewritten += text.substr(copied, line.offset - 1 - copied);
    copied = line.offset + line.name.size() + 1;
    change(line);
    rewritten += line.angled ? '<' + line.name + '>' : '"' + line.name + '"';
  }
  return rewritten.append(text.substr(copied));
}

void add_included_files(FileSet& files, const fs::path& folder,
                        const std::vector<std::string>& search) {
  std::error_code error;
  std::vector<std::string> unread;
  for (const auto& [name, text] : files) {
    unread.push_back(name);
  }
  while (!unread.empty()) {
    const std::string name = unread.back();
    unread.pop_back();
    std::vector<std::string> places = {fs::path(name).parent_path()};
    places.insert(places.end(), search.begin(), search.end());
    for (const std::string& included : included_names(files.at(name))) {
      for (const std::string& place : places) {
        const std::string path = (fs::path(place) / included).lexically_normal();
        if (files.contains(path)) {
          break;
        }
        if (stays_inside(path) && fs::is_regular_file(folder / path, error)) {
          files[path] = read_text(folder / path);
          unread.push_back(path);
          break;
        }
      }
    }
  }
}

}  // namespace gradekit
