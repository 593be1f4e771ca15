#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "grading/report/class_tables.hpp"
#include "grading/report/content.hpp"
#include "grading/report/costs.hpp"
#include "grading/report/failure_groups.hpp"
#include "grading/report/html.hpp"
#include "grading/report/pages.hpp"
#include "grading/result/scoring.hpp"
#include "harness/installation/installation.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Lists of names longer than this start folded.
constexpr std::size_t most_names_shown = 12;

// Keeps its keys in the order in which they were first used.
template <class Value>
class Ordered {
public:
  Value& operator[](const std::string& key) {
    const auto [found, is_new] = m_indices.try_emplace(key, entries.size());
    if (is_new) {
      entries.emplace_back(key, Value());
    }
    return entries[found->second].second;
  }

  std::vector<std::pair<std::string, Value>> entries;

private:
  std::map<std::string, std::size_t> m_indices;
};

Html fold(const Html& heading, std::size_t count, const Html& body) {
  return html("<details{}><summary><span class=\"count\">{}</span> {}</summary>\n{}</details>\n",
              count <= most_names_shown ? " open" : "", count, heading, body);
}

Html statistic(std::string_view label, const std::string& value) {
  return html("<div><dt>{}</dt><dd>{}</dd></div>\n", label, value);
}

Html histogram(const std::vector<double>& scores, double max_score) {
  // Ten equal ranges, and full marks apart.
  std::array<std::size_t, 11> counts{};
  for (const double score : scores) {
    const double tenths = score >= max_score ? 10 : std::floor(score * 10 / max_score + 1e-9);
    ++counts.at(static_cast<std::size_t>(std::clamp(tenths, 0.0, 10.0)));
  }
  const auto tallest = static_cast<double>(std::ranges::max(counts));
  Html bars;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const auto edge = [&](std::size_t index) {
      return format_points(max_score * static_cast<double>(index) / 10);
    };
    bars += html(R"(<li title="{0}: {1}" aria-label="{0}: {1}"><span>{2}</span>)"
                 R"(<span class="column" style="height:{3:.1f}rem"></span><span>{4}</span></li>)",
                 i == 10 ? "Full marks" : edge(i) + " to under " + edge(i + 1),
                 count_of(counts[i], "student"), counts[i] == 0 ? "" : std::to_string(counts[i]),
                 7 * static_cast<double>(counts[i]) / tallest, i == 10 ? "full" : edge(i) + "+");
  }
  return html("<ol class=\"histogram\">{}</ol>\n", bars);
}

Html distribution(const ClassSummary& summary) {
  std::vector<double> scores;
  double max_score = 0;
  for (const StudentSummary& student : summary.students) {
    if (student.has_grade && !student.sent_nothing) {
      scores.push_back(student.score);
      max_score = std::max(max_score, student.max_score);
    }
  }
  if (scores.empty()) {
    return html("<p>No submission has a grade.</p>\n");
  }
  std::ranges::sort(scores);
  const std::size_t count = scores.size();
  const double mean =
      std::accumulate(scores.begin(), scores.end(), 0.0) / static_cast<double>(count);
  const auto full = std::ranges::count_if(scores, [&](double score) { return score >= max_score; });
  Html figures = statistic("Students graded", std::to_string(count));
  figures +=
      statistic("Median", out_of((scores[(count - 1) / 2] + scores[count / 2]) / 2, max_score));
  figures += statistic("Mean", format_points(mean));
  figures += statistic("Full marks", std::to_string(full));
  const auto waiting = std::ranges::count_if(summary.students, &StudentSummary::is_provisional);
  const Html caveat =
      waiting == 0 ? Html()
                   : html(
                         "<p class=\"mistake\"><strong>Provisional:</strong> marks by hand are "
                         "unfinished for {} of {}. What is not marked counts as 0.</p>\n",
                         waiting, count_of(count, "student"));
  return html("<h2>Scores</h2>\n{}<dl class=\"statistics\">\n{}</dl>\n{}", caveat, figures,
              max_score > 0 ? histogram(scores, max_score) : Html());
}

std::string lateness(const StudentSummary& student) {
  const auto late = std::ranges::find(student.adjustments, "late", &Adjustment::kind);
  if (late != student.adjustments.end()) {
    return adjustment_text(*late);
  }
  return student.sender.submitted_at.empty() ? "marked late, with no time of submission"
                                             : "submitted " + student.sender.submitted_at;
}

Html attention(const ClassSummary& summary) {
  Ordered<std::vector<Html>> kinds;
  const auto add = [&](std::string_view kind, const Html& who, const std::string& detail) {
    kinds[std::string(kind)].push_back(
        html("<li>{} <span class=\"quiet\">{}</span></li>\n", who, abridge(detail, 400)));
  };
  for (const ResultStatus status :
       {ResultStatus::grader_error, ResultStatus::refused, ResultStatus::build_failed}) {
    for (const StudentSummary& student : summary.students) {
      if (student.status == status) {
        add(status_heading(status), link_to(student), student.message);
      }
    }
  }
  for (const StudentSummary& student : summary.students) {
    if (student.sender.late) {
      add("Late", link_to(student), lateness(student));
    }
  }
  for (const Attention& item : summary.attention) {
    const auto student =
        item.cause != Concern::asked_by_check
            ? summary.students.end()
            : std::ranges::find(
                  summary.students, item.who,
                  [](const StudentSummary& one) -> auto& { return one.sender.id; });
    const bool has_page = student != summary.students.end();
    add(heading_of(item.cause), has_page ? link_to(*student) : html("{}", item.who), item.detail);
  }
  Html section = html("<h2>Needs attention</h2>\n");
  for (const auto& [kind, items] : kinds.entries) {
    Html list;
    for (const Html& item : items) {
      list += item;
    }
    section += fold(html("{}", kind), items.size(), html("<ul>\n{}</ul>", list));
  }
  return section += kinds.entries.empty() ? html("<p>Nothing.</p>\n") : Html();
}

Html mistakes(const ClassSummary& summary) {
  constexpr std::size_t most_unfolded = 5;
  constexpr std::size_t most_shown = 60;
  const std::vector<FailureGroup> groups = failure_groups(summary.students);
  Html section;
  for (std::size_t i = 0; i < std::min(groups.size(), most_shown); ++i) {
    const FailureGroup& group = groups[i];
    Html names;
    for (const std::size_t student : group.students) {
      names += html("<li>{}</li>", link_to(summary.students[student]));
    }
    section += html(
        "<details class=\"failure-group\"{}><summary><span class=\"count\">{}</span> {}</summary>\n"
        "<div>{}<ul class=\"names\">{}</ul></div></details>\n",
        i < most_unfolded ? " open" : "", group.students.size(), group.heading, example_of(group),
        names);
  }
  if (groups.size() > most_shown) {
    section += html("<p class=\"quiet\">And {}, of at most {} each.</p>\n",
                    count_of(groups.size() - most_shown, "more group"),
                    count_of(groups[most_shown].students.size(), "student"));
  }
  if (const std::size_t alone = count_ungrouped(summary.students, groups);
      alone > 0 && !groups.empty()) {
    section += html("<p class=\"quiet\">In no group: {} with a failure that no other shares.</p>\n",
                    count_of(alone, "student"));
  }
  return groups.empty() ? section
                        : html(
                              "<h2>Students by mistake</h2>\n<p class=\"quiet\">Those who give "
                              "the same wrong answers, crash alike, or miss a limit alike. The "
                              "example is the first "
                              "student's.</p>\n{}",
                              section);
}

// A class of thousands holds one of these for each failure.
Finding cut_short(const Finding& finding) {
  constexpr std::size_t most = 500;
  constexpr std::size_t longest_call = 2000;
  return {.message = abridge(finding.message, most),
          .call = finding.call.size() <= longest_call ? finding.call : "",
          .counterexample = abridge(finding.counterexample, most),
          .expected = abridge(finding.expected, most),
          .actual = abridge(finding.actual, most),
          .details = abridge(finding.details, most),
          .advice = finding.advice,
          .measurement = finding.measurement,
          .mismatch = finding.mismatch};
}

}  // namespace

StudentSummary summarize(const Result& result, std::string page) {
  StudentSummary summary{result.sender, std::move(page),  result.status,       result.message,
                         result.score,  result.max_score, result.extra_credit, result.adjustments};
  summary.asked = asked_by_checks(result);
  summary.has_grade = has_grade(result);
  summary.lost_points = !has_full_marks(result);
  summary.is_provisional =
      !is_overridden(result.adjustments) &&
      std::ranges::count(result.checks, CheckStatus::pending, &CheckResult::status) > 0;
  if (!result.diagnostics.empty()) {
    const Diagnostic& first = result.diagnostics.front();
    const std::string place = place_of(result, first.location);
    summary.message = place + (place.empty() ? "" : ": ") + first.message;
  }
  for (const CheckResult& check : result.checks) {
    summary.checks.push_back({check.id, check.title, check.status, check.max_score, check.hidden,
                              check.extra_credit, check.mistake, check.symptom, check.follows,
                              check.not_started, cut_short(check.finding), check.by_hand});
  }
  return summary;
}

StudentSummary summary_of_absent(const Sender& sender, std::optional<double> score) {
  return {.sender = sender,
          .score = score.value_or(0),
          .has_grade = score.has_value(),
          .sent_nothing = true};
}

std::string class_page(const ClassSummary& summary) {
  Html page = html(
      "<h1>{}</h1>\n<p class=\"quiet\">Class report, for course staff: it links to "
      "hidden checks in full. <a href=\"#list\">Go to the list of students</a></p>\n",
      summary.title);
  page += distribution(summary);
  page += attention(summary);
  page += mistakes(summary);
  page += cost_sections(summary);
  page += class_tables(summary);
  return page_frame(summary.title + ": class report", page,
                    resource("grading/report/assets/class_page.js"));
}

}  // namespace gradekit
