#pragma once

// Whose a mark is today. Names change, folders are renamed and partners are joined, so a mark is
// followed by its submission's id, by the keys that a roster or a platform has for the student, and
// by the moves that have been recorded.

#include <map>
#include <set>
#include <string>
#include <vector>

#include "grading/course/classroom/class_manifest.hpp"
#include "grading/course/marks/mark_book.hpp"

namespace gradekit {

MarkOwner owner_for(const Student& student);

/// Names all that a marker reads. Litter beside it, and what intake says of that, is no part.
std::string work_version(const std::string& sources_digest, const std::string& attachments_digest);
std::string work_version(const Student& student);

class Owners {
public:
  /// It points into the manifest.
  Owners(const ClassManifest& manifest, const Actions& actions);

  /// Who sent the submission that has the mark, or else its first student. Null if it is nobody's.
  const Student* of(const MarkOwner& owner) const;
  /// What the check is called now.
  std::string check_named(const std::string& id) const;
  bool is_shared(const std::string& submission) const { return m_shared.contains(submission); }
  /// The submission that the mark names, if the student whom it names has left that to another.
  const Student* left_behind(const MarkOwner& owner) const;
  const Student* by_keys(const MarkOwner& owner) const;

private:
  bool names_former_student(const MarkOwner& owner) const;
  const Student* unmoved(const MarkOwner& owner) const;

  std::map<std::string, const Student*> m_by_submission;
  std::map<std::string, const Student*> m_by_student;
  std::map<Key, std::set<std::string>> m_by_key;
  std::set<std::string> m_shared;
  /// By submission, the keys that were of its students before it passed to another.
  std::map<std::string, std::set<std::vector<Key>>> m_former_keys;
  std::set<std::string> m_checks;
  std::map<MarkMove::Kind, std::map<std::string, std::string>> m_moves;
};

/// Moves for the marks that a regrade would leave to nobody, where the two classes show whose they
/// are: by the student's keys, or as the one submission that came with the files of one that went.
/// A submission that has passed to another student gets a move to itself, and so keeps its marks.
std::vector<MarkMove> moves_after_regrade(const ClassManifest& before, const ClassManifest& after,
                                          const Actions& actions);

/// The id that each submission of `after` had `before`, where the classes show it in the same ways.
std::map<std::string, std::string> former_submissions(const ClassManifest& before,
                                                      const ClassManifest& after);

}  // namespace gradekit
