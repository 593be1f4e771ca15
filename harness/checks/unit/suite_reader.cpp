#include "harness/checks/unit/suite_reader.hpp"

#include <algorithm>
#include <set>

#include "harness/source/file_kinds.hpp"
#include "harness/source/includes.hpp"
#include "harness/source/test_frameworks.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// The names, without folders, that an #include must take from the submission. The instructor's
// copy often lies right beside the tests, and grading that instead would give everyone full marks.
std::set<std::string> submitted_names(const AssignmentFile& assignment) {
  const BuildRules& rules = assignment.specification.build;
  FileSet files = rules.course;
  files.merge(assignment.reference_files());
  std::set<std::string> names;
  for (const auto& [name, text] : files) {
    // A header of the tests' own may lie in the reference.
    const auto is_for_tests = [](const std::string& header) {
      return is_framework_header(header) && !header.ends_with("_prod.h");
    };
    if (std::ranges::none_of(included_names(text), is_for_tests) ||
        std::ranges::count(rules.files, name) > 0) {
      names.insert(fs::path(name).filename());
    }
  }
  return names;
}

// By absolute path: `files` and the headers of the instructor's own that they include.
FileSet with_own_headers(const std::vector<fs::path>& files, const std::vector<fs::path>& search,
                         const std::set<std::string>& submitted) {
  FileSet found;
  for (std::vector<fs::path> unread = files; !unread.empty();) {
    const fs::path path = unread.back();
    unread.pop_back();
    if (found.contains(path)) {
      continue;
    }
    std::vector<fs::path> places = {path.parent_path()};
    places.insert(places.end(), search.begin(), search.end());
    for (const std::string& name : included_names(found[path] = read_text(path))) {
      const fs::path included = replace_all(name, "\\", "/");
      if (included.is_absolute() || is_framework_header(included) ||
          submitted.contains(included.filename())) {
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

TestFile read_test_file(const fs::path& path, const Table& table, const BaseFolder& home,
                        const std::set<std::string>& submitted) {
  std::vector<fs::path> support = paths_of(table, "support", home);
  const std::vector<fs::path> data = paths_of(table, "data", home);
  const fs::path run_in =
      (home.folder / table.text("run_in", ".") / "").lexically_normal().parent_path();
  std::vector<fs::path> named = support;
  named.push_back(path);
  const FileSet files = with_own_headers(named, {path.parent_path(), home.folder}, submitted);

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
                .run_in = run_in.lexically_relative(root),
                .ungraded = table.texts("ungraded")};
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

std::vector<fs::path> test_sources(const Table& table, const BaseFolder& home) {
  const std::vector<fs::path> support = paths_of(table, "support", home);
  std::vector<fs::path> sources = paths_of(table, "files", home);
  std::erase_if(sources, [&](const fs::path& path) {
    return !is_source_name(path.string()) || std::ranges::count(support, path) > 0;
  });
  if (sources.empty()) {
    table.reject("files", "'files' must name at least one source file that is not in 'support'");
  }
  return sources;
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
  const std::vector<Table> tables = assignment.top.tables("googletest");
  if (tables.empty()) {
    return {};
  }
  const BaseFolder& home = assignment.home;
  const std::set<std::string> submitted = submitted_names(assignment);
  std::vector<TestFile> files;
  std::set<fs::path> seen;
  for (const Table& table : tables) {
    for (const fs::path& path : test_sources(table, home)) {
      if (!seen.insert(path).second) {
        table.reject("files",
                     fmt::format("{} is already in a [[googletest]] above", home.show(path)));
      }
      TestFile& file = files.emplace_back(read_test_file(path, table, home, submitted));
      if (assignment.is_handout()) {
        file.tests = table.texts("tests");
      }
    }
    reject_exposed_files(table, files);
  }
  return files;
}

}  // namespace gradekit
