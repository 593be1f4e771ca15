#include "harness/toolchain/listings.hpp"

#include <cstdlib>
#include <map>
#include <utility>

#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string last_quoted_path(const std::string& line) {
  const std::vector<std::string> parts = split(line, '"');
  return parts.size() < 3 ? "" : fs::path(parts[parts.size() - 2]).lexically_normal();
}

// Without registers, which could pass for names.
std::vector<std::string> operands_of(const std::string& instruction) {
  std::vector<std::string> words = words_of(replace_all(instruction, "%", " 0"));
  words.erase(words.begin(), words.begin() + (words.empty() ? 0 : 1));
  std::erase_if(words, [](const std::string& word) { return word.front() <= '9'; });
  return words;
}

}  // namespace

std::vector<LineNote> read_preprocessed(const std::string& listing, const FileFilter& own) {
  std::vector<LineNote> lines;
  Location place;
  bool is_own = false;
  for (const std::string& line : split_lines(listing)) {
    if (line.starts_with("# ") && contains(line, "\"")) {
      place = {last_quoted_path(line), std::atoi(line.c_str() + 2)};
      is_own = own(place.file);
      continue;
    }
    if (is_own && !line.empty()) {
      lines.push_back({place, line});
    }
    ++place.line;
  }
  return lines;
}

Assembly read_assembly(const std::string& listing, const FileFilter& own) {
  Assembly assembly;
  std::map<int, std::string> files;
  Location place;
  std::string label;
  for (const std::string& whole_line : split_lines(listing)) {
    const std::string line(trim(whole_line));
    const std::string code = line.substr(0, line.find('#'));
    const std::vector<std::string> words = words_of(code);
    if (words.empty()) {
      continue;
    }
    if (line.starts_with(".file") && words.size() > 2) {
      files[std::atoi(words[1].c_str())] = last_quoted_path(line);
    } else if (line.starts_with(".loc") && words[0] == "loc" && words.size() > 2) {
      place = {files[std::atoi(words[1].c_str())], std::atoi(words[2].c_str())};
      if (assembly.unplaced.erase(label) > 0 && own(place.file)) {
        assembly.functions.insert(label);
      }
    } else if ((line.starts_with(".set") || line.starts_with(".comm")) && words.size() > 1) {
      assembly.unplaced.insert(words[1]);
    } else if (!line.starts_with('.') && !whole_line.starts_with('\t')) {
      label = words[0];
      assembly.unplaced.insert(label);
    } else if (!line.starts_with('.') && own(place.file)) {
      for (std::string& symbol : operands_of(code)) {
        assembly.references.push_back({place, std::move(symbol)});
      }
    }
  }
  return assembly;
}

}  // namespace gradekit
