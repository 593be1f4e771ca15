#include <algorithm>
#include <cctype>
#include <map>

#include "grading/authoring/starter/survey.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Where a path has words of several parts, the later part counts: in x.out.correct, `expected`.
enum class RunPart {
  none,
  input,
  arguments,
  output,
  expected,
  errors,
  written,
  code,
  line,
  setup,
  remark
};

struct Meaning {
  RunPart part = RunPart::none;
  std::string run;  // The path without the words that gave the part
};

Meaning meaning_of(const std::string& path) {
  static const std::map<std::string, RunPart> parts = {
      {"in", RunPart::input},          {"input", RunPart::input},      {"inputs", RunPart::input},
      {"stdin", RunPart::input},       {"args", RunPart::arguments},   {"out", RunPart::output},
      {"output", RunPart::output},     {"outputs", RunPart::output},   {"stdout", RunPart::output},
      {"expected", RunPart::expected}, {"correct", RunPart::expected}, {"ans", RunPart::expected},
      {"exp", RunPart::expected},      {"golden", RunPart::expected},  {"txt", RunPart::none},
      {"stderr", RunPart::errors}};
  // These words are too common to mean anything elsewhere in a path.
  static const std::map<std::string, RunPart> extensions = {
      {".err", RunPart::errors},   {".rc", RunPart::code},     {".code", RunPart::code},
      {".status", RunPart::code},  {".run", RunPart::line},    {".cmd", RunPart::line},
      {".pre", RunPart::setup},    {".desc", RunPart::remark}, {".post", RunPart::remark},
      {".other", RunPart::written}};
  if (const auto part = extensions.find(extension_of(path)); part != extensions.end()) {
    return {part->second, meaning_of(path.substr(0, path.size() - part->first.size())).run};
  }
  Meaning meaning;
  std::string word;
  for (const char letter : to_lower(path) + '.') {
    if (std::isalpha(static_cast<unsigned char>(letter)) != 0) {
      word += letter;
      continue;
    }
    if (const auto part = parts.find(word); part != parts.end()) {
      meaning.part = std::max(meaning.part, part->second);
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

// Such as: ./game deck.txt 3 < moves.in. False if only a shell can run it.
bool read_call(const std::string& line, const FileSet& files, FoundRun& run) {
  const std::size_t from = line.find('<');
  const std::string input(from == std::string::npos ? "" : trim(line.substr(from + 1)));
  const std::string command(trim(line.substr(0, from)));
  if (const std::size_t start = line.find("./"); start != std::string::npos) {
    run.program = fs::path(line.substr(start, line.find_first_of(" <", start) - start)).filename();
  }
  if (!line.starts_with("./") || line.find_first_of("$|;&>*?`\n") != std::string::npos ||
      (from != std::string::npos && !files.contains(fs::path(input).lexically_normal()))) {
    return false;
  }
  run.arguments = trim(command.substr(std::min(command.find(' '), command.size())));
  run.input = fs::path(input).lexically_normal();
  return true;
}

// Such as: ./game deck.txt 3 < moves.in > game.out. One that sends its output to a pipe or a
// scratch file is known by its input, unless another line has spoken of that run.
void read_recipe(const std::string& line, const FileSet& files,
                 std::map<std::string, FoundRun>& runs) {
  const std::size_t to = line.find_first_of(">|");
  if (to == std::string::npos) {
    return;
  }
  const std::string rest(trim(line.substr(to + 1)));
  const std::size_t gap = std::min(rest.find(' '), rest.size());
  std::string call = line.substr(0, to);
  auto found = line[to] == '>' ? runs.find(meaning_of(rest.substr(0, gap)).run) : runs.end();
  if (found != runs.end()) {
    call += rest.substr(gap);
  } else if (FoundRun bare;
             read_call(call, files, bare) && !bare.input.empty() &&
             (line[to] == '>' ? !rest.starts_with("/dev/")
                              : rest.starts_with("diff ") || rest.starts_with("cmp "))) {
    found = runs.find(meaning_of(bare.input).run);
    found = found != runs.end() && found->second.program.empty() ? found : runs.end();
  }
  if (found == runs.end() || !found->second.line.empty()) {
    return;
  }
  if (FoundRun run = found->second; read_call(call, files, run)) {
    found->second = run;
  }
}

void add_part(RunPart part, const std::string& path, const std::string& text, FoundRun& run) {
  if (part == RunPart::input) {
    run.input = path;
  } else if (part == RunPart::expected || (part == RunPart::output && run.output.empty())) {
    run.output = path;
  } else if (part == RunPart::written) {
    run.written = path;
  } else if (part == RunPart::errors || part == RunPart::code) {
    (part == RunPart::errors ? run.errors : run.code) = path;
  } else if (part == RunPart::arguments || part == RunPart::line || part == RunPart::setup) {
    (part == RunPart::arguments ? run.arguments
     : part == RunPart::line    ? run.line
                                : run.setup) = trim(text);
    run.described_by.push_back(path);
  }
}

}  // namespace

std::vector<FoundRun> find_runs(const FileSet& files, std::vector<std::string> recipes) {
  std::map<std::string, FoundRun> runs;
  for (const auto& [path, text] : files) {
    const auto [part, name] = meaning_of(path);
    const bool may_be_binary =
        path.ends_with(".in") || path.ends_with(".out") || part == RunPart::written;
    if (!is_code_name(path) && (may_be_binary || !contains(text, std::string_view("\0", 1)))) {
      add_part(part, path, text, runs[name]);
    }
  }
  if (const std::string makefile = makefile_in("", files); !makefile.empty()) {
    std::ranges::copy(split_lines(files.at(makefile)), std::back_inserter(recipes));
  }
  for (const std::string& line : recipes) {
    read_recipe(std::string(trim(line)), files, runs);
  }
  std::vector<FoundRun> found;
  for (auto& [name, run] : runs) {
    if (!run.line.empty()) {
      run.input.clear();
      run.is_plain = read_call(run.line, files, run);
    }
    if (!run.output.empty() && !(run.input + run.arguments + run.program + run.line).empty()) {
      found.push_back(run);
    }
  }
  return found;
}

bool is_answer_name(const std::string& path) {
  const RunPart part = meaning_of(path).part;
  return !is_code_name(path) && part >= RunPart::output && part <= RunPart::written;
}

bool describes_run(const std::string& path) {
  return meaning_of(path).part >= RunPart::code;
}

}  // namespace gradekit
