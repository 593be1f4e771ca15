#include "harness/checks/unit/suite_reader.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "harness/compile/flags.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/includes.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/pasted_text.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/source/test_frameworks.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Naming a framework is not enough, as a solution may want GoogleTest for FRIEND_TEST.
bool helps_tests(const std::string& text) {
  constexpr std::array starts = {"EXPECT_", "ASSERT_", "GTEST_", "MOCK_",   "MATCHER", "RC_",
                                 "TEST",    "REQUIRE", "CHECK",  "testing", "Catch",   "doctest"};
  const auto is_frameworks = [&](const std::string& word) {
    return std::ranges::any_of(starts, [&](const char* start) { return word.starts_with(start); });
  };
  return is_home_made_framework(text) ||
         (std::ranges::any_of(included_names(text), is_framework_header) &&
          !mentions(text, "FRIEND_TEST") &&
          (function_bodies(text).empty() ||
           std::ranges::any_of(words_of(bare_code(text)), is_frameworks)));
}

// The names, without folders, that an #include must take from the submission. The instructor's
// copy often lies right beside the tests, and grading that instead would give everyone full marks.
std::set<std::string> submitted_names(const AssignmentFile& assignment) {
  const BuildRules& rules = assignment.specification.build;
  const FileSet reference = assignment.reference_files();
  FileSet files = rules.course;
  files.insert(reference.begin(), reference.end());
  std::set<std::string> names;
  for (const auto& [name, text] : files) {
    // A header of the tests' own may lie in the reference. One that students start from is not
    // that.
    const auto in_stub = assignment.stub.empty() || !reference.contains(name)
                             ? std::nullopt
                             : try_read_file(assignment.stub / name);
    if (!helps_tests(text) || std::ranges::count(rules.files, name) > 0 ||
        (in_stub && in_stub != try_read_file(assignment.reference / name))) {
      names.insert(fs::path(name).filename());
    }
  }
  return names;
}

// What the reading of every table shares.
struct Context {
  const AssignmentFile& assignment;
  std::set<std::string> submitted = submitted_names(assignment);
};

// By absolute path: `files` and the headers of the instructor's own that they include.
FileSet with_own_headers(const std::vector<fs::path>& files, const Framework& framework,
                         const Context& context) {
  const BuildRules& rules = context.assignment.specification.build;
  std::vector<fs::path> search = {files.back().parent_path(), context.assignment.home.folder};
  for (const std::string& folder : include_folders(rules)) {
    search.push_back(context.assignment.home.folder / folder);
  }
  FileSet found;
  for (std::vector<fs::path> unread = files; !unread.empty();) {
    const fs::path path = unread.back();
    unread.pop_back();
    if (found.contains(path)) {
      continue;
    }
    std::vector<fs::path> places = {path.parent_path()};
    places.insert(places.end(), search.begin(), search.end());
    found[path] = read_source(path, rules.encoding);
    for (const std::string& name : included_names(found[path])) {
      const fs::path included = replace_all(name, "\\", "/");
      if (included.is_absolute() || !framework.header_for(included).empty() ||
          context.submitted.contains(included.filename())) {
        continue;
      }
      const auto place = std::ranges::find_if(
          places, [&](const fs::path& folder) { return fs::is_regular_file(folder / included); });
      if (place != places.end()) {
        unread.push_back((*place / included).lexically_normal());
      }
    }
  }
  return found;
}

std::vector<fs::path> paths_of(const Table& table, std::string_view key, const BaseFolder& home) {
  std::vector<fs::path> paths;
  for (const std::string& name : home.matches(table, key)) {
    paths.push_back((home.folder / name).lexically_normal());
  }
  return paths;
}

// The sources that a table names.
struct Sources {
  std::vector<fs::path> tests;
  std::vector<fs::path> support;  ///< Headers too
};

// A pattern such as tests/*.cpp often takes in the framework, and the file that starts it.
Sources sources_of(const Table& table, const BaseFolder& home) {
  const auto is_framework = [](const fs::path& path) {
    return is_source_name(path.string()) &&
           contains(" catch_amalgamated gtest-all gmock-all ", ' ' + path.stem().string() + ' ');
  };
  Sources sources{.support = paths_of(table, "support", home)};
  std::erase_if(sources.support, is_framework);
  for (const fs::path& path : paths_of(table, "files", home)) {
    if (is_source_name(path.string()) && !is_framework(path) &&
        std::ranges::count(sources.support, path) == 0) {
      const std::string text = read_text(path);
      const bool only_starts = table.text("framework", "") != "main" &&
                               !implementation_macro(text).empty() && !defines_tests(text);
      (only_starts ? sources.support : sources.tests).push_back(path);
    }
  }
  if (sources.tests.empty()) {
    table.reject("files", "'files' must name at least one source file that is not in 'support'");
  }
  return sources;
}

TestFile read_test_file(const fs::path& path, const std::vector<fs::path>& support,
                        const Framework& framework, const Table& table, const Context& context) {
  const BaseFolder& home = context.assignment.home;
  const std::vector<fs::path> data = paths_of(table, "data", home);
  const fs::path run_in =
      (home.folder / table.text("run_in", ".") / "").lexically_normal().parent_path();
  std::vector<fs::path> named = support;
  named.push_back(path);
  const FileSet files = with_own_headers(named, framework, context);

  // Names start from the lowest folder that holds everything, which is usually the assignment's.
  fs::path root = home.folder;
  named.insert(named.end(), data.begin(), data.end());
  named.push_back(run_in);
  for (const auto& [name, text] : files) {
    named.emplace_back(name);
  }
  while (!std::ranges::all_of(named, [&](const fs::path& one) { return is_within(one, root); })) {
    root = root.parent_path();
  }
  TestFile file{.name = path.lexically_relative(root),
                .hidden = table.flag("hidden"),
                .framework = framework,
                .run_in = run_in.lexically_relative(root),
                .ungraded = table.texts("ungraded"),
                .sanitizers = read_sanitizers(table)};
  for (const auto& [name, text] : files) {
    file.files[fs::path(name).lexically_relative(root)] = text;
  }
  for (const fs::path& source : support) {
    if (is_source_name(source.string())) {
      file.support.push_back(source.lexically_relative(root));
    }
  }
  for (const fs::path& one : data) {
    file.data[one.lexically_relative(root)] = read_file(one);
  }
  return file;
}

// [[googletest]] always means the machine's own.
Framework framework_of(const Table& table, std::string_view key, const Sources& sources,
                       const Context& context) {
  const AssignmentFile& assignment = context.assignment;
  if (key == "googletest") {
    return {};
  }
  Framework framework = read_framework(table, "");
  framework.results = read_result_format(table);
  std::vector<fs::path> named = sources.tests;
  named.insert(named.end(), sources.support.begin(), sources.support.end());
  const FileSet tests = with_own_headers(named, framework, context);
  framework.library = find_library(framework, table, assignment, tests);
  return framework;
}

void read_listed_tests(const Table& table, TestFile& file) {
  file.standard = table.text("standard", "");
  file.tests = table.texts("tests");
  const Table tags = table.table("tags");
  for (const std::string& test : tags.keys()) {
    file.tags[test] = tags.text(test);
  }
}

// Whatever a public file needs goes into handouts.
void reject_exposed_files(const Table& table, const std::vector<TestFile>& files) {
  for (const TestFile& hidden : files) {
    for (const TestFile& open : files) {
      if (hidden.hidden && !open.hidden &&
          (open.files.contains(hidden.name) || open.data.contains(hidden.name))) {
        table.reject("files", fmt::format("{} is hidden, but would go into handouts with {}",
                                          hidden.name, open.name));
      }
    }
  }
}

}  // namespace

std::vector<TestFile> read_test_files(const AssignmentFile& assignment) {
  if (!assignment.top.has("googletest") && !assignment.top.has("suite")) {
    return {};
  }
  const BaseFolder& home = assignment.home;
  const Context context{assignment};
  std::vector<TestFile> files;
  std::set<fs::path> seen;
  for (const std::string_view key : {"googletest", "suite"}) {
    for (const Table& table : assignment.top.tables(key)) {
      const Sources sources = sources_of(table, home);
      const Framework framework = framework_of(table, key, sources, context);
      for (const fs::path& path : sources.tests) {
        if (!seen.insert(path).second) {
          table.reject("files",
                       fmt::format("{} is already in a [[{}]] above", home.show(path), key));
        }
        files.push_back(read_test_file(path, sources.support, framework, table, context));
        if (assignment.is_handout()) {
          read_listed_tests(table, files.back());
        }
      }
      reject_exposed_files(table, files);
    }
  }
  return files;
}

void write_test_file(const TestFile& file, const std::string& library, HandoutWriter& handout) {
  handout.add_in_place(file.files);
  handout.add_in_place(file.data);
  // Headers are named too, as one may have the name of a student's file.
  std::vector<std::string> support = names_of(file.files);
  std::erase_if(support, [&](const std::string& name) {
    return is_source_name(name) && std::ranges::count(file.support, name) == 0;
  });
  const TomlWriter table = handout.top().append("suite");
  write_framework(file.framework, table);
  if (!library.empty()) {
    table.set_text("library", library);
  }
  table.set_text("files", file.name);
  table.set_flag("hidden", file.hidden);
  table.set_texts("support", support);
  table.set_texts("data", names_of(file.data));
  table.set_text("run_in", file.run_in);
  table.set_texts("ungraded", file.ungraded);
  table.set_text("standard", file.standard);
  write_sanitizers(file.sanitizers, table);
  table.set_texts("tests", file.tests);
  for (const auto& [test, tags] : file.tags) {
    table.table("tags").set_text(test, tags);
  }
}

}  // namespace gradekit
