#include <algorithm>
#include <cctype>
#include <map>

#include "grading/authoring/starter/survey.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Where a path has words of several roles, the later role counts: in x.out.correct, `expected`.
enum class Role { none, input, arguments, output, expected };

struct Meaning {
  Role role = Role::none;
  std::string run;  // The path without the words that gave the role
};

Meaning meaning_of(const std::string& path) {
  static const std::map<std::string, Role> roles = {
      {"in", Role::input},          {"input", Role::input},      {"inputs", Role::input},
      {"stdin", Role::input},       {"args", Role::arguments},   {"out", Role::output},
      {"output", Role::output},     {"outputs", Role::output},   {"stdout", Role::output},
      {"expected", Role::expected}, {"correct", Role::expected}, {"ans", Role::expected},
      {"exp", Role::expected},      {"golden", Role::expected},  {"txt", Role::none}};
  Meaning meaning;
  std::string word;
  for (const char letter : to_lower(path) + '.') {
    if (std::isalpha(static_cast<unsigned char>(letter)) != 0) {
      word += letter;
      continue;
    }
    if (const auto role = roles.find(word); role != roles.end()) {
      meaning.role = std::max(meaning.role, role->second);
    } else {
      meaning.run += word;
    }
    word.clear();
    if (!contains("._-/ ", {&letter, 1})) {
      meaning.run += letter;
    } else if (!meaning.run.ends_with(' ')) {
      meaning.run += ' ';
    }
  }
  meaning.run = trim(meaning.run);
  return meaning;
}

// Such as: ./game deck.txt 3 < moves.in > game.out
void read_recipe(const std::string& line, const FileSet& files,
                 std::map<std::string, FoundRun>& runs) {
  const std::size_t to = line.find('>');
  if (!line.starts_with("./") || to == std::string::npos ||
      line.find_first_of("$|;&") != std::string::npos) {
    return;
  }
  const auto word_after = [&](std::size_t at) {
    return split(trim(std::string_view(line).substr(at + 1)), ' ').front();
  };
  const auto run = runs.find(meaning_of(word_after(to)).run);
  const std::size_t from = line.find('<');
  if (run == runs.end() || (from != std::string::npos && !files.contains(word_after(from)))) {
    return;
  }
  const std::string command = line.substr(0, std::min(to, from));
  const std::size_t gap = std::min(command.find(' '), command.size());
  run->second.program = fs::path(command.substr(0, gap)).filename();
  run->second.arguments = trim(command.substr(gap));
  run->second.input = from == std::string::npos ? "" : word_after(from);
}

}  // namespace

std::vector<FoundRun> find_runs(const FileSet& files) {
  std::map<std::string, FoundRun> runs;
  for (const auto& [path, text] : files) {
    const auto [role, name] = meaning_of(path);
    if (is_code_name(path) || contains(text, std::string_view("\0", 1))) {
      continue;
    }
    if (role == Role::input) {
      runs[name].input = path;
    } else if (role == Role::arguments) {
      runs[name].arguments = trim(text);
    } else if (role == Role::expected || (role == Role::output && runs[name].output.empty())) {
      runs[name].output = path;
    }
  }
  for (const auto& [path, text] : files) {
    for (const std::string& line : split_lines(to_lower(path) == "makefile" ? text : "")) {
      read_recipe(std::string(trim(line)), files, runs);
    }
  }
  std::vector<FoundRun> found;
  for (const auto& [name, run] : runs) {
    if (!run.output.empty() && !(run.input + run.arguments + run.program).empty()) {
      found.push_back(run);
    }
  }
  return found;
}

}  // namespace gradekit
