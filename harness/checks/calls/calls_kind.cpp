#include "harness/checks/calls/calls_kind.hpp"

#include <algorithm>

#include "harness/checks/calls/calls_reproducer.hpp"
#include "harness/checks/calls/judge_builder.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/build_command.hpp"

namespace gradekit {

void CallsKind::load_tables(const AssignmentFile& file) {
  m_rules = read_judge_rules(file);
  const std::string where = file.top.where();
  m_file_name = where.substr(0, where.rfind(':'));
  for (const Table& entry : file.top.tables("check")) {
    m_all_ids.push_back(entry.text("id"));
  }
}

bool CallsKind::claims(const Table& /*entry*/) const {
  return true;
}

void CallsKind::load(const Table& entry, const RubricItem& item, const AssignmentFile& /*file*/) {
  if (entry.flag("partial")) {
    entry.reject("partial", "only a check with runs or tests can give a part of its points");
  }
  m_items.push_back(item);
  m_first_entry = m_first_entry.value_or(entry);
}

void CallsKind::require_complete(const AssignmentFile& /*file*/) const {
  if (m_first_entry && !has_judge()) {
    m_first_entry->reject("id",
                          "nothing says what this check does: give it 'run', 'runs' or 'tests', or "
                          "write it as a TEST in the 'sources' of [judge]");
  }
}

std::string CallsKind::digest() const {
  std::vector<std::string> parts;
  parts.reserve(m_rules.cases.size() + 2);
  for (const CaseFile& file : m_rules.cases) {
    parts.push_back(digest_of(file.text, file.hidden));
  }
  for (const fs::path& file : {m_rules.prebuilt_judge, m_rules.prebuilt_reference}) {
    parts.push_back(digest_of(try_read_file(file).value_or("")));
  }
  return digest_of(m_rules.files, m_rules.sources, parts, m_rules.recorded, m_judge_key);
}

void CallsKind::prepare(BuildEnvironment& environment, const Workbench* reference) {
  if (!has_judge()) {
    return;
  }
  m_judge_key = judge_key(m_rules);
  m_judge = std::make_shared<Judge>(m_rules, environment,
                                    reference != nullptr ? reference->files() : FileSet());
  environment.declare_methods(m_judge->description().methods);
  match_rubric(m_judge->description().checks);
}

void CallsKind::match_rubric(const std::vector<DefinedCheck>& defined) const {
  std::vector<std::string> unlisted;
  for (const DefinedCheck& check : defined) {
    if (std::ranges::count(m_all_ids, check.id) == 0) {
      unlisted.push_back(check.id);
    }
  }
  for (const RubricItem& item : m_items) {
    if (std::ranges::count(defined, item.id, &DefinedCheck::id) == 0) {
      throw Error("{}: the rubric entry '{}' has no check: no source defines TEST({}){}",
                  item.where, item.id, replace_all(item.id, ".", ", "),
                  suggestion(item.id, unlisted));
    }
  }
  // A handout's judge may hold more than its rubric does.
  if (!unlisted.empty() && m_rules.prebuilt_judge.empty()) {
    const Location& place = std::ranges::find(defined, unlisted[0], &DefinedCheck::id)->location;
    throw Error("{}:{}: the check '{}' has no rubric entry: add a [[check]] with that id to {}",
                (m_rules.folder / place.file).lexically_normal().string(), place.line, unlisted[0],
                m_file_name);
  }
}

std::vector<Outcome> CallsKind::run(const Workbench& submission, RubricItems items,
                                    RunContext& context) const {
  std::vector<CheckRequest> requests;
  for (const RubricItem& item : items) {
    requests.push_back({item.id, item.hidden, context.reproduce && !item.hidden});
  }
  std::vector<Outcome> outcomes = m_judge->run_checks(submission, requests, context.seed);
  for (Outcome& outcome : outcomes) {
    if (outcome.status == CheckStatus::not_checked) {
      outcome = unrecorded_outcome(outcome.id, context.seed != m_rules.recorded.seed);
    }
    if (std::string& call = outcome.finding.call;
        call.starts_with("./") || call.starts_with("printf ")) {
      call.insert(0, build_command(submission, "", outcome) + '\n');
    }
    complete_reproducer(outcome.reproducer, submission);
    if (outcome.is_cheap_failure()) {
      outcome.runs = {{.request = outcome.id, .symptom = outcome.symptom}};
    }
  }
  return outcomes;
}

void CallsKind::write_handout(HandoutWriter& handout, const BuildEnvironment& environment) const {
  std::vector<std::string> omitted;
  std::vector<std::string> kept;
  for (const RubricItem& item : m_items) {
    (handout.withholds(item) ? omitted : kept).push_back(item.id);
  }
  if (kept.empty()) {
    return;
  }
  write_judge_table(handout, environment.specification().build);
  const TomlWriter table = handout.top().table("handout");
  table.set_text("judge", handout.add_program("judge", m_judge->public_copy(environment, omitted)));
  handout.note_disclosure("the judge of the public checks, as machine code");
  const Executable reference = m_judge->reference_program(environment);
  if (reference.path.empty()) {
    return;
  }
  if (handout.carries_reference()) {
    table.set_text("reference", handout.add_program("reference", read_file(reference.path)));
    handout.note_disclosure("the reference as a program, which answers any input");
    return;
  }
  const RecordedChecks recorded = m_judge->record(environment, kept, handout.seed());
  table.set_text("answers", handout.add_recording("calls", wire::encode(recorded)));
  if (std::ranges::any_of(recorded.checks, [](auto& one) { return !one.second.answers.empty(); })) {
    handout.note_disclosure(
        "the reference's answers to the calls of public checks, and to smaller ones");
  }
}

std::optional<RepeatedRun> CallsKind::repeat(const Workbench& submission,
                                             const std::string& request, std::uint64_t seed) const {
  const Workbench usual(submission.environment().in_variant({}), submission.files());
  Reproducer reproducer =
      m_judge->run_checks(usual, {{request, false, true}}, seed).front().reproducer;
  complete_reproducer(reproducer, usual);
  return run_reproducer(reproducer, submission);
}

void CallsKind::note_data(HandoutWriter& handout) const {
  for (const CaseFile& file : m_rules.cases) {
    handout.note_data(file, {"the hidden cases of " + file.name, file.text});
  }
  if (!m_judge) {
    return;
  }
  // The public judge lacks a source whose checks are all withheld.
  std::map<std::string, bool> has_public_check;
  for (const DefinedCheck& check : m_judge->description().checks) {
    const bool is_kept = handout.entry(check.id).has_value();
    has_public_check[check.location.file] |= is_kept;
    if (!is_kept && m_rules.files.contains(check.location.file)) {
      handout.note_data(RubricItem{.hidden = true}, {fmt::format("the hidden check '{}'", check.id),
                                                     m_rules.files.at(check.location.file)});
    }
  }
  if (std::ranges::none_of(has_public_check, [](const auto& file) { return file.second; })) {
    return;
  }
  const SourceTree tree(m_rules.files);
  for (const std::string& source : m_rules.sources) {
    if (!has_public_check.contains(source) || has_public_check[source]) {
      handout.note_compiled(tree.view_of(source));
    }
  }
}

void CallsKind::write_judge_table(HandoutWriter& handout, const BuildRules& build) const {
  const TomlWriter table = handout.top().table("judge");
  if (const fs::path name = build.interface_name; !name.empty()) {
    const std::string path = stays_inside(name) ? name : name.filename();
    handout.add_in_place({{path, build.interface_text}});
    table.set_text("interface", path);
  }
  table.set_texts("headers", build.headers);
  std::vector<std::string> cases;
  std::vector<std::string> hidden_cases;
  for (const CaseFile& file : m_rules.cases) {
    if (!handout.withholds(file)) {
      const std::string name = fs::path(file.name).filename();
      const std::size_t number = cases.size() + hidden_cases.size() + 1;
      (file.hidden ? hidden_cases : cases)
          .push_back(handout.add_file(fmt::format("cases/{}-{}", number, name), file.text));
    }
  }
  table.set_texts("cases", cases);
  table.set_texts("hidden_cases", hidden_cases);
}

}  // namespace gradekit
