#include "harness/checks/code/linters.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "harness/checks/code/silencers.hpp"
#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/source/test_frameworks.hpp"
#include "harness/toolchain/symbols.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* tidy_file = "gradekit-clang-tidy.yaml";
constexpr const char* format_file = ".clang-format";

// A missing return is reported at the closing brace, which is as much the student's as the code
// that it closes.
bool is_students(const Inspection& code, Location place) {
  while (!code.was_written_by_student(place) && trim(code.line_at(place)) == "}") {
    do {
      --place.line;
    } while (place.line > 0 && trim(code.line_at(place)).empty());
  }
  return code.was_written_by_student(place);
}

// A header's warning comes from each unit that includes it, and a template's from each instance, so
// it counts once for its place and option.
class WarningTally {
public:
  explicit WarningTally(const Inspection& code) : m_code(code) {}

  static LineNote note_of(const CompilerMessage& warning) {
    return {{Inspection::relative_path(warning.location.file), warning.location.line},
            simplify_types(warning.text_with_option())};
  }

  void add(const CompilerMessage& warning) {
    const LineNote note = note_of(warning);
    const auto& [file, line] = note.location;
    if (is_students(m_code, note.location) &&
        m_seen.emplace(file, line, warning.column, warning.option).second) {
      m_notes.push_back(note);
    }
  }

  const std::vector<LineNote>& notes() const { return m_notes; }

private:
  const Inspection& m_code;
  std::set<std::tuple<std::string, int, int, std::string>> m_seen;
  std::vector<LineNote> m_notes;
};

// `run` gives a unit's result, with its messages as `log`.
template <class Run>
Findings warnings_in_units(const Inspection& code, const Run& run) {
  WarningTally tally(code);
  for (const std::string& unit : code.units()) {
    const ToolResult result = run(unit);
    const std::vector<CompilerMessage> messages = read_messages(result.log);
    if (const auto error = first_error(messages, result)) {
      return {.failure = code.failure_on(unit, *error)};
    }
    for (const CompilerMessage& warning : messages) {
      tally.add(warning);
    }
  }
  return {tally.notes()};
}

// g++ finds a missing return, among others, only in code that it makes, and makes an inline
// function only if that is used or it is told to.
ToolResult compile_every_function(const Inspection& code, const Toolchain& toolchain,
                                  const Arguments& arguments) {
  const auto compile = [&](const Arguments& more) {
    return code.run(toolchain.compiler, concatenate(arguments, more), code.files());
  };
  if (toolchain.is_clang) {
    return compile({});
  }
  const bool optimises = std::ranges::any_of(
      arguments, [](const std::string& flag) { return flag.starts_with("-O") && flag != "-O0"; });
  // -flto stops before the optimiser's own warnings, which a function may get only out of line.
  const ToolResult kept =
      compile({"-fkeep-inline-functions", "-g0", optimises ? "-flto" : "-fno-lto"});
  ToolResult result = kept.succeeded && !optimises ? kept : compile({});
  if (kept.succeeded && optimises) {
    result.log += kept.log;
  }
  return result;
}

Arguments to_assembly(const std::string& unit) {
  return {pragma_operator_off, "-S", "./" + unit, "-o", product_name};
}

// The same option in the same function: the line may be another in a build with sanitizers.
bool is_same_warning(const Inspection& code, const LineNote& left, const LineNote& right) {
  const auto key = [&](const LineNote& note) {
    const auto& [file, line] = note.location;
    const std::string option = note.message.substr(note.message.rfind('[') + 1);
    return std::tuple(
        file, option.substr(0, option.find_first_of("=]")),
        code.own_files().contains(file) ? enclosing_function(code.own_files().at(file), line) : "");
  };
  return key(left) == key(right);
}

// The line on which a stretch of text that clang-format would replace is wrong. White space that
// starts with a line's end is the next line's indentation.
int line_of_replacement(std::string_view text, std::size_t offset, std::size_t length) {
  const std::string_view old = text.substr(std::min(offset, text.size()), length);
  const bool is_indentation =
      old.starts_with('\n') && trim(old).empty() && offset + length < text.size();
  return 1 + static_cast<int>(
                 std::ranges::count(text.substr(0, offset + (is_indentation ? length : 0)), '\n'));
}

std::string refusal(const BuildEnvironment& environment, const fs::path& tool,
                    const Arguments& arguments, const FileSet& files) {
  const ToolResult result = environment.compiler().tools().run(tool, arguments, files);
  return result.succeeded ? ""
                          : "is refused by " + tool.filename().string() + ": " +
                                abridge(trim(result.log + result.broken_limit), 600);
}

}  // namespace

Findings compiler_warnings(const Inspection& code, const Toolchain& toolchain,
                           const Arguments& warning_flags) {
  return warnings_in_units(code, [&](const std::string& unit) {
    return compile_every_function(
        code, toolchain, concatenate(code.compiler_flags(unit), warning_flags, to_assembly(unit)));
  });
}

std::vector<LineNote> warnings_in_instances(const Inspection& code, const Toolchain& toolchain,
                                            const Arguments& warning_flags, const FileSet& tests,
                                            std::vector<LineNote> suspected,
                                            const std::vector<LineNote>& counted) {
  const auto is_among = [&](const std::vector<LineNote>& notes, const LineNote& note) {
    return std::ranges::any_of(
        notes, [&](const LineNote& other) { return is_same_warning(code, note, other); });
  };
  std::erase_if(suspected, [&](const LineNote& note) { return is_among(counted, note); });
  if (suspected.empty()) {
    return {};
  }
  FileSet files = code.files();
  files.insert(tests.begin(), tests.end());
  const Arguments folders = concatenate(Arguments{"-I."}, SourceTree(files).include_flags(files));
  WarningTally tally(code);
  for (const auto& [test, text] : tests) {
    if (!is_source_name(test) || is_part_of_framework(test)) {
      continue;
    }
    const ToolResult result = code.run(
        toolchain.compiler,
        concatenate(code.compiler_flags(test), folders, warning_flags, to_assembly(test)), files);
    for (const CompilerMessage& warning : read_messages(result.log)) {
      if (!warning.is_error() && is_among(suspected, WarningTally::note_of(warning))) {
        tally.add(warning);
      }
    }
  }
  return tally.notes();
}

Findings tidy_findings(const Inspection& code, const fs::path& tool, const std::string& settings) {
  FileSet files = code.files();
  files[tidy_file] = settings;
  const Arguments options = {"--quiet", fmt::format("--config-file={}", tidy_file),
                             "--header-filter=.*", "--warnings-as-errors=-*"};
  return warnings_in_units(code, [&](const std::string& unit) {
    const Arguments rest = {"./" + unit, "--"};
    ToolResult result = code.run(tool, concatenate(options, rest, code.clang_flags(unit)), files);
    result.log.insert(0, std::exchange(result.product, ""));
    return result;
  });
}

Findings format_findings(const Inspection& code, const fs::path& tool,
                         const std::string& settings) {
  static const RE2 replacement(R"(<replacement offset='(\d+)' length='(\d+)')");
  Findings findings;
  for (const auto& [path, sent] : code.own_files()) {
    const std::string text = without_format_switches(sent);
    // clang-format takes the language from the name.
    const std::string name = is_code_name(path) ? path : path + ".h";
    const ToolResult result =
        code.run(tool, {"--style=file", "--output-replacements-xml", "./" + name},
                 {{name, text}, {format_file, settings}});
    if (const auto error = first_error({}, result)) {
      return {.failure =
                  ReadFailure{ReadFailure::Cause::tool, {{path}, abridge(error->text, 300)}}};
    }
    std::set<int> lines;
    re2::StringPiece rest(result.product);
    for (std::size_t offset = 0, length = 0;
         RE2::FindAndConsume(&rest, replacement, &offset, &length);) {
      lines.insert(line_of_replacement(text, offset, length));
    }
    for (const int line : lines) {
      if (code.was_written_by_student({path, line})) {
        findings.notes.push_back(
            {{path, line}, "clang-format would lay this line out differently"});
      }
    }
  }
  return findings;
}

std::string warning_flags_error(const BuildEnvironment& environment,
                                const Arguments& warning_flags) {
  const char* language = environment.specification().build.is_c() ? "c" : "c++";
  return refusal(environment, environment.toolchain().compiler,
                 concatenate(warning_flags, Arguments{"-fsyntax-only", "-x", language, "a"}),
                 {{"a", "typedef int number;\n"}});
}

std::string tidy_settings_error(const BuildEnvironment& environment, const fs::path& tool,
                                const std::string& settings) {
  return refusal(environment, tool, {fmt::format("--config-file={}", tidy_file), "a.cpp", "--"},
                 {{"a.cpp", ""}, {tidy_file, settings}});
}

std::string format_settings_error(const BuildEnvironment& environment, const fs::path& tool,
                                  const std::string& settings) {
  return refusal(environment, tool, {"--style=file", "a.cpp"},
                 {{"a.cpp", "int a;\n"}, {format_file, settings}});
}

}  // namespace gradekit
