#include "grading/authoring/starter/survey.hpp"

#include <algorithm>
#include <map>

#include "grading/intake/file_names.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/includes.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/source/test_frameworks.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_build_file(const std::string& path) {
  const std::string name = to_lower(base_name(path));
  return name == "makefile" || name == "cmakelists.txt" || name.ends_with(".mk");
}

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
      is_c ? Spellings{{"89", "89"}, {"90", "89"}, {"99", "99"}, {"11", "11"}, {"17", "17"}}
           : Spellings{{"11", "11"}, {"0x", "11"}, {"14", "14"}, {"1y", "14"}, {"17", "17"},
                       {"1z", "17"}, {"20", "20"}, {"2a", "20"}, {"23", "23"}, {"2b", "23"}};
  const std::string plain = is_c ? "c" : "c++";
  const std::string gnu = is_c ? "gnu" : "gnu++";
  for (const auto& [path, text] : files) {
    for (const auto& [written, year] : is_build_file(path) ? years : Spellings()) {
      if (contains(text, '=' + gnu + written) ||
          contains(text, (is_c ? "C_STANDARD " : "CXX_STANDARD ") + written)) {
        return gnu + year;
      }
      if (contains(text, '=' + plain + written)) {
        return plain + year;
      }
    }
  }
  return is_c ? "gnu17" : "";
}

// With no name if the file reaches no framework.
FoundSuite framework_reached(const SourceTree& tree, const std::string& source) {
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

void add_to_suite(const FoundSuite& kind, const std::string& path, Survey& survey) {
  auto suite = std::ranges::find_if(survey.suites, [&](const FoundSuite& other) {
    return other.framework == kind.framework && other.list_argument == kind.list_argument;
  });
  if (suite == survey.suites.end()) {
    suite = survey.suites.insert(suite, kind);
  }
  suite->files.push_back(path);
}

// Returns the sources that go with tests but hold none, each with the framework that it uses.
std::map<std::string, std::string> sort_code(const SourceTree& tree, Survey& survey) {
  std::map<std::string, std::string> helpers;
  for (const auto& [path, text] : tree.files()) {
    const bool is_framework =
        is_part_of_framework(path) || (is_header_name(path) && is_home_made_framework(text));
    const FoundSuite used = is_framework ? FoundSuite() : framework_reached(tree, path);
    const bool is_source = is_source_name(path) && !is_framework;
    const bool is_driver = is_source && has_main(text) && contains(to_lower(path), "test");
    if (is_source && !used.framework.empty() &&
        (has_tests(text) || (used.framework == "main" && has_main(text)))) {
      add_to_suite(used, path, survey);
    } else if (is_driver && used.framework.empty()) {
      add_to_suite({"main"}, path, survey);
    } else if (!is_framework && used.framework.empty() && !is_in_test_folder(path)) {
      survey.solution[path] = text;
      continue;
    } else if (is_source) {
      helpers[path] = used.framework;
    }
    survey.test_code[path] = text;
  }
  return helpers;
}

// Of several mains, none is surely the one, and the framework's own will do.
void add_support(const std::map<std::string, std::string>& helpers, const FileSet& code,
                 FoundSuite& suite) {
  for (const auto& [path, framework] : helpers) {
    if (framework.empty() || framework == suite.framework) {
      suite.support.push_back(path);
    }
  }
  const auto starts_tests = [&](const std::string& path) {
    return has_main(code.at(path)) || !implementation_macro(code.at(path)).empty();
  };
  if (std::ranges::count_if(suite.support, starts_tests) > 1) {
    std::erase_if(suite.support, starts_tests);
  }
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
    if (is_code_name(path) || is_build_file(path) || !(is_named || is_beside)) {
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

Survey survey_course(const FileSet& files) {
  FileSet code = files;
  std::erase_if(code, [](const auto& file) { return !is_code_name(file.first); });
  Survey survey;
  const auto helpers = sort_code(SourceTree(code), survey);
  for (FoundSuite& suite : survey.suites) {
    add_support(helpers, code, suite);
  }
  find_data(files, survey);
  bool has_c = false;
  bool has_cpp = false;
  for (const auto& [path, text] : survey.solution) {
    if (is_source_name(path)) {
      (is_c_source_name(path) ? has_c : has_cpp) = true;
    }
    if (is_source_name(path) && has_main(text)) {
      survey.mains.push_back(path);
    }
  }
  survey.standard = find_standard(files, has_c && !has_cpp);
  return survey;
}

}  // namespace gradekit
