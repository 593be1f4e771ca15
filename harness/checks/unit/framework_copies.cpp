// Finding a copy of a framework, and laying it out under the names by which it is included.

#include <algorithm>
#include <optional>

#include "harness/checks/unit/framework.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/includes.hpp"
#include "harness/source/test_frameworks.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// The files among which one copy is looked for, the likeliest first.
class Place {
public:
  void add(const fs::path& pattern_root, const std::string& pattern) {
    std::vector<std::string> names = matching_files(pattern_root, pattern);
    std::ranges::stable_sort(names, {}, &std::string::size);
    for (const std::string& name : names) {
      m_files.push_back((pattern_root / name).lexically_normal());
    }
  }

  void add_if_there(const fs::path& path) {
    if (fs::is_regular_file(path)) {
      m_files.push_back(path.lexically_normal());
    }
  }

  /// Empty if no path ends in this way.
  fs::path find(const std::string& tail) const {
    const auto found = std::ranges::find_if(
        m_files, [&](const fs::path& path) { return path.string().ends_with('/' + tail); });
    return found == m_files.end() ? fs::path() : *found;
  }

private:
  std::vector<fs::path> m_files;
};

Place this_machine() {
  std::vector<fs::path> folders = {"/usr/local/include", "/usr/include", "/usr/local/lib",
                                   "/usr/local/lib64", "/usr/lib64"};
  for (const auto& entry : fs::directory_iterator("/usr/lib")) {
    if (contains(entry.path().filename().string(), "-linux-")) {
      folders.push_back(entry.path());
    }
  }
  folders.emplace_back("/usr/lib");
  Place place;
  for (const fs::path& folder : folders) {
    for (const char* name : {"catch2/catch.hpp", "catch2/catch_all.hpp", "libCatch2.a",
                             "doctest/doctest.h", "gtest/gtest.h", "gmock/gmock.h", "rapidcheck.h",
                             "libgtest.a", "libgmock.a", "librapidcheck.a"}) {
      place.add_if_there(folder / name);
    }
  }
  return place;
}

// Not all of the assignment's folder: submissions may lie there too, with copies of their own.
Place the_course(const Framework& framework, const AssignmentFile& assignment,
                 const FileSet& tests) {
  const fs::path& home = assignment.home.folder;
  Place place;
  std::vector<fs::path> folders;
  for (const auto& [name, text] : tests) {
    const fs::path beside = fs::path(name).parent_path();
    for (const std::string& included : included_names(text)) {
      if (!framework.header_for(included).empty()) {
        place.add_if_there(beside / included);
        place.add_if_there(home / included);
      }
    }
    if (!is_within(home, beside) && std::ranges::count(folders, beside) == 0) {
      folders.push_back(beside);
    }
  }
  for (const char* name : {"catch.hpp", "catch_amalgamated.hpp", "doctest.h"}) {
    place.add_if_there(home / name);
  }
  for (const char* name : {"tests", "include", "lib", "libs", "third_party", "external", "extern",
                           "vendor", "deps", "googletest", "Catch2", "catch2", "doctest"}) {
    folders.push_back(home / name);
  }
  folders.insert(folders.end(), {assignment.stub, assignment.reference});
  for (const fs::path& folder : folders) {
    if (fs::is_directory(folder)) {
      place.add(folder, ".");
    }
  }
  return place;
}

void add_code(FileSet& library, const std::string& as, const fs::path& folder) {
  for (const auto& [name, text] : read_folder(folder)) {
    if (is_code_name(name)) {
      // In quotes, so that a copy on the student's machine is never mixed in.
      library[as + name] = replace_all(text, "<rapidcheck.h>", "\"rapidcheck.h\"");
    }
  }
}

// Every copy of Catch2 gets both catch.hpp and catch_all.hpp, so tests may include either.
FileSet catch_single_header(const Place& place) {
  fs::path header = place.find("catch.hpp");
  // In a checkout of its sources, the one in include/ only names the parts.
  const fs::path top = header.parent_path().parent_path();
  for (const char* whole : {"single_include/catch2/catch.hpp", "single_include/catch.hpp"}) {
    if (header.parent_path().filename() == "include" && fs::is_regular_file(top / whole)) {
      header = top / whole;
    }
  }
  if (header.empty()) {
    return {};
  }
  return {{"catch2/catch.hpp", read_text(header)}, {"catch2/catch_all.hpp", R"(#pragma once
#include <catch2/catch.hpp>
namespace Catch {
using Detail::Approx;
namespace Matchers {
template <class Text>
auto ContainsSubstring(const Text& text) -> decltype(Contains(std::string(text))) {
  return Contains(std::string(text));
}
}
}
)"}};
}

FileSet catch_version_3(const Place& place) {
  FileSet library;
  if (const fs::path header = place.find("catch_amalgamated.hpp"); !header.empty()) {
    library["catch2/catch_amalgamated.hpp"] = read_text(header);
    library["catch2/catch_amalgamated.cpp"] =
        read_text(header.parent_path() / "catch_amalgamated.cpp");
    library["catch2/catch_all.hpp"] = "#include <catch2/catch_amalgamated.hpp>\n";
  } else if (const fs::path all = place.find("catch2/catch_all.hpp"); !all.empty()) {
    add_code(library, "catch2/", all.parent_path());
    library.erase("catch2/internal/catch_main.cpp");
    // In a tree of sources, CMake would write this one.
    library.emplace("catch2/catch_user_config.hpp",
                    "#define CATCH_CONFIG_DEFAULT_REPORTER \"console\"\n"
                    "#define CATCH_CONFIG_CONSOLE_WIDTH 80\n");
    if (!library.contains("catch2/catch_session.cpp")) {
      const fs::path archive = place.find("libCatch2.a");
      if (archive.empty()) {
        throw Error("the Catch2 in {} has neither its sources nor libCatch2.a",
                    all.parent_path().string());
      }
      library["libCatch2.a"] = read_file(archive);
    }
  } else {
    return {};
  }
  library["catch2/catch.hpp"] = "#include <catch2/catch_all.hpp>\nusing Catch::Approx;\n";
  return library;
}

// Only a copy with its sources will do: a library built elsewhere may not suit this compiler.
FileSet googletest_sources(const Place& place) {
  FileSet library;
  for (const std::string part : {"gtest", "gmock"}) {
    const fs::path header = place.find(fmt::format("{0}/{0}.h", part));
    const fs::path source = place.find(part + "-all.cc");
    if (header.empty() || source.empty()) {
      break;
    }
    add_code(library, part + '/', header.parent_path());
    add_code(library, "src/", source.parent_path());
    library.erase("src/" + part + "_main.cc");
  }
  return library;
}

FileSet library_in(const Place& place, const Framework& framework, const FileSet& tests) {
  const FrameworkTraits& traits = framework.traits();
  if (traits.copy == FrameworkTraits::Copy::googletest) {
    return googletest_sources(place);
  }
  if (traits.copy == FrameworkTraits::Copy::one_header) {
    const fs::path header = place.find(fs::path(traits.header).filename());
    return header.empty() ? FileSet() : FileSet{{traits.header, read_text(header)}};
  }
  const bool is_older = includes_framework(tests, traits.header);
  const FileSet first = is_older ? catch_single_header(place) : catch_version_3(place);
  if (!first.empty()) {
    return first;
  }
  return is_older ? catch_version_3(place) : catch_single_header(place);
}

}  // namespace

FileSet find_library(const Framework& framework, const Table& table,
                     const AssignmentFile& assignment, const FileSet& tests) {
  if (framework.is_plain()) {
    return {};
  }
  if (const fs::path named = assignment.home.existing_folder(table, "library"); !named.empty()) {
    Place place;
    place.add(named, ".");
    FileSet library =
        assignment.is_handout() ? read_folder(named) : library_in(place, framework, tests);
    if (library.empty()) {
      table.reject("library", fmt::format("this folder holds no copy of {}", framework.name));
    }
    return library;
  }
  FileSet library = library_in(the_course(framework, assignment, tests), framework, tests);
  if (library.empty() && !framework.traits().package.empty()) {
    library = library_in(this_machine(), framework, tests);
    if (library.empty()) {
      table.reject("framework",
                   fmt::format("there is no copy of {} beside the tests or on this machine. Name "
                               "its folder with 'library', or install {}",
                               framework.name, framework.traits().package));
    }
  }
  return library;
}

std::vector<std::string> googletest_archives(const FileSet& tests) {
  std::vector<std::string> names = {"libgmock.a", "libgtest.a"};
  if (includes_framework(tests, "rapidcheck")) {
    names.insert(names.begin(), "librapidcheck.a");
  }
  return names;
}

FileSet copy_googletest(const FileSet& tests) {
  const Place machine = this_machine();
  const auto installed = [&](const std::string& name) {
    fs::path path = machine.find(name);
    if (path.empty()) {
      throw Error(
          "a handout carries {}, which is not installed; on Debian it is in libgtest-dev, "
          "libgmock-dev or librapidcheck-dev",
          name);
    }
    return path;
  };
  FileSet library;
  for (const std::string& name : googletest_archives(tests)) {
    library[name] = read_file(installed(name));
  }
  add_code(library, "gtest/", installed("gtest/gtest.h").parent_path());
  if (includes_framework(tests, "gmock")) {
    add_code(library, "gmock/", installed("gmock/gmock.h").parent_path());
  }
  if (includes_framework(tests, "rapidcheck")) {
    const fs::path header = installed("rapidcheck.h");
    library["rapidcheck.h"] = read_file(header);
    add_code(library, "rapidcheck/", header.parent_path() / "rapidcheck");
  }
  return library;
}

}  // namespace gradekit
