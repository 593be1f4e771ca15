#include "grading/course/term/term_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "grading/course/roster/csv.hpp"
#include "grading/report/html.hpp"
#include "harness/installation/installation.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Falling behind is a mean of the last two grades below the first share of full marks, or lower
// than the mean of the earlier ones by the second.
constexpr double low_share = 0.5;
constexpr double steep_fall = 0.25;

const TermCell* cell_at(const TermAssignment& assignment, std::size_t place) {
  const auto found = assignment.cells.find(place);
  return found == assignment.cells.end() ? nullptr : &found->second;
}

// By id. Staff, who are on the roster and in no assignment, are left out.
std::vector<std::size_t> places_to_show(const TermRecord& term) {
  std::vector<std::size_t> places(term.students.size());
  std::iota(places.begin(), places.end(), 0);
  std::erase_if(places, [&](std::size_t place) {
    return std::ranges::none_of(term.assignments, [&](const TermAssignment& assignment) {
      return assignment.cells.contains(place) || !assignment.error.empty();
    });
  });
  std::ranges::sort(
      places, {}, [&](std::size_t place) -> auto& { return term.students[place].id; });
  return places;
}

std::string cell_text(const TermCell* cell) {
  if (cell != nullptr && cell->work.state == TermWork::State::excused) {
    return "EX";
  }
  return cell != nullptr && cell->total ? format_points(*cell->total) : "";
}

// A retake counts through what it adds to the first assignment.
double total_of(const TermRecord& term, std::size_t place) {
  double total = 0;
  for (const TermAssignment& assignment : term.assignments) {
    const TermCell* cell = cell_at(assignment, place);
    total += cell != nullptr && !assignment.usual.retake ? cell->total.value_or(0) : 0;
  }
  return total;
}

std::string attention_of(const TermRecord& term, std::size_t place, const Account& account) {
  std::vector<std::string> parts;
  if (const auto standing = term.students[place].standing;
      standing != TermStudent::Standing::enrolled) {
    parts.emplace_back(standing == TermStudent::Standing::dropped ? "No longer on the roster"
                                                                  : "Not on the roster");
  }
  if (account.is_incomplete) {
    parts.emplace_back("The ledger is incomplete");
  }
  for (const TermAssignment& assignment : term.assignments) {
    const TermCell* cell = cell_at(assignment, place);
    if (!assignment.error.empty()) {
      parts.push_back(assignment.name + ": not graded, so the total is incomplete");
    } else if (cell != nullptr && !cell->doubts.empty()) {
      parts.push_back(assignment.name + ": " + cell->doubts);
    }
  }
  return join(parts, "; ");
}

bool is_due(const TermCell& cell, Instant now) {
  return cell.work.due.value_or(now) <= now;
}

std::string missing_work(const TermRecord& term, std::size_t place, Instant now) {
  std::vector<std::string> names;
  for (const TermAssignment& assignment : term.assignments) {
    const TermCell* cell = cell_at(assignment, place);
    if (cell != nullptr && cell->work.state == TermWork::State::missing &&
        !assignment.usual.retake) {
      names.push_back(assignment.name + (is_due(*cell, now) ? "" : " (not yet due)"));
    }
  }
  return join(names, ", ");
}

std::string why_behind(const TermRecord& term, std::size_t place, const Account& account,
                       Instant now) {
  std::vector<double> shares;
  std::string reason;
  for (const std::size_t index : account.order) {
    const TermAssignment& assignment = term.assignments[index];
    const TermCell* cell = cell_at(assignment, place);
    if (cell == nullptr || assignment.usual.retake || assignment.usual.max_score <= 0 ||
        !cell->doubts.empty()) {
      continue;
    }
    if (cell->total || (cell->work.state == TermWork::State::missing && is_due(*cell, now))) {
      shares.push_back(cell->total.value_or(0) / assignment.usual.max_score);
    }
    if (cell->work.state == TermWork::State::submitted && term.students[place].bank > 0 &&
        account.lines[index].left == 0 && cell->work.days_late > account.lines[index].spent) {
      reason = fmt::format("late for {}, with no late days left", assignment.name);
    }
  }
  if (shares.empty()) {
    return reason;
  }
  const auto mean = [](auto from, auto to) {
    return std::accumulate(from, to, 0.0) / static_cast<double>(to - from);
  };
  const auto recent = shares.end() - (shares.size() > 1 ? 2 : 1);
  const double lately = mean(recent, shares.end());
  const double before = recent == shares.begin() ? lately : mean(shares.begin(), recent);
  if (before - lately >= steep_fall) {
    return fmt::format("{:.0f}% lately, after {:.0f}% before", 100 * lately, 100 * before);
  }
  return lately < low_share ? fmt::format("{:.0f}% lately", 100 * lately) : reason;
}

Html grade_cell(const TermAssignment& assignment, const TermCell* cell, const AccountLine& line) {
  const bool is_missing = cell != nullptr && cell->work.state == TermWork::State::missing;
  const std::string text = cell_text(cell);
  Html body = html("{}", text);
  if (is_missing && !assignment.usual.retake) {
    body += html(R"( <span class="badge bad">missing</span>)");
  } else if (cell != nullptr && cell->work.state == TermWork::State::submitted &&
             !cell->student.empty()) {
    body = html(R"(<a href="{}">{}</a>)",
                path_to_url(assignment.name + "/pages/" + cell->student + ".html"),
                text.empty() ? "?" : text);
  }
  if (cell != nullptr && cell->work.days_late > 0) {
    body += html(R"(<br><span class="quiet">{} late, {} spent</span>)", cell->work.days_late,
                 line.spent);
  }
  if (line.recovered > 0) {
    body += html(R"(<br><span class="quiet">{} by retake</span>)", format_points(line.recovered));
  }
  return html(R"(<td class="number" data-value="{}">{}</td>)",
              cell != nullptr ? cell->total.value_or(-1) : -1, body);
}

struct NameList {
  const char* heading;
  std::size_t count = 0;
  Html items = {};

  void add(const std::string& who, const std::string& detail) {
    if (!detail.empty()) {
      ++count;
      items += html("<li>{} <span class=\"quiet\">{}</span></li>\n", who, detail);
    }
  }

  Html markup() const {
    constexpr std::size_t most_unfolded = 12;
    return html(
        "<details{}><summary><span class=\"count\">{}</span> "
        "{}</summary>\n<ul>\n{}</ul></details>\n",
        count <= most_unfolded ? " open" : "", count, heading, items);
  }
};

}  // namespace

std::string term_csv(const TermRecord& term, const std::vector<Account>& accounts) {
  Cells header = {"id"};
  std::ranges::transform(term.assignments, std::back_inserter(header), &TermAssignment::name);
  header.insert(header.end(), {"total", "late_days_left", "name", "attention"});
  std::string text = csv_line(header);
  for (const std::size_t place : places_to_show(term)) {
    Cells cells = {term.students[place].id};
    for (const TermAssignment& assignment : term.assignments) {
      cells.push_back(cell_text(cell_at(assignment, place)));
    }
    cells.insert(cells.end(),
                 {format_points(total_of(term, place)), std::to_string(accounts[place].left),
                  term.students[place].identity.name, attention_of(term, place, accounts[place])});
    text += csv_line(cells);
  }
  return text;
}

std::string term_page(const TermRecord& term, const std::vector<Account>& accounts, Instant now) {
  Html page = html(
      "<h1>{}</h1>\n<p class=\"quiet\">For course staff: it links to hidden checks in full.</p>\n",
      term.title);
  Html headings;
  for (const TermAssignment& assignment : term.assignments) {
    const Html name = assignment.cells.empty()
                          ? html("{}", assignment.name)
                          : html(R"(<a href="{}">{}</a>)",
                                 path_to_url(assignment.name + "/index.html"), assignment.name);
    headings += html(R"(<th class="number">{}<br><span class="quiet">{} {}</span></th>)", name,
                     assignment.usual.retake ? "retake, of" : "of",
                     format_points(assignment.usual.max_score));
    if (!assignment.error.empty()) {
      page += html(
          "<p class=\"mistake prose\"><strong>Incomplete:</strong> {} is not graded, and shows "
          "what it had before. {}</p>\n",
          assignment.name, assignment.error);
    }
  }
  NameList missing = {"Missing work"};
  NameList behind = {"Falling behind"};
  NameList doubtful = {"Grades that may change, and students off the roster"};
  Html rows;
  for (const std::size_t place : places_to_show(term)) {
    const Account& account = accounts[place];
    const std::string who =
        name_and_id(term.students[place].identity.name, term.students[place].id);
    if (term.students[place].standing == TermStudent::Standing::enrolled) {
      missing.add(who, missing_work(term, place, now));
      behind.add(who, why_behind(term, place, account, now));
    }
    doubtful.add(who, attention_of(term, place, account));
    rows += html("<tr><th scope=\"row\">{}</th>", who);
    for (std::size_t index = 0; index < term.assignments.size(); ++index) {
      const TermAssignment& assignment = term.assignments[index];
      rows += grade_cell(assignment, cell_at(assignment, place), account.lines[index]);
    }
    rows += html(
        "<td class=\"number\" data-value=\"{0}\">{0}</td><td class=\"number\" "
        "data-value=\"{1}\">{1}{2}</td></tr>\n",
        format_points(total_of(term, place)), account.left, account.is_incomplete ? "?" : "");
  }
  page += html("<h2>Needs attention</h2>\n{}{}{}", missing.markup(), behind.markup(),
               doubtful.markup());
  page += html(R"(<h2>Students</h2>
<div style="overflow-x:auto; overflow-wrap:normal"><table><thead><tr><th>Student</th>{}<th class="number">Total</th><th class="number">Late days left</th></tr></thead>
<tbody>
{}</tbody></table></div>
)",
               headings, rows);
  return page_frame(term.title, page, resource("grading/report/assets/class_page.js"));
}

}  // namespace gradekit
