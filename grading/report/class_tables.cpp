#include "grading/report/class_tables.hpp"

#include <algorithm>
#include <array>

#include "grading/report/content.hpp"
#include "grading/result/json.hpp"
#include "grading/result/scoring.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct Tally {
  const CheckSummary* check = nullptr;
  std::size_t passed = 0;
  std::size_t tried = 0;
};

// Counts a student's checks, and returns the tags by which the table's filter finds them.
std::string tally_up(const StudentSummary& student, std::vector<Tally>& tallies) {
  if (student.sent_nothing) {
    return "missing";
  }
  std::string tags = !student.has_grade                               ? ""
                     : student.score >= student.max_score             ? "full"
                     : student.lost_points || !student.is_provisional ? "lost"
                                                                      : "";
  tags += student.is_provisional ? " provisional" : "";
  if (student.status != ResultStatus::graded) {
    return fmt::format("{} {}", tags, status_name(student.status));
  }
  for (const CheckSummary& check : student.checks) {
    if (is_undecided(check.status) || check.by_hand) {
      continue;
    }
    auto tally =
        std::ranges::find_if(tallies, [&](const Tally& one) { return one.check->id == check.id; });
    if (tally == tallies.end()) {
      tally = tallies.insert(tally, {&check});
    }
    ++tally->tried;
    if (check.status == CheckStatus::passed) {
      ++tally->passed;
    } else {
      tags += fmt::format(" {}", tally - tallies.begin());
    }
  }
  return tags;
}

Html student_row(const StudentSummary& student, const std::string& tags) {
  std::vector<std::string> remarks;
  if (student.sent_nothing) {
    remarks.emplace_back("No submission");
  }
  if (student.is_provisional) {
    remarks.emplace_back("Provisional");
  }
  if (student.status != ResultStatus::graded) {
    remarks.emplace_back(status_heading(student.status));
  }
  if (student.sender.late &&
      std::ranges::count(student.adjustments, "late", &Adjustment::kind) == 0) {
    remarks.emplace_back("Late");
  }
  for (const Adjustment& adjustment : student.adjustments) {
    remarks.push_back(adjustment_text(adjustment));
  }
  if (!student.sender.partners.empty()) {
    remarks.push_back("With " + join(student.sender.partners, ", "));
  }
  const bool named = !student.sender.name.empty() && student.sender.name != student.sender.id;
  return html(
      R"(<tr data-tags="{}{}"><th scope="row">{} <span class="quiet">{}</span></th>)"
      R"(<td class="number" data-value="{}">{}</td><td class="number" data-value="{}">{}</td>)"
      "<td>{}</td></tr>\n",
      tags, student.sender.late ? " late" : "", link_to(student), named ? student.sender.id : "",
      student.has_grade ? student.score : -1,
      student.has_grade ? format_points(student.score) : "none", student.extra_credit,
      student.extra_credit == 0 ? "" : format_points(student.extra_credit), join(remarks, "; "));
}

Html pass_rates(const std::vector<Tally>& tallies) {
  Html rows;
  for (const auto& [check, passed, tried] : tallies) {
    rows += html(
        R"(<tr><th scope="row">{0} <span class="quiet"><code>{1}</code>{2}{3}</span></th>)"
        R"(<td class="number" data-value="{4}">{4}</td><td class="number" data-value="{5:.2f}">)"
        R"(<span class="bar"><span style="width:{5:.1f}%"></span></span> {6} of {7}</td></tr>)"
        "\n",
        check->title, check->id, check->hidden ? " · hidden" : "",
        check->extra_credit ? " · extra credit" : "", format_points(check->max_score),
        100 * static_cast<double>(passed) / static_cast<double>(tried), passed, tried);
  }
  if (tallies.empty()) {
    return rows;
  }
  return html(R"(<h2>Pass rate of each check</h2>
<p class="quiet">Among the submissions that built.</p>
<table id="checks"><thead><tr><th>Check</th><th class="number">Points</th><th class="number">Passed</th></tr></thead>
<tbody>
{}</tbody></table>
)",
              rows);
}

Html filter(const std::vector<Tally>& tallies) {
  Html options;
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    if (tallies[i].passed < tallies[i].tried) {
      options += html("<option value=\"{}\">{}</option>\n", i, tallies[i].check->id);
    }
  }
  return html(R"(<div id="filter" class="filter" hidden>
<label>Find <input id="find" type="search" placeholder="name, id or remark"></label>
<label>Show <select id="show">
<option value="">Everyone</option>
<option value="full">Full marks</option>
<option value="lost">Lost points</option>
<option value="build_failed">Did not build</option>
<option value="refused">Refused</option>
<option value="grader_error">Grader error</option>
<option value="late">Late</option>
<option value="missing">No submission</option>
<option value="provisional">Provisional</option>
<optgroup label="Did not pass">
{}</optgroup></select></label>
<output id="shown" class="quiet"></output>
</div>
)",
              options);
}

}  // namespace

std::string_view status_heading(ResultStatus status) {
  constexpr std::array<std::string_view, 4> headings = {"Graded", "Did not build", "Refused",
                                                        "Grader error"};
  return headings.at(static_cast<std::size_t>(status));
}

Html link_to(const StudentSummary& student) {
  const std::string name = name_of(student.sender);
  return student.page.empty() ? html("{}", name)
                              : html(R"(<a href="{}">{}</a>)", path_to_url(student.page), name);
}

Html class_tables(const ClassSummary& summary) {
  std::vector<Tally> tallies;
  Html rows;
  for (const StudentSummary& student : summary.students) {
    rows += student_row(student, tally_up(student, tallies));
  }
  return html(R"({}<h2 id="list">Students</h2>
{}<table id="students"><thead><tr><th>Student</th><th class="number">Score</th><th class="number">Extra credit</th><th>Remarks</th></tr></thead>
<tbody>
{}</tbody></table>
)",
              pass_rates(tallies), filter(tallies), rows);
}

}  // namespace gradekit
