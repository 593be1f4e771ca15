#include "grading/report/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <span>

#include "grading/report/attention.hpp"
#include "grading/report/content.hpp"
#include "grading/report/problems.hpp"
#include "grading/report/text_overview.hpp"
#include "grading/result/scoring.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Checks = std::vector<const CheckResult*>;

enum class Length {
  full,
  cut,        ///< Every failure, less the middle of what is huge
  condensed,  ///< The first few failures, cut, and the others by name
};

constexpr std::size_t screen_lines = 40;
/// A longer report is condensed, and then starts no failure below this line.
constexpr std::size_t most_lines = 60;
constexpr std::size_t most_of_a_kind = 4;
constexpr std::size_t most_lines_of_a_detail = 16;
constexpr std::size_t most_bytes_of_a_line = 300;

std::string upper_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::toupper(c); });
  return text;
}

std::string cut_short(std::string_view text) {
  std::vector<std::string> lines = split_lines(text);
  if (lines.size() > most_lines_of_a_detail) {
    constexpr std::ptrdiff_t kept = most_lines_of_a_detail / 2 - 1;
    lines[kept] = fmt::format("[... {} lines left out ...]", lines.size() - 2 * kept);
    lines.erase(lines.begin() + kept + 1, lines.end() - kept);
  }
  for (std::string& line : lines) {
    line = abridge(line, most_bytes_of_a_line);
  }
  return join(lines, "\n");
}

class TextWriter : public TextPage {
public:
  TextWriter(const Result& result, const TextStyle& style, Length length = Length::full)
      : TextPage(style), m_result(result), m_length(length) {}

  void report() {
    score();
    for (const std::string& sentence : verdict_of(m_result)) {
      prose("", sentence);
    }
    remarks();
    write_overview(*this, m_result);
    const Problems problems = problems_of(m_result);
    failures(problems.explained);
    skipped(problems.skipped);
    if (!problems.unexplained.empty()) {
      gap();
      list("", "Hidden checks that lost points:", problems.unexplained);
    }
    section("Comments", comments_of(m_result));
    warnings(problems.other_warnings);
    ending();
  }

  void remarks() {
    for (const Adjustment& adjustment : m_result.adjustments) {
      prose("", adjustment_text(adjustment));
    }
    for (const std::string& note : m_result.sender.notes) {
      prose("", note);
    }
    for (const std::string& note : m_result.notes) {
      prose("", "Note: " + note);
    }
    // A student's copy has none.
    for (const Attention& item : asked_by_checks(m_result)) {
      prose("", "For staff to look at: " + item.detail);
    }
    for (const Diagnostic& diagnostic : first_few(m_result.diagnostics)) {
      gap();
      line(place(diagnostic.location) + paint("error: ", Ink::red) + paint(diagnostic.message));
      for (const std::string& excerpt : split_lines(printable(fitted(diagnostic.excerpt)))) {
        line("  " + excerpt);
      }
    }
  }

  void section(std::string_view heading, const std::vector<LineNote>& notes) {
    if (!notes.empty()) {
      gap();
      line(paint(heading, Ink::bold));
      at_lines(notes);
    }
  }

  void warnings(const std::vector<LineNote>& notes) { section("Compiler warnings", notes); }

  void explanation(const std::string& indent, const CheckResult& check) {
    const Finding& finding = check.finding;
    if (!check.mistake.empty()) {
      prose(indent, "Likely mistake: " + check.mistake, Ink::yellow);
    }
    if (!check.follows.empty()) {
      prose(indent, fmt::format("This may fail only because {} does.", check.follows), Ink::yellow);
    }
    prose(indent, fitted(finding.message));
    const auto is_there = [&](const LineNote& note) {
      return place_of(m_result, note.location) == place_of(m_result, finding.location);
    };
    if (!finding.location.file.empty() && std::ranges::none_of(finding.line_notes, is_there)) {
      line(place(finding.location) + paint(fitted(source_line(m_result, finding.location))));
    }
    at_lines(finding.line_notes);
    for (const FailureDetail& part : details_of(check)) {
      const bool is_prose = part.kind == FailureDetail::Kind::prose;
      labelled(indent, part.label,
               part.kind == FailureDetail::Kind::code ? fitted(part.text) : part.text,
               is_prose ? Wrap::yes : Wrap::no);
    }
  }

private:
  std::string fitted(const std::string& text) {
    if (m_length == Length::full) {
      return text;
    }
    std::string shorter = cut_short(text);
    m_left_out = m_left_out || trim_end(shorter) != trim_end(join(split_lines(text), "\n"));
    return shorter;
  }

  template <class Item>
  std::span<const Item> first_few(const std::vector<Item>& items) {
    const bool too_many = m_length == Length::condensed && items.size() > most_of_a_kind;
    m_left_out = m_left_out || too_many;
    return {items.data(), too_many ? most_of_a_kind : items.size()};
  }

  // It starts its line, where editors look for it.
  std::string place(const Location& location) const {
    return location.file.empty() ? "  " : paint(place_of(m_result, location) + ": ", Ink::bold);
  }

  void at_lines(const std::vector<LineNote>& notes) {
    const std::span<const LineNote> shown = first_few(notes);
    for (std::size_t i = 0; i < shown.size(); ++i) {
      const auto& [location, message] = shown[i];
      const std::size_t first_end = std::min(message.find('\n'), message.size());
      line(place(location) + paint(message.substr(0, first_end)));
      prose("    ", trim(message.substr(first_end)));
      // Several notes on one line share its quotation.
      const bool has_more = i + 1 < shown.size() && place(shown[i + 1].location) == place(location);
      if (const std::string code = source_line(m_result, location); !code.empty() && !has_more) {
        line(paint("    | " + fitted(code), Ink::faint));
      }
    }
    if (shown.size() < notes.size()) {
      line(fmt::format("  ... and {} more", notes.size() - shown.size()));
    }
  }

  void score() {
    const std::string who = name_of(m_result.sender);
    line(paint(title_of(m_result) + (who.empty() ? "" : ", " + who) + ": ", Ink::bold) +
         paint(score_text(m_result), has_full_marks(m_result) ? Ink::green : Ink::red));
  }

  void list(const std::string& indent, const std::string& heading, const Checks& checks) {
    if (m_length == Length::condensed) {
      prose(indent, heading + " " + ids_of(checks));
      return;
    }
    prose(indent, heading);
    for (const CheckResult* check : checks) {
      line(indent + "  " + paint(check->id) + paint(" (" + points_text(*check) + ")", Ink::faint) +
           paint(check->title.empty() ? "" : " " + check->title));
    }
  }

  void problem(const Problem& one) {
    const CheckResult& check = *one.first;
    gap();
    line(fmt::format("{} {} ({})",
                     paint(upper_case(status_words(m_result, check)),
                           check.extra_credit || check.by_hand ? Ink::yellow : Ink::red),
                     paint(check.id + (check.title.empty() ? "" : ": " + check.title), Ink::bold),
                     points_text(check)));
    CheckResult shown = check;
    // The short report answers a command, which for a lone check is its replay.
    if (m_length != Length::full && is_lone_failure(m_result)) {
      shown.replay.clear();
    }
    // A warning joins the note on its line, so that the line is named and quoted once.
    std::vector<LineNote>& notes = shown.finding.line_notes;
    std::vector<LineNote> elsewhere;
    for (const LineNote& warning : one.warnings) {
      const auto note = std::ranges::find(
          notes, place_of(m_result, warning.location),
          [&](const LineNote& other) { return place_of(m_result, other.location); });
      if (note != notes.end() && check.finding.warnings) {
        note->message += " The compiler warns: " + warning.message;
      } else {
        elsewhere.push_back(warning);
      }
    }
    explanation("  ", shown);
    if (!elsewhere.empty()) {
      prose("  ", "The compiler warns of this, which may explain it:", Ink::yellow);
      at_lines(elsewhere);
    }
    if (!one.others.empty()) {
      list("  ", others_text(one), one.others);
    }
    if (m_length == Length::full) {
      for (const CheckResult* follower : one.followers) {
        problem({follower});
      }
    } else if (!one.followers.empty()) {
      m_left_out = true;
      prose("  ", followers_text(one) + " " + ids_of(one.followers));
    }
  }

  void failures(const std::vector<Problem>& problems) {
    Checks failing;
    Checks not_started;
    std::vector<LineNote> unshown_warnings;
    for (std::size_t i = 0; i < problems.size(); ++i) {
      const Problem& one = problems[i];
      const bool has_room = i < most_of_a_kind && line_count() < most_lines;
      if (m_length != Length::condensed || i == 0 ||
          (has_room && (!one.first->not_started || !one.followers.empty()))) {
        problem(one);
        continue;
      }
      m_left_out = true;
      Checks& rest = one.first->not_started ? not_started : failing;
      rest.push_back(one.first);
      rest.insert(rest.end(), one.others.begin(), one.others.end());
      failing.insert(failing.end(), one.followers.begin(), one.followers.end());
      unshown_warnings.insert(unshown_warnings.end(), one.warnings.begin(), one.warnings.end());
    }
    std::erase_if(not_started, [&](const CheckResult* check) {
      return is_shown_as_not_started(m_result, *check);
    });
    for (const auto& [heading, checks] : {std::pair{"Also failing:", failing},
                                          {"Missing, or still as in the stub:", not_started}}) {
      if (!checks.empty()) {
        gap();
        list("", heading, checks);
      }
    }
    section("The compiler also warns", unshown_warnings);
  }

  void skipped(Checks checks) {
    const auto waits_on_unstarted = [&](const CheckResult* check) {
      return !check->not_started && is_shown_as_not_started(m_result, *check);
    };
    if (m_length != Length::full && std::erase_if(checks, waits_on_unstarted) > 0) {
      m_left_out = true;
    }
    if (m_length == Length::condensed && !checks.empty()) {
      m_left_out = true;
      gap();
      list("", "Skipped:", checks);
      return;
    }
    while (!checks.empty()) {
      const std::string& reason = checks.front()->finding.message;
      const auto same = [&](const CheckResult* check) { return check->finding.message == reason; };
      const auto rest = std::stable_partition(checks.begin(), checks.end(), same);
      gap();
      list("", "SKIPPED: " + reason, {checks.begin(), rest});
      checks.erase(checks.begin(), rest);
    }
  }

  void ending() {
    // On a terminal the top has scrolled away by now.
    const bool is_long = line_count() > screen_lines;
    if (is_long || m_left_out || !m_result.news.empty()) {
      gap();
    }
    if (m_left_out) {
      prose("", "Add --verbose to see more, or --only ID for one check.", Ink::faint);
    }
    for (const std::string& sentence : m_result.news) {
      prose("", sentence);
    }
    if (is_long) {
      score();
    }
  }

  const Result& m_result;
  Length m_length;
  bool m_left_out = false;
};

std::string report_at(Length length, const Result& result, const TextStyle& style) {
  TextWriter writer(result, style, length);
  writer.report();
  return writer.text();
}

}  // namespace

std::string text_report(const Result& result, const TextStyle& style) {
  return report_at(Length::full, result, style);
}

std::string short_text_report(const Result& result, const TextStyle& style) {
  std::string text = report_at(Length::cut, result, style);
  return split_lines(text).size() <= most_lines ? text
                                                : report_at(Length::condensed, result, style);
}

std::string check_text(const Result& result, const CheckResult& check) {
  TextWriter writer(result, {});
  writer.explanation("", check);
  return writer.text();
}

std::string remarks_text(const Result& result) {
  TextWriter writer(result, {});
  writer.remarks();
  writer.section("Comments", result.comments);
  writer.warnings(result.warnings);
  return writer.text();
}

}  // namespace gradekit
