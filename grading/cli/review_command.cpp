#include <algorithm>
#include <iostream>
#include <memory>

#include "grading/cli/commands.hpp"
#include "grading/course/classroom/doubts.hpp"
#include "grading/course/classroom/results_folder.hpp"
#include "grading/course/roster/identity.hpp"
#include "grading/course/term/term_folder.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct ReviewOptions {
  std::string folder;
  std::vector<std::string> ids;
  bool all = false;
};

// Partners share a submission, so one look serves them all.
std::set<std::string> students_meant(const ReviewOptions& options, const ClassManifest& manifest) {
  std::vector<std::string> known;
  for (const Student& student : manifest.students) {
    known.push_back(student.sender.id);
  }
  const Directory directory = directory_of(manifest.students, &Student::identity);
  std::set<std::string> meant;
  for (const std::string& id : options.all ? known : options.ids) {
    const Student& named = manifest.students[directory.require(id, known)];
    for (const Student& student : manifest.students) {
      if (&student == &named ||
          (!named.submission.empty() && student.submission == named.submission)) {
        meant.insert(student.sender.id);
      }
    }
  }
  return meant;
}

void record_review(const ReviewOptions& options, ResultsFolder& folder, ClassManifest& manifest) {
  const std::set<std::string> meant = students_meant(options, manifest);
  std::set<std::string> reviewed;
  for (const OpenDoubt& doubt : open_doubts(manifest)) {
    if (meant.contains(doubt.student)) {
      manifest.reviewed.insert(doubt.key);
      reviewed.insert(doubt.student);
    }
  }
  std::vector<StudentSummary> summaries;
  for (const Student& student : manifest.students) {
    if (!student.submission.empty()) {
      summaries.push_back(folder.store(folder.read_result(student.sender.id)));
    }
  }
  folder.finish(manifest, std::move(summaries));
  std::cout << fmt::format("Recorded your review of {}.\n", count_of(reviewed.size(), "grade"));
}

int review(const ReviewOptions& options) {
  if (options.all && !options.ids.empty()) {
    throw Error("give either ids or --all");
  }
  const bool records = options.all || !options.ids.empty();
  ResultsFolder folder(options.folder,
                       records ? ResultsFolder::Use::update : ResultsFolder::Use::read);
  ClassManifest manifest = *folder.manifest();
  folder.require_whole_class();
  if (records) {
    record_review(options, folder, manifest);
  }
  const std::vector<OpenDoubt> doubts = open_doubts(manifest);
  for (const auto& [student, item, key] : doubts) {
    std::cout << printable(
        fmt::format("{}: {}: {}\n", student, heading_of(item.cause), item.detail));
  }
  std::cout << printable(doubts.empty()
                             ? "No grade is in doubt.\n"
                             : fmt::format("If a grade is right: {} ID. If not, mend the cause, or "
                                           "set it with the policy's [[override]].\n",
                                           review_command_for(options.folder)));
  return exit_done;
}

int review_term(const ReviewOptions& options) {
  if (!options.ids.empty()) {
    throw Error("a student has a grade in each assignment: name the folder of one within {}",
                options.folder);
  }
  const TermFolder folder(options.folder);
  const TermRecord term = folder.refresh();
  for (const TermAssignment& assignment : term.assignments) {
    std::cout << printable(fmt::format("== {}\n", assignment.name));
    if (assignment.error.empty()) {
      review({folder.path() / assignment.name, {}, options.all});
    } else {
      std::cout << printable(fmt::format("It is not up to date: {}\n", assignment.error));
    }
  }
  if (options.all) {
    folder.refresh();
  }
  return exit_done;
}

}  // namespace

Command review_command() {
  const auto options = std::make_shared<ReviewOptions>();
  return {"review",
          "List the grades that are in doubt, or say that you have looked at them",
          {{"DIR", &options->folder, "", "The --out folder of 'grade', 'merge' or 'term'",
            Argument::Need::required},
           {"ID", &options->ids, "", "The students whose grades you have looked at, and let stand"},
           {"--all", &options->all, "", "The same for every student"}},
          [options] {
            return TermFolder::is_one(options->folder) ? review_term(*options) : review(*options);
          }};
}

}  // namespace gradekit
