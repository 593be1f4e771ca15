#include "grading/course/export/bundles.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grading/course/export/sheet_match.hpp"
#include "grading/course/roster/roster_index.hpp"
#include "grading/intake/archive.hpp"
#include "grading/intake/platform_names.hpp"
#include "grading/report/formats.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

/// The name under which the platform takes each student's feedback.
using ReturnNames = std::map<const Student*, std::string>;

bool has_feedback(const Student& student, Listed& listed) {
  if (!student.submission.empty() && !student.grade.score) {
    listed["No grade, and so no feedback"].push_back(student.sender.id);
  }
  return !student.submission.empty() && student.grade.score;
}

ReturnNames names_in_download(const ClassManifest& manifest, const std::string& platform) {
  // Brightspace's ids come first. Several names share them if the last attempt is not known.
  const auto ids_of = [&](const std::string& name) {
    return platform == "brightspace" ? name.substr(0, name.find(" - ")) : name;
  };
  std::map<std::string, std::set<std::string>> by_ids;
  for (const Student& student : manifest.students) {
    by_ids[ids_of(student.return_name)].insert(student.return_name);
  }
  ReturnNames names;
  for (const Student& student : manifest.students) {
    if (manifest.platform == platform && !student.return_name.empty() &&
        by_ids[ids_of(student.return_name)].size() == 1) {
      names[&student] = student.return_name;
    }
  }
  return names;
}

// Where students submit in groups, Moodle reads every number as a group's. So a participant's
// number is given only if the download bore participants' numbers and no others, or if there is no
// download of Moodle's and the worksheet has no groups.
void add_participants(ReturnNames& names, const ClassManifest& manifest, const Roster& sheet) {
  Listed ignored;
  const std::vector<const Student*> students = students_by_row(manifest, sheet, ignored);
  const RosterIndex index(sheet);
  bool is_individual =
      manifest.platform != "moodle" && std::ranges::count(sheet.roles, "group") == 0;
  ReturnNames added;
  for (std::size_t row = 0; row < students.size(); ++row) {
    const Identity& participant = sheet.rows[row].identity;
    const std::string number = participant.key("moodle");
    const auto known = names.find(students[row]);
    if (known != names.end()) {
      const std::string& name = known->second;
      if (!name.ends_with('_' + number) ||
          !index.members_of(name.substr(0, name.rfind('_'))).empty()) {
        return;
      }
      is_individual = true;
    } else if (students[row] != nullptr && !number.empty()) {
      added[students[row]] = moodle_return_name(participant.name, number);
    }
  }
  if (is_individual) {
    names.merge(added);
  }
}

// A group shares one file, and an override is between a student and the teacher.
const Student* whose_report(const std::vector<const Student*>& group, Listed& listed) {
  const auto plain =
      std::ranges::find_if(group, [](const Student* one) { return !one->adjustments.override; });
  const Student* chosen = plain != group.end() ? *plain : group.front();
  const auto differs = [&](const Student* one) { return one->grade.notes != chosen->grade.notes; };
  const bool is_private = plain == group.end() && std::ranges::any_of(group, differs);
  for (const Student* member : group) {
    if (is_private) {
      listed["Left out, since their group shares one file and each has an override"].push_back(
          member->sender.id);
    } else if (member->adjustments.override && differs(member)) {
      listed["Sent their group's report, which does not show their override"].push_back(
          member->sender.id);
    }
  }
  return is_private ? nullptr : chosen;
}

}  // namespace

std::string feedback_for(const ResultsFolder& folder, const Student& student,
                         const std::string& format) {
  Result result = folder.read_result(student.sender.id);
  // A report shows the student's code, so it is not made from sources that have changed.
  result.sources = folder.read_sources(student);
  return render_report(result, format, Audience::student);
}

Product feedback_files(const ResultsFolder& folder) {
  FileSet files;
  std::size_t count = 0;
  Listed listed;
  for (const Student& student : folder.manifest()->students) {
    if (has_feedback(student, listed)) {
      files[student.sender.id + ".html"] = feedback_for(folder, student, "html");
      files[student.sender.id + ".txt"] = feedback_for(folder, student, "text");
      ++count;
    }
  }
  return {"feedback", std::move(files), "feedback for " + count_of(count, "student") + " to",
          remarks_of(listed)};
}

Product platform_feedback(const ResultsFolder& folder, const std::string& platform,
                          const std::optional<Roster>& sheet) {
  const ClassManifest& manifest = *folder.manifest();
  ReturnNames names = names_in_download(manifest, platform);
  if (platform == "moodle" && sheet && sheet->worksheet) {
    add_participants(names, manifest, *sheet);
  }
  if (names.empty() && manifest.platform == unknown_platform) {
    throw Error(
        "these results are from gradekit 1.0.0, which did not keep the ids that {} needs: run "
        "'gradekit grade' again, with the same download and --out",
        platform);
  }
  Listed listed;
  std::map<std::string, std::vector<const Student*>> readers;
  for (const Student& student : manifest.students) {
    if (!has_feedback(student, listed)) {
      continue;
    }
    if (names.contains(&student)) {
      readers[names[&student]].push_back(&student);
    } else {
      listed["Out of reach, so use --to feedback. The download gave no ids to return it by"]
          .push_back(student.sender.id);
    }
  }
  if (readers.empty()) {
    throw Error(
        "no feedback can go back to {0}: it needs the ids in its download of an assignment's "
        "files. Use --to feedback",
        platform);
  }
  FileSet files;
  std::size_t count = 0;
  for (const auto& [name, group] : readers) {
    const Student* student = whose_report(group, listed);
    if (student == nullptr) {
      continue;
    }
    if (platform == "canvas") {
      // Canvas shows the file under the name of the student's own upload.
      files[name + "_feedback.txt"] =
          fmt::format("Feedback on {}. This is a text file, whatever its name.\n\n{}",
                      manifest.title, feedback_for(folder, *student, "text"));
    } else {
      files[name + (platform == "moodle" ? "_assignsubmission_file_" : "") + "/feedback.html"] =
          feedback_for(folder, *student, "html");
    }
    count += group.size();
  }
  return {platform + "-feedback.zip", make_zip(files),
          "feedback for " + count_of(count, "student") + " to", remarks_of(listed)};
}

Product source_files(const ResultsFolder& folder) {
  FileSet files;
  std::size_t count = 0;
  std::set<std::string> taken;
  for (const Student& student : folder.manifest()->students) {
    if (student.submission.empty() || !taken.insert(student.submission).second) {
      continue;
    }
    FileSet own = folder.read_sources(student);
    own.merge(folder.read_attachments(student));
    for (const auto& [path, text] : own) {
      files[student.submission + '/' + path] = text;
    }
    count += own.empty() ? 0 : 1;
  }
  return {"sources", std::move(files), "the sources of " + count_of(count, "submission") + " to"};
}

}  // namespace gradekit
