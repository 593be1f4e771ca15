#include "grading/course/similarity/page_parts.hpp"

#include <algorithm>
#include <cmath>

#include "grading/course/roster/identity.hpp"
#include "grading/report/source_view.hpp"
#include "harness/installation/installation.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

Html method_section(const Comparison& comparison) {
  return html(R"(<h2>What was measured</h2>
<p>Each program was cut into tokens: names, keywords, operators and values. Comments, layout, the
values of literals and the order of files and functions were left aside. {}</p>
<p>The score is the share of small pieces of code that two programs have in common, from 0 for none
to 1 for all. Most pieces are the same whatever the names are, and a piece counts for more the fewer
programs have it. The score is no probability. A pair <em>stands out</em> in this class if it scores
{:.2f} or more, and each program has at least {} tokens of its own.</p>
<footer class="quiet">Made by gradekit {}. It changes no grade.</footer>
)",
              comparison.base().empty()
                  ? "No stub or other code of the course's was left out, as none was given."
                  : "So was the code that the course gave out.",
              comparison.threshold(), fewest_telling_tokens, gradekit_version());
}

}  // namespace

SimilarityView::SimilarityView(const Comparison& comparison, std::string title,
                               std::vector<std::size_t> listed, Names names)
    : m_comparison(comparison), m_title(std::move(title)), m_listed(std::move(listed)) {
  if (names == Names::hidden) {
    m_mask.emplace();
    for (const auto* works : {&comparison.works(), &comparison.left_out()}) {
      std::ranges::for_each(*works, [&](const Work& work) { m_mask->add_authors_of(work); });
    }
  }
  for (const std::size_t place : m_listed) {
    add(comparison.pairs()[place].a);
    add(comparison.pairs()[place].b);
  }
}

// Hidden works are numbered as they are listed, since the order of their ids would tell who is who.
void SimilarityView::add(std::size_t place) {
  if (m_labels.contains(place)) {
    return;
  }
  const Work& work = m_comparison.works()[place];
  const std::string alias =
      fmt::format("{} {}", work.is_archived ? "Archived work" : "Submission", m_labels.size() + 1);
  m_labels[place] = m_mask ? alias : name_and_id(work.name, work.id);
  std::vector<ShownFile>& files = m_files[place];
  for (const auto& [path, text] : work.files) {
    ShownFile file = {m_mask ? fmt::format("file{}{}", files.size() + 1, extension_of(path)) : path,
                      m_mask ? m_mask->applied_to(text) : text};
    file.lines = highlighted_lines(file.name, file.text);
    files.push_back(std::move(file));
  }
}

std::string SimilarityView::shown(const std::string& text) const {
  return m_mask ? m_mask->applied_to_text(text) : text;
}

std::string SimilarityView::page(const std::string& heading, const std::string& link,
                                 const Html& body, std::string_view script) const {
  const std::string caveat = caveat_text(m_comparison);
  return page_frame(
      heading,
      html(R"(<style>
{}</style>
{}<h1>{}</h1>
<p>This shows how alike programs are, and not why. Working together, a common source such as a
lecture or a tool, and a task with few solutions all make programs alike.</p>
{}{}{})",
           Html{std::string(resource("grading/course/similarity/assets/similarity.css"))},
           m_mask ? Html() : html("<nav><a id=\"hide\" href=\"{}\">Hide names</a></nav>\n", link),
           heading,
           caveat.empty() ? Html() : html("<p class=\"card mild\" id=\"caveat\">{}</p>\n", caveat),
           body, method_section(m_comparison)),
      script);
}

std::string time_of(const Work& work) {
  if (work.submitted_at.empty()) {
    return work.is_archived ? "from an archive" : "not recorded";
  }
  return replace_all(work.submitted_at, "T", " ");
}

std::string pair_file(std::size_t place) {
  return fmt::format("pairs/{}.html", place + 1);
}

std::string caveat_text(const Comparison& comparison) {
  switch (comparison.caveat()) {
    case ClassCaveat::too_short:
      return fmt::format(
          "This assignment is too short to tell. A typical submission has {} of its own, and "
          "below {} independent solutions are often alike.",
          count_of(comparison.median_tokens(), "token"), fewest_telling_tokens);
    case ClassCaveat::all_alike:
      return "Most of these programs are alike, so a high score says little. The task may have few "
             "solutions, or code that everyone was given may not have been left out.";
    case ClassCaveat::too_few:
      return "There are too few submissions to tell what is rare, so read the passages and do not "
             "go by the scores.";
    case ClassCaveat::none:
      break;
  }
  return "";
}

Html score_histogram(const Comparison& comparison, std::optional<double> marked) {
  constexpr int columns = 10;
  const double most = std::log1p(double(comparison.pairs().size()) + 1);
  Html items;
  for (int column = 0; column < columns; ++column) {
    const double low = double(column) / columns;
    const double high = column + 1 == columns ? 2 : double(column + 1) / columns;
    const std::size_t count = comparison.count_at_least(low) - comparison.count_at_least(high);
    const bool is_marked = marked && float(*marked) >= float(low) && float(*marked) < float(high);
    items += html(
        "<li{}>{}<span>{}</span><span class=\"column\" style=\"height: {:.2f}rem\"></span>"
        "<span>{:.1f}</span></li>\n",
        is_marked ? html(" class=\"marked\"") : Html(),
        is_marked ? html("<strong>this pair</strong>") : Html(), count,
        5 * std::log1p(double(count)) / most, low);
  }
  return html(
      "<figure><ol class=\"histogram\">\n{}</ol>\n<figcaption>How many pairs have each score, in "
      "tenths. The heights are logarithmic.</figcaption></figure>\n",
      items);
}

}  // namespace gradekit
