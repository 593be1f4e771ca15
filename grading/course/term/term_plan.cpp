#include "grading/course/term/term_plan.hpp"

#include <algorithm>

#include "grading/course/roster/spreadsheet.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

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
  std::error_code ignored;
  for (const CourseAssignment& one : course.assignments) {
    std::set<std::size_t>& excused = m_excused.emplace_back();
    for (const Mention& student : one.excused) {
      excused.insert(m_roll.require(student));
    }
    m_record.assignments.push_back(
        {.name = one.name,
         .usual = {.retake = one.retake},
         .column = one.column,
         .out_of = one.out_of,
         .origin =
             digest_of(fs::weakly_canonical(fs::absolute(one.assignment), ignored).string(),
                       fs::weakly_canonical(fs::absolute(one.submissions), ignored).string())});
  }
  match_formers(former);
  list_new_students();
}

void TermPlan::list_new_students() {
  for (std::size_t place = m_record.students.size(); place < m_roll.students().size(); ++place) {
    m_record.students.push_back(m_roll.students()[place]);
    m_record.students.back().bank =
        m_course.bank + (m_accommodations.contains(place) ? m_accommodations[place]->late_days : 0);
  }
}

// Names come first, since two assignments may have one origin.
void TermPlan::match_formers(const TermRecord& former) {
  std::vector<TermAssignment> left = former.assignments;
  left.insert(left.end(), former.unlisted.begin(), former.unlisted.end());
  m_formers.resize(m_record.assignments.size());
  for (const auto field : {&TermAssignment::name, &TermAssignment::origin}) {
    for (std::size_t index = 0; index < m_formers.size(); ++index) {
      const auto found = std::ranges::find(left, m_record.assignments[index].*field, field);
      if (!m_formers[index] && found != left.end()) {
        m_formers[index] = std::move(*found);
        left.erase(found);
      }
    }
  }
  for (TermAssignment& assignment : left) {
    assignment.cells = m_roll.cells_of(assignment);
    assignment.usual.retake.reset();
  }
  m_record.unlisted = std::move(left);
}

void TermPlan::regroup(const std::string& name) {
  std::vector<std::string> names;
  std::ranges::transform(m_course.assignments, std::back_inserter(names), &CourseAssignment::name);
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw Error("--regroup {}: no assignment has this name{}", name, suggestion(name, names));
  }
  if (auto& former = m_formers[static_cast<std::size_t>(found - names.begin())]) {
    former->is_closed = false;
  }
}

TermPlan::Places TermPlan::complete_rules(std::size_t index, ClassRules& rules) const {
  AssignmentRoster own = m_roll.roster_for(rules.roster, former_of(index));
  if (const std::string& name = m_course.assignments[index].name; !own.moved.empty()) {
    print_notes(
        {fmt::format("{} keeps the earlier section or team of {}. If the roster's change is a "
                     "correction, add --regroup {}.",
                     name, short_list(own.moved), shell_word(name))});
  }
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
  assignment.is_closed = !policy.deadline || policy.deadline->due < time_now();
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
    for (const auto& [place, cell] : m_roll.cells_of(*former)) {
      if (kept.contains(cell.student)) {
        assignment.cells[place] = cell;
        assignment.cells[place].is_kept = true;
      }
    }
  }
  for (const auto& [place, cell] : leavers_in(index)) {
    if (!m_roll.owes_work(place) && !assignment.cells.contains(place)) {
      (assignment.cells[place] = *cell).student.clear();
    }
  }
  // One whom the assignment's sheet lacks is missing, with no zero.
  std::set<std::size_t> placed;
  for (std::size_t row = 0; row < places.size(); ++row) {
    if (const auto place = places[row];
        place && m_roll.owes_work(*place) && placed.insert(*place).second) {
      const TermCell missing = {.work = {.due = assignment.usual.due}};
      assignment.cells.emplace(*place, missing).first->second.placement = placements[row];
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
    assignment.cells = m_roll.cells_of(*former);
    assignment.is_closed = former->is_closed;
  }
  assignment.usual.due = due_of_broken(m_course.assignments[index], m_course);
}

}  // namespace gradekit
