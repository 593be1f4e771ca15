#include "grading/course/classroom/doubts.hpp"

#include <algorithm>
#include <iostream>

#include "harness/util/digest.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Each partner has an item of their own for what the checks ask.
bool is_about(const Attention& item, const Student& student) {
  return item.bears_on(student.sender.id) ||
         (item.cause != Concern::asked_by_check && item.bears_on(student.submission));
}

// The detail of an item about several students changes with the others.
std::string review_key(const Attention& item, const Student& student) {
  return digest_of(student.sender.id, student.submission_digest,
                   std::string(concern_name(item.cause)), item.ids.empty() ? item.detail : "");
}

bool is_reviewed(const ClassManifest& manifest, const Attention& item, const Student& student) {
  return manifest.reviewed.contains(review_key(item, student));
}

}  // namespace

void take_in_doubts(ClassManifest& manifest, const std::vector<StudentSummary>& summaries) {
  std::vector<Attention> asked;
  for (const StudentSummary& student : summaries) {
    asked.insert(asked.end(), student.asked.begin(), student.asked.end());
  }
  std::ranges::stable_sort(asked, {}, &Attention::who);
  std::erase_if(manifest.attention,
                [](const Attention& item) { return item.cause == Concern::asked_by_check; });
  manifest.attention.insert(manifest.attention.end(), asked.begin(), asked.end());
}

std::string attention_text(const ClassManifest& manifest, const Student& student) {
  std::vector<std::string> parts;
  for (const Attention& item : manifest.attention) {
    if (is_about(item, student)) {
      // A row speaks of no other student.
      const bool has_detail = item.ids.size() <= 1 && !item.detail.empty();
      const std::string part = heading_of(item.cause) +
                               (is_reviewed(manifest, item, student) ? " (reviewed)" : "") +
                               (has_detail ? ": " + printable_line(trim(item.detail)) : "");
      // Partners may each have the same item.
      if (std::ranges::count(parts, part) == 0) {
        parts.push_back(part);
      }
    }
  }
  return join(parts, "; ");
}

std::vector<Attention> attention_to_show(const ClassManifest& manifest) {
  std::vector<Attention> items = manifest.attention;
  for (Attention& item : items) {
    std::set<bool> states;
    for (const Student& student : manifest.students) {
      if (puts_score_in_doubt(item.cause) && is_about(item, student)) {
        states.insert(is_reviewed(manifest, item, student));
      }
    }
    item.detail.insert(0, states == std::set{true} ? "Reviewed. " : "");
  }
  return items;
}

std::vector<OpenDoubt> open_doubts(const ClassManifest& manifest) {
  std::vector<OpenDoubt> doubts;
  for (const Student& student : manifest.students) {
    for (const Attention& item : manifest.attention) {
      if (puts_score_in_doubt(item.cause) && is_about(item, student) && student.grade.score &&
          !student.adjustments.override && !is_reviewed(manifest, item, student)) {
        doubts.push_back({student.sender.id, item, review_key(item, student)});
      }
    }
  }
  return doubts;
}

std::string review_command_for(const fs::path& results) {
  return "gradekit review " + shell_word(results.string());
}

void hold_doubtful_grades(const ClassManifest& manifest, const fs::path& results, bool is_allowed) {
  std::map<Concern, std::set<std::string>> students;
  for (const OpenDoubt& doubt : open_doubts(manifest)) {
    students[doubt.item.cause].insert(doubt.student);
  }
  std::string lines;
  for (const auto& [cause, ids] : students) {
    lines += fmt::format("  {} ({}): {}\n", heading_of(cause), ids.size(),
                         short_list({ids.begin(), ids.end()}));
  }
  if (lines.empty()) {
    return;
  }
  if (!is_allowed) {
    throw Error(
        "some grades are in doubt:\n{0}'{1}' says why. When you have looked, run '{1} ID...' or "
        "'{1} --all'. Or add --unfinished to export the grades as they stand.",
        lines, review_command_for(results));
  }
  std::cerr << printable("These grades are in doubt, and nobody has reviewed them:\n" + lines);
}

}  // namespace gradekit
