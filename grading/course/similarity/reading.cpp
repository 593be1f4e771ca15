#include "grading/course/similarity/reading.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grading/course/classroom/class_plan.hpp"
#include "grading/course/classroom/folder_files.hpp"
#include "grading/course/classroom/grade_class.hpp"
#include "grading/course/classroom/results_folder.hpp"
#include "grading/intake/file_names.hpp"
#include "harness/source/pasted_text.hpp"
#include "harness/source/test_frameworks.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

FileSet code_among(FileSet files) {
  std::erase_if(files, [](const auto& file) {
    return !is_code_name(file.first) || is_part_of_framework(file.first);
  });
  return files;
}

void take_submission(Work& work, Submission submission) {
  work.files = code_among(std::move(submission.files));
  work.left_out = submission.refusal;
}

// Partners share a submission, and so are one work, under the id of whoever sent it.
Work work_of_team(const std::vector<const Student*>& team) {
  const auto has_sent = [](const Student* one) { return one->sender.id == one->submission; };
  const auto found = std::ranges::find_if(team, has_sent);
  const Sender& submitter = (found == team.end() ? team.front() : *found)->sender;
  Work work = {.id = submitter.id, .submitted_at = submitter.submitted_at};
  std::vector<std::string> names;
  for (const Student* student : team) {
    const Sender& sender = student->sender;
    if (!sender.name.empty() || team.size() > 1) {
      names.push_back(sender.name.empty() ? sender.id : sender.name);
    }
    work.identifiers.insert(work.identifiers.end(), {sender.id, sender.name});
    for (const Key& key : student->identity.keys) {
      work.identifiers.push_back(key.value);
    }
  }
  work.name = join(names, " and ");
  return work;
}

// Where it is not known whose submission counts, each partner keeps their own.
void mark_teams(std::vector<Work>& works, const std::vector<Attention>& attention) {
  for (const Attention& item : attention) {
    for (Work& work : works) {
      if (item.cause == Concern::several_submissions && item.bears_on(work.id)) {
        work.team = item.who;
      }
    }
  }
}

std::vector<WrongAnswer> wrong_answers_in(const Result& result) {
  std::vector<WrongAnswer> answers;
  for (const CheckResult& check : result.checks) {
    if (went_wrong(check.status) && !check.symptom.empty() && !check.not_started &&
        check.follows.empty()) {
      const Finding& finding = check.finding;
      const std::string& actual = finding.actual.empty() ? finding.message : finding.actual;
      answers.push_back({check.id, check.symptom, check.title.empty() ? check.id : check.title,
                         check.hidden ? "" : abridge(actual, 200)});
    }
  }
  return answers;
}

class ClassReader {
public:
  explicit ClassReader(const SimilarityPaths& paths) : m_paths(paths) {}

  ClassCode read() {
    m_code.title = resolved(m_paths.submissions).filename();
    std::ranges::for_each(m_paths.bases, [&](const std::string& base) { read_base(base); });
    m_code.works = is_results(m_paths.submissions) ? read_results(m_paths.submissions)
                                                   : read_download(m_paths.submissions);
    std::set<fs::path> seen = {resolved(m_paths.submissions)};
    for (const std::string& archive : m_paths.archives) {
      if (!seen.insert(resolved(archive)).second) {
        throw Error("{} is given twice, so all its work would match itself", archive);
      }
      read_archive(archive);
    }
    return std::move(m_code);
  }

private:
  static bool is_results(const fs::path& path) { return is_there(path / manifest_file_name); }

  void read_base(const std::string& path) {
    const bool is_bundled = !is_there(path) && std::ranges::count(bundled_assignments(), path) > 0;
    if (is_bundled || is_there(fs::path(path) / "assignment.toml") || path.ends_with(".toml")) {
      m_assignment = load_assignment(path);
      m_code.title = m_assignment.title;
      m_code.base.add({{"base", base_code_of(m_assignment)}});
      return;
    }
    FileSet files =
        fs::is_directory(path) ? code_among(read_folder(path)) : read_submission(path, {}).files;
    if (files.empty()) {
      throw Error("--base {} holds no C or C++ code", path);
    }
    for (auto& [name, text] : files) {
      text = decode_source(text, "").text;
    }
    m_code.base.add(files);
  }

  std::vector<Work> read_results(const std::string& path) {
    const ResultsFolder folder(path, ResultsFolder::Use::read);
    const ClassManifest& manifest = *folder.manifest();
    if (const auto base = folder.read_base_code()) {
      m_code.base.add({{"base", *base}});
    } else if (m_paths.bases.empty()) {
      m_code.notes.push_back(fmt::format(
          "{} is from a release that did not keep the stub. Grade again, or give --base.", path));
    }
    if (manifest.shard.count > 1) {
      m_code.notes.push_back(
          fmt::format("{} is one shard. To compare the whole class, merge the shards.", path));
    }
    m_code.title = path == m_paths.submissions ? manifest.title : m_code.title;
    std::map<std::string, std::vector<const Student*>> teams;
    for (const Student& student : manifest.students) {
      if (!student.submission.empty()) {
        teams[student.submission].push_back(&student);
      }
    }
    std::vector<Work> works;
    for (const auto& [submission, team] : teams) {
      Work& work = works.emplace_back(work_of_team(team));
      const Result result = folder.read_result(work.id);
      take_submission(work, {.files = folder.read_sources(*team.front())});
      work.left_out = result.status == ResultStatus::refused ? result.message : "";
      work.wrong_answers = wrong_answers_in(result);
    }
    mark_teams(works, manifest.attention);
    return works;
  }

  // The command's other folders may lie among the students'.
  std::set<std::string> arguments_in(const fs::path& folder) const {
    std::set<std::string> names;
    for (const auto& arguments : {m_paths.archives, m_paths.bases, {m_paths.out}}) {
      for (const std::string& argument : arguments) {
        if (resolved(argument).parent_path() == resolved(folder)) {
          names.insert(resolved(argument).filename());
        }
      }
    }
    return names;
  }

  std::vector<Work> read_download(const std::string& path) {
    const Download download(path);
    std::vector<DownloadEntry> entries = download.entries();
    const std::set<std::string> others = arguments_in(path);
    std::erase_if(entries, [&](const DownloadEntry& entry) { return others.contains(entry.id); });
    if (!download.ignored().empty()) {
      m_code.notes.push_back(
          fmt::format("Ignored in {}, as nobody's work: {}.", path, name_some(download.ignored())));
    }
    const ClassPlan plan = plan_class(download.platform(), entries, {});
    std::map<const DownloadEntry*, std::vector<const Student*>> teams;
    for (const PlannedStudent& planned : plan.students) {
      if (planned.entry != nullptr) {
        teams[planned.entry].push_back(&planned.student);
      }
    }
    std::vector<Work> works;
    for (const auto& [entry, team] : teams) {
      take_submission(works.emplace_back(work_of_team(team)), download.load(*entry, m_assignment));
    }
    mark_teams(works, plan.attention);
    return works;
  }

  // A folder with a header or a folder of sources at its top is a project, and so one solution.
  static bool is_one_solution(const fs::path& path) {
    return is_code_name(path.string()) ||
           std::ranges::any_of(listing(path), [](const fs::path& item) {
             const std::string name = item.filename();
             return is_header_name(name) || name == "src" || name == "include" ||
                    (is_source_name(name) && item.stem() == "main");
           });
  }

  void read_archive(const std::string& path) {
    const auto name_of = [](const std::string& archive) { return resolved(archive).filename(); };
    const bool is_ambiguous = std::ranges::count(m_paths.archives, name_of(path), name_of) > 1;
    const fs::path label = is_ambiguous ? fs::path(path).lexically_normal() : name_of(path);
    std::vector<Work> works;
    if (is_results(path)) {
      works = read_results(path);
    } else if (is_one_solution(path)) {
      take_submission(works.emplace_back(), read_submission(path, m_assignment));
    } else {
      works = read_download(path);
    }
    for (Work& work : works) {
      // No student's id has a '/', or is a source's name.
      work.id = work.id.empty() && is_code_name(label.string()) ? label : label / work.id;
      work.is_archived = true;
      work.team.clear();
      m_code.works.push_back(std::move(work));
    }
  }

  const SimilarityPaths& m_paths;
  Assignment m_assignment;  // Unless --base names one, it asks for no file and has no course file
  ClassCode m_code;
};

}  // namespace

ClassCode read_class_code(const SimilarityPaths& paths) {
  return ClassReader(paths).read();
}

}  // namespace gradekit
