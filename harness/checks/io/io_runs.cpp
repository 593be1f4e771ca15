#include "harness/checks/io/io_runs.hpp"

#include <algorithm>

#include "harness/checks/io/dialogue.hpp"
#include "harness/checks/io/fixtures.hpp"
#include "harness/checks/io/run_settings.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string read_expected_text(const Table& table, const std::string& key, const IoRun& run) {
  std::string text = table.text(key);
  if (run.comparison.mode == Comparison::Mode::pattern && !pattern_error(text).empty()) {
    table.reject(key, "this is not a pattern: " + pattern_error(text));
  }
  return text;
}

void read_dialogue(const Table& table, IoRun& run) {
  if (table.has("input")) {
    table.reject("input", "a run has either input or a dialogue, whose steps send the input");
  }
  if (run.comparison.tolerance || run.comparison.relative_tolerance) {
    table.reject("dialogue",
                 "a dialogue has no tolerance: give the run input and output, and echo = true");
  }
  run.terminal.echoes = true;
  for (const Table& entry : table.tables("dialogue")) {
    const std::string expect = entry.has("expect") ? read_expected_text(entry, "expect", run) : "";
    add_step(entry, {expect, entry.text("in_words", "")}, run);
  }
  if (run.terminal.ends_at_wait) {
    if (table.has("exit_code") && run.exit_code != IoRun::any_code) {
      table.reject("exit_code", "a dialogue that ends with 'waits' has no exit code");
    }
    run.exit_code = IoRun::any_code;
  }
}

void refuse_contradictions(const Table& table, const IoRun& run) {
  if (run.errors && run.terminal.merges_errors) {
    table.reject(
        "merge_errors",
        "with merge_errors, standard error is part of the output, and cannot be checked apart");
  }
  if (table.has("in_words") && run.comparison.mode != Comparison::Mode::pattern &&
      !table.has("run")) {
    table.reject("in_words", R"('in_words' describes a pattern, so it needs compare = "pattern")");
  }
}

class RunReader {
public:
  RunReader(const AssignmentFile& file, IoCheck& check)
      : m_file(file), m_home(file.home), m_check(check) {}

  void read(const Table& entry) {
    IoRun common;
    read_settings(entry, m_file, common);
    common.in_words = entry.text("in_words", "");
    for (const Table& table : entry.tables("run")) {
      m_check.runs.push_back(read_run(table, common));
    }
    for (const std::string& stem : find_stems(entry)) {
      m_check.runs.push_back(read_run_files(stem, common));
      refuse_contradictions(entry, m_check.runs.back());
    }
    if (m_check.runs.empty()) {
      entry.reject(entry.has("runs") ? "runs" : "run", "this check has no runs");
    }
  }

private:
  std::string read_expected_file(ExpectedFile file, IoRun& run, bool binary = false) {
    file.run = m_check.runs.size();
    m_check.expected_files.push_back(file);
    const std::string text = fs::exists(file.path) ? read_data(file.path, binary, m_file) : "";
    if (run.comparison.mode == Comparison::Mode::pattern && !pattern_error(text).empty()) {
      throw Error("{}: this is not a pattern: {}", m_home.show(file.path), pattern_error(text));
    }
    if (binary) {
      run.binary.push_back(text);
    }
    return text;
  }

  std::string read_expected(const Table& table, const std::string& key, ExpectedFile::Part part,
                            IoRun& run) {
    if (!table.is_text(key)) {
      const Table source = file_table(table, key);
      const fs::path path = (m_home.folder / source.text("file")).lexically_normal();
      return read_expected_file({path, part, key, table.where(key)}, run, source.flag("binary"));
    }
    return read_expected_text(table, key, run);
  }

  IoRun read_run(const Table& table, IoRun run) {
    run.name = table.text("name", "");
    read_settings(table, m_file, run);
    run.in_words = table.text("in_words", run.in_words);
    run.invocation.input = read_input(table, "input", m_file);
    if (table.has("dialogue")) {
      read_dialogue(table, run);
    }
    if (table.has("output")) {
      run.output = read_expected(table, "output", ExpectedFile::Part::output, run);
    }
    if (table.has("errors")) {
      run.errors = read_expected(table, "errors", ExpectedFile::Part::errors, run);
    }
    const Table writes = table.table("writes");
    for (const std::string& name : file_names(writes)) {
      run.writes[name] = read_expected(writes, name, ExpectedFile::Part::written, run);
    }
    table.reject_unknown_keys();
    refuse_contradictions(table, run);
    const bool checks_code =
        run.exit_code != IoRun::any_code && (run.exit_code != 0 || table.has("exit_code"));
    if (!run.output && !run.errors && run.writes.empty() && !checks_code && run.dialogue.empty() &&
        !m_check.rules.checker) {
      table.reject("", "this run expects nothing: give it output, errors, writes or an exit_code");
    }
    return run;
  }

  // The paths, less their extensions, of the .in and .args files that `runs` names.
  std::vector<std::string> find_stems(const Table& entry) {
    std::vector<std::string> stems;
    const std::vector<std::string> names = m_home.matches(entry, "runs");
    for (fs::path name : names) {
      const std::string extension = name.extension();
      const std::string stem = name.replace_extension();
      const bool has_input = fs::exists(m_home.folder / (stem + ".in")) ||
                             fs::exists(m_home.folder / (stem + ".args"));
      if (extension == ".out" && !has_input) {
        entry.reject("runs", fmt::format("{0}.out has no {0}.in or {0}.args", m_home.show(stem)));
      }
      if (has_input && std::ranges::count(stems, stem) == 0) {
        stems.push_back(stem);
      }
    }
    if (!names.empty() && stems.empty()) {
      entry.reject("runs", "no file here ends in .in or .args");
    }
    m_where = entry.where("runs");
    return stems;
  }

  IoRun read_run_files(const std::string& stem, IoRun run) {
    const auto path = [&](const char* extension) { return m_home.folder / (stem + extension); };
    run.name = fs::path(stem).filename();
    if (fs::exists(path(".in"))) {
      run.invocation.input = read_data(path(".in"), false, m_file);
    }
    if (fs::exists(path(".args"))) {
      const auto words = split_arguments(read_text(path(".args")));
      if (!words) {
        throw Error("{}.args: a quote is never closed", m_home.show(stem));
      }
      run.invocation.args = *words;
    }
    if (fs::exists(path(".code"))) {
      const auto code = parse_exit_code(trim(read_text(path(".code"))));
      if (!code) {
        throw Error("{}.code: this must hold 0 to 255, nonzero or any", m_home.show(stem));
      }
      run.exit_code = *code;
    }
    if (!m_check.rules.checker || fs::exists(path(".out"))) {
      run.output = read_expected_file({path(".out"), ExpectedFile::Part::output, "", m_where}, run);
    }
    if (fs::exists(path(".err"))) {
      run.errors = read_expected_file({path(".err"), ExpectedFile::Part::errors, "", m_where}, run);
    }
    return run;
  }

  const AssignmentFile& m_file;
  const BaseFolder& m_home;
  IoCheck& m_check;
  std::string m_where;
};

void write_run(const IoRun& run, const TomlWriter& table, HandoutWriter& handout) {
  table.set_text("name", run.name);
  table.set_texts("args", run.invocation.args);
  if (run.dialogue.empty()) {
    handout.set_bytes(table, "input", run.invocation.input);
  }
  for (const DialogueStep& step : run.dialogue) {
    write_step(step, table.append("dialogue"));
  }
  if (run.comparison.mode == Comparison::Mode::pattern) {
    table.set_text("in_words", run.in_words);
  }
  const auto set_expected = [&](const TomlWriter& to, const std::string& key,
                                const std::string& bytes) {
    if (std::ranges::count(run.binary, bytes) == 0) {
      handout.set_bytes(to, key, bytes);
      return;
    }
    to.table(key).set_text("file", handout.add_file("data/" + digest_of(bytes), bytes));
    to.table(key).set_flag("binary", true);
  };
  for (const auto& [key, text] : {std::pair{"output", run.output}, {"errors", run.errors}}) {
    if (text) {
      set_expected(table, key, *text);
    }
  }
  for (const auto& [name, bytes] : run.writes) {
    set_expected(table.table("writes"), name, bytes);
  }
  write_fixtures(run, table, handout);
  write_settings(run, table);
}

}  // namespace

IoCheck read_io_check(const Table& entry, const AssignmentFile& file) {
  IoCheck check{IoRules(entry, file)};
  RunReader(file, check).read(entry);
  return check;
}

void write_io_check(const IoCheck& check, const TomlWriter& entry, HandoutWriter& handout,
                    const BuildEnvironment& environment) {
  check.rules.write(entry, handout, environment);
  for (const IoRun& run : check.runs) {
    write_run(run, entry.append("run"), handout);
  }
}

}  // namespace gradekit
