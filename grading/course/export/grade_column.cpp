#include "grading/course/export/grade_column.hpp"

#include <algorithm>

#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Names = std::vector<std::string>;

// "1" and "2" for "Lab 1.2". Titles with other numbers are never the same assignment's.
Names numbers_in(std::string title) {
  std::ranges::replace_if(
      title, [](char c) { return c < '0' || c > '9'; }, ' ');
  Names numbers = split(title, ' ');
  std::erase(numbers, "");
  return numbers;
}

bool is_same_title(const std::string& one, const std::string& other) {
  return folded(one) == folded(other) && numbers_in(one) == numbers_in(other);
}

// "Assignment: Lab 1" may be asked for as "Lab 1".
Names titles_of(const GradeColumn& column, const SheetLayout& layout) {
  const auto colon = layout.has_prefixes ? column.title.find(": ") : std::string::npos;
  return colon == std::string::npos ? Names{column.title}
                                    : Names{column.title, column.title.substr(colon + 2)};
}

bool looks_like_a_slip(const std::string& asked, const SheetLayout& layout) {
  return std::ranges::any_of(layout.grades, [&](const GradeColumn& column) {
    return std::ranges::any_of(titles_of(column, layout), [&](const std::string& title) {
      return numbers_in(title) == numbers_in(asked) && !closest_word(asked, {title}).empty();
    });
  });
}

// Only what keeps every score within the column's maximum is suggested.
std::string advice_on_scaling(double maximum, const ClassManifest& manifest) {
  double highest = 0;
  for (const Student& student : manifest.students) {
    highest = std::max(highest, student.grade.score.value_or(0));
  }
  Names ways;
  if (highest <= manifest.max_score && maximum > 0) {
    ways.push_back(fmt::format("--out-of {} to scale the grades", format_points(maximum)));
  }
  if (highest <= maximum || maximum == 0) {
    ways.push_back(
        fmt::format("--out-of {} to write them as they are", format_points(manifest.max_score)));
  }
  return ways.empty() ? fmt::format(
                            "The highest score is {}, so check the policy's points and the "
                            "column's maximum",
                            format_points(highest))
                      : "Pass " + join(ways, ", or ");
}

}  // namespace

std::optional<GradeColumn> choose_column(const Roster& sheet, const SheetLayout& layout,
                                         const ClassManifest& manifest,
                                         const GradebookOptions& options) {
  const std::string& asked = options.column;
  if (layout.is_worksheet && asked.empty() && layout.grades.size() == 1) {
    return layout.grades.front();
  }
  const Names wanted = asked.empty() ? Names{manifest.title, manifest.assignment} : Names{asked};
  std::vector<GradeColumn> found;
  std::string headers;
  for (const GradeColumn& column : layout.grades) {
    const std::string& header = sheet.header[column.place];
    if (header == asked) {
      return column;
    }
    headers += "\n  " + header;
    const Names titles = titles_of(column, layout);
    if (std::ranges::find_first_of(wanted, titles, is_same_title) != wanted.end()) {
      found.push_back(column);
    }
  }
  if (found.size() == 1) {
    return found.front();
  }
  const bool can_make = found.empty() && !layout.is_worksheet;
  if (can_make && (options.new_column || headers.empty() ||
                   (!asked.empty() && !looks_like_a_slip(asked, layout)))) {
    return std::nullopt;
  }
  throw Error("{} has {} column '{}'. {} one with --column:{}", sheet.name,
              found.empty() ? "no" : "more than one",
              layout.is_worksheet && asked.empty() ? "Grade" : wanted.front(),
              can_make ? "Add --new-column to make it, or choose" : "Choose", headers);
}

void require_same_maximum(const Roster& sheet, const GradeColumn& column,
                          const ClassManifest& manifest, const GradebookOptions& options) {
  const std::string written = abridge(trim(column.written_maximum.value_or("")), 200);
  const Names scale = worksheet_lines(written);
  if (sheet.worksheet && !column.maximum && (scale.size() > 1 || sheet.column("Scale"))) {
    throw Error(
        "{} is graded on a scale ({}), so Moodle would drop every number. Set the assignment's "
        "grade type to points, and download the worksheet again",
        sheet.name, join(scale, ", "));
  }
  if (options.out_of || options.points == "extra-credit") {
    return;
  }
  if (column.written_maximum && !column.maximum) {
    throw Error("{}: cannot read the maximum of '{}' from '{}'. Give it with --out-of", sheet.name,
                sheet.header[column.place], written);
  }
  if (column.maximum && *column.maximum != manifest.max_score) {
    throw Error("'{}' is out of {}, and the assignment out of {}. {}", sheet.header[column.place],
                format_points(*column.maximum), format_points(manifest.max_score),
                advice_on_scaling(*column.maximum, manifest));
  }
}

}  // namespace gradekit
