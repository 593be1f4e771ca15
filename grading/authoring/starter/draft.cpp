#include "grading/authoring/starter/draft.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cctype>

#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* sample_check = R"(
# [[check]]
# id = "program.example"
# points = 1
# run = [{ input = "1 2\n", output = "3\n" }]
)";

std::string suite_tables(const DraftChecks& checks) {
  std::map<std::string, DraftChecks> suites;
  for (const DraftCheck& check : checks) {
    if (!check.suite.empty()) {
      suites[check.suite].push_back(check);
    }
  }
  std::string text;
  for (const auto& [keys, members] : suites) {
    std::vector<std::string> files;
    std::vector<std::string> ungraded;
    for (const DraftCheck& check : members) {
      files.push_back(check.subject);
      ungraded.insert(ungraded.end(), check.ungraded.begin(), check.ungraded.end());
    }
    text += "\n[[suite]]\n" + list_line("files", files, suite_folder) + keys +
            list_line("ungraded", ungraded);
  }
  return text;
}

std::string check_table(const DraftCheck& check) {
  return fmt::format("[[check]]\nid = {}\npoints = {}\n{}", in_quotes(check.id),
                     format_points(check.points), check.keys);
}

}  // namespace

void DraftFolder::copy(const std::string& file, const std::string& to) {
  write_file(path / to, course.files.at(file));
  if (course.executables.contains(file)) {
    make_executable(path / to);
  }
  places.emplace(file, to);
}

void DraftFolder::remove_unused(const std::string& toml) {
  const auto is_named = [&](const std::string& place) {
    return contains(toml, '"' + place + '"') || contains(toml, '"' + place + '/');
  };
  std::vector<std::string> candidates;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(path / "runs", error)) {
    candidates.push_back(entry.path().lexically_relative(path));
  }
  candidates.insert(candidates.end(), {"runs", "files", "hidden-files", "answers", "checkers"});
  for (const std::string& place : candidates) {
    if (!is_named(place)) {
      fs::remove_all(path / place);
    }
  }
}

void DraftFolder::account_for_files() {
  std::vector<std::string> unused;
  for (const auto& [file, bytes] : course.files) {
    if (places.contains(file) && fs::exists(path / places.at(file))) {
      continue;
    }
    places.erase(file);
    if (const std::string place =
            (fs::exists(path / "stub" / file) ? "stub/" : suite_folder) + file;
        fs::exists(path / place)) {
      places[file] = place;
    } else {
      unused.push_back(file);
      copy(file, "unused/" + file);
    }
  }
  if (!unused.empty()) {
    notes.push_back(fmt::format("No check uses {}: see unused/.", short_list(unused, 20)));
  }
  for (const auto& [file, reason] : course.set_aside) {
    places[file] = fmt::format("({})", reason);
  }
  std::string text = join(notes, "\n") + "\n\nWhere each file went:\n";
  for (const auto& [file, place] : places) {
    text += fmt::format("  {:<40} {}\n", file, place);
  }
  write_file(path / "NOTES.txt", printable(text));
  notes.emplace_back("NOTES.txt says where each file went.");
}

std::string tables_of(const DraftChecks& checks) {
  if (checks.empty()) {
    return sample_check;
  }
  const bool any_works = std::ranges::any_of(checks, &DraftCheck::works);
  DraftChecks active;
  std::string text;
  for (const DraftCheck& check : checks) {
    text += '\n';
    if (!check.works()) {
      text += as_comment("The solution fails this check. " + check.failure);
    } else if (check.tests_nothing()) {
      text += as_comment(check.wrong_solution() + " passes this check, so it tests nothing yet.");
    }
    if (check.works() || !any_works) {
      active.push_back(check);
      text += check_table(check);
    } else {
      text += as_comment(suite_tables({check}) + check_table(check));
    }
  }
  return suite_tables(active) + text;
}

std::string in_quotes(const std::string& text) {
  if (contains(text, "\\") && !contains(text, "'") && printable_line(text) == text) {
    return '\'' + text + '\'';
  }
  std::string quoted = "\"";
  for (const char letter : text) {
    if (std::iscntrl(static_cast<unsigned char>(letter)) != 0) {
      quoted += letter == '\n' ? "\\n" : fmt::format("\\u{:04x}", static_cast<int>(letter));
    } else {
      quoted += (letter == '"' || letter == '\\' ? "\\" : "") + std::string(1, letter);
    }
  }
  return quoted + '"';
}

std::string list_line(const std::string& key, std::vector<std::string> values,
                      const std::string& prefix) {
  for (std::string& value : values) {
    value = in_quotes(prefix + value);
  }
  const std::string line = fmt::format("{} = [{}]\n", key, join(values, ", "));
  constexpr std::size_t width = 100;
  if (line.size() <= width) {
    return values.empty() ? "" : line;
  }
  std::vector<std::string> rows;
  for (const std::string& value : values) {
    if (rows.empty() || rows.back().size() + value.size() + 2 > width) {
      rows.emplace_back(" ");
    }
    rows.back() += ' ' + value + ',';
  }
  return fmt::format("{} = [\n{}\n]\n", key, join(rows, "\n"));
}

std::string as_comment(const std::string& text) {
  std::string comment;
  for (const std::string& line : split_lines(printable(text))) {
    comment += line.empty() ? "#\n" : "# " + line + '\n';
  }
  return comment;
}

std::string as_id(std::string name) {
  std::ranges::replace_if(
      name, [](char c) { return std::isalnum(static_cast<unsigned char>(c)) == 0 && c != '-'; },
      '_');
  return name;
}

std::string new_check_id(const std::string& group, const std::string& path,
                         const DraftChecks& checks) {
  std::string id = group + '.' + as_id(fs::path(path).stem());
  for (std::string longer = group + '.' + as_id(path);
       std::ranges::count(checks, id, &DraftCheck::id) > 0; longer += '_') {
    id = longer;
  }
  return id;
}

std::string hidden_key(const std::string& path) {
  static const RE2 word(R"((?i)(?:^|[^a-z])(?:hidden|secret|private)(?:tests?)?(?:[^a-z]|$))");
  return RE2::PartialMatch(path, word) ? "hidden = true\n" : "";
}

std::string reason_of(const Outcome& outcome) {
  const Finding& finding = outcome.finding;
  std::string text = finding.message;
  if (finding.location.line > 0) {
    text += fmt::format(" ({}:{})", finding.location.file, finding.location.line);
  }
  for (const auto& [label, part] : {std::pair{"Expected: ", &finding.expected},
                                    {"Actual: ", &finding.actual},
                                    {"", &finding.details}}) {
    if (!trim(*part).empty()) {
      text += fmt::format("\n{}{}", label, abridge(trim(*part), 400));
    }
  }
  return text;
}

}  // namespace gradekit
