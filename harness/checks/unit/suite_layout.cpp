#include "harness/checks/unit/suite_layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "harness/installation/installation.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/includes.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/source/standard_headers.hpp"
#include "harness/source/test_frameworks.hpp"
#include "harness/toolchain/tool_runner.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string asset(const std::string& name) {
  return std::string(resource("harness/checks/unit/assets/" + name));
}

bool is_archive(const std::string& name) {
  return name.ends_with(".a");
}

// The library goes where every compiler can read it, in a folder named after its contents. So it is
// a system header, which can be precompiled, and the flag stands for all of it in a cache key.
std::string publish(const FileSet& library) {
  FileSet code = library;
  std::erase_if(code, [](const auto& file) { return is_archive(file.first); });
  const std::string name = "framework-" + digest_of(code);
  const fs::path folder = toolkit_folder() / name;
  static std::mutex mutex;
  if (const std::lock_guard lock(mutex); !fs::exists(folder)) {
    write_folder(folder, code);
    make_executable(folder);
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
      make_executable(entry.path());
    }
  }
  return fmt::format("-isystem{}/{}", toolkit_path, name);
}

// For a framework that comes as sources: all of them as one unit. Otherwise empty.
std::string library_unit(const Framework& framework) {
  std::string text;
  for (const auto& [name, source] : framework.library) {
    if (is_source_name(name) && name.ends_with(framework.traits().source_ending)) {
      text += fmt::format("#include <{}>\n", name);
    }
  }
  return text.empty() ? "" : "#define CATCH_AMALGAMATED_CUSTOM_MAIN\n" + text;
}

// For a framework that is one header: the lines that bring in its implementation. Otherwise empty.
std::string implementation_lines(const Framework& framework) {
  const std::string& macro = framework.traits().implementation_macro;
  const auto header = framework.library.find(framework.traits().header);
  const bool is_whole =
      !macro.empty() && header != framework.library.end() && contains(header->second, macro);
  return is_whole ? fmt::format("#define {}\n#include <{}>\n", macro, header->first) : "";
}

// A test file often asks for the implementation, which would be compiled again for every student.
// Catch declares its Session only there, so a main beside the tests gets one that stands for it.
std::string without_implementation(const std::string& text, const Framework& framework) {
  const std::string macro = implementation_macro(text);
  if (macro.empty() || framework.is_plain()) {
    return text;
  }
  const bool needs_session =
      macro == "CATCH_CONFIG_RUNNER" && !implementation_lines(framework).empty();
  std::vector<std::string> lines = split(text, '\n');
  for (std::string& line : lines) {
    if (trim(line).starts_with('#') && contains(line, "define") && mentions(line, macro)) {
      line = !needs_session
                 ? ""
                 : "extern \"C\" int gradekit_run_tests(int, char**); namespace Catch { inline "
                   "namespace gradekit { struct Session { template <class... A> int "
                   "applyCommandLine(A...) { return 0; } template <class... A> int run(A...) { "
                   "return gradekit_run_tests(0, 0); } }; } }";
    }
  }
  return join(lines, "\n");
}

// The support file that is the course's own way to start the framework, with its reporters and
// its setting up. It is compiled once with the implementation, so it must not need the student.
std::string course_runner(const TestFile& file, const FileSet& student) {
  if (implementation_lines(file.framework).empty()) {
    return "";
  }
  for (const std::string& name : file.support) {
    const std::string& text = file.files.at(name);
    const auto is_submitted = [&](const std::string& included) {
      return file.framework.header_for(included).empty() && !best_match(included, student).empty();
    };
    if (!implementation_macro(text).empty() && !defines_tests(text) &&
        !trim(bare_code(text)).empty() &&
        std::ranges::none_of(included_names(text), is_submitted)) {
      return name;
    }
  }
  return "";
}

bool has_main(const std::string& text) {
  return mentions(bare_code(text), "main") || implementation_macro(text).ends_with("_MAIN");
}

// Catch2 declares these parts only if it is asked to, and every unit must agree on benchmarks. A
// file that holds the implementation gets listeners unasked, but ours is compiled apart from it.
Arguments catch2_switches(const TestFile& file) {
  const auto is_used = [&](const char* word) {
    return std::ranges::any_of(file.files, [&](auto& one) { return mentions(one.second, word); });
  };
  Arguments flags;
  if (is_used("CATCH_CONFIG_ENABLE_BENCHMARKING")) {
    flags.emplace_back("-DCATCH_CONFIG_ENABLE_BENCHMARKING=");
  }
  if (is_used("CATCH_REGISTER_LISTENER") || is_used("CATCH_REGISTER_REPORTER")) {
    flags.emplace_back("-DCATCH_CONFIG_EXTERNAL_INTERFACES=");
  }
  return flags;
}

void add_framework(const TestFile& file, const std::string& runner, TestSuite& suite) {
  const Framework& framework = file.framework;
  const auto add_shared = [&](const std::string& name, const std::string& text) {
    suite.files[name] = text;
    suite.shared_sources.push_back(name);
  };
  const std::string start =
      runner.empty()
          ? implementation_lines(framework)
          : fmt::format("#define GRADEKIT_COURSE_RUNNER\n#include \"{}{}\"\n", test_folder, runner);
  suite.files["gradekit-runner.hpp"] = asset("gradekit-runner.hpp");
  add_shared("gradekit-adapter.cpp", start + asset(framework.name + "_adapter.cpp"));
  add_shared("gradekit-runner.cpp", asset("runner.cpp"));
  if (const std::string text = library_unit(framework); !text.empty()) {
    add_shared("gradekit-library.cpp", text);
  }
  if (!framework.library.empty()) {
    suite.test_flags = suite.shared_flags =
        concatenate(Arguments{publish(framework.library)}, catch2_switches(file));
    // Optimising Catch2 would take a minute. Crashes are for the sanitizer to report.
    suite.shared_flags.insert(
        suite.shared_flags.end(),
        {"-O0", "-w", "-DCATCH_CONFIG_NO_POSIX_SIGNALS", "-DDOCTEST_CONFIG_NO_POSIX_SIGNALS"});
  }
  suite.libraries = {"-Wl,--wrap=mkstemp,--wrap=tmpfile,--wrap=__assert_fail"};
  if (framework.is_plain()) {
    suite.test_flags.emplace_back("-UNDEBUG");
  } else if (framework.library.contains("libCatch2.a")) {
    suite.archives.push_back(framework.library.at("libCatch2.a"));
  } else if (framework.has_archives()) {
    suite.libraries.emplace_back("-Wl,--wrap=_ZN7testing8UnitTest3RunEv");
    for (const std::string& name : googletest_archives(file.files)) {
      if (framework.library.contains(name)) {
        suite.archives.push_back(framework.library.at(name));
      } else if (framework.library.empty() || name == "librapidcheck.a") {
        suite.libraries.push_back("-l:" + name);
      }
    }
  }
}

FileSet with_course(const FileSet& student, FileSet course) {
  course.insert(student.begin(), student.end());
  return course;
}

std::vector<std::string> plain_arguments(const TestFile& file, const std::string& test) {
  const auto filter = file.framework.traits().filter;
  return filter != nullptr ? std::vector{filter(written_name(test, file))}
                           : arguments_for(file.framework, test);
}

// A plain start for a framework whose tests have no main, and whatever else of it must be compiled.
std::string plain_start(const Framework& framework, bool needs_main) {
  std::string text = implementation_lines(framework) + library_unit(framework);
  if (!needs_main || framework.is_plain()) {
    return text;
  }
  return fmt::format("{}#include <{}>\n\nint main(int argc, char** argv) {{\n  {}\n}}\n", text,
                     framework.traits().header, framework.traits().plain_main);
}

}  // namespace

TestSuite make_suite(const TestFile& file, const FileSet& student, const BuildRules& rules) {
  const std::string folder(test_folder);
  FileSet solution = student;
  // A test's <assert.h> is not one that the student happens to have.
  std::erase_if(solution, [&](const auto& one) {
    return is_standard_header(fs::path(one.first).filename().string()) &&
           std::ranges::count(rules.files, one.first) == 0;
  });
  solution = with_course(solution, rules.course);
  const std::string runner = course_runner(file, student);
  TestSuite suite{.sources = {folder + file.name}};
  for (const auto& [name, original] : file.files) {
    const std::string text = redirect_includes(name, file, solution, "..");
    suite.files[folder + name] =
        name == runner ? text : without_implementation(text, file.framework);
  }
  for (const std::string& name : file.support) {
    if (name != runner && !trim(bare_code(file.files.at(name))).empty()) {
      suite.sources.push_back(folder + name);
    }
  }
  add_framework(file, runner, suite);
  if (!file.standard.empty() && std::ranges::none_of(suite.sources, is_c_source_name)) {
    suite.test_flags.push_back("-std=" + file.standard);
  }
  if (runner.empty() || !has_main(file.files.at(runner))) {
    suite.shared_sources.emplace_back("gradekit-main.cpp");
    suite.files[suite.shared_sources.back()] = asset("usual_main.cpp");
  }
  return suite;
}

Reproducer make_reproducer(const TestFile& file, const std::string& test, const FileSet& student,
                           const FileSet& course) {
  const Framework& framework = file.framework;
  const FileSet solution = with_course(student, course);
  Reproducer reproducer{.arguments = plain_arguments(file, test)};
  bool needs_main = true;
  bool is_implemented = false;
  for (const auto& [name, text] : file.files) {
    reproducer.files["tests/" + name] = redirect_includes(name, file, solution, "");
    if (name == file.name || std::ranges::count(file.support, name) > 0) {
      reproducer.sources.push_back("tests/" + name);
      needs_main &= !has_main(text);
      is_implemented |= !implementation_macro(text).empty();
    }
  }
  const std::string start = is_implemented ? "" : plain_start(framework, needs_main);
  if (!start.empty()) {
    reproducer.sources.emplace_back("framework_main.cpp");
    reproducer.files[reproducer.sources.back()] = start;
  }
  for (const auto& [name, text] : framework.library) {
    reproducer.files["framework/" + name] = text;
  }
  reproducer.flags = {"-Iframework", "-Lframework", "-DCATCH_CONFIG_NO_POSIX_SIGNALS", "-pthread"};
  if (framework.library.contains("libCatch2.a")) {
    reproducer.flags.emplace_back("-lCatch2");
  } else if (framework.has_archives() && library_unit(framework).empty()) {
    for (const std::string& name : googletest_archives(file.files)) {
      reproducer.flags.push_back("-l:" + name);
    }
  }
  for (const auto& [name, bytes] : file.data) {
    reproducer.files["data/" + name] = bytes;
  }
  reproducer.files["run_in.txt"] = file.run_in;
  return reproducer;
}

std::vector<std::string> arguments_for(const Framework& framework, const std::string& test) {
  std::vector<std::string> arguments = framework.run_args;
  for (std::string& argument : arguments) {
    argument = replace_all(argument, "{test}", test);
  }
  return arguments;
}

std::string without_test_folder(std::string_view text) {
  return replace_all(replace_all(text, "./" + std::string(test_folder), ""), test_folder, "");
}

}  // namespace gradekit
