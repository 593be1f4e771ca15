// The part of ResultsFolder that keeps each student's result, page and sources.

#include <unistd.h>

#include <iostream>
#include <mutex>

#include "grading/course/classroom/checksum.hpp"
#include "grading/course/classroom/folder_files.hpp"
#include "grading/course/classroom/results_folder.hpp"
#include "grading/result/json.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Nothing if the file is absent, cut short or not a result.
std::optional<Result> try_parse_result(const std::optional<std::string>& json,
                                       const fs::path& path) {
  try {
    return json ? std::optional(result_from_json(*json, path)) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

[[noreturn]] void refuse_changed(const fs::path& path) {
  throw Error(
      "{} is missing or was changed after grading: run 'gradekit grade' again. To change a grade, "
      "use the policy's [[manual]] or [[override]]",
      path.string());
}

}  // namespace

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
  if (digest_of(files) != student.sources_digest) {
    throw Error("the sources of {} in {} are missing or changed: run 'gradekit grade' again",
                student.sender.id, sources(student.submission_digest).string());
  }
  return files;
}

FileSet ResultsFolder::read_attachments(const Student& student) const {
  const std::string& digest = student.attachments_digest;
  FileSet files = digest.empty() ? FileSet() : files_in(sources(digest));
  if (!digest.empty() && digest_of(files) != digest) {
    refuse_changed(sources(digest));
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
                  result_file(student.sender.id).string(), manifest_file_name);
    }
  }
}

fs::path ResultsFolder::sources(const std::string& digest) const {
  return m_path / "state/sources" / digest;
}

std::vector<Result> ResultsFolder::earlier_results(const std::set<std::string>& ids) const {
  std::vector<Result> results;
  for (const std::string& id : ids) {
    const fs::path former = m_path / "state/former" / (id + ".json");
    for (const fs::path& file : {result_file(id), former}) {
      const auto json = try_read_file(file);
      if (json && is_edited(*json)) {
        keep_edited(file, former.parent_path());
      } else if (auto result = try_parse_result(json, file)) {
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
  if (const auto stored = try_read_file(file); stored != json) {
    // The old page goes first, so that a kill cannot leave it beside the new result.
    unlink((m_path / page).c_str());
    if (result.status == ResultStatus::grader_error) {
      const auto earlier = try_parse_result(stored, file);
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

std::string ResultsFolder::store_attachments(const FileSet& files) const {
  if (files.empty()) {
    return "";
  }
  std::string digest = digest_of(files);
  store_sources(digest, files);
  return digest;
}

void ResultsFolder::set_aside_unlisted(const ClassManifest& manifest) const {
  std::set<std::string> ids;
  std::set<std::string> digests;
  for (const Student& student : manifest.students) {
    if (!student.submission.empty()) {
      ids.insert(student.sender.id);
      digests.insert({student.submission_digest, student.attachments_digest});
    }
  }
  for (const fs::path& file : listing(m_path / "results")) {
    const std::string id = file.stem();
    if (file.extension() == ".json" && !ids.contains(id)) {
      if (const auto result = try_parse_result(try_read_file(file), file);
          result && result->sender.id == id) {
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
}

}  // namespace gradekit
