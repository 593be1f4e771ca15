#include "harness/checks/io/run_settings.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "harness/checks/io/fixtures.hpp"
#include "harness/source/pasted_text.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr int highest_code = 255;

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

}  // namespace

std::string read_data(const fs::path& path, bool binary, const AssignmentFile& file) {
  std::string bytes = read_file(path);
  const DecodedText decoded = decode_text(bytes, file.specification.build.encoding);
  if (binary || !is_text(decoded.text)) {
    return bytes;
  }
  if (decoded.decoding == Decoding::assumed) {
    tell_of_guess(path);
  }
  return decoded.text;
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

std::string read_input(const Table& table, const std::string& key, const AssignmentFile& file) {
  if (!table.has(key) || table.is_text(key)) {
    return table.text(key, "");
  }
  const Table source = file_table(table, key);
  return read_data(file.home.existing_file(source, "file"), source.flag("binary"), file);
}

Table file_table(const Table& table, const std::string& key) {
  try {
    table.table(key).text("file");
  } catch (const Error&) {
    table.reject(key, fmt::format("'{}' must be text in quotes, or {{ file = \"name\" }}{}", key,
                                  table.is_list(key) ? "" : "; put quotes round a key with a dot"));
  }
  return table.table(key);
}

std::vector<std::string> file_names(const Table& files) {
  for (const std::string& name : files.keys()) {
    if (!stays_inside(name) || fs::path(name).lexically_normal() != name) {
      files.reject(name, "this must be a plain path within the program's working folder");
    }
  }
  return files.keys();
}

std::vector<std::string> read_arguments(const Table& table) {
  const auto words =
      table.is_text("args") ? split_arguments(table.text("args")) : table.texts("args");
  if (!words) {
    table.reject("args", "a quote is never closed");
  }
  return *words;
}

void read_settings(const Table& table, const AssignmentFile& file, IoRun& run) {
  if (table.has("args")) {
    run.invocation.args = read_arguments(table);
  }
  read_fixtures(table, file, run);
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
  run.terminal.echoes = table.flag("echo", run.terminal.echoes);
  run.terminal.merges_errors = table.flag("merge_errors", run.terminal.merges_errors);
}

void write_settings(const IoRun& run, const TomlWriter& table) {
  if (run.exit_code >= 0) {
    table.set_integer("exit_code", run.exit_code);
  } else {
    table.set_text("exit_code", run.exit_code == IoRun::any_code ? "any" : "nonzero");
  }
  table.set_flag("echo", run.terminal.echoes);
  table.set_flag("merge_errors", run.terminal.merges_errors);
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

}  // namespace gradekit
