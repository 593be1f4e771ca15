#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "grading/course/marks/action.hpp"

namespace gradekit {

/// How often each comment is in use in a class.
class CommentCounts {
public:
  /// Its text, its check and its points.
  using Comment = std::tuple<std::string, std::string, double>;

  /// In place of those that the submission had.
  void set(const std::string& submission, const Marks& marks);
  /// With the number of its uses, negated so that the most used come first.
  const std::set<std::pair<int, Comment>>& ranked() const { return m_ranked; }

private:
  void count(const Comment& comment, int step);

  std::map<std::string, std::vector<Comment>> m_by_submission;
  std::map<Comment, int> m_uses;
  std::set<std::pair<int, Comment>> m_ranked;
};

}  // namespace gradekit
