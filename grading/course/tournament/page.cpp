#include "grading/course/tournament/page.hpp"

#include <algorithm>

#include "grading/course/roster/identity.hpp"
#include "grading/report/svg.hpp"
#include "grading/result/json_text.hpp"
#include "harness/installation/installation.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

class Page {
public:
  Page(const Lineup& lineup, const std::vector<PlayedMatch>& matches,
       const std::vector<Place>& places, Names names)
      : m_lineup(lineup),
        m_matches(matches),
        m_places(places),
        m_named(names == Names::shown),
        m_labels(places.size()) {
    for (std::size_t row = 0; row < places.size(); ++row) {
      m_labels[places[row].player] = label_of(places[row], row);
    }
  }

  std::string write() const {
    const std::string title = m_lineup.title + ": the tournament";
    const Html body =
        html("<style>\n{}</style>\n<h1>{}</h1>\n{}{}{}{}",
             Html{std::string(resource("grading/course/tournament/assets/tournament.css"))}, title,
             table(), m_matches.empty() ? Html() : cross_table(),
             m_matches.empty() ? Html() : replay(), m_named ? absentees() : Html());
    return page_frame(
        title, body,
        m_matches.empty() ? "" : resource("grading/course/tournament/assets/replay.js"));
  }

private:
  // Rows are numbered from 1, in both tables.
  std::string label_of(const Place& place, std::size_t row) const {
    if (place.player == m_lineup.baseline()) {
      return m_lineup.arena.baseline;
    }
    const Entrant& entrant = m_lineup.entrants[place.player];
    return m_named ? name_and_id(entrant.name, entrant.id) : fmt::format("Entry {}", row + 1);
  }

  Html table_row(const Place& place) const {
    const bool is_entry = place.player != m_lineup.baseline();
    Html row = html(R"(<tr{}><td class="number">{}</td><th scope="row">{}</th>)",
                    is_entry ? Html() : html(R"( class="group")"),
                    is_entry ? std::to_string(place.rank) : "", m_labels[place.player]);
    std::vector<std::string> cells = {
        format_points(place.score()),
        fmt::format("{} / {} / {}", place.wins, place.draws, place.losses),
        std::to_string(place.forfeits),
        is_entry ? fmt::format("{:.0f}%", 100 * place.against_baseline) : "",
        fmt::format("{:.0f} ± {:.0f}", place.rating, place.rating_margin)};
    if (m_named) {
      cells.push_back(is_entry ? format_points(place.points) : "");
    }
    for (const std::string& cell : cells) {
      row += html(R"(<td class="number">{}</td>)", cell);
    }
    return html("{}</tr>\n", row);
  }

  Html table() const {
    Html head = html(R"(<th class="number">Rank</th><th>Entry</th>)");
    for (const std::string& title :
         std::vector<std::string>{"Score", "Won / drawn / lost", "Forfeits",
                                  "Against " + m_lineup.arena.baseline, "Rating"}) {
      head += html(R"(<th class="number">{}</th>)", title);
    }
    head += m_named ? html(R"(<th class="number">Points</th>)") : Html();
    Html rows;
    for (const Place& place : m_places) {
      rows += table_row(place);
    }
    return html(R"(<p>Each pair played {} with both sides. A win scores 1 and a draw ½. Entries
that scored at least 50% in {} games against {} rank first, and earn points.</p>
<h2>Standings</h2>
<div class="wide"><table><thead><tr>{}</tr></thead><tbody>
{}</tbody></table></div>
<p class="quiet">Ratings are on the Elo scale, with their 95% margins.</p>
)",
                count_of(static_cast<std::size_t>(m_lineup.settings.openings), "opening"),
                2 * m_lineup.settings.baseline_openings, m_lineup.arena.baseline, head, rows);
  }

  Html cross_cell(std::size_t index, std::size_t player) const {
    const PlayedMatch& match = m_matches[index];
    const int games = 2 * m_lineup.settings.openings;
    double score = 0;
    for (int game = 0; game < games; ++game) {
      score += match.score_of_first(static_cast<std::size_t>(game));
    }
    score = player == match.pairing.first ? score : games - score;
    const char* tone = 2 * score > games ? "good" : 2 * score < games ? "bad" : "mild";
    return html(R"(<td><a href="#replay" class="{}" data-match="{}">{}</a></td>)", tone, index,
                format_points(score));
  }

  Html cross_table() const {
    std::vector<std::vector<std::size_t>> between(m_places.size(),
                                                  std::vector<std::size_t>(m_places.size()));
    for (std::size_t index = 0; index < m_matches.size(); ++index) {
      const Pairing& pairing = m_matches[index].pairing;
      between[pairing.first][pairing.second] = between[pairing.second][pairing.first] = index;
    }
    Html head;
    Html rows;
    for (std::size_t row = 0; row < m_places.size(); ++row) {
      const std::size_t player = m_places[row].player;
      head += html(R"(<th scope="col" title="{}">{}</th>)", m_labels[player], row + 1);
      rows += html(R"(<tr><th scope="row">{}. {}</th>)", row + 1, m_labels[player]);
      for (const Place& other : m_places) {
        rows += other.player == player ? html("<td></td>")
                                       : cross_cell(between[player][other.player], player);
      }
      rows += html("</tr>\n");
    }
    return html(R"(<h2>Cross-table</h2>
<p class="quiet">What each row scored against each column. Choose a score to replay its games.</p>
<div class="wide"><table id="cross"><thead><tr><td></td>{}</tr></thead><tbody>
{}</tbody></table></div>
)",
                head, rows);
  }

  // Arrays and not objects, as a large class has tens of thousands of games.
  Json match_json(const PlayedMatch& match) const {
    const Json games = json_array_of(match.games, [this](const tournament::Game& game) {
      const std::string forfeit = m_named || game.forfeit.empty() ? game.forfeit : "Forfeited.";
      return Json::array({game.moves, game.winner, forfeit});
    });
    return Json::array({match.pairing.first, match.pairing.second, games});
  }

  // One drawing holds every move, and the script shows those that have been played.
  Html replay() const {
    const tournament::Arena& arena = m_lineup.arena;
    Picture picture = arena.board;
    const Json moves = json_array_of(arena.moves, [&](const tournament::Move& move) {
      picture.shapes.insert(picture.shapes.end(), move.shapes.begin(), move.shapes.end());
      return Json{{"name", move.name}, {"shapes", move.shapes.size()}};
    });
    const auto match = [this](const PlayedMatch& one) { return match_json(one); };
    const std::string data = json_line({{"players", m_labels},
                                        {"sides", arena.sides},
                                        {"moves", moves},
                                        {"matches", json_array_of(m_matches, match)}});
    return html(R"(<section id="replay"><h2>Replay</h2>
<noscript><p>Replaying a game needs JavaScript.</p></noscript>
<div id="viewer" hidden>
<p><select id="game" aria-label="Game"></select></p>
{}
<p class="filter"><button id="back">Back</button><input id="step" type="range" min="0" aria-label="Move"><button id="forward">Forward</button></p>
<p id="status" aria-live="polite"></p>
<pre id="forfeit" hidden></pre>
</div></section>
<div id="games" hidden>{}</div>
)",
                figure_of(picture), data);
  }

  Html absentees() const {
    Html items;
    for (const Absentee& absentee : m_lineup.absentees) {
      items += html("<li>{} <span class=\"quiet\">{}</span></li>\n", absentee.id, absentee.reason);
    }
    return m_lineup.absentees.empty() ? Html()
                                      : html("<h2>Not entered</h2>\n<ul>\n{}</ul>\n", items);
  }

  const Lineup& m_lineup;
  const std::vector<PlayedMatch>& m_matches;
  const std::vector<Place>& m_places;
  bool m_named;
  std::vector<std::string> m_labels;  // By player
};

}  // namespace

std::string tournament_page(const Lineup& lineup, const std::vector<PlayedMatch>& matches,
                            const std::vector<Place>& places, Names names) {
  return Page(lineup, matches, places, names).write();
}

}  // namespace gradekit
