#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/course/marks/action.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

/// By id, and so oldest first.
using Actions = std::map<std::string, Action>;

/// Nothing for an unknown id.
const Mark* find_mark(const Actions& actions, const std::string& mark_id);

/// The folder marks/ of a results folder. Any number of processes may write to it at once. An
/// action counts once, however many files hold it, and whatever they are called.
class MarkBook {
public:
  struct Changes {
    std::vector<const Action*> added;
    bool lost_some = false;  ///< Then nothing that pointed into actions() is valid
  };

  /// Throws an Error for a file that is damaged, or is about another assignment.
  MarkBook(const fs::path& results, std::string assignment);

  /// Reads what has been written since. If it throws, nothing has changed.
  Changes refresh();
  /// By the folder's time alone, which is quick, and can miss a change.
  bool seems_changed() const;
  /// Gives the action its time, its assignment and any id that it lacks, and returns it once it is
  /// on the disk.
  const Action& record(Action action);
  /// Copies the actions that are not here yet, and returns how many.
  std::size_t take_from(const MarkBook& other);

  const Actions& actions() const { return m_actions; }
  /// Of all the actions. Empty if there is none.
  std::string digest() const;

private:
  struct File {
    std::string name;
    std::string bytes;
    Action action;
  };

  File read(const std::string& name) const;
  /// Nothing if the action was here already.
  const Action* take(File file);

  fs::path m_folder;
  std::string m_assignment;
  Actions m_actions;
  std::map<std::string, std::string> m_digests;  ///< By id
  std::map<std::string, std::string> m_ids;      ///< By the name of each file
  std::map<std::string, std::string> m_by_content;
  fs::file_time_type m_time;
};

}  // namespace gradekit
