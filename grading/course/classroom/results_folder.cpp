#include "grading/course/classroom/results_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <iostream>

#include <unistd.h>
#include "grading/course/classroom/doubts.hpp"
#include "grading/course/classroom/folder_files.hpp"
#include "grading/course/classroom/grade_changes.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* lock_name = ".gradekit-lock";
constexpr const char* unfinished_name = "state/unfinished";
constexpr const char* base_code_name = "state/base-code.txt";
constexpr const char* own_folders[] = {"results", "pages", "state"};

// A killed run may have left some.
void remove_drafts(const fs::path& results) {
  for (const char* name : own_folders) {
    for (const fs::path& file : listing(results / name)) {
      if (file.filename().string().starts_with('.') && file.extension() == ".tmp") {
        unlink(file.c_str());
      }
    }
  }
}

// An earlier release wrote fewer columns.
bool is_left_part(const std::string& part, const std::string& sheet) {
  return std::ranges::equal(split_lines(part), split_lines(sheet),
                            [](const std::string& left, const std::string& whole) {
                              return (whole + ',').starts_with(left + ',');
                            });
}

std::string describe(const Shard& shard) {
  return shard.count == 1 ? "a whole class" : "shard " + shard.text();
}

}  // namespace

ResultsFolder::ResultsFolder(fs::path path, Use use) : m_path(std::move(path)) {
  const fs::path manifest = m_path / manifest_file_name;
  if (use == Use::write) {
    if (!is_new_or_ours(m_path)) {
      require_unused(m_path, {"grades.csv", "index.html", "results", "pages", "state"},
                     "gradekit's");
    }
    make_private_folder(m_path);
  } else if (!is_there(manifest)) {
    throw Error("{} is not a folder of results: it has no {}", m_path.string(), manifest_file_name);
  }
  lock(use);
  if (is_there(manifest)) {
    try {
      m_manifest = manifest_from_json(read_file(manifest), manifest);
    } catch (const Error& error) {
      throw Error("{}\nIf it is damaged, delete it and grade again with your roster and policy.",
                  error.what());
    }
  }
  if (use != Use::write && !is_finished(m_path)) {
    throw Error("the last run in {} ({}) did not finish: run the same command again",
                m_path.string(), describe(m_manifest->shard));
  }
  if (use == Use::update) {
    m_origins = m_manifest->inputs;
  }
}

void ResultsFolder::lock(Use use) {
  const fs::path path = m_path / lock_name;
  const bool writes = use != Use::read;
  m_lock = Fd(open(path.c_str(), (writes ? O_RDWR | O_CREAT : O_RDONLY) | O_CLOEXEC, 0600));
  if (!m_lock && writes) {
    throw_system_error("cannot write " + path.string());
  }
  wait_for_lock(m_lock, writes ? LOCK_EX : LOCK_SH, m_path);
}

void ResultsFolder::require_whole_class() const {
  if (const Shard shard = m_manifest->shard; shard.count > 1) {
    throw Error("{} holds only shard {}: merge the shards first", m_path.string(), shard.text());
  }
}

fs::path ResultsFolder::input_copy(const std::string& kind) const {
  return m_path / "state" / (kind + (kind == "policy" ? ".toml" : ".csv"));
}

Inputs ResultsFolder::input_copies() const {
  Inputs inputs;
  for (const char* kind : {"roster", "policy", "tournament"}) {
    if (m_manifest && m_manifest->inputs.contains(kind)) {
      inputs[kind] = {m_manifest->inputs.at(kind), input_copy(kind), read_file(input_copy(kind)),
                      m_manifest->encoding()};
    }
  }
  return inputs;
}

std::optional<std::string> ResultsFolder::read_base_code() const {
  return try_read_file(m_path / base_code_name);
}

void ResultsFolder::store_base_code(const std::string& code) const {
  write_if_changed(m_path / base_code_name, code);
}

void ResultsFolder::begin(const ClassManifest& header, const Inputs& inputs) {
  if (m_manifest && m_manifest->assignment != header.assignment) {
    throw Error("{} holds the grades of '{}': choose another --out for '{}'", m_path.string(),
                m_manifest->assignment, header.assignment);
  }
  if (m_manifest && header.shard.count > 1 && m_manifest->shard != header.shard) {
    throw Error("{} holds {}: give shard {} a folder of its own", m_path.string(),
                describe(m_manifest->shard), header.shard.text());
  }
  for (const char* name : own_folders) {
    make_private_folder(m_path / name);
  }
  const fs::path unfinished = m_path / unfinished_name;
  m_unfinished =
      Fd(open(unfinished.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0600));
  if (!m_unfinished) {
    throw_system_error("cannot write " + unfinished.string());
  }
  for (const auto& [kind, input] : inputs) {
    write_if_changed(input_copy(kind), input.bytes);
    m_origins[kind] = input.origin;
    if (!input.encoding.empty()) {
      m_origins["encoding"] = input.encoding;
    }
  }
  // The earlier grades stay until finish(), so that a resumed run can still tell which moved.
  if (!m_manifest || m_manifest->inputs != m_origins || m_manifest->compiler != header.compiler) {
    ClassManifest meanwhile = m_manifest.value_or(header);
    meanwhile.inputs = m_origins;
    meanwhile.compiler = header.compiler;
    write_file_atomically(m_path / manifest_file_name, manifest_to_json(meanwhile));
  }
}

void ResultsFolder::write_grades(const ClassManifest& manifest) const {
  const fs::path file = m_path / "grades.csv";
  const std::string grades = grades_csv(manifest);
  const auto found = try_read_file(file);
  if (found && found != grades && !(m_manifest && is_left_part(*found, grades_csv(*m_manifest)))) {
    keep_edited(file);
    std::cerr << "To change a grade, use the policy's [[manual]] or [[override]].\n";
  }
  write_if_changed(file, grades);
}

ClassManifest ResultsFolder::finish(ClassManifest manifest, std::vector<StudentSummary> summaries) {
  manifest.inputs = m_origins;
  take_in_doubts(manifest, summaries);
  if (m_manifest) {
    manifest.reviewed.insert(m_manifest->reviewed.begin(), m_manifest->reviewed.end());
  }
  for (const Student& student : manifest.students) {
    if (student.submission.empty()) {
      summaries.push_back(summary_of_absent(student.sender, student.grade.score));
    }
  }
  std::ranges::sort(summaries, [](const StudentSummary& left, const StudentSummary& right) {
    return left.sender.id < right.sender.id;
  });
  const std::string title =
      manifest.title + (manifest.shard.count > 1 ? ", shard " + manifest.shard.text() : "");
  set_aside_unlisted(manifest);
  remove_drafts(m_path);
  write_if_changed(m_path / "index.html",
                   class_page({title, std::move(summaries), attention_to_show(manifest)}));
  write_grades(manifest);
  if (m_manifest) {
    keep_changes(m_path / "grade-changes.csv", changes_between(*m_manifest, manifest));
  }
  write_if_changed(m_path / manifest_file_name, manifest_to_json(manifest));
  m_unfinished.close();
  unlink((m_path / unfinished_name).c_str());
  return manifest;
}

bool ResultsFolder::is_new_or_ours(const fs::path& path) {
  return listing(path).empty() || is_there(path / lock_name) || is_there(path / manifest_file_name);
}

bool ResultsFolder::is_finished(const fs::path& path) {
  return is_there(path / manifest_file_name) && !is_there(path / unfinished_name);
}

std::size_t ResultsFolder::stored_count(const fs::path& path) {
  const auto dots = try_read_file(path / unfinished_name);
  return dots ? dots->size() : listing(path / "results").size();
}

}  // namespace gradekit
