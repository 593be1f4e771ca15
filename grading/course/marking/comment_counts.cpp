#include "grading/course/marking/comment_counts.hpp"

namespace gradekit {

void CommentCounts::count(const Comment& comment, int step) {
  int& uses = m_uses[comment];
  m_ranked.erase({-uses, comment});
  uses += step;
  if (uses > 0) {
    m_ranked.emplace(-uses, comment);
  }
}

void CommentCounts::set(const std::string& submission, const Marks& marks) {
  std::vector<Comment>& own = m_by_submission[submission];
  for (const Comment& comment : own) {
    count(comment, -1);
  }
  own.clear();
  for (const Mark* mark : marks) {
    if (!mark->is_verdict() && mark->deduction.empty()) {
      count(own.emplace_back(mark->text, mark->check, mark->points.value_or(0)), 1);
    }
  }
}

}  // namespace gradekit
