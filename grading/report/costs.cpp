#include "grading/report/costs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "grading/report/class_tables.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct RankedCost {
  const StudentSummary* student = nullptr;
  const Measurement* measurement = nullptr;

  std::uint64_t amount() const { return measurement->amount; }
  double multiple() const {
    return static_cast<double>(std::max<std::uint64_t>(amount(), 1)) /
           static_cast<double>(std::max<std::uint64_t>(measurement->reference, 1));
  }
};

struct CheckCosts {
  const CheckSummary* check = nullptr;
  std::vector<RankedCost> ranked;
  std::size_t unmeasured = 0;
};

bool was_measured(const Finding& finding, CheckStatus status) {
  return status == CheckStatus::passed && !finding.measurement.unit.empty();
}

std::vector<CheckCosts> costs_by_check(const ClassSummary& summary) {
  std::vector<CheckCosts> all;
  for (const StudentSummary& student : summary.students) {
    for (const CheckSummary& check : student.checks) {
      auto costs = std::ranges::find(all, check.id, [](auto& one) { return one.check->id; });
      if (costs == all.end()) {
        costs = all.insert(costs, {&check});
      }
      if (was_measured(check.finding, check.status)) {
        costs->ranked.push_back({&student, &check.finding.measurement});
      } else {
        ++costs->unmeasured;
      }
    }
  }
  std::erase_if(all, [](const CheckCosts& costs) { return costs.ranked.empty(); });
  for (CheckCosts& costs : all) {
    std::ranges::stable_sort(costs.ranked, {}, &RankedCost::amount);
  }
  return all;
}

Html spread_of(const CheckCosts& costs) {
  static constexpr std::array edges = {0.0, 0.25, 0.5, 0.8, 1.25, 2.0, 4.0, 8.0, 16.0};
  std::array<std::size_t, edges.size()> counts{};
  for (const RankedCost& one : costs.ranked) {
    const auto above = std::ranges::upper_bound(edges, one.multiple());
    ++counts.at(static_cast<std::size_t>(above - edges.begin()) - 1);
  }
  const auto tallest = static_cast<double>(std::max(std::ranges::max(counts), costs.unmeasured));
  Html bars;
  const auto add = [&](const std::string& label, std::size_t count, std::string_view colour) {
    bars += html(R"(<li aria-label="{0}: {1}"><span>{2}</span><span class="column" )"
                 R"html(style="height:{3:.1f}rem;background:var(--{4})"></span>)html"
                 "<span>{0}</span></li>",
                 label, count_of(count, "student"), count == 0 ? "" : std::to_string(count),
                 5 * static_cast<double>(count) / tallest, colour);
  };
  for (std::size_t i = 0; i < edges.size(); ++i) {
    add(format_points(edges.at(i)) + "+", counts.at(i), "link");
  }
  add("failed", costs.unmeasured, "bad");
  return html("<ol class=\"histogram\">{}</ol>\n", bars);
}

Html ranking_of(const CheckCosts& costs) {
  Html rows;
  for (const RankedCost& one : costs.ranked) {
    const auto first_equal =
        std::ranges::lower_bound(costs.ranked, one.amount(), {}, &RankedCost::amount);
    rows += html(
        R"(<tr><td class="number">{0}</td><td>{1}</td><td class="number" data-value="{2}">{4}</td>)"
        "<td class=\"number\" data-value=\"{2}\">{3:.2f}</td></tr>\n",
        first_equal - costs.ranked.begin() + 1, link_to(*one.student), one.amount(), one.multiple(),
        fmt::to_string(fmt::group_digits(one.amount())));
  }
  return html(
      "<details><summary>Ranking</summary><table><thead><tr><th class=\"number\">Rank</th>"
      "<th>Student</th><th class=\"number\">Cost, in {}</th><th class=\"number\">Times the "
      "reference's</th></tr></thead>\n<tbody>{}</tbody></table></details>\n",
      costs.ranked.front().measurement->unit, rows);
}

}  // namespace

Html cost_sections(const ClassSummary& summary) {
  Html sections;
  for (const CheckCosts& costs : costs_by_check(summary)) {
    const std::vector<RankedCost>& ranked = costs.ranked;
    sections += html(
        "<h3>{} <span class=\"quiet\"><code>{}</code></span></h3>\n<p class=\"quiet\">In multiples "
        "of the reference's {} {}: least {:.2f}, median {:.2f}, most {:.2f}.</p>\n{}{}",
        costs.check->title, costs.check->id,
        fmt::to_string(fmt::group_digits(ranked.front().measurement->reference)),
        ranked.front().measurement->unit, ranked.front().multiple(),
        (ranked[(ranked.size() - 1) / 2].multiple() + ranked[ranked.size() / 2].multiple()) / 2,
        ranked.back().multiple(), spread_of(costs), ranking_of(costs));
  }
  return sections.markup.empty() ? sections : html("<h2>Costs</h2>\n{}", sections);
}

Json leaderboard_entries(const Result& result) {
  Json entries = Json::array();
  for (const CheckResult& check : result.checks) {
    if (!check.hidden && was_measured(check.finding, check.status)) {
      const Measurement& measurement = check.finding.measurement;
      entries.push_back({{"name", check.id + " (" + measurement.unit + ")"},
                         {"value", measurement.amount},
                         {"order", "asc"}});
    }
  }
  return entries;
}

}  // namespace gradekit
