#pragma once

// The test framework that a file is written for, and the copy of it that is used.

#include <string>
#include <string_view>
#include <vector>

#include "harness/results/result_format.hpp"
#include "harness/util/toml_writer.hpp"
#include "harness/workbench/assignment_file.hpp"

namespace gradekit {

/// A row of the table of frameworks. Its adapter is assets/NAME_adapter.cpp.
struct FrameworkTraits {
  /// The form of a copy of it.
  enum class Copy { none, googletest, one_header, catch2 };

  std::string name;
  Copy copy = Copy::none;
  std::string package;  ///< That installs it. Empty if the machine's is used without a copy
  std::string header;
  std::string catch_all_header;      ///< Stands for any of its headers that a copy lacks
  std::string implementation_macro;  ///< Makes `header` hold all the code, in a copy that can
  std::string source_ending;         ///< Of those of a copy's sources that are compiled
  bool has_tags = true;              ///< If not, its tests are named Suite.Name
  std::string own_table = "suite";   ///< The key in assignment.toml that is usual for it
  std::string listing = "lists its tests";  ///< What a program must get to, for a message
  std::string plain_main;                   ///< The statements of a main that runs the tests
  /// The argument that makes `plain_main` run the tests of one name.
  std::string (*filter)(const std::string& name) = nullptr;
};

struct Framework {
  std::string name = "googletest";  ///< Of a row of the table
  /// Its headers by their usual names, with its sources or static libraries. Empty for "main", and
  /// for the machine's own GoogleTest.
  FileSet library;

  // For a home-made framework, which is "main" with these.
  std::vector<std::string> list_args;
  std::vector<std::string> run_args;  ///< With "{test}" for the test's name
  std::string passed_text;            ///< What it prints only when a test passes. May be empty
  ResultFormat results;               ///< For "main" whose one run reports every test

  const FrameworkTraits& traits() const;
  /// Whether the tests' own main decides, with no library.
  bool is_plain() const { return traits().copy == FrameworkTraits::Copy::none; }
  /// Whether it is linked with `googletest_archives`.
  bool has_archives() const { return traits().copy == FrameworkTraits::Copy::googletest; }
  bool is_home_made() const { return !run_args.empty(); }
  /// The name of this framework's header that an #include stands for. Empty for other files.
  std::string header_for(const std::string& included) const;
};

/// Reads `framework` and the keys that go with it, but finds no library yet.
Framework read_framework(const Table& table, std::string_view fallback);
void write_framework(const Framework& framework, const TomlWriter& table);

/// The course's copy if it has one, and else the machine's. `tests` are by absolute path, and may
/// be empty. Their #include lines tell where to look first.
FileSet find_library(const Framework& framework, const Table& table,
                     const AssignmentFile& assignment, const FileSet& tests);

/// This machine's GoogleTest, with what else of GoogleMock and RapidCheck `tests` use, for a
/// handout to carry.
FileSet copy_googletest(const FileSet& tests);

/// The static libraries that GoogleTest files need, in the order of linking.
std::vector<std::string> googletest_archives(const FileSet& tests);

}  // namespace gradekit
