#include <algorithm>

#include "grading/report/content.hpp"
#include "grading/report/evidence.hpp"
#include "grading/report/pages.hpp"
#include "grading/report/problems.hpp"
#include "grading/report/source_view.hpp"
#include "grading/report/svg.hpp"
#include "grading/result/audience.hpp"
#include "grading/result/scoring.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

Html badge(const Result& result, const CheckResult& check) {
  const bool mild = check.by_hand || check.extra_credit || !went_wrong(check.status);
  const std::string_view tone = mild ? "mild" : "bad";
  return html(R"(<span class="badge {}">{}</span>)",
              check.status == CheckStatus::passed ? "good" : tone,
              check.not_started ? "not started" : status_words(result, check));
}

std::string sender_text(const Sender& sender) {
  std::vector<std::string> parts;
  if (!sender.id.empty()) {
    const bool named = !sender.name.empty() && sender.name != sender.id;
    parts.push_back(named ? sender.name + " (" + sender.id + ")" : sender.id);
  }
  if (!sender.partners.empty()) {
    parts.push_back("with " + join(sender.partners, ", "));
  }
  if (!sender.submitted_at.empty()) {
    parts.push_back("submitted " + replace_all(sender.submitted_at, "T", " "));
  }
  if (!sender.commit.empty()) {
    parts.push_back("commit " + sender.commit.substr(0, 10));
  }
  if (sender.late) {
    parts.emplace_back("late");
  }
  return join(parts, " · ");
}

Html header(const Result& result) {
  Html page = html("<h1>{}</h1>\n", title_of(result));
  if (const std::string sender = sender_text(result.sender); !sender.empty()) {
    page += html("<p class=\"quiet\">{}</p>\n", sender);
  }
  const std::string score = score_text(result);
  const std::size_t comma = std::min(score.find(','), score.size());
  page += html("<p class=\"score\"><strong class=\"{}\">{}</strong>{}</p>\n",
               has_full_marks(result) ? "good" : "", score.substr(0, comma),
               score.substr(std::min(comma + 1, score.size())));
  for (const std::string& sentence : verdict_of(result)) {
    page += html("<p class=\"prose\">{}</p>\n", sentence);
  }
  Html remarks;
  for (const Adjustment& adjustment : result.adjustments) {
    remarks += html("<li><strong>{}</strong></li>\n", adjustment_text(adjustment));
  }
  for (const std::string& note : result.sender.notes) {
    remarks += html("<li>{}</li>\n", note);
  }
  for (const std::string& note : result.notes) {
    remarks += html("<li>{}</li>\n", note);
  }
  for (const Attention& item : asked_by_checks(result)) {
    remarks += html("<li><strong>For staff to look at:</strong> {}</li>\n", item.detail);
  }
  return page += remarks.markup.empty() ? Html() : html("<ul>\n{}</ul>\n", remarks);
}

Html place_link(const Result& result, const Location& location) {
  const Html place = html("<code>{}</code>", place_of(result, location));
  return is_shown(result.sources, location)
             ? html(R"(<a href="#{}">{}</a>)", line_anchor(location), place)
             : place;
}

Html notes_list(const Result& result, const std::vector<LineNote>& notes) {
  Html items;
  for (const auto& [location, message] : notes) {
    items += html("<li class=\"prose\">{} {}</li>\n", place_link(result, location), message);
  }
  return notes.empty() ? items : html("<ul>\n{}</ul>\n", items);
}

Html titled(std::string_view heading, const Html& body) {
  return body.markup.empty() ? body : html("<h2>{}</h2>\n{}", heading, body);
}

Html compiler_errors(const Result& result) {
  Html cards;
  for (const Diagnostic& diagnostic : result.diagnostics) {
    const Location& place = diagnostic.location;
    cards +=
        html("<section class=\"card bad\"><h3>{}</h3><p class=\"prose\">{}</p>{}</section>\n",
             place.file.empty() ? html("Error") : place_link(result, place), diagnostic.message,
             diagnostic.excerpt.empty() ? Html() : code_block(diagnostic.excerpt));
  }
  return titled("Build errors", cards);
}

Html figures(const CheckResult& check) {
  Html all;
  for (const Picture& picture : check.finding.pictures) {
    all += figure_of(picture);
  }
  return all.markup.empty() ? all : html("<div class=\"figures\">{}</div>\n", all);
}

Html evidence(const Result& result, const CheckResult& check) {
  const Finding& finding = check.finding;
  Html places;
  if (!finding.location.file.empty()) {
    places = html("<p>{} <code>{}</code></p>\n", place_link(result, finding.location),
                  abridge(source_line(result, finding.location), 200));
  }
  return html("<p class=\"prose\">{}</p>\n{}{}<div class=\"evidence\">{}{}</div>\n",
              finding.message, places, notes_list(result, finding.line_notes), figures(check),
              details_list(details_of(check)));
}

Html folded_checks(const Result& result, const std::string& heading,
                   const std::vector<const CheckResult*>& checks) {
  Html all = checks.empty() ? Html() : html("<p>{}</p>\n", heading);
  for (const CheckResult* check : checks) {
    all += html(
        "<details><summary>{} <span class=\"quiet\"><code>{}</code> · "
        "{}</span></summary>\n{}</details>\n",
        check->title, check->id, points_text(*check), evidence(result, *check));
  }
  return all;
}

Html problem_card(const Result& result, const Problem& problem) {
  const CheckResult& check = *problem.first;
  Html card = html("<h3>{} {}</h3>\n<p class=\"quiet\"><code>{}</code> · {}</p>\n",
                   badge(result, check), name_of(check), check.id, points_text(check));
  if (!check.mistake.empty()) {
    card += html("<p class=\"mistake\"><strong>Likely mistake:</strong> {}</p>\n", check.mistake);
  }
  if (!check.follows.empty()) {
    card += html("<p class=\"mistake\">This may fail only because {} does.</p>\n", check.follows);
  }
  card += evidence(result, check);
  if (!problem.warnings.empty()) {
    card += html("<p>The compiler warns of this, which may explain it:</p>\n{}",
                 notes_list(result, problem.warnings));
  }
  card += folded_checks(result, others_text(problem), problem.others);
  card += folded_checks(result, followers_text(problem), problem.followers);
  return html("<section class=\"card {}\" id=\"check-{}\">\n{}</section>\n",
              check.extra_credit || check.by_hand ? "mild" : "bad", path_to_url(check.id), card);
}

// A stub fails every check, and a card for each would hide what has been begun.
Html not_started_list(const Result& result, const std::vector<const Problem*>& problems) {
  Html folds;
  for (const Problem* problem : problems) {
    const std::size_t more = problem->others.size();
    folds += html(
        "<details><summary>{} <span class=\"quiet\"><code>{}</code> · {}{}</span></summary>\n"
        "{}</details>\n",
        name_of(*problem->first), problem->first->id, points_text(*problem->first),
        more > 0 ? fmt::format(", and {} more", more) : "", problem_card(result, *problem));
  }
  return problems.empty()
             ? folds
             : html("<p>What these check is missing, or still as in the stub.</p>\n{}", folds);
}

Html hidden_losses(const std::vector<const CheckResult*>& checks) {
  Html items;
  for (const CheckResult* check : checks) {
    items += html("<li>{} <span class=\"quiet\"><code>{}</code> · {}</span></li>\n", check->title,
                  check->id, points_text(*check));
  }
  return checks.empty() ? items : html("<ul>\n{}</ul>\n", items);
}

Html problem_sections(const Result& result, const Problems& problems) {
  Html wrong;
  Html by_hand;
  std::vector<const Problem*> not_started;
  for (const Problem& problem : problems.explained) {
    // The first is where to begin, even if nothing is started.
    if (problem.first->not_started && problem.followers.empty() && !wrong.markup.empty()) {
      not_started.push_back(&problem);
    } else {
      (problem.first->by_hand ? by_hand : wrong) += problem_card(result, problem);
    }
  }
  Html sections = titled("What went wrong", wrong);
  sections += titled("Not started", not_started_list(result, not_started));
  sections += titled("Hidden checks that lost points", hidden_losses(problems.unexplained));
  return sections += titled("Marked by hand", by_hand);
}

Html passing_figures(const Result& result) {
  Html cards;
  for (const CheckResult& check : result.checks) {
    if (check.status == CheckStatus::passed && !check.finding.pictures.empty()) {
      cards += html("<section class=\"card good\"><h3>{} {}</h3>\n{}</section>\n",
                    badge(result, check), name_of(check), figures(check));
    }
  }
  return titled("Your solution at work", cards);
}

Html check_row(const Result& result, const CheckResult& check, const Problems& problems) {
  const auto problem = std::ranges::find_if(problems.explained, [&](const Problem& one) {
    return one.first == &check || std::ranges::count(one.others, &check) > 0 ||
           std::ranges::count(one.followers, &check) > 0;
  });
  const bool explained = problem != problems.explained.end();
  const Html name = explained ? html(R"(<a href="#check-{}">{}</a>)",
                                     path_to_url(problem->first->id), name_of(check))
                              : html("{}", name_of(check));
  const Html remark = explained || check.finding.message.empty()
                          ? Html()
                          : html("<br><span class=\"quiet\">{}</span>", check.finding.message);
  return html(R"(<tr><td>{} <span class="quiet"><code>{}</code>{}</span>{}</td><td>{}</td>)"
              "<td class=\"number\">{}</td></tr>\n",
              name, check.id, check.hidden ? " · hidden" : "", remark, badge(result, check),
              score_of(check));
}

Html check_table(const Result& result, const Problems& problems) {
  Html bodies;
  for (const CheckGroup& group : groups_of(result)) {
    Html rows;
    for (const CheckResult* check : group.checks) {
      rows += check_row(result, *check, problems);
    }
    bodies += html(R"(<tbody><tr class="group"><th colspan="2" scope="rowgroup">{}{}</th>)"
                   "<td class=\"number\">{}</td></tr>\n{}</tbody>\n",
                   group.name, group.extra_credit ? " (extra credit)" : "",
                   out_of(group.score, group.max_score), rows);
  }
  return html(
      "<h2>All checks</h2>\n<table><thead><tr><th>Check</th><th>Result</th>"
      "<th class=\"number\">Points</th></tr></thead>\n{}</table>\n",
      bodies);
}

}  // namespace

std::string student_page(const Result& full_result, Audience audience,
                         const std::string& class_page) {
  const Result result = for_audience(full_result, audience);
  Html page;
  if (audience == Audience::instructor) {
    const Html back = class_page.empty()
                          ? Html()
                          : html("<a href=\"{}\">Class report</a> · ", path_to_url(class_page));
    page +=
        html("<nav class=\"quiet\">{}Instructor's copy, with hidden checks in full</nav>\n", back);
  }
  page += header(result);
  page += compiler_errors(result);
  const Problems problems = problems_of(result);
  page += problem_sections(result, problems);
  page += titled("Comments", notes_list(result, comments_of(result)));
  page += titled("Compiler warnings", notes_list(result, problems.other_warnings));
  if (has_points_to_list(result)) {
    page += passing_figures(result);
    page += check_table(result, problems);
  }
  page += titled("The code", source_view(result.sources, remarks_at_lines(result)));
  page += html("<footer class=\"quiet\">{}</footer>\n", provenance_text(result));
  const std::string who = name_of(result.sender);
  return page_frame(who.empty() ? title_of(result) : who + ": " + title_of(result), page);
}

}  // namespace gradekit
