// When a file is read again, its comments are exactly those that it has now, and a row changes
// nothing that it did not change. Another export that is saved under its name is another file.

#include "grading/course/marks/marks_sheet.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "grading/course/marks/marked_result.hpp"
#include "grading/course/roster/csv.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// The letter keeps a spreadsheet from taking it for a number.
std::string cell_for(char letter, const std::string& digest) {
  return letter + digest.substr(0, 8);
}

std::string version_cell(const Student& student) {
  return cell_for(
      'v', student.attachments_digest.empty() ? student.submission_digest : work_version(student));
}

// The `seen` cell for none of the history's entries, for its first, its first two, and so on.
std::vector<std::string> stamps_of(const History& history) {
  std::vector<std::string> stamps = {cell_for('s', digest_of(std::string()))};
  for (const History::Entry& entry : history.entries()) {
    stamps.push_back(cell_for('s', digest_of(stamps.back(), entry.id)));
  }
  return stamps;
}

std::string standing_text(const MarkStanding& standing) {
  if (standing.counts()) {
    return std::string(
        trim(fmt::format("Has {}. {}", format_points(standing.score), standing.why)));
  }
  return standing.why;
}

// What all the `seen` cells of one export end in. Empty for a sheet that has none.
std::string export_of(const std::string& stamp) {
  return stamp.substr(std::min(stamp.find('-'), stamp.size()));
}

/// Adds one row to the action of its sheet.
class RowTaker {
public:
  RowTaker(const SheetRow& row, const Student& student, const ClassMarks& marks, Action& action)
      : m_row(row), m_history(marks.history_of(student.submission)), m_action(action) {
    const bool is_current = row.version.empty() || row.version == version_cell(student) ||
                            ((row.stamp.empty() || student.attachments_digest.empty()) &&
                             row.version.size() == version_cell(student).size() &&
                             marks.had_same_sources(row.version.substr(1), student));
    m_confirms_version = is_current && !row.version.empty();
    // Marks for an earlier version of the submission come in flagged, as they would have been.
    m_blank = {.owner = owner_for(student),
               .digest = is_current ? work_version(student) : row.version,
               .check = row.check,
               .stamp = row.stamp};
  }

  SheetOutcome::Row take() {
    Mark note = m_blank;
    note.text = printable(m_row.comment);
    Mark verdict = m_blank;
    verdict.kind = Mark::Kind::verdict;
    verdict.points = m_row.points;
    const std::optional<const Mark*> former = former_comment();
    const Mark* given = former.value_or(nullptr);
    const bool has_note = !note.text.empty() &&
                          (former ? given == nullptr || given->text != note.text : !was_read(note));
    const bool has_verdict = verdict.points && !was_read(verdict);
    const bool has_withdrawn = (has_note || note.text.empty()) && withdraw_comment(given);
    const bool is_outdated =
        verdict.points && std::ranges::none_of(m_history.live(), [&](const Mark* mark) {
          return mark->is_verdict() && mark->check == m_row.check && mark->points == m_row.points;
        });
    if (!has_note && !has_verdict && !has_withdrawn) {
      return is_outdated ? SheetOutcome::Row::outdated : SheetOutcome::Row::unchanged;
    }
    const std::set<std::string> seen = seen_actions();
    m_action.saw.insert(seen.begin(), seen.end());
    if (seen.size() + m_history.missing().size() == m_history.entries().size()) {
      m_history.show_to(m_action);
    }
    if (has_note) {
      // Another sheet's comment goes with its score, and never for a mere correction.
      const bool supersedes = has_verdict || (!former && !is_outdated);
      for (const Mark* mark : m_history.live()) {
        if (supersedes && is_like(*mark, note) && !is_from_this_file(*mark) &&
            seen.contains(action_of(mark->id))) {
          m_action.removes.push_back(mark->id);
        }
      }
      m_action.adds.push_back(note);
    }
    if (has_verdict) {
      m_action.adds.push_back(verdict);
    }
    return SheetOutcome::Row::taken;
  }

private:
  const std::string& sheet_of(const Mark& mark) const {
    return m_history.entries()[m_history.place_of(mark.id)].action->sheet;
  }

  // Another export may have been saved under the same name.
  bool is_from_this_file(const Mark& mark) const {
    return sheet_of(mark) == m_action.sheet && mark.stamp == m_row.stamp;
  }

  // The row's comment when this file was last read: null if it was cleared, and nothing if the row
  // never had one.
  std::optional<const Mark*> former_comment() const {
    std::optional<const Mark*> former;
    for (const History::Entry& entry : m_history.entries()) {
      if (entry.action == nullptr || entry.action->sheet != m_action.sheet) {
        continue;
      }
      const auto added = std::ranges::find_if(
          entry.adds, [&](const Mark& mark) { return is_like(mark, m_blank); });
      const Mark* given = former.value_or(nullptr);
      if (added != entry.adds.end() && is_from_this_file(*added)) {
        former = &*added;
      } else if (added == entry.adds.end() && given != nullptr &&
                 std::ranges::count(entry.removes, given->id) > 0) {
        former.emplace(nullptr);
      }
    }
    return former;
  }

  // `given` is removed even if it no longer stands, as the record that the cell has changed.
  bool withdraw_comment(const Mark* given) {
    const std::size_t before = m_action.removes.size();
    if (given != nullptr && !m_history.is_live(*given)) {
      m_action.removes.push_back(given->id);
    }
    for (const Mark* mark : m_history.live()) {
      if (is_like(*mark, m_blank) && is_from_this_file(*mark)) {
        m_action.removes.push_back(mark->id);
      }
    }
    return m_action.removes.size() > before;
  }

  bool is_like(const Mark& earlier, const Mark& mark) const {
    return earlier.kind == mark.kind && earlier.check == mark.check && !sheet_of(earlier).empty();
  }

  // In any sheet, unless this very file has said something else since: then it was changed back.
  bool was_read(const Mark& mark) const {
    bool in_any = false;
    std::optional<bool> in_this;
    for (const History::Entry& entry : m_history.entries()) {
      for (const Mark& earlier : entry.adds) {
        if (is_like(earlier, mark)) {
          const bool is_same =
              earlier.points == mark.points && earlier.text == mark.text &&
              (mark.stamp.empty() || earlier.stamp == mark.stamp) &&
              (!m_confirms_version || !mark.is_verdict() || earlier.digest == mark.digest);
          in_any = in_any || is_same;
          in_this = is_from_this_file(earlier) ? is_same : in_this;
        }
      }
    }
    return in_this.value_or(in_any);
  }

  // What there was when the blank sheet was made, and what this file said before. A row with no
  // stamp is taken to be the last word.
  std::set<std::string> seen_actions() const {
    const std::vector<std::string> stamps = stamps_of(m_history);
    const auto stamp = std::ranges::find(stamps, m_row.stamp.substr(0, m_row.stamp.find('-')));
    const auto count = static_cast<std::size_t>(stamp == stamps.end() ? 0 : stamp - stamps.begin());
    std::set<std::string> seen;
    for (std::size_t place = 0; place < m_history.entries().size(); ++place) {
      const History::Entry& entry = m_history.entries()[place];
      if (entry.action != nullptr && (m_row.stamp.empty() || place < count ||
                                      (entry.action->sheet == m_action.sheet &&
                                       std::ranges::all_of(entry.adds, [&](auto& mark) {
                                         return is_from_this_file(mark);
                                       })))) {
        seen.insert(entry.action->id);
      }
    }
    return seen;
  }

  const SheetRow& m_row;
  const History& m_history;
  Action& m_action;
  Mark m_blank;
  bool m_confirms_version = false;
};

// A blank row for each comment of this file whose own row is gone. A sheet with no `seen` column
// may be a new one under an old name, so there the comments of one reading must all have moved:
// they are among those that `action` adds.
std::vector<SheetRow> rows_gone_from(const MarksSheet& sheet, const ClassMarks& marks,
                                     const Action& action) {
  std::set<std::string> exports;
  std::set<std::tuple<std::string, std::string, std::string>> present;
  for (const SheetRow& row : sheet.rows) {
    exports.insert(export_of(row.stamp));
    if (const Student* student = marks.owners().of({row.submission})) {
      present.emplace(student->submission, row.check, row.stamp);
    }
  }
  ClassMarks::Submissions submissions;
  const MarksLedger ledger = marks.ledger();
  for (const auto& known : ledger.actions) {
    const ClassMarks::Submissions& touched = marks.touched_by(known.first);
    submissions.insert(touched.begin(), touched.end());
  }
  submissions.erase("");
  std::map<std::string, std::vector<SheetRow>> by_reading;
  std::set<std::string> other_sheets;
  for (const std::string& submission : submissions) {
    const History& history = marks.history_of(submission);
    for (const Mark* mark : history.live()) {
      const Action& reading = *history.entries()[history.place_of(mark->id)].action;
      if (mark->is_verdict() || reading.sheet != sheet.path ||
          !exports.contains(export_of(mark->stamp)) ||
          present.contains({submission, mark->check, mark->stamp})) {
        continue;
      }
      by_reading[reading.id].push_back(
          {.submission = submission, .check = mark->check, .stamp = mark->stamp});
      if (export_of(mark->stamp).empty() &&
          std::ranges::count(action.adds, mark->text, &Mark::text) == 0) {
        other_sheets.insert(reading.id);
      }
    }
  }
  std::vector<SheetRow> gone;
  for (const auto& [reading, rows] : by_reading) {
    if (!other_sheets.contains(reading)) {
      gone.insert(gone.end(), rows.begin(), rows.end());
    }
  }
  return gone;
}

}  // namespace

SheetRow blank_row(const Student& student, const std::string& check, const ClassMarks& marks) {
  return {.submission = student.submission,
          .check = check,
          .version = version_cell(student),
          .stamp = stamps_of(marks.history_of(student.submission)).back()};
}

std::string blank_marks_sheet(const ResultsFolder& folder) {
  const ClassManifest& manifest = *folder.manifest();
  if (manifest.by_hand.empty()) {
    throw Error("there is nothing to mark: no [[check]] of '{}' has by_hand = true",
                manifest.assignment);
  }
  const MarkBook book(folder.path(), manifest.assignment);
  const ClassMarks marks(manifest, book.actions(), MarksLedger::read(folder.path()));
  std::string text =
      csv_line({"id", "check", "points", "comment", "out_of", "name", "so_far", "version", "seen"});
  // It tells this sheet from another that was made while the marks were the same.
  const std::string serial = '-' + digest_of(new_action_id()).substr(0, 4);
  std::set<std::string> listed;
  for (const Student& student : manifest.students) {
    if (student.submission.empty() || !listed.insert(student.submission).second) {
      continue;
    }
    const Result result = folder.read_result(student.sender.id);
    const History& history = marks.history_of(student.submission);
    for (const HandCheck& check : manifest.by_hand) {
      if (can_be_marked(result, check.id)) {
        const SheetRow row = blank_row(student, check.id, marks);
        text += csv_line({student.sender.id, check.id, "", "", format_points(check.points),
                          student.sender.name,
                          standing_text(standing_in(check, history, work_version(student))),
                          row.version, row.stamp + serial});
      }
    }
  }
  return text;
}

bool is_same_sheet(const std::string& left, const std::string& right) {
  const auto without_serial = [](const std::string& row) { return row.substr(0, row.rfind('-')); };
  return std::ranges::equal(split_lines(left), split_lines(right), {}, without_serial,
                            without_serial);
}

SheetOutcome sheet_action(const MarksSheet& sheet, const ClassMarks& marks) {
  SheetOutcome outcome = {{.by = own_user_name(), .sheet = sheet.path}};
  const auto take = [&](const SheetRow& row) {
    // In a shard, the others' rows are for the other shards.
    if (const Student* student = marks.owners().of({row.submission})) {
      const SheetOutcome::Row result = RowTaker(row, *student, marks, outcome.action).take();
      if (result == SheetOutcome::Row::taken || row.points || !row.comment.empty()) {
        outcome.rows[result].push_back(fmt::format("{} ({})", student->sender.id, row.check));
      }
    }
  };
  std::ranges::for_each(sheet.rows, take);
  std::ranges::for_each(rows_gone_from(sheet, marks, outcome.action), take);
  return outcome;
}

std::string sheet_summary(const MarksSheet& sheet, SheetOutcome outcome) {
  using Row = SheetOutcome::Row;
  const std::vector<std::string>& outdated = outcome.rows[Row::outdated];
  const std::size_t old_rows = outcome.rows[Row::unchanged].size() + outdated.size();
  return fmt::format(
      "Took {} from {}{}.\n{}", count_of(outcome.rows[Row::taken].size(), "row"), sheet.name,
      old_rows > 0 ? fmt::format(", and passed over {} taken before", old_rows) : "",
      outdated.empty() ? ""
                       : fmt::format("Later marking stands for {}. To go back to the sheet's "
                                     "score, give it in a new one from 'export --to marks'.\n",
                                     short_list(outdated)));
}

}  // namespace gradekit
