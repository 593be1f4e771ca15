// One pair's evidence: a file that needs no other, and runs no script.

#include <algorithm>
#include <iterator>

#include "grading/course/similarity/page_parts.hpp"
#include "grading/course/similarity/pair_evidence.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// A page must stay quick to open, and fit to print.
constexpr std::size_t most_passages_shown = 20;
constexpr std::size_t most_traits_of_a_kind = 8;
constexpr std::size_t most_lines_shown = 3000;
constexpr std::size_t most_markup_of_a_line = 20'000;

class PairPage {
public:
  PairPage(const SimilarityView& view, std::size_t place, const PairEvidence& evidence)
      : m_view(view),
        m_comparison(view.comparison()),
        m_place(place),
        m_pair(m_comparison.pairs()[place]),
        m_works{m_pair.a, m_pair.b},
        m_evidence(evidence) {}

  std::string page() const {
    return m_view.page(
        fmt::format("{} and {}", m_view.label(m_pair.a), m_view.label(m_pair.b)),
        "../anonymous/" + pair_file(m_place),
        html("{}{}{}{}{}", standing(), facts(), rarities(), passages(), whole_programs()));
  }

private:
  Html standing() const {
    const std::size_t as_close = m_comparison.count_at_least(m_pair.score) - 1;
    return html(R"(<p class="score"><strong>{:.2f}</strong> similarity, out of 1 ({})</p>
<p id="standing">Of the {} compared, {} as high. The median is {:.2f}. {}</p>
{})",
                m_pair.score, m_view.title(), count_of(m_comparison.pairs().size(), "pair"),
                as_close == 0   ? "no other scores"
                : as_close == 1 ? "1 other scores"
                                : fmt::format("{} others score", as_close),
                m_comparison.median_score(),
                m_comparison.stands_out(m_pair) ? "This pair stands out."
                : m_comparison.is_short(m_pair) ? "There is too little code here to tell."
                                                : "This pair does not stand out.",
                score_histogram(m_comparison, m_pair.score));
  }

  Html facts() const {
    std::size_t matched = 0;
    for (const Passage& passage : m_evidence.passages) {
      matched += passage.tokens;
    }
    Html rows;
    for (const std::size_t place : m_works) {
      const Work& work = m_comparison.works()[place];
      rows += html(
          "<tr><th scope=\"row\">{}</th><td>{}</td><td class=\"number\">{}</td>"
          "<td class=\"number\">{}%</td></tr>\n",
          m_view.label(place), time_of(work), work.own_tokens, 100 * matched / work.own_tokens);
    }
    return html(R"(<table id="facts"><thead><tr><th>Who</th><th>Submitted</th>
<th class="number">Own tokens</th><th class="number">In matching passages</th></tr></thead>
<tbody>
{}</tbody></table>
)",
                rows);
  }

  // From the file as it is shown, so that names stay hidden.
  std::string text_of(const CodeToken& token) const {
    const std::string& own =
        std::next(m_comparison.works()[m_pair.a].files.begin(), token.file)->second;
    const auto offset = static_cast<std::size_t>(token.text.data() - own.data());
    const std::string_view shown = m_view.files(m_pair.a)[token.file].text;
    return abridge(trim(shown.substr(offset, token.text.size())), 200);
  }

  Html rarities() const {
    const auto row = [](const char* kind, const Html& what, std::size_t others) {
      return html("<tr><td>{}</td><td>{}</td><td class=\"number\">{}</td></tr>\n", kind, what,
                  others);
    };
    Html rows;
    for (const auto& [answer, others] : m_evidence.answers) {
      const std::string actual = m_view.shown(answer->actual);
      rows += row("Wrong answer",
                  actual.empty() ? html("{}", answer->title)
                                 : html("{}: <code>{}</code>", answer->title, actual),
                  others);
    }
    using Kind = CodeToken::Kind;
    for (const auto& [kind, name] : {std::pair(Kind::comment, "Comment"),
                                     {Kind::name, "Name"},
                                     {Kind::string, "String"},
                                     {Kind::number, "Number"}}) {
      std::size_t count = 0;
      for (const SharedTrait& trait : m_evidence.traits) {
        if (trait.token.kind == kind && ++count <= most_traits_of_a_kind) {
          rows += row(name, html("<code>{}</code>", text_of(trait.token)), trait.others);
        }
      }
      if (count > most_traits_of_a_kind) {
        rows += html("<tr><td></td><td class=\"quiet\" colspan=\"2\">and {} more</td></tr>\n",
                     count - most_traits_of_a_kind);
      }
    }
    return html("<h2>What else both have, and few others do</h2>\n{}",
                rows.markup.empty()
                    ? html("<p>No rare name, comment, string or wrong answer was found.</p>\n")
                    : html(R"(<table id="rare"><thead><tr><th>Kind</th><th>In both</th>
<th class="number">Others who have it, of {}</th></tr></thead>
<tbody>
{}</tbody></table>
)",
                           m_evidence.other_works, rows));
  }

  static Html listing(const ShownFile& file, std::size_t first, std::size_t end,
                      const std::set<std::uint32_t>& matching) {
    end = std::min(end, file.lines.size());
    const std::size_t shown_end = std::min(end, first + most_lines_shown);
    Html lines;
    for (auto line = static_cast<std::uint32_t>(first); line < shown_end; ++line) {
      lines.markup += matching.contains(line) ? "<div class=\"line noted\" data-line=\""
                                              : "<div class=\"line\" data-line=\"";
      lines.markup += std::to_string(line + 1) + "\"><code>";
      const std::string& markup = file.lines[line].markup;
      lines.markup += markup.size() <= most_markup_of_a_line ? markup : "[too long to show]";
      lines.markup += "</code></div>\n";
    }
    return html("<div class=\"code\">\n{}{}</div>\n", lines,
                shown_end < end ? html("<div class=\"remark\">{} more lines are not shown.</div>\n",
                                       end - shown_end)
                                : Html());
  }

  Html passages() const {
    Html sections;
    const std::size_t shown = std::min(m_evidence.passages.size(), most_passages_shown);
    for (std::size_t number = 0; number < shown; ++number) {
      const Passage& passage = m_evidence.passages[number];
      Html columns;
      for (const std::size_t side : {0, 1}) {
        const auto& [place, lines] = passage.sides[side];
        const ShownFile& file = m_view.files(m_works[side])[place];
        columns += html("<div><p class=\"quiet\">{}, <code>{}</code></p>\n{}</div>\n",
                        m_view.label(m_works[side]), file.name,
                        listing(file, *lines.begin(), *lines.rbegin() + 1, lines));
      }
      sections += html(
          "<section class=\"passage\"><h3>Passage {}: {} tokens, found in {} of the {}</h3>\n"
          "<div class=\"sides\">\n{}</div></section>\n",
          number + 1, passage.tokens, passage.others == 0 ? "none" : std::to_string(passage.others),
          count_of(m_evidence.other_works, "other submission"), columns);
    }
    if (shown == 0) {
      return html("<h2>Matching passages</h2>\n<p>They share only fragments.</p>\n");
    }
    const std::size_t more = m_evidence.passages.size() - shown;
    return html(R"(<h2>Matching passages</h2>
<p class="quiet">The long and rare come first. All or part of a shaded line matches, apart from
names and values. A passage is found in another submission if four fifths of it are there.</p>
{}{})",
                sections,
                more == 0 ? Html() : html("<p>The whole programs below show {} more.</p>\n", more));
  }

  Html whole_programs() const {
    Html columns;
    for (const std::size_t side : {0, 1}) {
      const std::vector<ShownFile>& files = m_view.files(m_works[side]);
      std::vector<std::set<std::uint32_t>> matching(files.size());
      for (const Passage& passage : m_evidence.passages) {
        const auto& [file, lines] = passage.sides[side];
        matching[file].insert(lines.begin(), lines.end());
      }
      Html column;
      for (std::size_t file = 0; file < files.size(); ++file) {
        column +=
            html("<p class=\"quiet\">{}, <code>{}</code></p>\n{}", m_view.label(m_works[side]),
                 files[file].name, listing(files[file], 0, SIZE_MAX, matching[file]));
      }
      columns += html("<div>{}</div>\n", column);
    }
    return html(
        "<h2>The whole programs</h2>\n<details id=\"whole\"><summary>With every matching passage "
        "shaded</summary>\n<div class=\"sides\">\n{}</div></details>\n",
        columns);
  }

  const SimilarityView& m_view;
  const Comparison& m_comparison;
  std::size_t m_place;
  ScoredPair m_pair;
  std::array<std::size_t, 2> m_works;
  const PairEvidence& m_evidence;
};

}  // namespace

std::string pair_page(const SimilarityView& view, std::size_t place, const PairEvidence& evidence) {
  return PairPage(view, place, evidence).page();
}

}  // namespace gradekit
