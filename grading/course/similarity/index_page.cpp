// The list of groups and pairs.

#include <algorithm>

#include "grading/course/roster/identity.hpp"
#include "grading/course/similarity/page_parts.hpp"
#include "harness/installation/installation.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

Html class_figures(const Comparison& comparison) {
  const auto figure = [](const char* name, const auto& value) {
    return html("<div><dt>{}</dt><dd>{}</dd></div>\n", name, value);
  };
  std::size_t grouped = 0;
  for (const WorkGroup& group : comparison.groups()) {
    grouped += static_cast<std::size_t>(std::ranges::count_if(
        group.works, [&](std::size_t work) { return work < comparison.class_size(); }));
  }
  const std::size_t archived = comparison.works().size() - comparison.class_size();
  return html("<dl class=\"statistics\">\n{}{}{}{}{}</dl>\n",
              figure("Submissions", comparison.class_size()),
              archived > 0 ? figure("From archives", archived) : Html(),
              figure("Pairs", comparison.pairs().size()),
              figure("Median score", fmt::format("{:.2f}", comparison.median_score())),
              figure("Submissions in a pair that stands out", grouped));
}

Html group_table(const SimilarityView& view, const WorkGroup& group) {
  const Comparison& comparison = view.comparison();
  Html rows;
  for (const std::size_t work : group.works) {
    const std::size_t link = *std::ranges::find_if(group.links, [&](std::size_t place) {
      return comparison.pairs()[place].a == work || comparison.pairs()[place].b == work;
    });
    const ScoredPair& pair = comparison.pairs()[link];
    rows += html(
        "<tr><th scope=\"row\">{}</th><td>{}</td><td>{}</td>"
        "<td class=\"number\"><a href=\"{}\">{:.2f}</a></td></tr>\n",
        view.label(work), time_of(comparison.works()[work]),
        view.label(pair.a == work ? pair.b : pair.a), pair_file(link), pair.score);
  }
  return html(
      "<table><thead><tr><th>Who</th><th>Submitted</th><th>Closest to</th>"
      "<th class=\"number\">Score</th></tr></thead>\n<tbody>\n{}</tbody></table>\n",
      rows);
}

Html groups_section(const SimilarityView& view) {
  const Comparison& comparison = view.comparison();
  Html groups;
  int number = 0;
  for (const WorkGroup& group : comparison.groups()) {
    if (group.works.size() > 2) {
      const std::string low = fmt::format("{:.2f}", comparison.pairs()[group.links.back()].score);
      const std::string high = fmt::format("{:.2f}", comparison.pairs()[group.links.front()].score);
      groups += html(
          "<details class=\"ring\"{}><summary><strong>Group {}</strong>: {} programs, joined by "
          "scores {}</summary>\n{}</details>\n",
          comparison.class_size() <= 50 ? " open" : "", ++number, group.works.size(),
          low == high ? "of " + low : fmt::format("from {} to {}", low, high),
          group_table(view, group));
    }
  }
  return number == 0 ? Html()
                     : html(R"(<h2>Groups</h2>
<p class="quiet">Three or more programs that are joined by pairs that stand out. Two members need
not be alike themselves. The earliest comes first, which does not show who wrote the code.</p>
{})",
                            groups);
}

Html pairs_section(const SimilarityView& view) {
  const Comparison& comparison = view.comparison();
  if (view.listed().empty()) {
    return html(
        "<h2>Pairs</h2>\n<p>No two submissions have any code of their own in common.</p>\n");
  }
  std::map<std::size_t, std::size_t> group_of;
  for (std::size_t group = 0; group < comparison.groups().size(); ++group) {
    const std::vector<std::size_t>& works = comparison.groups()[group].works;
    for (const std::size_t work : works) {
      group_of[work] = works.size() > 2 ? group + 1 : 0;
    }
  }
  Html rows;
  for (const std::size_t place : view.listed()) {
    const ScoredPair& pair = comparison.pairs()[place];
    const bool stands_out = comparison.stands_out(pair);
    const std::size_t group = stands_out ? group_of[pair.a] : 0;
    rows += html(
        "<tr><td><a href=\"{}\">Pair&nbsp;{}</a></td><td>{}</td><td>{}</td>"
        "<td class=\"number\">{:.2f}</td><td>{}{}</td></tr>\n",
        pair_file(place), place + 1, view.label(pair.a), view.label(pair.b), pair.score,
        stands_out                  ? "stands out"
        : comparison.is_short(pair) ? "too short to tell"
                                    : "",
        group > 0 ? fmt::format(", in group {}", group) : "");
  }
  return html(R"(<h2>Pairs</h2>
<p class="quiet">The closest pairs, and enough others to show every submission that stands out.</p>
<table id="pairs"><thead><tr><th>Rank</th><th>One</th><th>The other</th>
<th class="number">Score</th><th>In this class</th></tr></thead>
<tbody>
{}</tbody></table>
)",
              rows);
}

Html left_out_section(const SimilarityView& view) {
  const std::vector<Work>& works = view.comparison().left_out();
  if (works.empty()) {
    return {};
  }
  Html items;
  for (const Work& work : works) {
    items += html("<li>{}: {}</li>\n", name_and_id(work.name, work.id), work.left_out);
  }
  return html("<h2>Not compared</h2>\n{}",
              view.hides_names() ? html("<p>{}.</p>\n", count_of(works.size(), "submission"))
                                 : html("<ul id=\"left-out\">\n{}</ul>\n", items));
}

}  // namespace

std::string similarity_index_page(const SimilarityView& view) {
  return view.page("Similar work: " + view.title(), "anonymous/index.html",
                   html("{}{}<div class=\"filter\" hidden><label>Find <input id=\"find\" "
                        "type=\"search\"></label></div>\n{}{}{}",
                        class_figures(view.comparison()), score_histogram(view.comparison()),
                        groups_section(view), pairs_section(view), left_out_section(view)),
                   resource("grading/course/similarity/assets/find.js"));
}

}  // namespace gradekit
