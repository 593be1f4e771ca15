#include "harness/workbench/handout_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"
#include "harness/workbench/assignment_file.hpp"

namespace gradekit {
namespace {

// What is added in place may have any name, so all else goes in here.
const std::string own_folder = "gradekit-files/";

}  // namespace

Outcome unrecorded_outcome(const std::string& id, bool has_other_seed) {
  return {.id = id,
          .status = CheckStatus::not_checked,
          .finding = {
              has_other_seed
                  ? "With --seed this needs the reference solution, which is not in the handout."
                  : "This needs the reference solution, which is not in the handout."}};
}

HandoutWriter::HandoutWriter(const Rubric& rubric, std::uint64_t seed, HiddenChecks hidden,
                             ReferenceProgram reference)
    : m_seed(seed), m_hidden(hidden), m_reference(reference) {
  m_top.set_integer("format", 1);
  m_top.set_text("name", rubric.name);
  m_top.set_text("title", rubric.title);
  m_top.set_integer("seed", static_cast<std::int64_t>(seed));
  double withheld = 0;
  for (const RubricItem& item : rubric.checks) {
    if (withholds(item)) {
      withheld += item.extra_credit ? 0 : item.points;
      continue;
    }
    const TomlWriter entry = m_top.append("check");
    entry.set_text("id", item.id);
    entry.set_text("title", item.title);
    entry.set_text("hint", item.hint);
    entry.set_number("points", item.points);
    entry.set_flag("hidden", item.hidden);
    write_sanitizers(item.sanitizers, entry);
    entry.set_flag("extra_credit", item.extra_credit);
    entry.set_texts("depends_on", item.depends_on);
    m_entries.emplace(item.id, entry);
  }
  m_top.table("handout").set_number("withheld_points", std::round(withheld * 100) / 100);
  m_top.table("handout").set_flag("gives_grades", hidden == HiddenChecks::keep);
}

std::optional<TomlWriter> HandoutWriter::entry(const std::string& id) const {
  const auto found = m_entries.find(id);
  return found == m_entries.end() ? std::nullopt : std::optional(found->second);
}

std::string HandoutWriter::add_file(const std::string& name, const std::string& bytes) {
  m_part.files[own_folder + name] = bytes;
  return own_folder + name;
}

std::string HandoutWriter::add_program(const std::string& name, const std::string& bytes) {
  return m_part.programs.emplace_back(add_file(name, bytes));
}

std::string HandoutWriter::add_recording(const std::string& name, const std::string& bytes) {
  return *m_part.recordings.insert(add_file(name, bytes)).first;
}

std::string HandoutWriter::add_folder(const std::string& name, const FileSet& files) {
  for (const auto& [path, bytes] : files) {
    add_file(fs::path(name) / path, bytes);
  }
  return own_folder + name;
}

void HandoutWriter::add_in_place(const FileSet& files) {
  m_part.files.insert(files.begin(), files.end());
}

FileSet HandoutWriter::added_in_place() const {
  FileSet files;
  std::ranges::copy_if(m_part.files, std::inserter(files, files.end()),
                       [](const auto& file) { return !file.first.starts_with(own_folder); });
  return files;
}

void HandoutWriter::set_bytes(const TomlWriter& table, const std::string& key,
                              const std::string& bytes) {
  if (is_valid_utf8(bytes) && bytes.find('\0') == std::string::npos) {
    table.set_text(key, bytes);
    return;
  }
  const TomlWriter source = table.table(key);
  source.set_text("file", add_file(fmt::format("data/{}", m_part.files.size()), bytes));
  source.set_flag("binary", true);
}

void HandoutWriter::note_compiled(const FileSet& sources) {
  m_part.compiled.insert(sources.begin(), sources.end());
}

void HandoutWriter::note_disclosure(std::string what) {
  m_part.disclosures.insert(std::move(what));
}

PublicPart HandoutWriter::finish() {
  const std::set<std::string_view> shown(m_part.shown.begin(), m_part.shown.end());
  std::set<std::string> shared;
  for (const Secret& secret : m_part.secrets) {
    if (!secret.file_name.empty() && shown.contains(secret.text)) {
      shared.insert(secret.file_name);
    }
  }
  if (!shared.empty()) {
    note_disclosure("what a hidden check shares with public ones: " +
                    short_list({shared.begin(), shared.end()}, 6));
  }
  m_part.files["assignment.toml"] = m_top.text();
  return std::move(m_part);
}

}  // namespace gradekit
