#include "grading/course/marking/open_class.hpp"

#include <algorithm>
#include <utility>

#include "grading/course/marks/marked_result.hpp"
#include "grading/result/json.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

constexpr const char* manifest_name = "class.json";

ClassManifest read_manifest(const fs::path& results) {
  const fs::path file = results / manifest_name;
  if (!fs::exists(file)) {
    throw Error("{} is not a folder of results: give the --out folder of 'gradekit grade'",
                results.string());
  }
  return manifest_from_json(read_file(file), file);
}

}  // namespace

OpenClass::OpenClass(fs::path results)
    : m_path(std::move(results)),
      m_manifest(read_manifest(m_path)),
      m_book(m_path, m_manifest.assignment),
      m_owners({}) {
  refresh();
}

void OpenClass::refresh() {
  // A failure on the way leaves nothing that points into what has been replaced.
  auto live = std::exchange(m_live, {});
  const auto time = fs::last_write_time(m_path / manifest_name);
  const bool regraded = std::exchange(m_manifest_time, {}) != time;
  if (regraded) {
    m_manifest = read_manifest(m_path);
    m_owners = Owners(m_manifest.students);
    list_works();
  }
  if (m_book.refresh() || regraded) {
    live = m_book.live_marks(m_owners);
    ++m_version;
  }
  m_live = std::move(live);
  m_manifest_time = time;
}

void OpenClass::list_works() {
  m_works.clear();
  m_summaries.clear();
  std::map<std::string, std::size_t> places;
  for (const Student& student : m_manifest.students) {
    if (student.submission.empty()) {
      continue;
    }
    if (places.emplace(student.submission, m_works.size()).second) {
      m_summaries.push_back(summary_of(student));
      m_works.push_back({digest_of(m_manifest.assignment, student.submission).substr(0, 12)});
    }
    m_works[places[student.submission]].students.push_back(&student);
  }
}

// A `grade` that is running may have set the result aside already. The last one read then serves.
const StudentSummary& OpenClass::summary_of(const Student& student) {
  const fs::path file = result_file(student);
  Stored& stored = m_stored[student.sender.id];
  std::error_code gone;
  if (const auto time = fs::last_write_time(file, gone); !gone && time != stored.time) {
    stored = {time, summarize(result_from_json(read_file(file), file), "")};
  }
  return stored.summary;
}

fs::path OpenClass::result_file(const Student& student) const {
  return m_path / "results" / (student.sender.id + ".json");
}

// gradekit stores no links, but the folder may be someone else's copy.
FileSet OpenClass::files_of(const Result& result) const {
  const fs::path all = fs::canonical(m_path) / "state/sources";
  const fs::path folder = fs::weakly_canonical(all / result.provenance.submission_digest);
  if (folder.parent_path() != all || !fs::is_directory(folder)) {
    return {};
  }
  FileSet files = read_folder(folder);
  std::erase_if(files, [&](const auto& file) { return fs::is_symlink(folder / file.first); });
  return files;
}

const Work& OpenClass::work(const std::string& key) const {
  const auto found = std::ranges::find(m_works, key, &Work::key);
  if (found == m_works.end()) {
    throw Error("this submission is not in the class");
  }
  return *found;
}

const Marks& OpenClass::marks_of(const Work& work) const {
  static const Marks none;
  const auto found = m_live.find(work.first().submission);
  return found == m_live.end() ? none : found->second;
}

Result OpenClass::result_of(const Work& work) const {
  const fs::path file = result_file(work.first());
  Result result = result_from_json(read_file(file), file);
  result.sources = files_of(result);
  apply_marks(result, m_manifest.by_hand, marks_of(work), work.first().adjustments);
  return result;
}

std::string OpenClass::record(Action action) {
  std::string id = m_book.record(std::move(action));
  m_live = m_book.live_marks(m_owners);
  ++m_version;
  return id;
}

}  // namespace gradekit
