#include "grading/course/marking/open_class.hpp"

#include <algorithm>
#include <utility>

#include <set>
#include "grading/course/classroom/rescoring_json.hpp"
#include "grading/course/marks/marked_result.hpp"
#include "grading/result/json.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

std::shared_ptr<const ClassManifest> read_manifest(const fs::path& results) {
  const fs::path file = results / manifest_file_name;
  if (!fs::exists(file)) {
    throw Error("{} is not a folder of results: give the --out folder of 'gradekit grade'",
                results.string());
  }
  return std::make_shared<ClassManifest>(manifest_from_json(read_file(file), file));
}

bool bear_alike_on_marks(const ClassManifest& left, const ClassManifest& right) {
  const auto facts = [](const Student& student) {
    return std::tie(student.sender.id, student.identity.keys, student.submission,
                    student.submission_digest, student.attachments_digest);
  };
  return std::ranges::equal(left.students, right.students, {}, facts, facts) &&
         std::ranges::equal(left.by_hand, right.by_hand, {}, hand_check_json, hand_check_json);
}

}  // namespace

OpenClass::OpenClass(fs::path results)
    : m_path(std::move(results)),
      m_manifest(read_manifest(m_path)),
      m_book(m_path, m_manifest->assignment) {
  refresh(Care::quick);
}

// After a failure on the way, the next call does the rest.
void OpenClass::refresh(Care care) {
  if (const auto time = fs::last_write_time(m_path / manifest_file_name); time != m_manifest_time) {
    read_class();
    m_manifest_time = time;
  }
  if (care == Care::thorough || m_book.seems_changed()) {
    const MarkBook::Changes changes = m_book.refresh();
    if (changes.lost_some) {
      m_marks.reset();
    }
    for (const Action* action : changes.added) {
      take_in(*action);
    }
  }
  if (!m_marks) {
    sort_marks();
  }
}

std::string OpenClass::id() const {
  return digest_of(fs::canonical(m_path).string());
}

void OpenClass::read_class() {
  const auto before = std::exchange(m_manifest, read_manifest(m_path));
  give_keys(*before);
  if (m_marks && !bear_alike_on_marks(*m_manifest, *m_manifest_of_marks)) {
    m_marks.reset();
  }
  list_works();
  ++m_version;
}

// A renamed submission keeps its key, so that what a marker is typing about it can still be saved.
void OpenClass::give_keys(const ClassManifest& before) {
  std::map<std::string, std::string> keys;
  std::set<std::string> newcomers;
  for (const Student& student : m_manifest->students) {
    if (auto kept = m_keys.extract(student.submission)) {
      keys.insert(std::move(kept));
    } else if (!student.submission.empty() && !keys.contains(student.submission)) {
      newcomers.insert(student.submission);
    }
  }
  std::map<std::string, std::string> former;
  if (!newcomers.empty() && !m_keys.empty()) {
    former = former_submissions(before, *m_manifest);
  }
  for (const std::string& submission : newcomers) {
    const auto inherited = m_keys.extract(former[submission]);
    std::string key = inherited ? inherited.mapped()
                                : digest_of(m_manifest->assignment, submission).substr(0, 12);
    // The id may be one that a renamed submission has left.
    while (!inherited && m_places.contains(key)) {
      key = digest_of(key).substr(0, 12);
    }
    keys[submission] = key;
  }
  m_keys = std::move(keys);
}

void OpenClass::list_works() {
  m_works.clear();
  m_places.clear();
  m_groups.clear();
  m_summaries.clear();
  for (const Student& student : m_manifest->students) {
    if (student.submission.empty()) {
      continue;
    }
    const std::string& key = m_keys.at(student.submission);
    if (m_places.emplace(key, m_works.size()).second) {
      m_summaries.push_back(summary_of(student));
      m_works.push_back({key});
    }
    m_works[m_places[key]].students.push_back(&student);
  }
  m_groups = failure_groups(m_summaries);
}

void OpenClass::take_in(const Action& action) {
  if (m_marks && m_marks->add(action)) {
    for (const std::string& submission : m_marks->touched_by(action.id)) {
      count_marks(submission);
    }
  } else {
    m_marks.reset();
  }
  ++m_version;
}

void OpenClass::sort_marks() {
  m_manifest_of_marks = m_manifest;
  m_marks.emplace(*m_manifest_of_marks, m_book.actions(), MarksLedger::read(m_path));
  m_standings.clear();
  for (const Work& work : m_works) {
    count_marks(work.first().submission);
  }
  ++m_version;
}

void OpenClass::count_marks(const std::string& submission) {
  if (submission.empty()) {
    return;
  }
  const History& history = m_marks->history_of(submission);
  const std::string version = work_version(*m_marks->owners().of({submission}));
  Standings& standings = m_standings[submission];
  for (const HandCheck& check : m_manifest->by_hand) {
    standings[check.id] = standing_in(check, history, version);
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
FileSet OpenClass::stored_files(const std::string& digest) const {
  const fs::path all = fs::canonical(m_path) / "state/sources";
  const fs::path folder = fs::weakly_canonical(all / digest);
  if (digest.empty() || folder.parent_path() != all || !fs::is_directory(folder)) {
    return {};
  }
  FileSet files = read_folder(folder);
  std::erase_if(files, [&](const auto& file) { return fs::is_symlink(folder / file.first); });
  return files;
}

const Work& OpenClass::work(const std::string& key) const {
  const auto found = m_places.find(key);
  if (found == m_places.end()) {
    throw Error("this submission is not in the class");
  }
  return m_works[found->second];
}

const History& OpenClass::history_of(const Work& work) const {
  return m_marks->history_of(work.first().submission);
}

const OpenClass::Standings& OpenClass::standings_of(const Work& work) const {
  return m_standings.at(work.first().submission);
}

Result OpenClass::result_of(const Work& work) const {
  const fs::path file = result_file(work.first());
  Result result = result_from_json(read_file(file), file);
  result.sources = stored_files(result.provenance.submission_digest);
  apply_marks(result, m_manifest->by_hand, history_of(work), version_of(work, result),
              work.first().adjustments);
  return result;
}

FileSet OpenClass::attachments_of(const Work& work) const {
  return stored_files(work.first().attachments_digest);
}

void OpenClass::record(Action action) {
  take_in(m_book.record(std::move(action)));
  if (!m_marks) {
    sort_marks();
  }
}

std::string version_of(const Work& work, const Result& result) {
  const Student& student = work.first();
  return result.provenance.submission_digest == student.submission_digest
             ? work_version(student)
             : work_version(digest_of(result.sources), student.attachments_digest);
}

}  // namespace gradekit
