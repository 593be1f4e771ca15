#include "grading/course/classroom/doubts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <map>
#include <set>
#include <span>
#include <string_view>
#include "harness/util/digest.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// For each student, the places of the items that are about them, in order.
std::vector<std::set<std::size_t>> items_by_student(const ClassManifest& manifest) {
  std::multimap<std::string_view, std::size_t> by_id;
  for (std::size_t place = 0; place < manifest.attention.size(); ++place) {
    const Attention& item = manifest.attention[place];
    for (const std::string& id : item.ids.empty() ? std::span(&item.who, 1) : std::span(item.ids)) {
      by_id.emplace(id, place);
    }
  }
  by_id.erase("");
  std::vector<std::set<std::size_t>> items;
  for (const Student& student : manifest.students) {
    std::set<std::size_t>& own = items.emplace_back();
    for (const std::string* id : {&student.sender.id, &student.submission}) {
      for (auto [hit, end] = by_id.equal_range(*id); hit != end; ++hit) {
        // Each partner has an item of their own for what the checks ask.
        if (id == &student.sender.id ||
            manifest.attention[hit->second].cause != Concern::asked_by_check) {
          own.insert(hit->second);
        }
      }
    }
  }
  return items;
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

std::vector<std::string> attention_texts(const ClassManifest& manifest) {
  std::vector<std::string> texts;
  for (const std::set<std::size_t>& places : items_by_student(manifest)) {
    const Student& student = manifest.students[texts.size()];
    std::vector<std::string> parts;
    for (const std::size_t place : places) {
      const Attention& item = manifest.attention[place];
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
    texts.push_back(join(parts, "; "));
  }
  return texts;
}

std::vector<Attention> attention_to_show(const ClassManifest& manifest) {
  std::vector<Attention> items = manifest.attention;
  std::map<std::size_t, bool> reviewed_for_all;
  const auto places = items_by_student(manifest);
  for (std::size_t index = 0; index < places.size(); ++index) {
    for (const std::size_t place : places[index]) {
      reviewed_for_all.emplace(place, true).first->second &=
          puts_score_in_doubt(items[place].cause) &&
          is_reviewed(manifest, items[place], manifest.students[index]);
    }
  }
  for (const auto& [place, is_done] : reviewed_for_all) {
    items[place].detail.insert(0, is_done ? "Reviewed. " : "");
  }
  return items;
}

std::vector<OpenDoubt> open_doubts(const ClassManifest& manifest) {
  std::vector<OpenDoubt> doubts;
  const auto places = items_by_student(manifest);
  for (std::size_t index = 0; index < places.size(); ++index) {
    const Student& student = manifest.students[index];
    // Partners may each have the same item.
    std::set<std::pair<Concern, std::string>> listed;
    for (const std::size_t place : places[index]) {
      const Attention& item = manifest.attention[place];
      if (puts_score_in_doubt(item.cause) && student.grade.score && !student.adjustments.override &&
          !is_reviewed(manifest, item, student) && listed.emplace(item.cause, item.detail).second) {
        doubts.push_back(
            {student.sender.id, {item.cause, item.who, item.detail}, review_key(item, student)});
      }
    }
  }
  return doubts;
}

std::string review_command_for(const fs::path& results) {
  return "gradekit review " + shell_word(results.string());
}

std::string doubtful_grades(const ClassManifest& manifest) {
  std::map<Concern, std::set<std::string>> students;
  for (const OpenDoubt& doubt : open_doubts(manifest)) {
    students[doubt.item.cause].insert(doubt.student);
  }
  std::string lines;
  for (const auto& [cause, ids] : students) {
    lines += fmt::format("  {} ({}): {}\n", heading_of(cause), ids.size(),
                         short_list({ids.begin(), ids.end()}));
  }
  return lines;
}

}  // namespace gradekit
