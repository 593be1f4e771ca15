#include "grading/course/export/sheet_match.hpp"

#include <algorithm>

#include "grading/course/roster/roster_index.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Places = std::vector<std::size_t>;

// Several rows only for someone who is listed in several sections.
Places own_rows(const Identity& student, const Directory& directory, const Roster& sheet,
                bool has_accounts) {
  Places found = directory.find(student);
  // In a class with GitHub accounts a folder's name may end in one, which is no key of the sheet.
  if (found.empty() && student.keys.size() == 1 && !has_accounts) {
    found = directory.find_by_ending(student.key("id"));
  }
  const auto is_first = [&](std::size_t row) {
    const auto& keys = sheet.rows[found.front()].identity.keys;
    return row == found.front() || (!keys.empty() && sheet.rows[row].identity.keys == keys);
  };
  return std::ranges::all_of(found, is_first) ? found : Places();
}

}  // namespace

std::vector<std::string> remarks_of(const Listed& listed) {
  std::vector<std::string> remarks;
  for (const auto& [remark, names] : listed) {
    remarks.push_back(remark + ": " + join(names, "; "));
  }
  return remarks;
}

std::vector<const Student*> students_by_row(const ClassManifest& manifest, const Roster& sheet,
                                            Listed& listed) {
  const Directory directory = directory_of(sheet.rows, &RosterRow::identity);
  const RosterIndex index(sheet);
  std::map<std::size_t, std::vector<const Student*>> claims;
  const bool has_accounts = std::ranges::any_of(manifest.students, [](const Student& student) {
    return !student.identity.key("github").empty();
  });
  std::size_t same_numbers = 0;
  std::size_t other_numbers = 0;
  for (const Student& student : manifest.students) {
    const Identity identity = index.as_student(student.identity);
    Places rows = own_rows(identity, directory, sheet, has_accounts);
    if (sheet.worksheet && !rows.empty() && !identity.key("moodle").empty()) {
      const bool is_same = sheet.rows[rows[0]].identity.key("moodle") == identity.key("moodle");
      ++(is_same ? same_numbers : other_numbers);
      rows.resize(is_same ? rows.size() : 0);
    }
    if (rows.empty() && !student.submission.empty()) {
      for (const RosterRow* member : index.members_of(student.identity.name)) {
        rows.push_back(static_cast<std::size_t>(member - sheet.rows.data()));
      }
    }
    for (const std::size_t row : rows) {
      claims[row].push_back(&student);
    }
    if (rows.empty() && student.grade.score) {
      listed["Left out, since no one row of the sheet is theirs"].push_back(student.sender.id);
    }
  }
  if (other_numbers > same_numbers) {
    throw Error(
        "{} is another assignment's worksheet: its participants have other numbers than those who "
        "were graded. Download this assignment's",
        sheet.name);
  }
  std::vector<const Student*> students(sheet.rows.size());
  for (auto& [row, claimants] : claims) {
    // The sheet may show whose a submission is where the roster could not.
    std::erase_if(claimants, [](const Student* one) {
      return one->submission.empty() && !one->grade.score && !one->adjustments.excused;
    });
    students[row] = claimants.size() == 1 ? claimants.front() : nullptr;
    for (const Student* student : claimants) {
      if (claimants.size() > 1 && student->grade.score) {
        listed["Left out, since they fit the same row"].push_back(student->sender.id);
      }
    }
  }
  return students;
}

}  // namespace gradekit
