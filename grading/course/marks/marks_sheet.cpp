#include "grading/course/marks/marks_sheet.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "grading/course/marks/mark_book.hpp"
#include "grading/course/marks/marked_result.hpp"
#include "grading/course/roster/csv.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// The letter keeps a spreadsheet from taking it for a number.
std::string version_of(const std::string& digest) {
  return "v" + digest.substr(0, 8);
}

std::string standing_text(const MarkStanding& standing) {
  if (standing.counts()) {
    return std::string(
        trim(fmt::format("Has {}. {}", format_points(standing.score), standing.why)));
  }
  return standing.why;
}

/// Gathers what a sheet changes into one action.
class SheetAction {
public:
  SheetAction(const MarkBook& book, const ClassManifest& manifest) {
    const Owners owners(manifest.students);
    m_live = book.live_marks(owners);
    for (const auto& [id, earlier] : book.actions()) {
      for (const Mark& mark : earlier.adds) {
        if (!earlier.sheet.empty()) {
          m_last_read[{owners.of(mark), mark.check, mark.kind}] = &mark;
        }
      }
    }
  }

  void add(const SheetRow& row, const Student& student) {
    // Marks for an earlier version of the submission come in flagged, as they would have been.
    const bool is_current =
        row.version.empty() || row.version == version_of(student.submission_digest);
    const Mark mark = {.submission = student.submission,
                       .student = student.sender.id,
                       .digest = is_current ? student.submission_digest : row.version,
                       .check = row.check};
    const std::size_t before = action.adds.size();
    if (!row.comment.empty()) {
      Mark note = mark;
      note.text = printable(row.comment);
      add_if_new(note, false);
    }
    if (row.points) {
      Mark verdict = mark;
      verdict.kind = Mark::Kind::verdict;
      verdict.points = row.points;
      add_if_new(verdict, is_current && !row.version.empty());
    }
    ++(action.adds.size() > before ? new_rows : old_rows);
  }

  Action action;
  std::size_t new_rows = 0;
  std::size_t old_rows = 0;

private:
  void add_if_new(Mark mark, bool confirms_version) {
    const Mark* last = m_last_read[{mark.submission, mark.check, mark.kind}];
    if (last != nullptr && last->points == mark.points && last->text == mark.text &&
        (!confirms_version || last->digest == mark.digest)) {
      return;
    }
    for (const Mark* live : m_live[mark.submission]) {
      if (live->check != mark.check) {
        continue;
      }
      mark.saw.push_back(live->id);
      if (live == last || (live->kind == mark.kind && mark.kind == Mark::Kind::verdict)) {
        action.removes.push_back(live->id);
      }
    }
    action.adds.push_back(std::move(mark));
  }

  std::map<std::string, Marks> m_live;
  std::map<std::tuple<std::string, std::string, Mark::Kind>, const Mark*> m_last_read;
};

}  // namespace

std::string blank_marks_sheet(const ResultsFolder& folder) {
  const ClassManifest& manifest = *folder.manifest();
  if (manifest.by_hand.empty()) {
    throw Error("there is nothing to mark: no [[check]] of '{}' has by_hand = true",
                manifest.assignment);
  }
  const MarkBook book(folder.path(), manifest.assignment);
  auto live = book.live_marks(Owners(manifest.students));
  std::string text =
      csv_line({"id", "check", "points", "comment", "out_of", "name", "so_far", "version"});
  std::set<std::string> listed;
  for (const Student& student : manifest.students) {
    if (student.submission.empty() || !listed.insert(student.submission).second) {
      continue;
    }
    const Result result = folder.read_result(student.sender.id);
    const std::string& digest = student.submission_digest;
    for (const HandCheck& check : manifest.by_hand) {
      if (can_be_marked(result, check.id)) {
        text += csv_line({student.sender.id, check.id, "", "", format_points(check.points),
                          student.sender.name,
                          standing_text(standing_in(check, live[student.submission], digest)),
                          version_of(digest)});
      }
    }
  }
  return text;
}

std::string record_marks_sheet(const MarksSheet& sheet, const ClassManifest& manifest,
                               const fs::path& results) {
  MarkBook book(results, manifest.assignment);
  SheetAction changes(book, manifest);
  for (const SheetRow& row : sheet.rows) {
    // In a shard, the others' rows are for the other shards.
    const auto student = std::ranges::find(manifest.students, row.submission, &Student::submission);
    if (student != manifest.students.end()) {
      changes.add(row, *student);
    }
  }
  if (changes.new_rows > 0) {
    changes.action.by = own_user_name();
    changes.action.sheet = fs::path(sheet.name).filename();
    book.record(changes.action);
  }
  return fmt::format("Took {} from {}{}.\n", count_of(changes.new_rows, "row"), sheet.name,
                     changes.old_rows > 0
                         ? fmt::format(", and passed over {} taken before", changes.old_rows)
                         : "");
}

}  // namespace gradekit
