#include "harness/checks/code/linters.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "harness/checks/code/silencers.hpp"
#include "harness/compile/symbols.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* tidy_file = "gradekit-clang-tidy.yaml";
constexpr const char* format_file = ".clang-format";

// Gathers the lines "file:line:column: warning: text". A header's come from each file that
// includes it, and a template's from each instance, so they count once for their place and name.
class WarningReader {
public:
  explicit WarningReader(const Inspection& code) : m_code(code) {}

  void read(const std::string& printed) {
    static const RE2 warning(R"((.+?):(\d+):(\d+): warning: (.*?( \[[^\]]+\])?))");
    for (const std::string& line : split_lines(printed)) {
      std::string file;
      std::string text;
      std::string name;
      int number = 0;
      int column = 0;
      if (!RE2::FullMatch(line, warning, &file, &number, &column, &text, &name)) {
        continue;
      }
      const auto path = m_code.own_path(file);
      if (path && m_code.was_written_by_student({*path, number}) &&
          m_seen.emplace(*path, number, column, name).second) {
        m_findings.notes.push_back({{*path, number}, simplify_types(text)});
      }
    }
    if (m_findings.doubt.empty()) {
      m_findings.doubt = m_code.doubt_from(printed);
    }
  }

  const Findings& findings() const { return m_findings; }

private:
  const Inspection& m_code;
  std::set<std::tuple<std::string, int, int, std::string>> m_seen;
  Findings m_findings;
};

// The line on which a stretch of text that clang-format would replace is wrong. White space that
// starts with a line's end is the next line's indentation.
int line_of_replacement(std::string_view text, std::size_t offset, std::size_t length) {
  const std::string_view old = text.substr(std::min(offset, text.size()), length);
  const bool is_indentation =
      old.starts_with('\n') && trim(old).empty() && offset + length < text.size();
  return 1 + static_cast<int>(
                 std::ranges::count(text.substr(0, offset + (is_indentation ? length : 0)), '\n'));
}

std::string refusal(const Workshop& workshop, const fs::path& tool, const Arguments& arguments,
                    const FileSet& files) {
  const ToolResult result = workshop.compiler().tools().run(tool, arguments, files);
  return result.succeeded ? ""
                          : "is refused by " + tool.filename().string() + ": " +
                                abridge(trim(result.log + result.broken_limit), 600);
}

}  // namespace

Findings compiler_warnings(const Inspection& code, const Toolchain& toolchain,
                           const Arguments& warning_flags) {
  WarningReader reader(code);
  for (const Inspection::Unit& unit : code.units()) {
    // g++ finds a missing return only when it makes code.
    const Arguments rest = {
        toolchain.is_clang ? "-fno-caret-diagnostics" : "-fno-diagnostics-show-caret",
        "-x",
        is_c_source_name(unit.path) ? "c" : "c++",
        "-S",
        unit.path,
        "-o",
        product_name};
    reader.read(
        code.run(toolchain.compiler, concatenate(unit.flags, warning_flags, rest), code.files())
            .log);
  }
  // This compiler has built the submission, so a file that it fails on now is not part of it.
  return {reader.findings().notes};
}

Findings tidy_findings(const Inspection& code, const fs::path& tool, const std::string& settings) {
  FileSet files = code.files();
  files[tidy_file] = settings;
  const Arguments options = {"--quiet", fmt::format("--config-file={}", tidy_file),
                             "--header-filter=.*", "--warnings-as-errors=-*"};
  WarningReader reader(code);
  for (const Inspection::Unit& unit : code.units()) {
    reader.read(code.run(tool, concatenate(options, Arguments{unit.path, "--"}, unit.flags), files)
                    .product);
  }
  return reader.findings();
}

Findings format_findings(const Inspection& code, const fs::path& tool,
                         const std::string& settings) {
  static const RE2 replacement(R"(<replacement offset='(\d+)' length='(\d+)')");
  Findings findings;
  for (const auto& [path, sent] : code.own_files()) {
    const std::string text = without_format_switches(sent);
    const ToolResult result =
        code.run(tool, {"--style=file", "--output-replacements-xml", "./" + path},
                 {{path, text}, {format_file, settings}});
    if (!result.succeeded) {
      findings.doubt = fmt::format("clang-format could not read {}.", path);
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

std::string warning_flags_error(const Workshop& workshop, const Arguments& warning_flags) {
  const char* language = workshop.specification().build.is_c() ? "c" : "c++";
  return refusal(workshop, workshop.toolchain().compiler,
                 concatenate(warning_flags, Arguments{"-fsyntax-only", "-x", language, "a"}),
                 {{"a", "typedef int number;\n"}});
}

std::string tidy_settings_error(const Workshop& workshop, const fs::path& tool,
                                const std::string& settings) {
  return refusal(workshop, tool, {fmt::format("--config-file={}", tidy_file), "a.cpp", "--"},
                 {{"a.cpp", ""}, {tidy_file, settings}});
}

std::string format_settings_error(const Workshop& workshop, const fs::path& tool,
                                  const std::string& settings) {
  return refusal(workshop, tool, {"--style=file", "a.cpp"},
                 {{"a.cpp", "int a;\n"}, {format_file, settings}});
}

}  // namespace gradekit
