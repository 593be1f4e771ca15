#include "harness/checks/unit/test_file.hpp"

#include <algorithm>
#include <tuple>

#include "harness/installation/installation.hpp"
#include "harness/source/includes.hpp"
#include "harness/source/test_frameworks.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::vector<std::string> libraries_for(const FileSet& files) {
  std::vector<std::string> names = {"libgmock.a", "libgtest.a"};
  if (includes_framework(files, "rapidcheck")) {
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

// The path by which the test file `from` reaches what it includes. Empty to leave the line alone.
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
      return target.lexically_relative(fs::path(test_folder) / here);
    }
  }
  return "";
}

std::string redirect_includes(const std::string& name, const FileSet& own,
                              const FileSet& submission, const FileSet& framework) {
  return rewrite_includes(own.at(name), [&](IncludeLine& line) {
    const std::string path = replace_all(line.name, "\\", "/");
    if (const std::string usual = framework_name(path); !usual.empty()) {
      // The system's can be precompiled, and a handout's must be found before it.
      line = {.name = usual, .angled = framework.empty()};
    } else if (const std::string target = redirect(path, !line.angled, name, own, submission);
               !target.empty()) {
      line = {.name = target};
    }
  });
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
    if (part == "gtest" || includes_framework(all, part)) {
      for (const auto& [name, text] : read_folder(find_installed(part, header_folders))) {
        // In quotes, so that a copy on the student's machine is never mixed in.
        framework[part + '/' + name] = replace_all(text, "<rapidcheck.h>", "\"rapidcheck.h\"");
      }
    }
  }
  if (includes_framework(all, "rapidcheck")) {
    framework["rapidcheck.h"] = read_file(find_installed("rapidcheck.h", header_folders));
  }
  return framework;
}

}  // namespace gradekit
