#include "harness/checks/unit/test_file.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "harness/installation/installation.hpp"
#include "harness/source/includes.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// The header's usual name, for a suite that reaches into a copy of its own. Empty for other files.
std::string framework_name(const std::string& included) {
  const std::string path = '/' + included;
  for (const std::string part : {"gtest", "gmock", "rapidcheck"}) {
    if (path.ends_with('/' + part + ".h") && !path.ends_with("/rapidcheck/" + part + ".h")) {
      return part == "rapidcheck" ? "rapidcheck.h" : part + '/' + part + ".h";
    }
    const std::size_t at = path.rfind('/' + part + '/');
    const bool is_own = part == "rapidcheck" || contains(path.substr(at + 2), part + '-') ||
                        contains(path, part + "/internal/") || path.ends_with("/gtest_prod.h");
    if (at != std::string::npos && is_own) {
      return path.substr(at + 1);
    }
  }
  return "";
}

bool includes_any(const FileSet& files, std::string_view prefix) {
  return std::ranges::any_of(files, [&](const auto& file) {
    return std::ranges::any_of(included_names(file.second), [&](const std::string& name) {
      return is_framework_header(name) && framework_name(name).starts_with(prefix);
    });
  });
}

bool is_part_of_framework(const std::string& name) {
  const auto starts_a_part = [&](const char* start) { return contains('/' + name, start); };
  return is_framework_header(name) ||
         std::ranges::any_of(
             std::array{"/googletest", "/googlemock", "/gtest/", "/gmock/", "/gtest-", "/gmock-"},
             starts_a_part);
}

bool defines_tests(const std::string& text) {
  return contains(text, "RUN_ALL_TESTS") ||
         std::ranges::any_of(split_lines(text), [](const std::string& line) {
           const std::string macro(trim(std::string_view(line).substr(0, line.find('('))));
           return contains(" TEST TEST_F TEST_P TYPED_TEST TYPED_TEST_P RC_GTEST_PROP ",
                           ' ' + macro + ' ');
         });
}

std::vector<std::string> libraries_for(const FileSet& files) {
  std::vector<std::string> names = {"libgmock.a", "libgtest.a"};
  if (includes_any(files, "rapidcheck")) {
    names.insert(names.begin(), "librapidcheck.a");
  }
  return names;
}

// The file whose path ends most like `included`, and of those the nearest to the top. Case counts
// only between equals, as it does not on most students' machines.
std::string best_match(const std::string& included, const FileSet& files) {
  std::vector<std::string> wanted = split(to_lower(included), '/');
  std::ranges::reverse(wanted);
  std::string best;
  std::tuple<bool, std::ptrdiff_t, std::ptrdiff_t> best_rank;
  for (const auto& [name, text] : files) {
    std::vector<std::string> parts = split(to_lower(name), '/');
    std::ranges::reverse(parts);
    const std::ptrdiff_t shared = std::ranges::mismatch(parts, wanted).in1 - parts.begin();
    const std::tuple rank(fs::path(name).filename() == fs::path(included).filename(), shared,
                          -std::ssize(parts));
    if (shared > 0 && (best.empty() || rank > best_rank)) {
      best = name;
      best_rank = rank;
    }
  }
  return best;
}

// What an #include of the test file `from` should say, with its quotes. Empty to leave it alone.
std::string redirect(const std::string& included, bool quoted, const std::string& from,
                     const FileSet& own, const FileSet& submission) {
  const fs::path here = fs::path(from).parent_path();
  if (own.contains((here / included).lexically_normal()) && quoted) {
    return "";
  }
  for (const FileSet* files : {&own, &submission}) {
    const std::string found = best_match(included, *files);
    if (files == &own && fs::path(found).filename() != fs::path(included).filename()) {
      continue;
    }
    // <sys/time.h> is not a student's time.h.
    if (!found.empty() && (quoted || ('/' + found).ends_with('/' + included))) {
      const fs::path target = (files == &own ? std::string(test_folder) : "") + found;
      return '"' + target.lexically_relative(fs::path(test_folder) / here).string() + '"';
    }
  }
  return "";
}

std::string redirect_includes(const std::string& name, const FileSet& own,
                              const FileSet& submission, const FileSet& framework) {
  std::string text;
  for (std::string& line : split_lines(own.at(name))) {
    if (const std::string_view included = included_name(line); !included.empty()) {
      const auto start = static_cast<std::size_t>(included.data() - line.data()) - 1;
      const std::string path = replace_all(included, "\\", "/");
      std::string target = framework_name(path);
      if (target.empty()) {
        target = redirect(path, line[start] == '"', name, own, submission);
      } else {
        // The system's can be precompiled, and a handout's must be found before it.
        target = framework.empty() ? '<' + target + '>' : '"' + target + '"';
      }
      if (!target.empty()) {
        line.replace(start, included.size() + 2, target);
      }
    }
    text += line + '\n';
  }
  return text;
}

fs::path find_installed(const std::string& name, const std::vector<fs::path>& folders) {
  for (const fs::path& folder : folders) {
    if (fs::exists(folder / name)) {
      return folder / name;
    }
  }
  throw Error(
      "a handout carries {}, which is not installed; on Debian it is in libgtest-dev, "
      "libgmock-dev or librapidcheck-dev",
      name);
}

}  // namespace

bool is_framework_header(const std::string& included) {
  return !framework_name(included).empty();
}

std::vector<std::string> remove_own_tests(FileSet& files, const BuildRules& rules) {
  std::vector<std::string> tests;
  const bool uses_framework = includes_any(files, "");
  std::erase_if(files, [&](const auto& file) {
    const auto& [name, text] = file;
    if (std::ranges::count(rules.files, name) > 0 || std::ranges::count(rules.headers, name) > 0) {
      return false;
    }
    if (is_part_of_framework(name)) {
      return true;
    }
    // Including GoogleTest is not enough: a solution may want it for FRIEND_TEST.
    const bool is_test =
        uses_framework && !fs::path(name).extension().string().starts_with(".h") &&
        (defines_tests(text) || ((contains(text, "EXPECT_") || contains(text, "ASSERT")) &&
                                 std::ranges::any_of(included_names(text), is_framework_header)));
    if (is_test) {
      tests.push_back(name);
    }
    return is_test;
  });
  return tests;
}

TestSuite make_suite(const TestFile& file, const FileSet& framework, const FileSet& student,
                     const FileSet& course) {
  const std::string folder(test_folder);
  FileSet submission = course;
  submission.insert(student.begin(), student.end());
  TestSuite suite{.files = framework, .sources = {folder + file.name}};
  std::erase_if(suite.files, [](const auto& one) { return one.first.ends_with(".a"); });
  for (const auto& [name, text] : file.files) {
    suite.files[folder + name] = redirect_includes(name, file.files, submission, framework);
  }
  for (const std::string& name : file.support) {
    suite.sources.push_back(folder + name);
  }
  suite.sources.emplace_back("gradekit-main.cpp");
  suite.files[suite.sources.back()] = resource("harness/checks/unit/assets/usual_main.cpp");
  suite.shared_sources = {"gradekit-runner.cpp"};
  suite.files[suite.shared_sources.front()] = resource("harness/checks/unit/assets/runner.cpp");
  suite.libraries = {"-Wl,--wrap=_ZN7testing8UnitTest3RunEv", "-Wl,--wrap=mkstemp,--wrap=tmpfile"};
  for (const std::string& library : libraries_for(file.files)) {
    if (framework.empty()) {
      suite.libraries.push_back("-l:" + library);
    } else {
      suite.archives.push_back(framework.at(library));
    }
  }
  return suite;
}

FileSet copy_framework(const std::vector<TestFile>& files) {
  FileSet all;
  for (const TestFile& file : files) {
    all.insert(file.files.begin(), file.files.end());
  }
  std::vector<fs::path> library_folders = {"/usr/local/lib", "/usr/local/lib64", "/usr/lib64"};
  for (const auto& entry : fs::directory_iterator("/usr/lib")) {
    if (contains(entry.path().filename().string(), "-linux-")) {
      library_folders.push_back(entry.path());
    }
  }
  library_folders.emplace_back("/usr/lib");
  const std::vector<fs::path> header_folders = {"/usr/local/include", "/usr/include"};

  FileSet framework;
  for (const std::string& library : libraries_for(all)) {
    framework[library] = read_file(find_installed(library, library_folders));
  }
  for (const std::string part : {"gtest", "gmock", "rapidcheck"}) {
    if (part == "gtest" || includes_any(all, part)) {
      for (const auto& [name, text] : read_folder(find_installed(part, header_folders))) {
        // In quotes, so that a copy on the student's machine is never mixed in.
        framework[part + '/' + name] = replace_all(text, "<rapidcheck.h>", "\"rapidcheck.h\"");
      }
    }
  }
  if (includes_any(all, "rapidcheck")) {
    framework["rapidcheck.h"] = read_file(find_installed("rapidcheck.h", header_folders));
  }
  return framework;
}

}  // namespace gradekit
