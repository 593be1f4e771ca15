#include "grading/authoring/starter/survey.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>

#include "grading/intake/file_names.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/includes.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/source/standard_headers.hpp"
#include "harness/source/test_frameworks.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_in_test_folder(const std::string& path) {
  return contains(to_lower(fs::path(path).parent_path().string()), "test");
}

bool has_main(const std::string& text) {
  return defines_function(text, "main");
}

// A main that only starts GoogleTest has none.
bool has_tests(const std::string& text) {
  return defines_tests(replace_all(text, "RUN_ALL_TESTS", ""));
}

std::string find_standard(const FileSet& files, bool is_c) {
  using Spellings = std::vector<std::pair<std::string, std::string>>;
  const Spellings years =
      is_c ? Spellings{{"89", "89"}, {"90", "89"}, {"99", "99"}, {"11", "11"},
                       {"17", "17"}, {"18", "17"}, {"2x", "2x"}, {"23", "2x"}}
           : Spellings{{"11", "11"}, {"0x", "11"}, {"14", "14"}, {"1y", "14"}, {"17", "17"},
                       {"1z", "17"}, {"20", "20"}, {"2a", "20"}, {"23", "23"}, {"2b", "23"}};
  const std::string plain = is_c ? "c" : "c++";
  const std::string gnu = is_c ? "gnu" : "gnu++";
  for (const auto& [path, text] : files) {
    for (const auto& [written, year] : is_build_file_name(path) ? years : Spellings()) {
      if (contains(text, '=' + gnu + written) ||
          contains(text, (is_c ? "C_STANDARD " : "CXX_STANDARD ") + written)) {
        return gnu + year;
      }
      if (contains(text, '=' + plain + written)) {
        return plain + year;
      }
    }
  }
  return "";
}

// With no name if the file reaches no framework.
FoundTests framework_reached(const SourceTree& tree, const std::string& source) {
  for (const std::string& path : tree.included_by(source)) {
    const std::string& text = tree.files().at(path);
    for (const std::string& included : included_names(text)) {
      if (is_framework_header(included) && !included.ends_with("_prod.h")) {
        return {framework_of_header(framework_name(included))};
      }
    }
    if (path != source && !is_part_of_framework(path) && is_home_made_framework(text)) {
      for (const std::string option : {"--show_test_names", "--list"}) {
        if (contains(text, '"' + option + '"')) {
          return {"main", option};
        }
      }
      return {"main"};
    }
  }
  return {};
}

// Returns the sources that go with tests but hold none, each with the framework that it uses.
std::map<std::string, std::string> sort_code(const SourceTree& tree, Survey& survey) {
  std::map<std::string, std::string> helpers;
  for (const auto& [path, text] : tree.files()) {
    const bool is_framework = is_part_of_framework(path) || base_name(path) == "unity.h" ||
                              (is_header_name(path) && is_home_made_framework(text));
    const FoundTests used = is_framework ? FoundTests() : framework_reached(tree, path);
    const bool is_source = is_source_name(path) && !is_framework;
    const bool is_driver = is_source && has_main(text) && contains(to_lower(path), "test");
    if (is_source && !used.framework.empty() &&
        (has_tests(text) || (used.framework == "main" && has_main(text)))) {
      survey.tests.push_back({used.framework, used.list_argument, path});
    } else if (is_driver && used.framework.empty()) {
      survey.tests.push_back({"main", "", path});
    } else if (!is_framework && used.framework.empty() && !is_in_test_folder(path) &&
               base_name(path) != "unity.c") {
      survey.solution[path] = text;
      continue;
    } else if (is_source) {
      helpers[path] = used.framework;
    }
    survey.test_code[path] = text;
  }
  return helpers;
}

// Such a main would keep every test from building for a student who lacks one function.
bool calls_solution(const std::string& path, const SourceTree& tree, const FileSet& solution) {
  const std::string code = bare_code(tree.files().at(path));
  const auto is_called = [&](const FunctionBody& function) {
    return function.name != "main" && mentions(code, function.name);
  };
  return std::ranges::any_of(tree.included_by(path),
                             [&](const std::string& other) { return solution.contains(other); }) &&
         std::ranges::any_of(solution, [&](const auto& file) {
           return std::ranges::any_of(function_bodies(file.second), is_called);
         });
}

void add_support(const std::map<std::string, std::string>& helpers, const SourceTree& tree,
                 const OwnBuild& build, const FileSet& solution, FoundTests& tests) {
  const FileSet& code = tree.files();
  const BuildStep* step = build.linking(tests.file);
  for (const auto& [path, framework] : helpers) {
    const bool belongs = step != nullptr && !step->links_archive
                             ? std::ranges::count(step->sources, path) > 0
                             : framework.empty() || framework == tests.framework;
    if (belongs && !(has_main(code.at(path)) && calls_solution(path, tree, solution))) {
      tests.support.push_back(path);
    }
  }
  // Of several mains, none is surely the one, and the framework's own will do.
  const auto starts_tests = [&](const std::string& path) {
    return has_main(code.at(path)) || !implementation_macro(code.at(path)).empty();
  };
  if (std::ranges::count_if(tests.support, starts_tests) > 1) {
    std::erase_if(tests.support, starts_tests);
  }
}

// The folders in which `headers` must be looked for, for the includes of `code` to find them.
std::set<std::string> search_folders(const FileSet& code, const FileSet& headers,
                                     const std::vector<std::string>& flags) {
  const auto is_searched = [&](const std::string& folder) {
    return std::ranges::any_of(flags, [&](const std::string& flag) {
      return flag.starts_with("-I") && has_tail(trim_end(flag.substr(2), "/"), folder);
    });
  };
  std::set<std::string> folders;
  for (const auto& [path, text] : code) {
    for (const IncludeLine& line : find_include_lines(is_part_of_framework(path) ? "" : text)) {
      const std::string beside = (fs::path(folder_of(path)) / line.name).lexically_normal();
      if ((!line.angled && headers.contains(beside)) || is_system_header(line.name) ||
          is_framework_header(line.name)) {
        continue;
      }
      std::vector<std::string> found;
      for (const auto& [header, bytes] : headers) {
        if (has_tail(header, line.name)) {
          found.emplace_back(trim_end(header.substr(0, header.size() - line.name.size()), "/"));
        }
      }
      if (!found.empty()) {
        const auto said = std::ranges::find_if(found, is_searched);
        folders.insert(said == found.end() ? found.front() : *said);
      }
    }
  }
  return folders;
}

// Those with which the course compiles every source that matters.
std::vector<std::string> shared_flags(const OwnBuild& build,
                                      const std::function<bool(const std::string&)>& matters) {
  std::optional<std::vector<std::string>> shared;
  for (const BuildStep& step : build.steps) {
    const bool only_links =
        !step.program.empty() && std::ranges::any_of(build.steps, [&](auto& one) {
          return one.program.empty() && one.sources.front() == step.sources.front();
        });
    if (std::ranges::any_of(step.sources, matters) && !only_links) {
      shared = shared.value_or(step.flags);
      std::erase_if(*shared, [&](auto& flag) { return std::ranges::count(step.flags, flag) == 0; });
    }
  }
  return shared.value_or(std::vector<std::string>());
}

// Those that every compile of the solution has. Which warnings there are depends on -O, which is
// otherwise gradekit's to choose.
std::vector<std::string> shared_warnings(const OwnBuild& build, const Survey& survey) {
  std::vector<std::string> flags = shared_flags(
      build, [&](const std::string& source) { return survey.solution.contains(source); });
  const bool are_errors =
      std::ranges::any_of(flags, [](auto& flag) { return flag.starts_with("-Werror"); });
  std::erase_if(flags, [&](const std::string& flag) {
    const bool is_warning =
        (flag.starts_with("-W") && !contains(flag, ",")) || flag.starts_with("-pedantic");
    const bool changes_warnings = are_errors && flag.starts_with("-O") && flag != "-Ofast";
    return !is_warning && !changes_warnings;
  });
  return flags;
}

// Instrumentation is gradekit's to choose.
bool changes_meaning(const std::string& flag) {
  return (flag.starts_with("-D") && flag != "-DNDEBUG" && !contains(flag, " -")) ||
         contains(
             " -fopenmp -fwrapv -fcommon -fpermissive -funsigned-char -fno-builtin "
             "-fno-strict-aliasing -fno-elide-constructors ",
             ' ' + flag + ' ');
}

void find_build_settings(const FileSet& files, const OwnBuild& build, Survey& survey) {
  const std::vector<std::string> names = names_of(survey.solution);
  const std::vector<std::string> judged =
      std::ranges::any_of(names, is_source_name) ? names : names_of(survey.test_code);
  const bool is_c = std::ranges::any_of(judged, is_c_source_name) &&
                    std::ranges::count_if(judged, is_c_source_name) ==
                        std::ranges::count_if(judged, is_source_name);
  std::vector<std::string> all_flags;
  for (const BuildStep& step : build.steps) {
    all_flags.insert(all_flags.end(), step.flags.begin(), step.flags.end());
  }
  survey.standard = find_standard({{"Makefile", join(all_flags, " ")}}, is_c);
  survey.standard = survey.standard.empty() ? find_standard(files, is_c) : survey.standard;
  survey.standard = survey.standard.empty() && is_c ? "gnu17" : survey.standard;
  const auto is_test_or_program = [&](const std::string& source) {
    return survey.tests.empty() || std::ranges::count(survey.mains, source) > 0 ||
           std::ranges::count(survey.tests, source, &FoundTests::file) > 0;
  };
  survey.warnings = shared_warnings(build, survey);
  std::ranges::copy_if(shared_flags(build, is_test_or_program), std::back_inserter(survey.flags),
                       changes_meaning);
  for (const std::string& folder : search_folders(survey.solution, survey.solution, all_flags)) {
    survey.flags.push_back("-I" + (folder.empty() ? "." : folder));
  }
  for (const FoundTests& tests : survey.tests) {
    std::set<std::vector<std::string>> ways;
    for (BuildStep step : build.steps) {
      std::erase_if(step.flags, [](const std::string& flag) { return !changes_meaning(flag); });
      if (!step.flags.empty() && std::ranges::count(step.sources, tests.file) > 0) {
        ways.insert(step.flags);
      }
    }
    survey.has_variants |= ways.size() > 1;
  }
  survey.test_include_folders = search_folders(survey.test_code, survey.test_code, all_flags);
}

// What the tests name, and what lies beside such a file in a folder of tests, since a test may put
// a name together.
void find_data(const FileSet& files, Survey& survey) {
  std::string text;
  for (const auto& [path, code] : survey.test_code) {
    text += is_part_of_framework(path) ? "" : without_comments(code);
  }
  for (const auto& [path, bytes] : files) {
    const std::string folder = fs::path(path).parent_path();
    const bool is_named =
        contains(text, '"' + base_name(path) + '"') || contains(text, '/' + base_name(path) + '"');
    const bool is_beside = is_in_test_folder(path) && contains(text, base_name(folder) + '/');
    if (is_code_name(path) || is_build_file_name(path) || !(is_named || is_beside)) {
      continue;
    }
    survey.test_data[path] = bytes;
    for (std::size_t at = path.find('/'); at != std::string::npos; at = path.find('/', at + 1)) {
      if (!contains(text, path + '"') && contains(text, '"' + path.substr(at + 1) + '"')) {
        survey.run_in = path.substr(0, at);
      }
    }
    if (contains(text, "\"../" + path + '"')) {
      survey.run_in = "build";
    }
  }
}

}  // namespace

Survey survey_course(const FileSet& files, const OwnBuild& build) {
  FileSet code = files;
  std::erase_if(code, [](const auto& file) { return !is_code_name(file.first); });
  const SourceTree tree(code);
  Survey survey;
  const auto helpers = sort_code(tree, survey);
  for (FoundTests& tests : survey.tests) {
    add_support(helpers, tree, build, survey.solution, tests);
  }
  find_data(files, survey);
  for (const auto& [path, text] : code) {
    if (is_part_of_framework(path)) {
      continue;
    }
    if (survey.solution.contains(path) && is_source_name(path) && has_main(text)) {
      survey.mains.push_back(path);
    }
    survey.replaces_malloc |= std::ranges::any_of(function_bodies(text), [](const auto& function) {
      return function.is_global && function.name == "malloc";
    });
    const std::string tight = replace_all(bare_code(text), " (", "(");
    for (const std::string call : {"fork", "vfork", "system", "popen", "posix_spawn"}) {
      survey.starts_processes |= mentions(tight, call) && contains(tight, call + '(');
    }
  }
  find_build_settings(files, build, survey);
  return survey;
}

std::vector<std::string> sources_of(const std::string& main, const Survey& survey,
                                    const OwnBuild& build) {
  const BuildStep* step = build.linking(main);
  std::vector<std::string> sources = names_of(survey.solution);
  std::erase_if(sources, [&](const std::string& path) {
    return step != nullptr && !step->links_archive
               ? std::ranges::count(step->sources, path) == 0
               : !is_source_name(path) ||
                     (path != main && std::ranges::count(survey.mains, path) > 0);
  });
  return sources;
}

std::vector<std::string> files_to_ask_for(const Survey& survey,
                                          const std::set<std::string>& mains_in_use) {
  std::vector<std::string> files = names_of(survey.solution);
  std::erase_if(files, [&](const std::string& path) {
    const std::string top = to_lower(path.substr(0, path.find('/')));
    const bool is_idle_main = std::ranges::count(survey.mains, path) > 0 &&
                              !mains_in_use.contains(path) &&
                              !(survey.tests.empty() && mains_in_use.empty());
    return is_idle_main ||
           contains(" third_party third-party vendor external extern deps example examples ",
                    ' ' + top + ' ');
  });
  return files.empty() ? names_of(survey.solution) : files;
}

bool is_document(const std::string& path) {
  const std::string name = to_lower(base_name(path));
  return !is_in_test_folder(path) && (name.starts_with("readme") || name.ends_with(".md") ||
                                      name.ends_with(".pdf") || name.ends_with(".docx"));
}

}  // namespace gradekit
