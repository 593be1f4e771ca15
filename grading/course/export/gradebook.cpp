#include "grading/course/export/gradebook.hpp"

#include <algorithm>
#include <map>

#include "grading/course/export/sheet_layout.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Names = std::vector<std::string>;

// Nothing means a new column.
std::optional<GradeColumn> choose_column(const Roster& sheet, const SheetLayout& layout,
                                         const ClassManifest& manifest, const std::string& asked) {
  Names wanted = {asked};
  if (asked.empty()) {
    wanted = layout.is_worksheet ? Names{"Grade"} : Names{manifest.title, manifest.assignment};
  }
  std::vector<GradeColumn> found;
  Names headers;
  for (const GradeColumn& column : layout.grades) {
    const std::string& header = sheet.header[column.place];
    if (header == asked) {
      return column;
    }
    headers.push_back("\n  " + header);
    if (std::ranges::count(wanted, folded(column.title), folded) > 0) {
      found.push_back(column);
    }
  }
  if (found.size() == 1) {
    return found.front();
  }
  // An unknown --column makes a new column, unless it looks like a typo of an existing title.
  Names titles;
  std::ranges::transform(layout.grades, std::back_inserter(titles), &GradeColumn::title);
  const std::string meant = found.empty() && !asked.empty() ? closest_word(asked, titles) : "";
  if (found.empty() && !layout.is_worksheet && meant.empty() &&
      (headers.empty() || !asked.empty())) {
    return std::nullopt;
  }
  throw Error("{} has {} column '{}'. Choose one with --column:{}", sheet.name,
              found.empty() ? "no" : "more than one", wanted.front(), join(headers, ""));
}

class Filler {
public:
  Filler(const ClassManifest& manifest, const Roster& sheet, const GradebookOptions& options)
      : m_manifest(manifest),
        m_sheet(sheet),
        m_options(options),
        m_layout(*layout_of(sheet, options.platform)),
        m_column(choose_column(sheet, m_layout, manifest, options.column)) {}

  Gradebook fill() {
    const std::string title = m_options.column.empty() ? m_manifest.title : m_options.column;
    m_book.column = m_column ? m_sheet.header[m_column->place] : title + m_layout.new_header_suffix;
    if (!m_column) {
      m_book.remarks.push_back(
          fmt::format("The column '{}' is new: {}.", title, m_layout.new_column_remark));
    }
    check_maximum();
    add_line(m_sheet.header, m_book.column, "End-of-Line Indicator");
    if (m_options.platform == "canvas" && !m_column) {
      Cells blank(m_sheet.header.size());
      blank[m_layout.kept.front()] = "    Points Possible";
      const double full = m_options.out_of.value_or(m_manifest.max_score);
      add_line(blank, number(m_options.points == "extra-credit" ? 0 : full), "");
    } else if (m_options.platform == "canvas" && !m_sheet.points_possible.empty()) {
      add_line(m_sheet.points_possible, m_sheet.points_possible[m_column->place], "");
    }
    const std::vector<const Student*> students = students_by_row();
    for (std::size_t index = 0; index < students.size(); ++index) {
      const RosterRow& row = m_sheet.rows[index];
      add_line(row.cells, cell_for(row, students[index]), "#");
    }
    if (m_book.filled == 0) {
      throw Error("no grade fits a student of {}. Grade with it as the --roster, to see why",
                  m_sheet.name);
    }
    for (const auto& [remark, names] : m_listed) {
      m_book.remarks.push_back(remark + ": " + join(names, "; "));
    }
    return m_book;
  }

private:
  void check_maximum() const {
    if (m_column && m_column->maximum && *m_column->maximum != m_manifest.max_score &&
        !m_options.out_of && m_options.points != "extra-credit") {
      throw Error(
          "'{0}' is out of {1}, and the assignment out of {2}. Pass --out-of {1} to scale the "
          "grades, or --out-of {2} to write them as they are",
          m_book.column, format_points(*m_column->maximum), format_points(m_manifest.max_score));
    }
  }

  // A row that fits several students gets none of their grades.
  std::vector<const Student*> students_by_row() {
    std::vector<Identity> identities;
    for (const RosterRow& row : m_sheet.rows) {
      identities.push_back(row.identity);
    }
    const Directory directory(identities);
    std::map<std::size_t, std::vector<const Student*>> claims;
    for (const Student& student : m_manifest.students) {
      auto found = directory.find(student.identity);
      if (found.empty() && student.identity.keys.size() == 1) {
        found = directory.find_by_ending(student.identity.key("id"));
      }
      const auto is_first = [&](std::size_t row) {
        const auto& keys = identities[found.front()].keys;
        return row == found.front() || (!keys.empty() && identities[row].keys == keys);
      };
      if (!found.empty() && std::ranges::all_of(found, is_first)) {
        for (const std::size_t row : found) {
          claims[row].push_back(&student);
        }
      } else if (student.grade.score) {
        m_listed["Left out, since no one row of the sheet is theirs"].push_back(student.sender.id);
      }
    }
    std::vector<const Student*> students(m_sheet.rows.size());
    for (const auto& [row, claimants] : claims) {
      students[row] = claimants.size() == 1 ? claimants.front() : nullptr;
      for (const Student* student : claimants) {
        if (claimants.size() > 1 && student->grade.score) {
          m_listed["Left out, since they fit the same row"].push_back(student->sender.id);
        }
      }
    }
    return students;
  }

  std::string cell_for(const RosterRow& row, const Student* student) {
    std::string old = m_column ? row.cells[m_column->place] : "";
    const Identity& identity = row.identity;
    const std::string who = identity.name.empty() ? identity.keys.front().value : identity.name;
    if (student == nullptr || !student->grade.score) {
      m_listed["No grade, so left as they were"].push_back(who);
      return old;
    }
    if (to_lower(trim(old)) == "ex") {
      m_listed["Excused, so left as they were"].push_back(who);
      return old;
    }
    double points = (m_options.points == "extra-credit" ? 0 : *student->grade.score) +
                    (m_options.points == "score" ? 0 : student->grade.extra_credit);
    if (m_options.out_of && m_manifest.max_score > 0) {
      points *= *m_options.out_of / m_manifest.max_score;
    }
    if (m_layout.is_worksheet && m_column->maximum && points > *m_column->maximum) {
      points = *m_column->maximum;
      m_listed["Cut to the maximum, since Moodle skips a higher grade"].push_back(who);
    }
    if (student->grade.status == "refused") {
      m_listed["Refused, so the checks gave them nothing"].push_back(who);
    } else if (student->grade.status == "missing") {
      m_listed["Given a grade with no submission"].push_back(who);
    }
    ++m_book.filled;
    return number(points);
  }

  // With a decimal comma only where the sheet has one.
  std::string number(double points) const {
    const auto has_comma = [&](const Cells& cells) {
      return std::ranges::any_of(m_layout.grades, [&](const GradeColumn& column) {
        return column.place < cells.size() && contains(cells[column.place], ",") &&
               parse_number(cells[column.place]);
      });
    };
    const bool comma = (m_sheet.separator == ';' || m_layout.is_worksheet) &&
                       (has_comma(m_sheet.points_possible) || has_comma(m_sheet.rows[0].cells));
    return replace_all(format_points(points), ".", comma ? "," : ".");
  }

  void add_line(const Cells& cells, const std::string& grade, const std::string& line_end) {
    Cells line;
    if (m_layout.is_worksheet) {
      line = cells;
      line[m_column->place] = grade;
    } else {
      for (const std::size_t place : m_layout.kept) {
        line.push_back(cells[place]);
      }
      line.push_back(grade);
    }
    if (m_options.platform == "brightspace") {
      line.push_back(line_end);
    }
    // Canvas goes by the separator to tell a decimal comma.
    m_book.csv += csv_line(line, m_options.platform == "canvas" && m_sheet.separator == ';' &&
                                         contains(number(0.5), ",")
                                     ? ';'
                                     : ',');
  }

  const ClassManifest& m_manifest;
  const Roster& m_sheet;
  const GradebookOptions& m_options;
  SheetLayout m_layout;
  std::optional<GradeColumn> m_column;
  Gradebook m_book;
  std::map<std::string, Names> m_listed;  ///< Students, by what is to be said of them
};

}  // namespace

Gradebook fill_gradebook(const ClassManifest& manifest, const std::optional<Roster>& sheet,
                         const GradebookOptions& options) {
  if (sheet) {
    if (!layout_of(*sheet, options.platform)) {
      throw Error("{} is not a sheet that {} exported: its id columns are missing", sheet->name,
                  options.platform);
    }
    return Filler(manifest, *sheet, options).fill();
  }
  std::vector<Identity> identities;
  for (const Student& student : manifest.students) {
    identities.push_back(student.identity);
  }
  Roster blank = blank_sheet(identities, options.platform);
  blank.name = "the class";
  if (blank.rows.empty()) {
    throw Error(
        "{0} needs its own ids of the students: export its gradebook and pass it as --sheet",
        options.platform);
  }
  return Filler(manifest, blank, options).fill();
}

}  // namespace gradekit
