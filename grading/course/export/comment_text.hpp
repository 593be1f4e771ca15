#pragma once

// A report within a platform's comment. Moodle's worksheet hands a comment back with no tags, so
// the report is fenced by words, which survive.

#include <string>
#include <string_view>

namespace gradekit {

/// HTML. Empty for an empty report.
std::string fenced_report(const std::string& report);

struct CommentParts {
  std::string before;        ///< The teacher's
  std::string report;        ///< The earlier one, without its fence
  std::string after;         ///< The teacher's
  bool is_unfenced = false;  ///< An earlier report lacks a marker, so its end is not known
};

/// For a comment that is still HTML. Here and below, all that follows an opening marker with no
/// closing one is kept as the teacher's.
CommentParts split_html_comment(const std::string& comment);

/// For a comment as Moodle's worksheet has it. The parts are plain text. An earlier report with no
/// fence is known by the assignment's `title`, and by what it shares with today's `report`.
CommentParts split_flattened_comment(const std::string& comment, const std::string& title,
                                     const std::string& report);

/// HTML for such plain text, which Moodle flattens to the same text again.
std::string paragraphs_of(std::string_view text);

}  // namespace gradekit
