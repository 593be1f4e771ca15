#include "harness/checks/forbidden/forbidden_kind.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "harness/util/digest.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/check_runner.hpp"
#include "harness/workbench/programs.hpp"

namespace gradekit {
namespace {

bool forbids(const Forbidden& forbidden, const std::string& rule) {
  return rule.starts_with('<')
             ? std::ranges::count(forbidden.headers, rule.substr(1, rule.size() - 2)) > 0
             : std::ranges::count(forbidden.symbols, rule) > 0;
}

Outcome judge(const std::string& id, const Forbidden& forbidden, const std::vector<Build>& builds,
              const FileSet& solution) {
  std::set<std::string> rules;
  std::map<std::tuple<std::string, int, std::string>, LineNote> lines;
  for (const Build& build : builds) {
    for (const auto& [rule, note] : build.watched_uses) {
      if (forbids(forbidden, rule) && solution.contains(note.location.file)) {
        rules.insert(rule);
        lines[{note.location.file, note.location.line, rule}] = note;
      }
    }
  }
  if (rules.empty()) {
    const bool any_built = std::ranges::any_of(builds, &std::string::empty, &Build::failure);
    return any_built ? Outcome{id, CheckStatus::passed, 1} : unbuilt_outcome(id, builds.front());
  }
  Outcome outcome{.id = id, .status = CheckStatus::failed, .symptom = digest_of(rules)};
  Finding& finding = outcome.finding;
  finding.message = fmt::format("Your code uses {}, which this assignment forbids.",
                                join({rules.begin(), rules.end()}, " and "));
  finding.location = lines.begin()->second.location;
  for (const auto& [place, note] : lines) {
    finding.line_notes.push_back(note);
  }
  return outcome;
}

// A solution that is all templates is compiled only by tests. Hidden ones are left out, so that the
// verdict is the same in a handout.
std::vector<Build> builds_to_inspect(const CheckRunner& runner) {
  const Workbench& submission = runner.submission();
  const BuildRules& rules = submission.environment().specification().build;
  std::vector<RubricItem> open = runner.about(Aspect::behaviour);
  std::erase_if(open, [](const RubricItem& check) { return check.hidden; });
  std::vector<Build> builds = runner.builds(open);
  if (rules.programs.empty() || !rules.interface_text.empty()) {
    builds.push_back(submission.program());
  }
  for (const ProgramRules& program : rules.programs) {
    builds.push_back(submission.program(program.name));
  }
  return builds;
}

}  // namespace

Forbidden read_forbidden(const Table& table) {
  Forbidden forbidden{{}, table.texts("forbidden_symbols")};
  for (const std::string& header : table.texts("forbidden_headers")) {
    const bool bracketed = header.starts_with('<') && header.ends_with('>');
    forbidden.headers.push_back(bracketed ? header.substr(1, header.size() - 2) : header);
  }
  for (const char* key : {"forbidden_headers", "forbidden_symbols"}) {
    if (std::ranges::count(table.texts(key), "") > 0) {
      table.reject(key, "an empty name forbids nothing");
    }
  }
  // "std::vector<int>" and "sort()" stand for their names.
  for (std::string& symbol : forbidden.symbols) {
    symbol.erase(std::min(symbol.find_first_of("<(", 1), symbol.size()));
  }
  return forbidden;
}

void write_forbidden(const Forbidden& forbidden, const TomlWriter& table) {
  table.set_texts("forbidden_headers", forbidden.headers);
  table.set_texts("forbidden_symbols", forbidden.symbols);
}

bool ForbiddenKind::claims(const Table& entry) const {
  return entry.has("forbidden_headers") || entry.has("forbidden_symbols");
}

void ForbiddenKind::load(const Table& entry, const RubricItem& item, const AssignmentFile& file) {
  const Forbidden& forbidden = m_checks[item.id] = read_forbidden(entry);
  if (forbidden.empty()) {
    entry.reject("id", "this check forbids nothing");
  }
  Forbidden& watched = file.specification.build.watched;
  watched.headers = concatenate(watched.headers, forbidden.headers);
  watched.symbols = concatenate(watched.symbols, forbidden.symbols);
}

std::string ForbiddenKind::digest() const {
  return digest_of(m_checks);
}

std::vector<Outcome> ForbiddenKind::run(const Workbench& submission, RubricItems items,
                                        RunContext& context) const {
  const std::vector<Build> builds = builds_to_inspect(*context.others);
  std::vector<Outcome> outcomes;
  for (const RubricItem& item : items) {
    outcomes.push_back(judge(item.id, m_checks.at(item.id), builds, submission.files()));
  }
  return outcomes;
}

void ForbiddenKind::write_handout(HandoutWriter& handout,
                                  const BuildEnvironment& /*environment*/) const {
  for (const auto& [id, forbidden] : m_checks) {
    if (const auto entry = handout.entry(id)) {
      write_forbidden(forbidden, *entry);
    }
  }
}

}  // namespace gradekit
