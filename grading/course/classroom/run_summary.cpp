#include "grading/course/classroom/run_summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <numeric>

#include "grading/course/classroom/doubts.hpp"
#include "grading/course/classroom/grade_changes.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Lines = std::vector<std::string>;

std::string section(std::string_view heading, const Lines& lines) {
  return lines.empty() ? "" : fmt::format("\n{}:\n  {}\n", heading, join(lines, "\n  "));
}

std::string averages(const ClassManifest& manifest) {
  std::vector<double> scores;
  for (const Student& student : manifest.students) {
    if (student.grade.score && !student.submission.empty()) {
      scores.push_back(*student.grade.score);
    }
  }
  if (scores.empty()) {
    return "";
  }
  std::ranges::sort(scores);
  const std::size_t count = scores.size();
  return fmt::format(
      "Mean {}, median {}, out of {}.\n",
      format_points(std::reduce(scores.begin(), scores.end()) / static_cast<double>(count)),
      format_points((scores[(count - 1) / 2] + scores[count / 2]) / 2),
      format_points(manifest.max_score));
}

std::string changes(const ClassManifest& before, const ClassManifest& after) {
  Lines moved;
  for (const GradeChange& change : changes_between(before, after)) {
    moved.push_back(fmt::format("{}: {} -> {}", change.id, change.before, change.after));
  }
  return moved.empty() ? "No grade moved.\n" : section("Grades that moved", moved);
}

std::string needs_a_person(const ClassManifest& manifest) {
  std::map<std::string, Lines> by_kind;
  for (const Student& student : manifest.students) {
    if (student.grade.status == "refused") {
      by_kind["Refused"].push_back(student.sender.id);
    } else if (student.grade.status == "build_failed") {
      by_kind["Did not build"].push_back(student.sender.id);
    }
    if (student.sender.late) {
      by_kind["Late"].push_back(student.sender.id);
    }
  }
  Lines asked;
  for (const Attention& note : attention_to_show(manifest)) {
    if (note.cause == Concern::asked_by_check) {
      asked.push_back(note.who + ": " + note.detail);
    } else {
      by_kind[heading_of(note.cause)].push_back(note.who);
    }
  }
  Lines lines;
  for (const auto& [kind, names] : by_kind) {
    lines.push_back(kind + ": " + short_list(names));
  }
  lines.insert(lines.end(), asked.begin(), asked.end());
  return section("To look at, with details in the report", lines);
}

}  // namespace

bool finish_and_summarize(ResultsFolder& folder, GradedClass& graded, const std::string& headline) {
  graded.manifest = folder.finish(std::move(graded.manifest), std::move(graded.summaries));
  const ClassManifest& manifest = graded.manifest;
  const bool ran_before = folder.manifest() && !folder.manifest()->students.empty();
  std::cout << printable(fmt::format(
      "{}\n{}{}{}\nGrades: {}\nReport: {}\n", headline, averages(manifest),
      ran_before ? changes(*folder.manifest(), manifest) : "", needs_a_person(manifest),
      (folder.path() / "grades.csv").string(), (folder.path() / "index.html").string()));
  if (manifest.shard.count == 1 && !open_doubts(manifest).empty()) {
    std::cout << printable("To review grades in doubt: " + review_command_for(folder.path()))
              << '\n';
  }
  Lines errors;
  for (const Student& student : manifest.students) {
    if (student.grade.status == "grader_error") {
      errors.push_back(student.sender.id + ": " + student.grade.notes);
    }
  }
  std::cout.flush();
  std::cerr << printable(
      section("gradekit: the grader failed on these, and the next run tries them again", errors));
  return errors.empty();
}

}  // namespace gradekit
