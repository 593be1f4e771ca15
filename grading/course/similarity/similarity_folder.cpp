#include "grading/course/similarity/similarity_folder.hpp"

#include <algorithm>
#include <fstream>
#include <set>

#include "grading/course/classroom/folder_files.hpp"
#include "grading/course/roster/csv.hpp"
#include "grading/course/similarity/page_parts.hpp"
#include "grading/course/similarity/pair_evidence.hpp"
#include "harness/util/draft.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* similarity_marker = ".gradekit-similar";

// Pairs with nothing in common are never listed.
std::size_t count_of_alike(const Comparison& comparison) {
  return comparison.count_at_least(1e-9);
}

std::size_t place_of_id(const Comparison& comparison, const std::string& id) {
  std::vector<std::string> ids;
  std::ranges::transform(comparison.works(), std::back_inserter(ids), &Work::id);
  const auto has_it = [&](const Work& work) {
    return work.id == id || (!work.is_archived && std::ranges::count(work.identifiers, id) > 0);
  };
  const auto& works = comparison.works();
  if (const auto exact = std::ranges::find(ids, id); exact != ids.end()) {
    return static_cast<std::size_t>(exact - ids.begin());
  }
  if (std::ranges::count_if(works, has_it) == 1) {
    return static_cast<std::size_t>(std::ranges::find_if(works, has_it) - works.begin());
  }
  if (const auto left = std::ranges::find_if(comparison.left_out(), has_it);
      left != comparison.left_out().end()) {
    throw Error("--student {}: that work is not compared. {}", id, left->left_out);
  }
  throw Error("--student {}: no submission has that id{}", id, suggestion(id, ids));
}

// Row by row, since all the pairs of a large class would not fit in memory as text.
void write_pairs_csv(const fs::path& path, const Comparison& comparison, std::size_t rows) {
  std::vector<std::string> cells;
  for (const Work& work : comparison.works()) {
    cells.emplace_back(trim_end(csv_line({work.id}), "\r\n"));
  }
  std::ofstream file(path, std::ios::binary);
  file << "a,b,score\n";
  rows = std::min(rows, count_of_alike(comparison));
  for (const ScoredPair& pair : std::span(comparison.pairs()).first(rows)) {
    file << fmt::format("{},{},{:.4f}\n", cells[pair.a], cells[pair.b], pair.score);
  }
  file.close();
  if (!file) {
    throw_system_error("cannot write " + path.string());
  }
}

bool is_pair_file(const fs::path& path) {
  return path.extension() == ".html" &&
         path.stem().string().find_first_not_of("0123456789") == std::string::npos;
}

}  // namespace

std::vector<std::size_t> pairs_to_list(const Comparison& comparison, const PairChoice& choice) {
  constexpr std::size_t of_the_class = 50;
  constexpr std::size_t of_a_student = 5;
  const std::size_t alike = count_of_alike(comparison);
  std::set<std::size_t> listed;
  for (std::size_t place = 0; place < std::min({of_the_class, choice.rows, alike}); ++place) {
    listed.insert(place);
  }
  // A large ring can fill the top of the list, and must not push the other pairs off it.
  for (const WorkGroup& group : comparison.groups()) {
    listed.insert(group.links.begin(), group.links.end());
  }
  std::set<std::size_t> asked;
  for (const std::string& id : choice.students) {
    asked.insert(place_of_id(comparison, id));
  }
  for (const std::size_t work : asked) {
    for (std::size_t place = 0, found = 0; place < comparison.pairs().size(); ++place) {
      const ScoredPair& pair = comparison.pairs()[place];
      if ((pair.a == work || pair.b == work) &&
          (++found <= of_a_student || (asked.contains(pair.a) && asked.contains(pair.b)))) {
        listed.insert(place);
      }
    }
  }
  return {listed.begin(), listed.end()};
}

void require_free_for_similarity(const fs::path& out) {
  if (is_there(out) && !is_there(out / similarity_marker) &&
      !(fs::is_directory(out) && listing(out).empty())) {
    throw Error("{} holds something that 'gradekit similar' did not write: choose another --out",
                out.string());
  }
}

void write_similarity(const fs::path& out, const Comparison& comparison, const std::string& title,
                      const PairChoice& choice) {
  const std::vector<std::size_t> listed = pairs_to_list(comparison, choice);
  const SimilarityView named(comparison, title, listed, SimilarityView::Names::shown);
  const SimilarityView anonymous(comparison, title, listed, SimilarityView::Names::hidden);

  const Draft draft(out);
  make_folders(draft.path());
  fs::permissions(draft.path(), fs::perms::owner_all);
  std::set<std::string> paths = {"pairs.csv"};
  const auto write = [&](const std::string& path, const std::string& text) {
    write_file(draft.path() / path, text);
    paths.insert(path);
  };
  write(similarity_marker, "");
  write("index.html", similarity_index_page(named));
  write("anonymous/index.html", similarity_index_page(anonymous));
  for (const std::size_t place : listed) {
    const PairEvidence evidence = evidence_for(comparison, comparison.pairs()[place]);
    write(pair_file(place), pair_page(named, place, evidence));
    write("anonymous/" + pair_file(place), pair_page(anonymous, place, evidence));
  }
  write_pairs_csv(draft.path() / "pairs.csv", comparison, choice.rows);
  for (const fs::path folder : {"pairs", "anonymous/pairs"}) {
    for (const fs::path& earlier : listing(out / folder)) {
      if (is_pair_file(earlier)) {
        paths.insert(folder / earlier.filename());
      }
    }
  }
  draft.move_in({paths.begin(), paths.end()});
}

}  // namespace gradekit
