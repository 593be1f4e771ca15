#include "harness/checks/code/code_kind.hpp"

#include <algorithm>
#include <cstdlib>

#include "harness/checks/code/linters.hpp"
#include "harness/checks/code/structure.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/includes.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/check_runner.hpp"

namespace gradekit {
namespace {

using Finder = CodeCheck::Finder;

struct Tool {
  const char* program;
  const char* variable;  ///< Names another, as CXX does for the compiler
  const char* package;
};

Tool tool_of(Finder finder) {
  if (finder == Finder::rules) {
    return {"clang-query", "CLANG_QUERY", "clang-tools"};
  }
  return finder == Finder::clang_tidy ? Tool{"clang-tidy", "CLANG_TIDY", "clang-tidy"}
                                      : Tool{"clang-format", "CLANG_FORMAT", "clang-format"};
}

std::string program_name(const Tool& tool) {
  const char* chosen = std::getenv(tool.variable);
  return chosen != nullptr && *chosen != '\0' ? chosen : tool.program;
}

std::string why_missing(Finder finder) {
  const Tool tool = tool_of(finder);
  return fmt::format(
      "needs {}, which is not installed; on Debian and Ubuntu it is in the package {}",
      program_name(tool), tool.package);
}

FileSet read_stub(const AssignmentFile& file) {
  const fs::path folder = file.is_handout()
                              ? file.home.existing_folder(file.top.table("handout"), "stub_code")
                              : file.stub;
  FileSet code;
  for (const std::string& name : folder.empty() ? Arguments() : names_of(read_folder(folder))) {
    if (is_code_name(name)) {
      code[name] = read_text(folder / name);
    }
  }
  add_included_files(code, folder, {""});
  std::erase_if(
      code, [&](const auto& one) { return file.specification.build.course.contains(one.first); });
  return code;
}

std::string settings_error(const CodeCheck& check, const BuildEnvironment& environment,
                           const fs::path& tool) {
  switch (check.finder) {
    case Finder::warnings:
      return warning_flags_error(environment, check.warning_flags);
    case Finder::clang_tidy:
      return tidy_settings_error(environment, tool, check.settings);
    case Finder::clang_format:
      return format_settings_error(environment, tool, check.settings);
    default:
      return "";
  }
}

Outcome outcome_of(const std::string& id, const CodeCheck& check, Findings findings) {
  constexpr std::size_t most_notes = 100;
  constexpr const char* nouns[] = {"compiler warning", "clang-tidy finding", "badly formatted line",
                                   "broken rule"};
  std::vector<LineNote>& notes = findings.notes;
  Outcome outcome{id, notes.empty() ? CheckStatus::passed : CheckStatus::failed,
                  check.share_with(notes.size())};
  if (notes.empty()) {
    return outcome;
  }
  std::ranges::stable_sort(notes, {}, [](const LineNote& note) {
    return std::tie(note.location.file, note.location.line);
  });
  std::set<std::string> messages;
  for (const LineNote& note : notes) {
    messages.insert(note.message);
  }
  outcome.symptom = digest_of(messages);
  Finding& finding = outcome.finding;
  finding.message = fmt::format(
      "Your code has {}{}.", count_of(notes.size(), nouns[static_cast<std::size_t>(check.finder)]),
      check.per_finding ? fmt::format(", at {} each", format_points(*check.per_finding)) : "");
  finding.location = notes.front().location;
  notes.resize(std::min(notes.size(), most_notes));
  finding.line_notes = std::move(notes);
  return outcome;
}

// With no count of its findings, a file could otherwise gain by an error.
Outcome outcome_of_broken_file(const std::string& id, const LineNote& error) {
  Outcome outcome{id, CheckStatus::failed, 0};
  outcome.finding = {
      .message = "One of your files does not compile, so your code cannot be checked.",
      .location = error.location,
      .line_notes = {error},
      .advice = "Mend the file, or leave it out if it is no part of your solution."};
  outcome.symptom = error.message;
  outcome.needs_person = "A file that does not compile cost the checks of the code";
  return outcome;
}

Outcome unchecked_outcome(const std::string& id, const std::string& why) {
  return {id, CheckStatus::not_checked, 0, {fmt::format("This check {}.", why)}};
}

std::string why_unread(const fs::path& tool, const Toolchain& toolchain, const LineNote& error) {
  const auto& [file, line] = error.location;
  return fmt::format("needs {} to read code that {} accepts, and it cannot: {}{}{}{}",
                     tool.filename().string(), toolchain.name, file,
                     line > 0 ? fmt::format(":{}", line) : "", file.empty() ? "" : ": ",
                     error.message);
}

Findings all_warnings(const Inspection& code, const CodeCheck& check, const CheckRunner& others) {
  const BuildEnvironment& environment = others.submission().environment();
  const FileSet& tests = environment.specification().build.test_signs.files;
  Findings findings = compiler_warnings(code, environment.toolchain(), check.warning_flags);
  if (findings.failure || tests.empty()) {
    return findings;
  }
  std::vector<RubricItem> open = others.about(Aspect::behaviour);
  std::erase_if(open, [](const RubricItem& item) { return item.hidden; });
  std::vector<LineNote> suspected;
  for (const Build& build : others.builds(open)) {
    std::ranges::copy(build.warnings, std::back_inserter(suspected));
  }
  std::ranges::copy(warnings_in_instances(code, environment.toolchain(), check.warning_flags, tests,
                                          suspected, findings.notes),
                    std::back_inserter(findings.notes));
  return findings;
}

}  // namespace

bool CodeKind::claims(const Table& entry) const {
  return std::ranges::any_of(finder_keys, [&](const char* key) { return entry.has(key); });
}

void CodeKind::load(const Table& entry, const RubricItem& item, const AssignmentFile& file) {
  if (m_checks.empty()) {
    m_stub = read_stub(file);
    m_gives_grades = file.gives_grades();
  }
  m_checks[item.id] = read_code_check(entry, item, file.home);
  m_where[item.id] = item.where;
}

std::string CodeKind::digest() const {
  std::vector<std::string> tools;
  for (const auto& [finder, path] : m_tools) {
    std::error_code error;
    tools.push_back(
        fmt::format("{} {}", fs::canonical(path, error).string(), fs::file_size(path, error)));
  }
  return digest_of(m_checks, m_stub, tools);
}

void CodeKind::prepare(BuildEnvironment& environment, const Workbench* /*reference*/) {
  for (const auto& [id, check] : m_checks) {
    const fs::path tool = m_tools[check.finder] =
        check.finder == Finder::warnings ? environment.toolchain().compiler
                                         : find_program(program_name(tool_of(check.finder)));
    // A student may lack the tool, or have a version that reads the settings otherwise.
    const std::string error =
        tool.empty() ? why_missing(check.finder) : settings_error(check, environment, tool);
    if (error.empty()) {
      continue;
    }
    if (m_gives_grades) {
      throw Error("{}: the check '{}' {}", m_where.at(id), id, error);
    }
    m_unchecked[id] = error;
  }
}

std::vector<Outcome> CodeKind::run(const Workbench& submission, RubricItems items,
                                   RunContext& context) const {
  std::vector<Outcome> outcomes;
  for (const RubricItem& item : items) {
    outcomes.push_back(run_check(item.id, submission, *context.others));
  }
  return outcomes;
}

Outcome CodeKind::run_check(const std::string& id, const Workbench& submission,
                            const CheckRunner& others) const {
  if (m_unchecked.contains(id)) {
    return unchecked_outcome(id, m_unchecked.at(id));
  }
  const CodeCheck& check = m_checks.at(id);
  Findings findings = find(check, submission, others);
  if (!findings.failure) {
    return outcome_of(id, check, std::move(findings));
  }
  if (findings.failure->cause == ReadFailure::Cause::code) {
    return outcome_of_broken_file(id, findings.failure->error);
  }
  const std::string why = why_unread(m_tools.at(check.finder), submission.environment().toolchain(),
                                     findings.failure->error);
  if (!m_gives_grades) {
    return unchecked_outcome(id, why);
  }
  throw Error(
      "the check '{}' {}{}", id, why,
      check.finder == Finder::warnings
          ? ""
          : fmt::format("\nA newer version may: name it with {}.", tool_of(check.finder).variable));
}

Findings CodeKind::find(const CodeCheck& check, const Workbench& submission,
                        const CheckRunner& others) const {
  const auto& code =
      submission.once<Inspection>("", [&] { return Inspection(submission, m_stub); });
  const fs::path& tool = m_tools.at(check.finder);
  switch (check.finder) {
    case Finder::warnings:
      return all_warnings(code, check, others);
    case Finder::clang_tidy:
      return tidy_findings(code, tool, check.settings);
    case Finder::clang_format:
      return format_findings(code, tool, check.settings);
    default:
      break;
  }
  // The code is parsed once for the rules of all the checks.
  const auto& structure = submission.once<Structure>("", [&] {
    std::vector<Rule> all;
    for (const auto& [id, other] : m_checks) {
      all.insert(all.end(), other.rules.begin(), other.rules.end());
    }
    return Structure(code, tool, all);
  });
  return structure.broken(check.rules);
}

void CodeKind::write_handout(HandoutWriter& handout,
                             const BuildEnvironment& /*environment*/) const {
  for (const auto& [id, check] : m_checks) {
    const auto entry = handout.entry(id);
    if (!entry) {
      continue;
    }
    write_code_check(check, id, *entry, handout);
    if (check.finder != Finder::warnings) {
      // An autograder's set-up installs what this folder names.
      handout.add_file(std::string("packages/") + tool_of(check.finder).package, "\n");
    }
    if (!m_stub.empty()) {
      handout.top().table("handout").set_text("stub_code", handout.add_folder("code/stub", m_stub));
    }
  }
}

}  // namespace gradekit
