#include "harness/checks/io/io_runs.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr int highest_code = 255;
// The values of `compare`, in the order of Comparison::Mode.
constexpr const char* comparison_modes[] = {"lines", "exact", "words", "pattern"};

std::string read_data(const fs::path& path, bool binary) {
  std::string bytes = read_file(path);
  std::string text = decode_text(bytes).text;
  return binary || text.find('\0') != std::string::npos ? bytes : text;
}

std::optional<int> parse_exit_code(std::string_view text) {
  if (text == "any" || text == "nonzero") {
    return text == "any" ? IoRun::any_code : IoRun::nonzero_code;
  }
  int code = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), code);
  const bool valid = error == std::errc() && end == text.data() + text.size();
  return valid && code >= 0 && code <= highest_code ? std::optional(code) : std::nullopt;
}

// Words as a shell splits them, with quotes and backslashes but nothing expanded.
std::optional<std::vector<std::string>> split_arguments(std::string_view text) {
  std::vector<std::string> words;
  char quote = 0;
  bool in_word = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(letter)) != 0) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) {
      words.emplace_back();
    }
    const bool escapes = letter == '\\' && i + 1 < text.size() &&
                         (quote == 0 || (quote == '"' && contains("\"\\", text.substr(i + 1, 1))));
    if (escapes) {
      words.back() += text[++i];
    } else if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
    } else {
      words.back() += letter;
    }
  }
  return quote == 0 ? std::optional(words) : std::nullopt;
}

void read_tolerance(const Table& table, std::string_view key, std::optional<double>& tolerance) {
  if (table.has(key)) {
    tolerance = table.number(key);
    if (*tolerance < 0) {
      table.reject(key, "a tolerance cannot be negative");
    }
  }
}

void read_comparison(const Table& table, Comparison& comparison) {
  if (table.has("compare")) {
    const auto found = std::ranges::find(comparison_modes, table.text("compare"));
    if (found == std::end(comparison_modes)) {
      table.reject("compare", R"('compare' must be "lines", "exact", "words" or "pattern")");
    }
    comparison.mode = static_cast<Comparison::Mode>(found - std::begin(comparison_modes));
  }
  comparison.ignore_case = table.flag("ignore_case", comparison.ignore_case);
  read_tolerance(table, "tolerance", comparison.tolerance);
  read_tolerance(table, "relative_tolerance", comparison.relative_tolerance);
  if (comparison.mode == Comparison::Mode::pattern &&
      (comparison.tolerance || comparison.relative_tolerance)) {
    table.reject("compare", "a pattern cannot have a tolerance");
  }
}

class RunReader {
public:
  RunReader(const BaseFolder& home, IoCheck& check) : m_home(home), m_check(check) {}

  void read(const Table& entry) {
    IoRun common;
    read_settings(entry, common);
    for (const Table& table : entry.tables("run")) {
      m_check.runs.push_back(read_run(table, common));
    }
    for (const std::string& stem : find_stems(entry)) {
      m_check.runs.push_back(read_run_files(stem, common));
    }
    if (m_check.runs.empty()) {
      entry.reject(entry.has("runs") ? "runs" : "run", "this check has no runs");
    }
  }

private:
  // A string, or `{ file = "..." }`.
  std::string read_input(const Table& table, const std::string& key) const {
    if (!table.has(key) || table.is_text(key)) {
      return table.text(key, "");
    }
    const Table source = file_table(table, key);
    return read_data(m_home.existing_file(source, "file"), source.flag("binary"));
  }

  static Table file_table(const Table& table, const std::string& key) {
    try {
      table.table(key).text("file");
    } catch (const Error&) {
      table.reject(key,
                   fmt::format("'{}' must be text in quotes, or {{ file = \"name\" }}{}", key,
                               table.is_list(key) ? "" : "; put quotes round a key with a dot"));
    }
    return table.table(key);
  }

  static std::vector<std::string> file_names(const Table& files) {
    for (const std::string& name : files.keys()) {
      if (!stays_inside(name) || fs::path(name).lexically_normal() != name) {
        files.reject(name, "this must be a plain path within the program's working folder");
      }
    }
    return files.keys();
  }

  std::string read_expected_file(ExpectedFile file, const IoRun& run, bool binary = false) {
    file.run = m_check.runs.size();
    m_check.expected_files.push_back(file);
    const std::string text = fs::exists(file.path) ? read_data(file.path, binary) : "";
    if (run.comparison.mode == Comparison::Mode::pattern && !pattern_error(text).empty()) {
      throw Error("{}: this is not a pattern: {}", m_home.show(file.path), pattern_error(text));
    }
    return text;
  }

  std::string read_expected(const Table& table, const std::string& key, ExpectedFile::Part part,
                            const IoRun& run) {
    if (!table.is_text(key)) {
      const Table source = file_table(table, key);
      const fs::path path = (m_home.folder / source.text("file")).lexically_normal();
      return read_expected_file({path, part, key, table.where(key)}, run, source.flag("binary"));
    }
    const std::string text = table.text(key);
    if (run.comparison.mode == Comparison::Mode::pattern && !pattern_error(text).empty()) {
      table.reject(key, "this is not a pattern: " + pattern_error(text));
    }
    return text;
  }

  // What a check may set for all its runs, and a run for itself.
  void read_settings(const Table& table, IoRun& run) const {
    if (table.is_text("args")) {
      const auto words = split_arguments(table.text("args"));
      if (!words) {
        table.reject("args", "a quote is never closed");
      }
      run.invocation.args = *words;
    } else if (table.has("args")) {
      run.invocation.args = table.texts("args");
    }
    const Table files = table.table("files");
    for (const std::string& name : file_names(files)) {
      run.invocation.files[name] = read_input(files, name);
    }
    if (table.has("exit_code")) {
      const auto code =
          parse_exit_code(table.is_text("exit_code") ? table.text("exit_code")
                                                     : std::to_string(table.integer("exit_code")));
      if (!code) {
        table.reject("exit_code", R"('exit_code' must be 0 to 255, "nonzero" or "any")");
      }
      run.exit_code = *code;
    }
    read_comparison(table, run.comparison);
  }

  IoRun read_run(const Table& table, IoRun run) {
    run.name = table.text("name", "");
    read_settings(table, run);
    run.invocation.input = read_input(table, "input");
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
    const bool checks_code =
        run.exit_code != IoRun::any_code && (run.exit_code != 0 || table.has("exit_code"));
    if (!run.output && !run.errors && run.writes.empty() && !checks_code) {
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
      run.invocation.input = read_data(path(".in"), false);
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
    run.output = read_expected_file({path(".out"), ExpectedFile::Part::output, "", m_where}, run);
    if (fs::exists(path(".err"))) {
      run.errors = read_expected_file({path(".err"), ExpectedFile::Part::errors, "", m_where}, run);
    }
    return run;
  }

  const BaseFolder& m_home;
  IoCheck& m_check;
  std::string m_where;
};

void write_run(const IoRun& run, const TomlWriter& table, HandoutWriter& handout) {
  table.set_text("name", run.name);
  table.set_texts("args", run.invocation.args);
  handout.set_bytes(table, "input", run.invocation.input);
  for (const auto& [key, text] : {std::pair{"output", run.output}, {"errors", run.errors}}) {
    if (text) {
      handout.set_bytes(table, key, *text);
    }
  }
  for (const auto& [key, files] :
       {std::pair{"files", run.invocation.files}, {"writes", run.writes}}) {
    for (const auto& [name, bytes] : files) {
      handout.set_bytes(table.table(key), name, bytes);
    }
  }
  if (run.exit_code >= 0) {
    table.set_integer("exit_code", run.exit_code);
  } else {
    table.set_text("exit_code", run.exit_code == IoRun::any_code ? "any" : "nonzero");
  }
  const Comparison& comparison = run.comparison;
  table.set_text("compare", comparison_modes[static_cast<int>(comparison.mode)]);
  table.set_flag("ignore_case", comparison.ignore_case);
  for (const auto& [key, tolerance] : {std::pair{"tolerance", comparison.tolerance},
                                       {"relative_tolerance", comparison.relative_tolerance}}) {
    if (tolerance) {
      table.set_number(key, *tolerance);
    }
  }
}

}  // namespace

IoCheck read_io_check(const Table& entry, const BaseFolder& home) {
  IoCheck check;
  RunReader(home, check).read(entry);
  check.partial = entry.flag("partial");
  return check;
}

void write_io_check(const IoCheck& check, const TomlWriter& entry, HandoutWriter& handout) {
  entry.set_flag("partial", check.partial);
  for (const IoRun& run : check.runs) {
    write_run(run, entry.append("run"), handout);
  }
}

}  // namespace gradekit
