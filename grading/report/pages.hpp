#pragma once

// The HTML reports. Each page is one file that needs no network.

#include <optional>
#include <string>
#include <vector>

#include "grading/report/attention.hpp"
#include "grading/result/result.hpp"

namespace gradekit {

/// From the instructor's result. `class_page` is a relative path to link back to, if any; a
/// student's copy never has that link.
std::string student_page(const Result& full_result, Audience audience,
                         const std::string& class_page = "");

struct CheckSummary {
  std::string id;
  std::string title;
  CheckStatus status = CheckStatus::skipped;
  double max_score = 0;
  bool hidden = false;
  bool extra_credit = false;
  std::string mistake;
  std::string symptom;
  std::string follows;
  bool not_started = false;
  Finding finding;  ///< Of a failure, cut short
  bool by_hand = false;
};

/// What the class page needs of one result.
struct StudentSummary {
  Sender sender;
  std::string page;  ///< The relative path of the student's page, not yet escaped
  ResultStatus status = ResultStatus::graded;
  std::string message;
  double score = 0;
  double max_score = 0;
  double extra_credit = 0;
  std::vector<Adjustment> adjustments;
  bool has_grade = true;
  bool lost_points = false;
  std::vector<CheckSummary> checks;
  std::vector<Attention> asked;  ///< By its checks
  bool is_provisional = false;   ///< It waits for marks by hand
  bool sent_nothing = false;
};

StudentSummary summarize(const Result& result, std::string page);
/// Of a student with no submission, whom the policy may have given a score.
StudentSummary summary_of_absent(const Sender& sender, std::optional<double> score);

struct ClassSummary {
  std::string title;                     ///< The assignment's
  std::vector<StudentSummary> students;  ///< In the order of the table
  std::vector<Attention> attention;
};

std::string class_page(const ClassSummary& summary);

}  // namespace gradekit
