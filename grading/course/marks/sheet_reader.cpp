#include <algorithm>
#include <cmath>
#include <map>

#include "grading/course/marks/marks_sheet.hpp"
#include "grading/course/roster/spreadsheet.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

Identity identity_with_id(const PlannedStudent& planned) {
  Identity identity = planned.student.identity;
  identity.add("id", planned.student.sender.id);
  return identity;
}

bool is_header(const SpreadsheetRow& row) {
  return std::ranges::all_of(Cells{"id", "check", "points"}, [&](const std::string& title) {
    return std::ranges::count(row.cells, title, folded) > 0;
  });
}

bool is_blank_row(const SheetRow& row) {
  return !row.points && row.comment.empty();
}

class SheetReader {
public:
  SheetReader(const SpreadsheetRow& header, const ClassPlan& plan,
              const std::vector<HandCheck>& checks)
      : m_width(header.cells.size()),
        m_plan(plan),
        m_checks(checks),
        m_directory(directory_of(plan.students, identity_with_id)) {
    for (std::size_t index = 0; index < m_width; ++index) {
      m_columns.emplace(folded(header.cells[index]), index);
    }
    for (const PlannedStudent& planned : plan.students) {
      m_ids.push_back(planned.student.sender.id);
    }
  }

  /// Nothing for a header, or for a blank row that names no check of a submission.
  std::optional<SheetRow> read(const SpreadsheetRow& row) const {
    const std::string points = cell(row, "points");
    SheetRow read = {.line = row.line,
                     .comment = replace_all(cell(row, "comment"), "\r\n", "\n"),
                     .version = to_lower(cell(row, "version")),
                     .stamp = to_lower(cell(row, "seen"))};
    if (is_header(row)) {
      return std::nullopt;
    }
    if (points.empty() && read.comment.empty()) {
      try {
        read.check = check_named(cell(row, "check")).id;
        read.submission = student_named(cell(row, "id")).submission;
        return read;
      } catch (const Error&) {
        return std::nullopt;
      }
    }
    for (std::size_t index = m_width; index < row.cells.size(); ++index) {
      if (!trim(row.cells[index]).empty()) {
        throw Error("it has more cells than the header: put quotes around a cell with a comma");
      }
    }
    const Student& student = student_named(cell(row, "id"));
    const HandCheck& check = check_named(cell(row, "check"));
    read.submission = student.submission;
    read.check = check.id;
    if (points.empty()) {
      return read;
    }
    read.points = parse_number(points);
    if (!read.points || *read.points < 0) {
      throw Error("'{}' for {} is not a number of points from 0 to {}", points, student.sender.id,
                  format_points(check.points));
    }
    if (*read.points > check.points) {
      throw Error("{} for {} is above the maximum of '{}', which is {}", points, student.sender.id,
                  check.id, format_points(check.points));
    }
    read.points = std::round(*read.points * 100) / 100;
    return read;
  }

private:
  std::string cell(const SpreadsheetRow& row, const std::string& title) const {
    const auto column = m_columns.find(title);
    if (column == m_columns.end() || column->second >= row.cells.size()) {
      return "";
    }
    return unguarded_cell(trim(row.cells[column->second]));
  }

  const Student& student_named(const std::string& id) const {
    const Student& student = m_plan.students[m_directory.require(id, m_ids)].student;
    if (student.submission.empty()) {
      throw Error("{} has no submission to mark: give points with the policy's [[manual]]", id);
    }
    return student;
  }

  const HandCheck& check_named(const std::string& id) const {
    const auto found = std::ranges::find(m_checks, id, &HandCheck::id);
    if (found == m_checks.end()) {
      Cells ids;
      std::ranges::transform(m_checks, std::back_inserter(ids), &HandCheck::id);
      throw Error("'{}' is not a check that is marked by hand: those are {}", id, join(ids, ", "));
    }
    return *found;
  }

  std::size_t m_width;
  std::map<std::string, std::size_t> m_columns;
  std::vector<std::string> m_ids;
  const ClassPlan& m_plan;
  const std::vector<HandCheck>& m_checks;
  Directory m_directory;
};

/// The place of each row, by its submission and check.
using RowPlaces = std::map<std::pair<std::string, std::string>, std::size_t>;

// Partners may each have a row, as long as the two agree.
void add_row(std::vector<SheetRow>& rows, RowPlaces& places, const SheetRow& row) {
  const auto [place, is_new] = places.try_emplace({row.submission, row.check}, rows.size());
  if (is_new) {
    rows.push_back(row);
  } else if (SheetRow& twin = rows[place->second]; is_blank_row(twin)) {
    twin = row;
  } else if (!is_blank_row(row) && (twin.points != row.points || twin.comment != row.comment)) {
    throw Error("line {} marks '{}' of the submission {} too, and differently", twin.line,
                row.check, row.submission);
  }
}

}  // namespace

MarksSheet parse_marks_sheet(std::string_view bytes, const std::string& name, const ClassPlan& plan,
                             const std::vector<HandCheck>& checks, std::string_view encoding) {
  if (checks.empty()) {
    throw Error("{} has nothing to mark: no [[check]] of the assignment has by_hand = true", name);
  }
  const Spreadsheet table = parse_spreadsheet(bytes, name, encoding);
  print_notes(table.notes);
  const auto header = std::ranges::find_if(table.rows, is_header);
  if (header == table.rows.end()) {
    throw Error(
        "{} has no header with the columns id, check and points: 'gradekit export DIR --to marks' "
        "writes a sheet to fill in",
        name);
  }
  const SheetReader reader(*header, plan, checks);
  MarksSheet sheet = {name, printable(fs::absolute(name).lexically_normal().string())};
  RowPlaces places;
  std::vector<std::string> faults;
  for (auto row = header + 1; row != table.rows.end(); ++row) {
    try {
      if (const auto read = reader.read(*row)) {
        add_row(sheet.rows, places, *read);
      }
    } catch (const Error& error) {
      faults.push_back(fmt::format("{}:{}: {}", name, row->line, error.what()));
    }
  }
  if (!faults.empty()) {
    throw Error("{}\nNo mark was taken from the sheet, because of {}.",
                abridge(join(faults, "\n"), 3000), count_of(faults.size(), "row"));
  }
  return sheet;
}

}  // namespace gradekit
