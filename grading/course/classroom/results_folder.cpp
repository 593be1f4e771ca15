#include "grading/course/classroom/results_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <iostream>
#include <mutex>
#include <set>

#include "grading/course/classroom/checksum.hpp"
#include "grading/course/classroom/class_plan.hpp"
#include "grading/course/classroom/grade_changes.hpp"
#include "grading/result/json.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* manifest_name = "class.json";
constexpr const char* lock_name = ".gradekit-lock";
constexpr const char* unfinished_name = "state/unfinished";
constexpr const char* own_folders[] = {"results", "pages", "state"};

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

std::vector<fs::path> listing(const fs::path& folder) {
  std::error_code ignored;
  return {fs::directory_iterator(folder, ignored), fs::directory_iterator()};
}

void write_if_changed(const fs::path& path, std::string_view bytes) {
  if (try_read_file(path) != bytes) {
    write_file_atomically(path, bytes);
  }
}

void move_file(const fs::path& from, const fs::path& to) {
  make_folders(to.parent_path());
  if (rename(from.c_str(), to.c_str()) != 0) {
    throw_system_error("cannot move " + from.string());
  }
}

// Nothing if the file is absent, cut short or not a result.
std::optional<Result> try_read_result(const fs::path& path) {
  const auto json = try_read_file(path);
  try {
    return json ? std::optional(result_from_json(*json, path)) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

void make_private_folder(const fs::path& path) {
  make_folders(path);
  if (listing(path).empty()) {
    chmod(path.c_str(), 0700);
  }
}

void claim(const fs::path& folder) {
  for (const char* name : {"grades.csv", "index.html", "results", "pages", "state"}) {
    const fs::path path = folder / name;
    const bool in_the_way = fs::is_directory(path) ? !listing(path).empty() : is_there(path);
    if (in_the_way && !ResultsFolder::is_new_or_ours(folder)) {
      throw Error("{} is not gradekit's, and would be overwritten: choose another --out",
                  path.string());
    }
  }
  make_private_folder(folder);
}

[[noreturn]] void refuse_changed(const fs::path& path) {
  throw Error(
      "{} is missing or was changed after grading: run 'gradekit grade' again. To change a grade, "
      "use the policy's [[manual]] or [[override]]",
      path.string());
}

FileSet files_in(const fs::path& folder) {
  return is_there(folder) ? read_folder(folder) : FileSet();
}

std::string describe(const Shard& shard) {
  return shard.count == 1 ? "a whole class" : "shard " + shard.text();
}

}  // namespace

void keep_edited(const fs::path& path, const fs::path& folder) {
  fs::path kept;
  for (int copy = 1; kept.empty() || is_there(kept); ++copy) {
    kept = (folder.empty() ? path.parent_path() : folder) /
           fmt::format("{}-edited-{}{}", path.stem().string(), copy, path.extension().string());
  }
  move_file(path, kept);
  std::cerr << printable(fmt::format("{} had been edited, and is kept as {}.\n", path.string(),
                                     (folder.empty() ? kept.filename() : kept).string()));
}

ResultsFolder::ResultsFolder(fs::path path, Use use) : m_path(std::move(path)) {
  const fs::path manifest = m_path / manifest_name;
  if (use == Use::write) {
    claim(m_path);
  } else if (!is_there(manifest)) {
    throw Error("{} is not a folder of results: it has no {}", m_path.string(), manifest_name);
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
  // Some cluster file systems have no locks. Each file is still replaced whole there.
  const int kind = writes ? LOCK_EX : LOCK_SH;
  if (m_lock && flock(m_lock.get(), kind | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    std::cerr << printable(fmt::format("Waiting for another run in {}.\n", m_path.string()));
    if (flock(m_lock.get(), kind) != 0) {
      throw_system_error("cannot lock " + path.string());
    }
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

fs::path ResultsFolder::result_file(const std::string& id) const {
  return m_path / "results" / (id + ".json");
}

Result ResultsFolder::read_result(const std::string& id) const {
  const fs::path file = result_file(id);
  const std::string json = is_there(file) ? read_file(file) : "";
  if (json.empty() || is_edited(json)) {
    refuse_changed(file);
  }
  Result result = result_from_json(json, file);
  result.sender.id = id;
  if (const fs::path digest = result.provenance.submission_digest; digest.has_filename()) {
    result.sources = files_in(sources(digest.filename()));
  }
  return result;
}

FileSet ResultsFolder::read_sources(const Student& student) const {
  FileSet files = files_in(sources(student.submission_digest));
  const bool may_be_empty = student.grade.status == "refused";
  if (student.sources_digest.empty() ? files.empty() && !may_be_empty
                                     : digest_of(files) != student.sources_digest) {
    throw Error("the sources of {} in {} are missing or changed: run 'gradekit grade' again",
                student.sender.id, sources(student.submission_digest).string());
  }
  return files;
}

void ResultsFolder::require_results_intact() const {
  for (const Student& student : m_manifest->students) {
    if (student.submission.empty()) {
      continue;
    }
    const Grade stored = grade_of(read_result(student.sender.id));
    if (stored.score != student.grade.score || stored.extra_credit != student.grade.extra_credit) {
      throw Error("{} and {} differ, so one of them was edited: run 'gradekit grade' again",
                  result_file(student.sender.id).string(), manifest_name);
    }
  }
}

fs::path ResultsFolder::sources(const std::string& digest) const {
  return m_path / "state/sources" / digest;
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
  ClassManifest meanwhile = m_manifest.value_or(header);
  meanwhile.inputs = m_origins;
  write_if_changed(m_path / manifest_name, manifest_to_json(meanwhile));
}

std::vector<Result> ResultsFolder::earlier_results(const std::set<std::string>& ids) const {
  std::vector<Result> results;
  for (const std::string& id : ids) {
    const fs::path former = m_path / "state/former" / (id + ".json");
    for (const fs::path& file : {former, result_file(id)}) {
      if (is_edited(try_read_file(file).value_or(""))) {
        keep_edited(file, former.parent_path());
      }
    }
    for (const fs::path& file : {result_file(id), former}) {
      if (auto result = try_read_result(file)) {
        results.push_back(std::move(*result));
      }
    }
  }
  return results;
}

StudentSummary ResultsFolder::store(const Result& result) const {
  const fs::path file = result_file(result.sender.id);
  const std::string page = "pages/" + result.sender.id + ".html";
  const std::string json = with_checksum(result_to_json(result));
  if (try_read_file(file) != json) {
    // The old page goes first, so that a kill cannot leave it beside the new result.
    unlink((m_path / page).c_str());
    if (result.status == ResultStatus::grader_error) {
      const auto earlier = try_read_result(file);
      if (earlier && earlier->status != ResultStatus::grader_error) {
        move_file(file, m_path / "state/former" / file.filename());
      }
    }
    write_file_atomically(file, json);
  }
  const auto written = try_read_file(m_path / page);
  const bool is_damaged = written && !trim_end(*written).ends_with("</html>");
  if (is_damaged) {
    std::cerr << printable(
        fmt::format("{} was damaged, and is written again.\n", (m_path / page).string()));
  }
  if (!written || is_damaged) {
    write_file_atomically(m_path / page,
                          student_page(result, Audience::instructor, "../index.html"));
  }
  if (m_unfinished) {
    write_all(m_unfinished.get(), ".");
  }
  return summarize(result, page);
}

void ResultsFolder::store_sources(const std::string& digest, const FileSet& files) const {
  const fs::path folder = sources(digest);
  // Another thread may have the same files from another student.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (files_in(folder) == files) {
    return;
  }
  if (is_there(folder)) {
    std::cerr << printable(
        fmt::format("The sources in {} had changed, and are written again.\n", folder.string()));
    remove_tree(folder);
  }
  make_folders(folder.parent_path());
  const TempFolder draft(folder.parent_path());
  write_folder(draft.path(), files);
  move_file(draft.path(), folder);
}

void ResultsFolder::write_grades(const ClassManifest& manifest) const {
  const fs::path file = m_path / "grades.csv";
  const std::string grades = grades_csv(manifest);
  const auto found = try_read_file(file);
  if (found && found != grades && !(m_manifest && found == grades_csv(*m_manifest))) {
    keep_edited(file);
    std::cerr << "To change a grade, use the policy's [[manual]] or [[override]].\n";
  }
  write_if_changed(file, grades);
}

void ResultsFolder::tidy(const ClassManifest& manifest) const {
  std::set<std::string> ids;
  std::set<std::string> digests;
  for (const Student& student : manifest.students) {
    if (!student.submission.empty()) {
      ids.insert(student.sender.id);
      digests.insert(student.submission_digest);
    }
  }
  for (const fs::path& file : listing(m_path / "results")) {
    const std::string id = file.stem();
    if (file.extension() == ".json" && !ids.contains(id)) {
      if (const auto result = try_read_result(file); result && result->sender.id == id) {
        unlink((m_path / "pages" / (id + ".html")).c_str());
        move_file(file, m_path / "state/former" / file.filename());
      }
    }
  }
  for (const fs::path& folder : listing(m_path / "state/sources")) {
    if (!digests.contains(folder.filename())) {
      remove_tree(folder);
    }
  }
  // The drafts of a run that was killed.
  for (const char* name : own_folders) {
    for (const fs::path& file : listing(m_path / name)) {
      if (file.filename().string().starts_with('.') && file.extension() == ".tmp") {
        unlink(file.c_str());
      }
    }
  }
}

void ResultsFolder::finish(ClassManifest manifest, std::vector<StudentSummary> summaries) {
  manifest.inputs = m_origins;
  std::ranges::sort(summaries, [](const StudentSummary& left, const StudentSummary& right) {
    return left.sender.id < right.sender.id;
  });
  const std::string title =
      manifest.title + (manifest.shard.count > 1 ? ", shard " + manifest.shard.text() : "");
  tidy(manifest);
  write_if_changed(m_path / "index.html",
                   class_page({title, std::move(summaries), manifest.attention}));
  write_grades(manifest);
  keep_changes(m_path / "grade-changes.csv",
               changes_between(m_manifest.value_or(ClassManifest()), manifest));
  write_if_changed(m_path / manifest_name, manifest_to_json(manifest));
  m_unfinished.close();
  unlink((m_path / unfinished_name).c_str());
}

bool ResultsFolder::is_new_or_ours(const fs::path& path) {
  return listing(path).empty() || is_there(path / lock_name) || is_there(path / manifest_name);
}

bool ResultsFolder::is_finished(const fs::path& path) {
  return is_there(path / manifest_name) && !is_there(path / unfinished_name);
}

std::size_t ResultsFolder::stored_count(const fs::path& path) {
  const auto dots = try_read_file(path / unfinished_name);
  return dots ? dots->size() : listing(path / "results").size();
}

}  // namespace gradekit
