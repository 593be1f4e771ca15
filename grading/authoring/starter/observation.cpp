#include "grading/authoring/starter/observation.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "grading/authoring/starter/drafting.hpp"
#include "harness/installation/installation.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/command_run.hpp"

namespace gradekit {
namespace {

const std::string observer_folder = ".observer/";
const std::vector<std::string> observed_compilers = {"cc", "c++", "gcc", "g++", "clang", "clang++"};
const std::vector<std::string> other_observed_tools = {"program", "diff", "cmp", "valgrind", "grep",
                                                       "egrep",   "awk",  "wc",  "nm"};

// The records come back as one file, with an index of their sizes.
ShellCommand observed_command(const std::string& line, const std::vector<SeenRun>& mocks) {
  ShellCommand shell{
      .line = fmt::format(R"(echo "$PATH" > {0}path; (PATH=$(pwd -P)/{0}bin:$PATH; eval {1}); )"
                          R"(code=$?; cd {0} && {{ wc -c [0-9]*/* > index; cat [0-9]*/* > bytes; )"
                          R"(}} 2> /dev/null; exit $code)",
                          observer_folder, shell_word(line)),
      .products = {observer_folder + "index", observer_folder + "bytes"},
      .seconds = longest_trial_seconds,
      .sanitizers = Sanitizers::none};
  for (const std::string& tool : concatenate(observed_compilers, other_observed_tools)) {
    const std::string path = observer_folder + "bin/" + tool;
    shell.files[path] = resource("grading/authoring/starter/adoption/assets/observer.sh");
    shell.setup.executables.insert(path);
  }
  for (const SeenRun& mock : mocks) {
    const std::string base = fmt::format("{}mocks/{}", observer_folder, mock.number);
    shell.files[base + '-' + mock.name] = std::to_string(mock.exit_code);
    shell.files[base + ".out"] = mock.output;
    shell.files[base + ".err"] = mock.errors;
  }
  return shell;
}

// The files of each call, by its number.
std::map<int, FileSet> unpack_records(FileSet products) {
  std::map<int, FileSet> records;
  std::istringstream index(products[observer_folder + "index"]);
  std::string_view bytes = products[observer_folder + "bytes"];
  std::size_t size = 0;
  for (std::string path; index >> size >> path && contains(path, "/") && size <= bytes.size();
       bytes.remove_prefix(size)) {
    records[std::atoi(path.c_str())][fs::path(path).filename()] = bytes.substr(0, size);
  }
  return records;
}

SeenComparison read_comparison(const SeenCall& call, FileSet& record) {
  SeenComparison comparison{call};
  for (const std::string& word : call.arguments) {
    if (word.starts_with('-') && word != "-") {
      comparison.options.push_back(word);
    } else {
      const std::string side = fmt::format("side{}", comparison.sides.size() + 1);
      comparison.sides.emplace_back(call.path_of(word), record[side]);
    }
  }
  return comparison;
}

}  // namespace

std::string SeenCall::line() const {
  std::string text = name;
  for (const std::string& word : arguments) {
    text += ' ' + shell_word(word);
  }
  return text;
}

std::string SeenCall::path_of(const std::string& argument) const {
  return (fs::path(folder) / argument).lexically_normal();
}

Observation observe(const std::string& line, const FileSet& files,
                    const std::vector<SeenRun>& mocks) {
  const BuildEnvironment environment(Specification{}, {});
  const CommandRun result = run_command(environment, files, observed_command(line, mocks));
  if (result.limit) {
    return {};
  }
  Observation seen{.printed = result.run.output + '\n' + result.run.errors,
                   .exit_code = result.run.exit_code};
  std::map<std::string, std::vector<std::string>> linked;  // Sources, by the number of the link
  for (auto& [number, record] : unpack_records(result.run.files)) {
    // Each word ends with a zero.
    const std::vector<std::string> words = split(record["words"], '\0');
    if (words.size() < 3) {
      continue;
    }
    SeenCall call{number, words[0], words[1], {words.begin() + 2, words.end() - 1}};
    if (call.name == "program" && call.arguments.size() >= 2) {
      call.name = words[3];
      call.arguments.erase(call.arguments.begin(), call.arguments.begin() + 2);
      seen.runs.push_back({call, linked[words[2]], record["input"], record["output"],
                           record["errors"], std::atoi(record["code"].c_str())});
    } else if (call.name == "diff" || call.name == "cmp") {
      seen.comparisons.push_back(read_comparison(call, record));
    } else if (std::ranges::count(observed_compilers, call.name) > 0) {
      seen.build_lines.push_back(fmt::format("Entering directory '{}'", call.folder));
      seen.build_lines.push_back(call.line());
      if (std::ranges::count(call.arguments, "-c") == 0) {
        const std::vector<BuildStep> steps = read_build_steps(seen.build_lines, files);
        linked[std::to_string(number)] = steps.empty() ? BuildStep().sources : steps.back().sources;
      }
    } else {
      seen.searches.push_back(call);
    }
  }
  return seen;
}

bool ends_alike(const Observation& one, const Observation& other) {
  const auto timeless = [](std::string text) {
    static const RE2 time(R"( *[\d.]+ ?(?:ms|s|sec|seconds)\b|\d+:\d\d:\d\d)", RE2::Latin1);
    RE2::GlobalReplace(&text, time, "");
    return text;
  };
  return one.exit_code == other.exit_code && one.runs.size() == other.runs.size() &&
         timeless(one.printed) == timeless(other.printed);
}

}  // namespace gradekit
