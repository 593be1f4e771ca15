#include "grading/course/export/bundles.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grading/course/export/sheet_match.hpp"
#include "grading/intake/platform_names.hpp"
#include "grading/report/formats.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

/// A path in the zip, and whose report goes there. An empty path is no way back.
using Routes = std::vector<std::pair<std::string, const Student*>>;

bool has_feedback(const Student& student, Listed& listed) {
  if (!student.submission.empty() && !student.grade.score) {
    listed["No grade, and so no feedback"].push_back(student.sender.id);
  }
  return !student.submission.empty() && student.grade.score;
}

// Moodle cuts the name at each '_', and skips one that starts with '.' or '~'.
std::string moodle_path(const Identity& student) {
  const std::string number = student.key("moodle");
  const std::string name = folded(student.name).empty() ? "Participant" : safe_id(student.name);
  std::string words = replace_all(replace_all(name, "_", " "), "~", " ");
  words.erase(0, words.find_first_not_of(". "));
  return number.empty() ? ""
                        : fmt::format("{}_{}_assignsubmission_file_/feedback.html", words, number);
}

Routes routes_by_worksheet(const ClassManifest& manifest, const Roster& sheet, Listed& listed) {
  Routes routes;
  const std::vector<const Student*> students = students_by_row(manifest, sheet, listed);
  for (std::size_t row = 0; row < students.size(); ++row) {
    if (students[row] != nullptr) {
      routes.emplace_back(moodle_path(sheet.rows[row].identity), students[row]);
    }
  }
  return routes;
}

Routes routes_by_download(const ClassManifest& manifest, const std::string& platform) {
  if (platform != "moodle" && manifest.platform == unknown_platform) {
    throw Error(
        "these results are from gradekit 1.0.0, which did not keep the ids that {} needs: run "
        "'gradekit grade' again, with the same download and --out",
        platform);
  }
  // Brightspace's ids come first. Several names share them if the last attempt is not known.
  const auto ids_of = [](const Student& student) {
    return student.return_name.substr(0, student.return_name.find(" - "));
  };
  std::map<std::string, std::set<std::string>> names;
  for (const Student& student : manifest.students) {
    names[ids_of(student)].insert(student.return_name);
  }
  Routes routes;
  for (const Student& student : manifest.students) {
    std::string path;
    if (platform == "moodle") {
      path = moodle_path(student.identity);
    } else if (manifest.platform == platform && !student.return_name.empty() &&
               names[ids_of(student)].size() == 1) {
      path = student.return_name + (platform == "canvas" ? "_feedback.txt" : "/feedback.html");
    }
    routes.emplace_back(path, &student);
  }
  return routes;
}

}  // namespace

std::string feedback_for(const ResultsFolder& folder, const Student& student,
                         const std::string& format) {
  Result result = folder.read_result(student.sender.id);
  // A report shows the student's code, so it is not made from sources that have changed.
  result.sources = folder.read_sources(student);
  return render_report(result, format, Audience::student);
}

ExportedFiles feedback_files(const ResultsFolder& folder) {
  ExportedFiles exported;
  Listed listed;
  for (const Student& student : folder.manifest()->students) {
    if (has_feedback(student, listed)) {
      exported.files[student.sender.id + ".html"] = feedback_for(folder, student, "html");
      exported.files[student.sender.id + ".txt"] = feedback_for(folder, student, "text");
      ++exported.count;
    }
  }
  exported.remarks = remarks_of(listed);
  return exported;
}

ExportedFiles platform_feedback(const ResultsFolder& folder, const std::string& platform,
                                const std::optional<Roster>& sheet) {
  const ClassManifest& manifest = *folder.manifest();
  const bool has_worksheet = platform == "moodle" && sheet && sheet->worksheet;
  ExportedFiles exported;
  Listed listed;
  for (const auto& [path, student] : has_worksheet ? routes_by_worksheet(manifest, *sheet, listed)
                                                   : routes_by_download(manifest, platform)) {
    if (!has_feedback(*student, listed)) {
      continue;
    }
    if (path.empty()) {
      listed["Left out, since the download gave no ids to return it by"].push_back(
          student->sender.id);
      continue;
    }
    // Canvas shows the file under the name of the student's own upload.
    exported.files.try_emplace(
        path, platform == "canvas"
                  ? fmt::format("Feedback on {}. This is a text file, whatever its name.\n\n{}",
                                manifest.title, feedback_for(folder, *student, "text"))
                  : feedback_for(folder, *student, "html"));
    ++exported.count;
  }
  if (exported.files.empty()) {
    throw Error("no feedback can go back to {0}: it needs the ids in {1}. Use --to feedback",
                platform,
                platform == "moodle" ? "its download, or in its grading worksheet as --sheet"
                                     : "its download of an assignment's files");
  }
  exported.remarks = remarks_of(listed);
  if (platform == "moodle" && !has_worksheet) {
    exported.remarks.emplace_back(
        "If students submitted in groups, do not upload this: Moodle would take a group's number "
        "for a student's. Pass the grading worksheet as --sheet.");
  }
  return exported;
}

ExportedFiles source_files(const ResultsFolder& folder) {
  ExportedFiles exported;
  std::set<std::string> taken;
  for (const Student& student : folder.manifest()->students) {
    if (student.submission.empty() || !taken.insert(student.submission).second) {
      continue;
    }
    const FileSet files = folder.read_sources(student);
    for (const auto& [path, text] : files) {
      exported.files[student.submission + '/' + path] = text;
    }
    exported.count += files.empty() ? 0 : 1;
  }
  return exported;
}

}  // namespace gradekit
