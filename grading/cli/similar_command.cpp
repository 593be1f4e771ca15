#include <algorithm>
#include <charconv>
#include <iostream>
#include <memory>
#include <span>

#include "grading/cli/commands.hpp"
#include "grading/course/classroom/folder_files.hpp"
#include "grading/course/similarity/page_parts.hpp"
#include "grading/course/similarity/reading.hpp"
#include "grading/course/similarity/similarity_folder.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct SimilarOptions {
  SimilarityPaths paths;
  std::string pairs;
  std::vector<std::string> students;
};

PairChoice choice_of(const SimilarOptions& options) {
  PairChoice choice = {.students = options.students};
  if (options.pairs == "all") {
    choice.rows = SIZE_MAX;
  } else if (!options.pairs.empty()) {
    const char* end = options.pairs.data() + options.pairs.size();
    const auto [stop, error] = std::from_chars(options.pairs.data(), end, choice.rows);
    if (error != std::errc() || stop != end || choice.rows == 0) {
      throw Error("--pairs takes a number from 1 up, or 'all', and not '{}'", options.pairs);
    }
  }
  return choice;
}

// Within a student's folder, or a results folder's pages, the evidence could reach a student.
void require_apart(const SimilarityPaths& paths) {
  std::vector<std::string> inputs = paths.archives;
  inputs.push_back(paths.submissions);
  const fs::path out = resolved(paths.out);
  for (const std::string& input : inputs) {
    if (is_within(out, resolved(input)) && out.parent_path() != resolved(input)) {
      throw Error("--out {} would mix the evidence with {}: choose a folder outside it", paths.out,
                  input);
    }
  }
}

void print_summary(const Comparison& comparison, const fs::path& out) {
  constexpr std::size_t most_lines = 10;
  const std::size_t archived = comparison.works().size() - comparison.class_size();
  std::string text = fmt::format(
      "Compared {}{}.\n", count_of(comparison.class_size(), "submission"),
      archived > 0 ? fmt::format(", with each other and with {} from archives", archived) : "");
  std::vector<std::string> ids;
  std::ranges::transform(comparison.left_out(), std::back_inserter(ids), &Work::id);
  if (!ids.empty()) {
    text += fmt::format("Not compared, as the page explains: {}.\n", short_list(ids));
  }
  if (const std::string caveat = caveat_text(comparison); !caveat.empty()) {
    text += caveat + '\n';
  }
  const std::vector<WorkGroup>& groups = comparison.groups();
  text += groups.empty() ? "No pair stands out.\n" : "These stand out as alike:\n";
  for (const WorkGroup& group : std::span(groups).first(std::min(groups.size(), most_lines))) {
    ids.clear();
    for (const std::size_t work : group.works) {
      ids.push_back(comparison.works()[work].id);
    }
    const float lowest = comparison.pairs()[group.links.back()].score;
    const float highest = comparison.pairs()[group.links.front()].score;
    text += fmt::format("  {}: {}{:.2f}\n", short_list(ids, 5),
                        lowest < highest ? fmt::format("{:.2f} to ", lowest) : "", highest);
  }
  if (groups.size() > most_lines) {
    text += fmt::format("  and {} more\n", groups.size() - most_lines);
  }
  fmt::print("{}", printable(fmt::format("{}Open {}\n", text, (out / "index.html").string())));
}

int run_similar(const SimilarOptions& options) {
  const PairChoice choice = choice_of(options);
  require_apart(options.paths);
  require_free_for_similarity(options.paths.out);
  ClassCode code = read_class_code(options.paths);
  for (const std::string& note : code.notes) {
    std::cerr << printable(note) << '\n';
  }
  const Comparison comparison(std::move(code.works), std::move(code.base));
  write_similarity(options.paths.out, comparison, code.title, choice);
  print_summary(comparison, options.paths.out);
  return exit_done;
}

}  // namespace

Command similar_command() {
  const auto options = std::make_shared<SimilarOptions>();
  constexpr auto required = Argument::Need::required;
  return {"similar",
          "Find submissions that are unusually alike, and show what they share",
          {{"DIR", &options->paths.submissions, "",
            "A results folder, or a download as for 'grade'", required},
           {"--out", &options->paths.out, "DIR", "Where the pages and pairs.csv go", required},
           {"--archive", &options->paths.archives, "DIR",
            "An earlier class, or solutions found online. May be given many times"},
           {"--base", &options->paths.bases, "DIR",
            "Code that never counts, or the assignment. A results folder knows its own"},
           {"--pairs", &options->pairs, "N", "How many pairs.csv has, or 'all' (default: 10000)"},
           {"--student", &options->students, "ID",
            "Also shows this student's closest pairs, and those with any other so named"}},
          [options] { return run_similar(*options); }};
}

}  // namespace gradekit
