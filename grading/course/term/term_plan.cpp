#include "grading/course/term/term_plan.hpp"

#include <algorithm>

#include "grading/course/roster/spreadsheet.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

// If even its policy cannot be read, a broken assignment may be due before any other.
std::optional<Instant> due_of_broken(const CourseAssignment& one, const CourseFile& course) {
  if (one.policy.empty()) {
    return std::nullopt;
  }
  try {
    const Policy policy = parse_policy(read_file(one.policy), one.policy, 0, course.zone);
    return policy.deadline ? std::optional(policy.deadline->due) : std::nullopt;
  } catch (const Error&) {
    return Instant();
  }
}

}  // namespace

TermPlan::TermPlan(const CourseFile& course, const Roster& roster, const TermRecord& former)
    : m_course(course),
      m_former(former),
      m_roll(roster, former.students),
      m_record{course.title, course.per_assignment, fs::absolute(roster.name)} {
  std::vector<std::string> notes = roster.notes;
  if (roster.submitted) {
    notes.push_back(
        fmt::format("The times in {} cannot be those of every assignment, and are not used. Name "
                    "it as the 'sheet' of the one that they belong to.",
                    roster.name));
  }
  print_notes(notes);
  m_record.time_zone = course.zone ? course.zone->name() : "";
  for (const Accommodation& one : course.accommodations) {
    if (const auto [known, is_new] = m_accommodations.emplace(m_roll.require(one.student), &one);
        !is_new) {
      throw Error("{}: this student already has an accommodation, at {}", one.student.where,
                  known->second->student.where);
    }
  }
  for (const CourseAssignment& one : course.assignments) {
    std::set<std::size_t>& excused = m_excused.emplace_back();
    for (const Mention& student : one.excused) {
      excused.insert(m_roll.require(student));
    }
    m_record.assignments.push_back({.name = one.name,
                                    .usual = {.retake = one.retake},
                                    .column = one.column,
                                    .out_of = one.out_of});
  }
  list_new_students();
}

void TermPlan::list_new_students() {
  for (std::size_t place = m_record.students.size(); place < m_roll.students().size(); ++place) {
    m_record.students.push_back(m_roll.students()[place]);
    m_record.students.back().bank =
        m_course.bank + (m_accommodations.contains(place) ? m_accommodations[place]->late_days : 0);
  }
}

const TermAssignment* TermPlan::former_of(std::size_t index) const {
  const auto found = std::ranges::find(m_former.assignments, m_course.assignments[index].name,
                                       &TermAssignment::name);
  return found == m_former.assignments.end() ? nullptr : &*found;
}

TermPlan::Places TermPlan::complete_rules(std::size_t index, ClassRules& rules) const {
  AssignmentRoster own = m_roll.roster_for(rules.roster, leavers_in(index));
  for (std::size_t row = 0; row < own.places.size(); ++row) {
    if (const auto place = own.places[row]) {
      rules.concessions[row] = {
          m_accommodations.contains(*place) ? m_accommodations.at(*place)->days : 0,
          m_excused[index].contains(*place)};
    }
  }
  rules.roster = std::move(own.roster);
  return own.places;
}

bool TermPlan::rejoin_teams(std::size_t index, const ClassPlan& plan, const Places& places,
                            ClassRules& rules) const {
  if (!m_course.assignments[index].sheet.empty() &&
      std::ranges::count(rules.roster->roles, "team") > 0) {
    return false;
  }
  const Leavers placed = leavers_in(index);
  bool has_changed = false;
  for (const PlannedStudent& planned : plan.students) {
    const auto place = planned.row ? places[*planned.row] : std::nullopt;
    if (!place || planned.entry == nullptr || placed.contains(*place)) {
      continue;
    }
    if (const TermStudent& student = m_record.students[*place];
        student.standing == TermStudent::Standing::dropped && !student.placement.team.empty()) {
      rules.roster->rows[*planned.row].team = student.placement.team;
      has_changed = true;
    }
  }
  return has_changed;
}

void TermPlan::enter(std::size_t index, const ClassPlan& plan, const Places& places,
                     const ClassRules& rules, const ClassManifest& header,
                     const std::set<std::string>& kept) {
  const Policy& policy = rules.policy;
  const std::vector<Placement> placements = placements_in(*rules.roster);
  TermAssignment& assignment = m_record.assignments[index];
  assignment.plan_digest = header.plan_digest;
  assignment.usual.max_score = header.max_score;
  if (policy.deadline) {
    assignment.usual.due = policy.deadline->due;
    assignment.usual.penalty_per_day = policy.deadline->penalty_per_day;
    assignment.usual.penalty_cap = policy.deadline->penalty_cap;
  }
  std::vector<TermStudent> strangers;
  std::vector<TermCell> their_cells;
  for (const PlannedStudent& planned : plan.students) {
    const Student& student = planned.student;
    const TermCell cell = {.student = student.sender.id,
                           .work = {.due = planned.due},
                           .has_own_grade = planned.entry != nullptr || student.grade.score,
                           .placement = planned.row ? placements[*planned.row] : Placement()};
    const auto place = planned.row ? places[*planned.row] : std::nullopt;
    if (!place || !assignment.cells.emplace(*place, cell).second) {
      strangers.push_back({student.sender.id, student.identity});
      their_cells.push_back(cell);
    }
  }
  const std::vector<std::size_t> their_places = m_roll.place_strangers(strangers);
  for (std::size_t stranger = 0; stranger < strangers.size(); ++stranger) {
    assignment.cells[their_places[stranger]] = their_cells[stranger];
  }
  list_new_students();
  if (const TermAssignment* former = former_of(index)) {
    for (const auto& [was, now] : m_roll.moves()) {
      if (const auto cell = former->cells.find(was);
          cell != former->cells.end() && kept.contains(cell->second.student)) {
        assignment.cells[now] = cell->second;
      }
    }
  }
  for (const auto& [place, cell] : leavers_in(index)) {
    if (const auto [entered, is_new] = assignment.cells.emplace(place, *cell); is_new) {
      entered->second.student.clear();
    }
  }
  // One whom the assignment's sheet lacks is missing, with no zero.
  for (std::size_t place = 0; place < m_record.students.size(); ++place) {
    if (m_roll.owes_work(place)) {
      assignment.cells.emplace(place, TermCell{.work = {.due = assignment.usual.due}});
    }
  }
  for (const std::size_t place : m_excused[index]) {
    TermCell& cell = assignment.cells[place];
    cell.work.state = TermWork::State::excused;
    cell.total.reset();
  }
}

void TermPlan::enter_broken(std::size_t index, const std::string& error) {
  TermAssignment& assignment = m_record.assignments[index];
  assignment.error = error;
  assignment.cells.clear();
  if (const TermAssignment* former = former_of(index)) {
    assignment.usual = former->usual;
    assignment.usual.retake = m_course.assignments[index].retake;
    for (const auto& [was, now] : m_roll.moves()) {
      if (former->cells.contains(was)) {
        assignment.cells[now] = former->cells.at(was);
      }
    }
  }
  assignment.usual.due = due_of_broken(m_course.assignments[index], m_course);
}

}  // namespace gradekit
