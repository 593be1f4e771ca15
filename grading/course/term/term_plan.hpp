#pragma once

// Builds the record of a term from course.toml, as its assignments are graded one by one.

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "grading/course/classroom/class_manifest.hpp"
#include "grading/course/classroom/class_plan.hpp"
#include "grading/course/term/term_roll.hpp"

namespace gradekit {

class TermPlan {
public:
  /// Of each row of an assignment's roster, among the term's students.
  using Places = std::vector<std::optional<std::size_t>>;

  /// It points to `course`. `former` is the record of the last run. A student whom the course
  /// names and the roster lacks is an Error, with the line.
  TermPlan(const CourseFile& course, const Roster& roster, const TermRecord& former);

  /// Has an assignment take today's sections and teams. An unknown name is an Error.
  void regroup(const std::string& name);
  /// Under this name or another. Null if it is new.
  const TermAssignment* former_of(std::size_t index) const {
    return m_formers[index] ? &*m_formers[index] : nullptr;
  }

  const CourseFile& course() const { return m_course; }
  TermRecord& record() { return m_record; }

  /// Gives the rules the term's students, accommodations and excuses. Any roster that they have is
  /// the assignment's own sheet.
  Places complete_rules(std::size_t index, ClassRules& rules) const;

  /// Gives their last team to those who sent work and dropped out before it was first graded.
  /// Returns whether there are any, and so the class must be planned again.
  bool rejoin_teams(std::size_t index, const ClassPlan& plan, const Places& places,
                    ClassRules& rules) const;

  Leavers leavers_in(std::size_t index) const { return m_roll.leavers_in(former_of(index)); }

  /// Gives each student of the plan a cell, whose work is still to be read. Those whose results
  /// were `kept`, and one who dropped out and is not in the plan, keep the cell that they had.
  void enter(std::size_t index, const ClassPlan& plan, const Places& places,
             const ClassRules& rules, const ClassManifest& header,
             const std::set<std::string>& kept);
  /// Everyone keeps the cell that they had.
  void enter_broken(std::size_t index, const std::string& error);

private:
  void match_formers(const TermRecord& former);
  void list_new_students();

  const CourseFile& m_course;
  std::vector<std::optional<TermAssignment>> m_formers;  ///< By assignment
  TermRoll m_roll;
  std::map<std::size_t, const Accommodation*> m_accommodations;
  std::vector<std::set<std::size_t>> m_excused;  ///< By assignment
  TermRecord m_record;
};

}  // namespace gradekit
