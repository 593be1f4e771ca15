#include "grading/course/term/settlement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "grading/course/classroom/doubts.hpp"
#include "grading/course/classroom/roster_attention.hpp"
#include "grading/course/marks/marked_class.hpp"
#include "grading/result/scoring.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::map<std::string, const Student*> students_by_id(const ClassManifest& manifest) {
  std::map<std::string, const Student*> students;
  for (const Student& student : manifest.students) {
    students[student.sender.id] = &student;
  }
  return students;
}

Result result_of_absent(const Student& student) {
  Result nothing;
  apply_adjustments(nothing, student.adjustments);
  return nothing;
}

// The grade alone does not tell what a penalty took from it, so such a result is read.
void read_points(TermWork& work, const Student& student, const ResultsFolder& folder,
                 bool is_retake) {
  work.points = student.grade.score ? *student.grade.score + student.grade.extra_credit : 0;
  work.pending = 0;
  const bool is_adjusted =
      student.adjustments.late_penalty > 0 || student.adjustments.ledger.recovered > 0;
  if (!student.grade.score || student.adjustments.override || !(is_adjusted || is_retake)) {
    return;
  }
  const Result result = student.submission.empty() ? result_of_absent(student)
                                                   : folder.read_result(student.sender.id);
  work.points = result.score + result.extra_credit;
  for (const Adjustment& change : result.adjustments) {
    work.points -= change.kind == "late" || change.kind == "retake" ? change.points : 0;
  }
  for (const CheckResult& check : result.checks) {
    work.pending += check.status == CheckStatus::pending ? check.max_score - check.score : 0;
  }
}

std::string days_in_words(int days, std::string_view noun = "day") {
  return count_of(static_cast<std::size_t>(days), noun);
}

std::vector<std::string> statement_of(const TermRecord& term, std::size_t index, int bank,
                                      const TermWork& work, const Account& account) {
  if (bank == 0) {
    return {};
  }
  const AccountLine& line = account.lines[index];
  std::vector<std::string> uses;
  for (const std::size_t earlier : account.order) {
    if (const int spent = account.lines[earlier].spent; spent > 0) {
      uses.push_back(fmt::format("{} on {}", spent, term.assignments[earlier].name));
    }
    if (earlier == index) {
      break;
    }
  }
  std::vector<std::string> lines = {
      fmt::format("Late days spent: {}. After {}, {} of your {} {} left.",
                  uses.empty() ? "none" : join(uses, ", "), term.assignments[index].name, line.left,
                  bank, line.left == 1 ? "is" : "are")};
  if (work.state == TermWork::State::submitted && work.days_late > line.spent) {
    lines.push_back(fmt::format(
        "This was {} late, and late days pay for {}: {}.", days_in_words(work.days_late),
        line.spent == 0 ? "none" : std::to_string(line.spent),
        line.left == 0                      ? "you have no more"
        : line.spent == term.per_assignment ? "that is the most for one assignment"
                                            : "spending more would not raise your grade"));
  }
  if (line.incomplete_by) {
    lines.push_back(fmt::format("This ledger is incomplete, since {} is not settled yet.",
                                term.assignments[*line.incomplete_by].name));
  }
  return lines;
}

void charge_absent(Student& student, bool has_own_grade, std::vector<Attention>& attention) {
  const bool had_score = student.grade.score.has_value();
  Grade grade = grade_of(result_of_absent(student));
  if (!student.adjustments.excused) {
    grade.status = "missing";
  }
  if (!has_own_grade && student.adjustments.ledger.recovered <= 0) {
    grade.score.reset();
  }
  student.grade = grade;
  for (Attention& item : attention) {
    if (item.cause == Concern::no_submission && item.bears_on(student.sender.id) &&
        (had_score || grade.score)) {
      item.detail = absence_note(Absence::sent_nothing, student).detail;
    }
  }
}

std::vector<Attention> ledger_doubts(const Charges& charges) {
  std::vector<Attention> doubts;
  for (const auto& [id, charge] : charges) {
    if (!charge.doubt.empty()) {
      doubts.push_back({Concern::incomplete_ledger, id, charge.doubt});
    }
  }
  return doubts;
}

bool is_ledger_doubt(const Attention& item) {
  return item.cause == Concern::incomplete_ledger;
}

}  // namespace

void carry_ledger_over(ClassPlan& plan, const ResultsFolder& folder) {
  if (!folder.manifest()) {
    return;
  }
  const auto before = students_by_id(*folder.manifest());
  for (PlannedStudent& planned : plan.students) {
    if (const auto was = before.find(planned.student.sender.id);
        was != before.end() && planned.entry != nullptr) {
      planned.student.adjustments.ledger = was->second->adjustments.ledger;
    }
  }
}

void read_work(TermRecord& term, std::size_t index, const ResultsFolder& folder,
               const ClassManifest& manifest) {
  TermAssignment& assignment = term.assignments[index];
  const auto students = students_by_id(manifest);
  for (auto& [place, cell] : assignment.cells) {
    const auto found = students.find(cell.student);
    if (found == students.end()) {
      continue;
    }
    const Student& student = *found->second;
    TermWork& work = cell.work;
    work.state = student.adjustments.excused    ? TermWork::State::excused
                 : student.adjustments.override ? TermWork::State::overridden
                 : student.submission.empty()   ? TermWork::State::missing
                                                : TermWork::State::submitted;
    work.days_late = student.sender.days_late;
    read_points(work, student, folder, assignment.usual.retake.has_value());
    // Whatever was added and taken away again, the same grade must give the same ledger.
    work.points = std::round(work.points * 100) / 100;
    const bool may_cost_days = work.days_late > 0 || assignment.usual.retake;
    work.is_uncertain =
        work.state == TermWork::State::submitted &&
        ((!student.grade.score && may_cost_days) || (student.sender.late && work.days_late == 0));
  }
}

Charges charges_in(const TermRecord& term, std::size_t index,
                   const std::vector<Account>& accounts) {
  Charges charges;
  for (const auto& [place, cell] : term.assignments[index].cells) {
    if (cell.student.empty()) {
      continue;
    }
    const AccountLine& line = accounts[place].lines[index];
    Charge& charge =
        charges[cell.student] = {{line.spent, line.waived, line.recovered}, "", cell.has_own_grade};
    if (line.recovered > 0) {
      const TermAssignment& retake = term.assignments[line.recovered_by];
      charge.ledger.retake = fmt::format(
          "{}% of the gain in {}", format_points(100 * retake.usual.retake->share), retake.name);
    }
    if (cell.work.state != TermWork::State::missing) {
      charge.ledger.statement =
          statement_of(term, index, term.students[place].bank, cell.work, accounts[place]);
    }
    if (line.in_doubt_by) {
      charge.doubt = fmt::format("The grade depends on {}, which is not settled.",
                                 term.assignments[*line.in_doubt_by].name);
    }
  }
  return charges;
}

bool has_charges(const ClassManifest& manifest, const Charges& charges) {
  std::vector<Attention> listed;
  std::ranges::copy_if(manifest.attention, std::back_inserter(listed), is_ledger_doubt);
  const auto is_same = [](const Attention& one, const Attention& other) {
    return one.who == other.who && one.detail == other.detail;
  };
  return std::ranges::equal(listed, ledger_doubts(charges), is_same) &&
         std::ranges::all_of(manifest.students, [&](const Student& student) {
           const auto charge = charges.find(student.sender.id);
           return charge == charges.end() || charge->second.ledger == student.adjustments.ledger;
         });
}

void apply_charges(const ResultsFolder& folder, GradedClass& graded, const Charges& charges) {
  std::map<std::string, StudentSummary> summaries;
  for (StudentSummary& summary : std::exchange(graded.summaries, {})) {
    const std::string id = summary.sender.id;
    summaries[id] = std::move(summary);
  }
  for (Student& student : graded.manifest.students) {
    const std::string& id = student.sender.id;
    const auto charge = charges.find(id);
    const bool changes =
        charge != charges.end() && charge->second.ledger != student.adjustments.ledger;
    if (changes) {
      student.adjustments.ledger = charge->second.ledger;
    }
    if (student.submission.empty()) {
      if (changes) {
        charge_absent(student, charge->second.has_own_grade, graded.manifest.attention);
      }
    } else if (changes || !summaries.contains(id)) {
      Result result = folder.read_result(id);
      undo_adjustments(result);
      apply_adjustments(result, student.adjustments);
      result.sender.notes = student.notes();
      graded.summaries.push_back(folder.store(result));
      student.grade = grade_of(result);
    } else {
      graded.summaries.push_back(std::move(summaries[id]));
    }
  }
  std::erase_if(graded.manifest.attention, is_ledger_doubt);
  std::ranges::move(ledger_doubts(charges), std::back_inserter(graded.manifest.attention));
  // The notes of a grade also say which marks it waits for.
  take_in_marks(folder, graded);
}

void read_totals(TermRecord& term, std::size_t index, const ClassManifest& manifest,
                 const std::vector<Account>& accounts) {
  TermAssignment& assignment = term.assignments[index];
  std::map<std::string, std::set<std::string>> doubts;
  for (const OpenDoubt& doubt : open_doubts(manifest)) {
    doubts[doubt.student].insert(heading_of(doubt.item.cause));
  }
  for (const Attention& item : manifest.attention) {
    if (item.cause == Concern::unmarked || item.cause == Concern::outdated_marks ||
        item.cause == Concern::conflicting_marks) {
      doubts[item.who].insert(heading_of(item.cause));
    }
  }
  const auto students = students_by_id(manifest);
  for (auto& [place, cell] : assignment.cells) {
    if (const auto found = students.find(cell.student); found != students.end()) {
      const Grade& grade = found->second->grade;
      std::set<std::string>& headings = doubts[cell.student];
      if (!grade.score && cell.work.state == TermWork::State::submitted) {
        headings.insert("The grader failed");
      }
      cell.total = grade.score ? std::optional(*grade.score + grade.extra_credit) : std::nullopt;
      cell.doubts = join({headings.begin(), headings.end()}, ", ");
    } else if (cell.work.state != TermWork::State::excused) {
      const AccountLine& line = accounts[place].lines[index];
      const bool has_grade = cell.work.state == TermWork::State::missing
                                 ? cell.has_own_grade || line.recovered > 0
                                 : cell.total.has_value();
      cell.total = has_grade ? std::optional(std::round(line.points * 100) / 100) : std::nullopt;
    }
  }
}

}  // namespace gradekit
