#include "grading/course/export/gradebook.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "grading/course/classroom/enrolment.hpp"
#include "grading/course/export/comments.hpp"
#include "grading/course/export/grade_column.hpp"
#include "grading/course/export/left_out.hpp"
#include "grading/course/export/sheet_match.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* moodles_box = "Allow updating records that have been modified more recently";

bool has_decimal_comma(const Roster& sheet) {
  const auto has_comma = [](const Cells& cells) {
    return std::ranges::any_of(
        cells, [](const std::string& cell) { return contains(cell, ",") && parse_number(cell); });
  };
  return (sheet.separator == ';' || sheet.worksheet) &&
         (has_comma(sheet.points_possible) || has_comma(sheet.rows[0].cells));
}

bool has_score(const Student* student) {
  return student != nullptr && student->grade.score;
}

// Canvas takes such a column for one of its totals.
void require_title_that_canvas_reads(const std::string& title) {
  for (const char* total : {"Current Score", "Current Points", "Current Grade", "Final Score",
                            "Final Points", "Final Grade", "Override Score", "Override Grade"}) {
    if (contains(title, total)) {
      throw Error("Canvas ignores a column whose title has '{}', as '{}' does: rename it", total,
                  title);
    }
  }
}

std::string line_for(const std::string& platform, bool decimal_comma, Cells line,
                     const std::string& line_end) {
  if (platform == "brightspace") {
    line.push_back(line_end);
  }
  // Canvas goes by the separator to tell a decimal comma.
  return unguarded_csv_line(line, platform == "canvas" && decimal_comma ? ';' : ',');
}

class Filler {
public:
  Filler(const ClassManifest& manifest, const Roster& sheet, const GradebookOptions& options)
      : m_manifest(manifest),
        m_sheet(sheet),
        m_options(options),
        m_layout(layout_of(sheet, options.platform)),
        m_column(choose_column(sheet, m_layout, manifest, options)),
        m_decimal_comma(has_decimal_comma(sheet)) {
    for (const RosterRow& row : sheet.rows) {
      ++m_namesakes[row.identity.name];
    }
  }

  Gradebook fill() {
    const std::string title = m_options.column.empty() ? m_manifest.title : m_options.column;
    m_book.column = m_column ? m_sheet.header[m_column->place] : title + m_layout.new_header_suffix;
    if (m_column) {
      m_book.place = m_column->place;
      require_same_maximum(m_sheet, *m_column, m_manifest, m_options);
      if (!m_column->written_maximum && !m_options.out_of) {
        m_book.remarks.push_back(fmt::format(
            "The sheet does not give the column's maximum. The grades are out of {}; --out-of "
            "scales them.",
            format_points(m_manifest.max_score)));
      }
    } else {
      m_book.remarks.push_back(
          fmt::format("The column '{}' is new: {}.", title, m_layout.new_column_remark));
    }
    if (m_options.platform == "canvas") {
      require_title_that_canvas_reads(m_book.column);
    }
    if (m_options.comment) {
      m_comments.emplace(m_sheet, m_options.platform, m_column, m_manifest.title);
    }
    add_line(m_sheet.header, m_column ? m_book.column : guarded_cell(m_book.column),
             m_comments ? m_comments->header() : Cells(), "End-of-Line Indicator");
    add_points_possible();
    const std::vector<const Student*> students = students_by_row(m_manifest, m_sheet, m_listed);
    for (std::size_t index = 0; index < students.size(); ++index) {
      add_row(m_sheet.rows[index], students[index]);
    }
    list_unequal_partners();
    if (std::ranges::none_of(students, has_score)) {
      throw Error("no grade fits a student of {}. Grade with it as the --roster, to see why",
                  m_sheet.name);
    }
    for (const Attention& note : m_manifest.attention) {
      if (note.cause == Concern::unknown_partners) {
        m_listed[heading_of(note.cause) + ", so none is given a zero"].push_back(note.who);
      }
    }
    std::ranges::move(remarks_of(m_listed), std::back_inserter(m_book.remarks));
    if (m_is_regrade) {
      m_book.remarks.push_back(
          fmt::format("If your time zone in Moodle is west of the site's, it skips the rows that "
                      "were graded before, unless you tick '{}'.",
                      moodles_box));
    }
    return m_book;
  }

private:
  void add_points_possible() {
    if (m_options.platform == "canvas" && !m_column) {
      Cells blank(m_sheet.header.size());
      blank[m_layout.kept.front()] = "    Points Possible";
      const double full = m_options.out_of.value_or(m_manifest.max_score);
      m_book.possible = number(m_options.points == "extra-credit" ? 0 : full);
      add_line(blank, m_book.possible);
    } else if (m_options.platform == "canvas" && !m_sheet.points_possible.empty()) {
      m_book.possible = m_sheet.points_possible[m_column->place];
      add_line(m_sheet.points_possible, m_book.possible);
    }
  }

  std::string who_is(const RosterRow& row) const {
    const auto& [name, keys] = row.identity;
    if (keys.empty() || (!name.empty() && m_namesakes.at(name) == 1)) {
      return name;
    }
    return name.empty() ? keys.front().value : fmt::format("{} ({})", name, keys.back().value);
  }

  void add_row(const RosterRow& row, const Student* student) {
    const std::string who = who_is(row);
    const std::string old = m_column ? row.cells[m_column->place] : "";
    if (student != nullptr && student->adjustments.excused) {
      if (m_options.platform == "canvas") {
        add_grade(row, who, "EX");
      } else {
        m_listed["Excused, so left as they were. Excuse them on the platform too"].push_back(who);
      }
      return;
    }
    if (const auto reason = reason_to_leave_out(m_sheet, row, old, student, m_options.roster)) {
      m_listed[*reason].push_back(who);
      note_partner(student, who, old);
      return;
    }
    const std::string grade = number(points_of(*student, who));
    note_partner(student, who, grade);
    if (holds_grade(old) && parse_number(old) != parse_number(grade)) {
      m_listed["Replaces another grade in the sheet"].push_back(
          fmt::format("{} ({} -> {})", who, trim(old), grade));
    }
    CommentCells comments;
    if (m_comments) {
      comments =
          m_comments->cells(row, student->submission.empty() ? "" : m_options.comment(*student));
    }
    if (comments.loses_formatting) {
      if (comments.is_same_report && parse_number(old) == parse_number(grade)) {
        m_listed["Unchanged, so left out to keep your own comment as it is"].push_back(who);
        return;
      }
      m_listed
          ["Your own comment goes back as plain text, which is all that the worksheet has of it"]
              .push_back(who);
    }
    if (comments.is_unfenced) {
      m_listed["An earlier report lacks a marker, so check what was kept of their comment"]
          .push_back(who);
    }
    add_grade(row, who, grade, comments.cells);
  }

  void add_grade(const RosterRow& row, const std::string& who, const std::string& grade,
                 const Cells& comments = {}) {
    ++m_book.filled;
    m_book.grades[static_cast<std::size_t>(&row - m_sheet.rows.data())] = grade;
    add_line(with_readable_time(row.cells, who), grade, comments, "#");
  }

  void note_partner(const Student* student, const std::string& who, const std::string& grade) {
    if (m_options.platform == "canvas" && student != nullptr && !student->submission.empty()) {
      const auto points = parse_number(grade);
      m_partners[student->submission][who] = points ? number(*points) : grade;
    }
  }

  void list_unequal_partners() {
    for (const auto& [submission, partners] : m_partners) {
      std::set<std::string> grades;
      std::vector<std::string> names;
      for (const auto& [who, grade] : partners) {
        grades.insert(grade);
        names.push_back(fmt::format("{} ({})", who, grade.empty() ? "none" : grade));
      }
      if (grades.size() > 1) {
        m_listed
            ["Partners whose grades differ. In a group assignment Canvas gives one of them to "
             "all, so first tick 'Assign grades to each student individually'"]
                .push_back(join(names, " and "));
      }
    }
  }

  Cells with_readable_time(Cells cells, const std::string& who) {
    if (!m_layout.is_worksheet || !m_sheet.worksheet->graded) {
      return cells;
    }
    std::string& cell = cells[*m_sheet.worksheet->graded];
    const auto time = time_of_grade_for_moodle(*m_sheet.worksheet, cell);
    if (!time) {
      m_listed[fmt::format("Moodle cannot read the time of their last grade, so tick '{}'",
                           moodles_box)]
          .push_back(who);
    }
    m_is_regrade = m_is_regrade || !folded(cell).empty();
    cell = time.value_or(cell);
    return cells;
  }

  double points_of(const Student& student, const std::string& who) {
    double points = (m_options.points == "extra-credit" ? 0 : *student.grade.score) +
                    (m_options.points == "score" ? 0 : student.grade.extra_credit);
    if (m_options.out_of && m_manifest.max_score > 0) {
      points *= *m_options.out_of / m_manifest.max_score;
    }
    if (m_layout.is_worksheet && m_column->maximum && points > *m_column->maximum) {
      points = *m_column->maximum;
      m_listed["Cut to the maximum, since Moodle skips a higher grade"].push_back(who);
    } else if (m_options.out_of && m_column && m_options.points != "extra-credit" &&
               m_column->maximum && std::round(points * 100) / 100 > *m_column->maximum) {
      m_listed["Above the column's maximum"].push_back(who);
    }
    if (student.grade.status == "refused") {
      m_listed["Refused, so the checks gave them nothing"].push_back(who);
    } else if (student.grade.status == "missing") {
      m_listed["Given a grade with no submission"].push_back(who);
    }
    return points;
  }

  // With a decimal comma only where the sheet has one.
  std::string number(double points) const {
    return replace_all(format_points(points), ".", m_decimal_comma ? "," : ".");
  }

  void add_line(const Cells& cells, const std::string& grade, const Cells& comments = {},
                const std::string& line_end = "") {
    Cells line;
    for (const std::size_t place : m_layout.kept) {
      line.push_back(m_layout.is_worksheet && place == m_column->place ? grade : cells[place]);
    }
    if (!m_layout.is_worksheet) {
      line.push_back(grade);
    }
    line.insert(line.end(), comments.begin(), comments.end());
    m_book.csv += line_for(m_options.platform, m_decimal_comma, std::move(line), line_end);
  }

  const ClassManifest& m_manifest;
  const Roster& m_sheet;
  const GradebookOptions& m_options;
  SheetLayout m_layout;
  std::optional<GradeColumn> m_column;
  bool m_decimal_comma;
  bool m_is_regrade = false;
  std::optional<CommentColumns> m_comments;
  std::map<std::string, int> m_namesakes;
  /// By submission: each partner's grade, as the upload means to leave it.
  std::map<std::string, std::map<std::string, std::string>> m_partners;
  Gradebook m_book;
  Listed m_listed;
};

}  // namespace

void require_platforms_sheet(const Roster& sheet, const std::string& platform) {
  if (const std::string missing = layout_of(sheet, platform).missing; !missing.empty()) {
    throw Error(
        "{} is not a sheet that {} exported: it lacks the column{} {}. Export the gradebook "
        "again, or give this file to 'grade' as --roster and leave out --sheet",
        sheet.name, platform, contains(missing, " and ") ? "s" : "", missing);
  }
}

Roster sheet_of_class(const std::vector<Identity>& students, const std::string& platform) {
  Roster blank = blank_sheet(students, platform);
  blank.name = "the class";
  if (blank.rows.empty()) {
    throw Error(
        "{0} needs its own ids of the students: export its gradebook and pass it as --sheet",
        platform);
  }
  return blank;
}

Gradebook fill_gradebook(const ClassManifest& manifest, const std::optional<Roster>& sheet,
                         const GradebookOptions& options) {
  if (sheet) {
    require_platforms_sheet(*sheet, options.platform);
    return Filler(manifest, *sheet, options).fill();
  }
  std::vector<Identity> identities;
  for (const Student& student : manifest.students) {
    identities.push_back(student.identity);
  }
  return Filler(manifest, sheet_of_class(identities, options.platform), options).fill();
}

Gradebook join_gradebooks(const std::vector<Gradebook>& books, const Roster& sheet,
                          const std::string& platform) {
  const SheetLayout layout = layout_of(sheet, platform);
  Gradebook joined;
  const auto add_line = [&](const Cells& cells, const auto& cell_of, const char* line_end) {
    Cells line;
    for (const std::size_t place : layout.kept) {
      line.push_back(cells[place]);
    }
    std::ranges::transform(books, std::back_inserter(line), cell_of);
    joined.csv += line_for(platform, has_decimal_comma(sheet), std::move(line), line_end);
  };
  add_line(
      sheet.header,
      [](const Gradebook& book) { return book.place ? book.column : guarded_cell(book.column); },
      "End-of-Line Indicator");
  if (std::ranges::count(books, "", &Gradebook::possible) == 0) {
    Cells blank(sheet.header.size());
    blank[layout.kept.front()] = "    Points Possible";
    add_line(blank, &Gradebook::possible, "");
  }
  bool has_gap = false;
  for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
    const Cells& cells = sheet.rows[row].cells;
    const auto count = static_cast<std::size_t>(std::ranges::count_if(
        books, [&](const Gradebook& book) { return book.grades.contains(row); }));
    if (count > 0) {
      add_line(
          cells,
          [&](const Gradebook& book) {
            return book.grades.contains(row) ? book.grades.at(row)
                   : book.place              ? cells[*book.place]
                                             : "";
          },
          "#");
      joined.filled += count;
      has_gap |= count < books.size();
    }
  }
  for (const Gradebook& book : books) {
    joined.column += (joined.column.empty() ? "" : "', '") + book.column;
  }
  if (has_gap) {
    joined.remarks.emplace_back(
        "A cell that gets no grade goes back as the sheet had it, and an empty one may clear a "
        "grade. So use a fresh export of the gradebook as --sheet.");
  }
  return joined;
}

}  // namespace gradekit
