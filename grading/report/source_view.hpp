#pragma once

// A student's files as markup: highlighted, numbered, and with remarks under their lines.

#include <string>
#include <vector>

#include "grading/report/html.hpp"
#include "grading/result/result.hpp"

namespace gradekit {

/// Each line, with spans of page.css's classes: "k" for a keyword, "l" for a literal or a
/// directive, and "c" for a comment. A file that is no source or header has none.
std::vector<Html> highlighted_lines(std::string_view name, std::string_view text);

struct LineRemark {
  Location location;
  std::string tone;   ///< A class of page.css: "bad", "mild" or "good"
  std::string label;  ///< "Warning", or a check's title
  std::string text;
};

/// Build errors, the places of failures, every check's line notes, warnings and comments.
/// `result` is the audience's copy.
std::vector<LineRemark> remarks_at_lines(const Result& result);

/// Whether `source_view` shows this line. If it has a remark too, a link to it leads there.
bool is_shown(const FileSet& files, const Location& location);
/// The id of the line's element.
std::string line_anchor(const Location& location);

/// A `details.source[data-file]` for each source and header, and any other file with a remark. Each
/// holds a `.line[data-line]` for each line, followed by a `.remark` for each remark on it.
Html source_view(const FileSet& files, const std::vector<LineRemark>& remarks);

}  // namespace gradekit
