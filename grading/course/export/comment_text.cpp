#include "grading/course/export/comment_text.hpp"

#include <re2/re2.h>

#include <optional>

#include "grading/course/roster/worksheet.hpp"
#include "grading/report/html.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::string_view opening_tag = "<pre class=\"gradekit\">";
constexpr std::string_view closing_tag = "</pre>";
constexpr std::string_view opening_words = "[Automatic report]";
constexpr std::string_view closing_words = "[End of automatic report]";
constexpr std::string_view flat_newline = "   ";

std::optional<CommentParts> split_at_fence(const std::string& comment, std::string_view opening,
                                           std::size_t end, std::size_t closing_size) {
  const auto start = comment.find(opening);
  if (start == std::string::npos || end == std::string::npos || end < start + opening.size()) {
    return std::nullopt;
  }
  const std::size_t inner = start + opening.size();
  return CommentParts{comment.substr(0, start), comment.substr(inner, end - inner),
                      comment.substr(end + closing_size)};
}

// The outermost fence, since a report quotes whatever the student's program printed.
std::optional<CommentParts> split_at_words(const std::string& comment) {
  auto parts =
      split_at_fence(comment, opening_words, comment.rfind(closing_words), closing_words.size());
  if (parts && parts->before.ends_with(opening_tag) && parts->after.starts_with(closing_tag)) {
    parts->before.resize(parts->before.size() - opening_tag.size());
    parts->after.erase(0, closing_tag.size());
  }
  if (!parts && contains(comment, opening_words)) {
    // If the marker stayed, it would fence the teacher's words in with the next report.
    return CommentParts{.before = replace_all(comment, opening_words, ""), .is_unfenced = true};
  }
  return parts;
}

// A report starts with a line such as "Doubling, Zed Fake: 71 / 100".
std::size_t start_of_unfenced_report(const std::string& comment, const std::string& title) {
  static const RE2 rest_of_heading(R"((?:,(?: {0,2}[^ ])*?)?: [\d.]+ / [\d.]+)");
  auto at = title.empty() ? std::string::npos : comment.find(title);
  for (; at != std::string::npos; at = comment.find(title, at + 1)) {
    re2::StringPiece rest(comment);
    rest.remove_prefix(at + title.size());
    if (RE2::Consume(&rest, rest_of_heading)) {
      break;
    }
  }
  return at;
}

// It ends with the last line that is indented by two, has a score, follows a label, or is in
// today's report too. In doubt a line stays, as the teacher's.
std::size_t end_of_unfenced_report(const std::string& comment, std::size_t start,
                                   const std::string& report) {
  static const RE2 score(R"(^[\d.?]+ / \d|: [\d.]+ / \d|\([\d.?]+ / \d|^\w+ +[\d.]+ / [\d.]+$)");
  static const RE2 label(R"([A-Z][a-z]+:)");
  std::size_t end = start;
  bool follows_label = false;
  for (std::size_t gap = start, at = start; at != std::string::npos;
       at = comment.find_first_not_of(' ', gap)) {
    const bool is_indented = (at - gap) % flat_newline.size() == 2;
    gap = std::min(comment.find(flat_newline, at), comment.size());
    const std::string line = comment.substr(at, gap - at);
    if (at == start || is_indented || follows_label || RE2::PartialMatch(line, score) ||
        contains(report, line + '\n')) {
      end = gap;
    }
    follows_label = end == gap && RE2::FullMatch(line, label);
  }
  return end;
}

}  // namespace

std::string fenced_report(const std::string& report) {
  return report.empty() ? ""
                        : fmt::format("{}{}\n{}\n{}{}", opening_tag, opening_words,
                                      escape_markup(trim_end(report)), closing_words, closing_tag);
}

CommentParts split_html_comment(const std::string& comment) {
  if (const auto parts = split_at_words(comment)) {
    return *parts;
  }
  return split_at_fence(comment, opening_tag, comment.find(closing_tag, comment.find(opening_tag)),
                        closing_tag.size())
      .value_or(CommentParts{comment});
}

CommentParts split_flattened_comment(const std::string& comment, const std::string& title,
                                     const std::string& report) {
  // Moodle decodes every entity but these.
  const std::string text = replace_all(replace_all(comment, "&#39;", "'"), "&#039;", "'");
  if (const auto parts = split_at_words(text)) {
    return *parts;
  }
  const std::size_t start = start_of_unfenced_report(text, title);
  if (start == std::string::npos) {
    return {text};
  }
  const std::size_t end = end_of_unfenced_report(text, start, report);
  return {text.substr(0, start), text.substr(start, end - start), text.substr(end), true};
}

std::string paragraphs_of(std::string_view text) {
  std::string html;
  for (const std::string& line : worksheet_lines(text)) {
    html += "<p>" + escape_markup(line) + "</p>";
  }
  return html;
}

}  // namespace gradekit
