#pragma once

#include <string>

#include "grading/course/similarity/class_names.hpp"
#include "grading/course/similarity/work.hpp"

namespace gradekit {

/// Blots out what may name a person in a source: the comment at its top, the rest of a comment's
/// line after a word such as "author", addresses, long numbers in comments, and the names and ids
/// of the whole class, since a copy may bear a third student's. Every offset holds.
class NameMask {
public:
  void add_authors_of(const Work& work);
  std::string applied_to(std::string_view source) const;
  /// For text that is no source, such as a program's output.
  std::string applied_to_text(std::string_view text) const;

private:
  std::string without_names(std::string_view text, std::size_t shortest) const;

  ClassNames m_names;
};

}  // namespace gradekit
