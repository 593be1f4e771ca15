#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "grading/course/classroom/student.hpp"
#include "grading/course/marks/action.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

/// Says which submission of today's class a mark belongs to.
class Owners {
public:
  explicit Owners(const std::vector<Student>& students);
  /// Empty if it is nobody's.
  std::string of(const Mark& mark) const;

private:
  std::set<std::string> m_submissions;
  std::map<std::string, std::string> m_by_student;
};

/// The folder marks/ of a results folder. Any number of processes may write to it at once.
class MarkBook {
public:
  /// Throws an Error for a file that is damaged, or is about another assignment.
  MarkBook(const fs::path& results, std::string assignment);

  /// Reads what has been written since, and returns whether anything has changed.
  bool refresh();
  /// Gives the action its id, time and assignment, and returns the id once it is on the disk.
  std::string record(Action action);
  /// Copies the actions that are not here yet, and returns how many.
  std::size_t take_from(const MarkBook& other);

  /// By id, and so oldest first.
  const std::map<std::string, Action>& actions() const { return m_actions; }
  bool is_undone(const Action& action) const { return m_undone.contains(action.id); }
  /// Nothing for an unknown id.
  const Mark* find(const std::string& mark_id) const;
  /// The marks that are neither removed nor undone, oldest first, by their owner.
  std::map<std::string, Marks> live_marks(const Owners& owners) const;
  /// Of all the actions. Empty if there is none.
  std::string digest() const;

private:
  void read(const std::string& id);

  fs::path m_folder;
  std::string m_assignment;
  std::map<std::string, Action> m_actions;
  std::map<std::string, std::string> m_digests;
  std::set<std::string> m_undone;
};

}  // namespace gradekit
