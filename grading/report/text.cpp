#include "grading/report/text.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "grading/report/content.hpp"
#include "grading/result/scoring.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Select Graphic Rendition parameters.
constexpr std::string_view plain;
constexpr std::string_view bold = "1";
constexpr std::string_view faint = "2";
constexpr std::string_view red = "1;31";
constexpr std::string_view green = "1;32";
constexpr std::string_view yellow = "1;33";

constexpr std::size_t label_width = 10;
constexpr std::size_t most_checks_listed = 8;
constexpr std::ptrdiff_t screen_lines = 40;

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  for (std::string line : split_lines(text)) {
    while (width > 0 && line.size() > width) {
      const std::size_t cut = std::min(line.rfind(' ', width), line.find(' ', width));
      if (cut == std::string::npos) {
        break;
      }
      lines.push_back(line.substr(0, cut));
      line.erase(0, cut + 1);
    }
    lines.push_back(line);
  }
  return lines;
}

std::string upper_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::toupper(c); });
  return text;
}

class TextWriter {
public:
  TextWriter(const Result& result, const TextStyle& style) : m_result(result), m_style(style) {}

  const std::string& text() const { return m_text; }

  void report() {
    score();
    for (const std::string& sentence : verdict_of(m_result)) {
      prose("", sentence);
    }
    remarks();
    overview();
    const Problems problems = problems_of(m_result);
    for (const Problem& one : problems.explained) {
      problem(one);
    }
    skipped(problems.skipped);
    if (!problems.unexplained.empty()) {
      heading("Hidden checks that lost points");
      list("  ", problems.unexplained);
    }
    // On a terminal the top has scrolled away by now.
    if (std::ranges::count(m_text, '\n') > screen_lines) {
      m_text += '\n';
      score();
      if (problems.explained.size() > 1 && !problems.explained.front().first->replay.empty()) {
        line("Start with the first failure: " + paint(problems.explained.front().first->replay));
      }
    }
  }

  void remarks() {
    for (const Adjustment& adjustment : m_result.adjustments) {
      prose("", adjustment_text(adjustment));
    }
    for (const std::string& note : m_result.notes) {
      prose("", "Note: " + note);
    }
    for (const Diagnostic& diagnostic : m_result.diagnostics) {
      const std::string place = place_of(m_result, diagnostic.location);
      m_text += m_text.empty() ? "" : "\n";
      line(paint(place.empty() ? "" : place + ": ", bold) + paint("error: ", red) +
           paint(diagnostic.message));
      for (const std::string& excerpt : split_lines(printable(diagnostic.excerpt))) {
        line("  " + excerpt);
      }
    }
  }

  void explanation(const std::string& indent, const CheckResult& check) {
    if (!check.mistake.empty()) {
      prose(indent, "Likely mistake: " + check.mistake, yellow);
    }
    prose(indent, check.finding.message);
    for (const FailureDetail& part : details_of(m_result, check)) {
      const std::size_t width =
          part.kind == FailureDetail::Kind::prose ? room(indent, label_width) : 0;
      std::string label = part.label + ":";
      for (const std::string& text : wrapped(printable(part.text), width)) {
        label.resize(label_width, ' ');
        line(indent + paint(label, faint) + text);
        label.clear();
      }
    }
  }

private:
  std::string paint(std::string_view text, std::string_view code = plain) const {
    if (!m_style.colour || code.empty() || trim(text).empty()) {
      return printable_line(text);
    }
    return fmt::format("\x1b[{}m{}\x1b[0m", code, printable_line(text));
  }

  std::size_t room(std::string_view indent, std::size_t taken = 0) const {
    return m_style.width == 0 ? 0 : m_style.width - indent.size() - taken;
  }

  void line(std::string_view text) { m_text.append(trim_end(text, " ")).append("\n"); }
  void heading(std::string_view text) { line("\n" + paint(text, bold)); }

  void prose(const std::string& indent, std::string_view text, std::string_view code = plain) {
    for (const std::string& part : wrapped(text, room(indent))) {
      line(indent + paint(part, code));
    }
  }

  void score() {
    const Sender& sender = m_result.sender;
    const std::string& who = sender.name.empty() ? sender.id : sender.name;
    line(paint(title_of(m_result) + (who.empty() ? "" : ", " + who) + ": ", bold) +
         paint(score_text(m_result), has_full_marks(m_result) ? green : red));
  }

  std::string mark(const CheckGroup& row) const {
    if (row.passed == row.checks.size()) {
      return row.max_score > 0 ? paint("ok  ", green) : "    ";
    }
    return row.extra_credit ? paint("--  ", yellow) : paint("FAIL", red);
  }

  // A line for each check if there are few, and otherwise for each group.
  void overview() {
    if (m_result.status != ResultStatus::graded) {
      return;
    }
    std::vector<CheckGroup> rows;
    if (m_result.checks.size() > most_checks_listed) {
      rows = groups_of(m_result);
    } else {
      for (const CheckResult& check : m_result.checks) {
        rows.push_back({check.id,
                        {&check},
                        check.status == CheckStatus::passed,
                        check.score,
                        check.max_score,
                        check.extra_credit});
      }
    }
    std::size_t name_width = 0;
    std::size_t points_width = 0;
    for (const CheckGroup& row : rows) {
      name_width = std::max(name_width, row.name.size());
      points_width = std::max(points_width, out_of(row.score, row.max_score).size());
    }
    m_text += '\n';
    for (const CheckGroup& row : rows) {
      const std::size_t count = row.checks.size();
      const std::string about = count == 1 ? row.checks.front()->title
                                           : fmt::format("{} of {} passed", row.passed, count);
      line(fmt::format("  {}  {:<{}}  {:>{}}  {}", mark(row), paint(row.name), name_width,
                       out_of(row.score, row.max_score), points_width,
                       paint(about + (row.extra_credit ? " (extra credit)" : ""), faint)));
      for (const CheckResult* check : row.checks) {
        if (check->status == CheckStatus::passed && !check->finding.message.empty()) {
          prose("        ", (count == 1 ? "" : check->id + ": ") + check->finding.message, faint);
        }
      }
    }
  }

  void list(const std::string& indent, const std::vector<const CheckResult*>& checks) {
    for (const CheckResult* check : checks) {
      line(indent + paint(check->id) + paint(" (" + points_text(*check) + ")", faint) +
           paint(check->title.empty() ? "" : " " + check->title));
    }
  }

  void problem(const Problem& one) {
    const CheckResult& check = *one.first;
    line(fmt::format(
        "\n{} {} ({})",
        paint(upper_case(status_words(check.status)), check.extra_credit ? yellow : red),
        paint(check.id + (check.title.empty() ? "" : ": " + check.title), bold),
        points_text(check)));
    explanation("  ", check);
    if (!one.others.empty()) {
      line("  " + others_text(one));
      list("    ", one.others);
    }
  }

  void skipped(std::vector<const CheckResult*> checks) {
    while (!checks.empty()) {
      const std::string& reason = checks.front()->finding.message;
      const auto same = [&](const CheckResult* check) { return check->finding.message == reason; };
      const auto rest = std::stable_partition(checks.begin(), checks.end(), same);
      line("\n" + paint("SKIPPED: ", yellow) + paint(reason));
      list("  ", {checks.begin(), rest});
      checks.erase(checks.begin(), rest);
    }
  }

  const Result& m_result;
  TextStyle m_style;
  std::string m_text;
};

}  // namespace

TextStyle standard_output_style() {
  if (isatty(STDOUT_FILENO) == 0) {
    return {};
  }
  const char* no_colour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  winsize size{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
  return {.colour = (no_colour == nullptr || *no_colour == '\0') &&
                    (terminal == nullptr || std::string_view(terminal) != "dumb"),
          .width = size.ws_col == 0 ? 0 : std::clamp<std::size_t>(size.ws_col, 40, 100)};
}

std::string text_report(const Result& result, const TextStyle& style) {
  TextWriter writer(result, style);
  writer.report();
  return writer.text();
}

std::string check_text(const Result& result, const CheckResult& check) {
  TextWriter writer(result, {});
  writer.explanation("", check);
  return writer.text();
}

std::string remarks_text(const Result& result) {
  TextWriter writer(result, {});
  writer.remarks();
  return writer.text();
}

}  // namespace gradekit
