#include <algorithm>
#include <memory>

#include "grading/cli/commands.hpp"
#include "grading/course/classroom/merge.hpp"
#include "grading/course/marks/marked_run.hpp"
#include "grading/course/tournament/folder.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct MergeOptions {
  std::vector<std::string> folders;
  std::string out;
  bool marks = false;
};

int merge_class(const std::vector<fs::path>& paths, const fs::path& out) {
  const std::vector<ResultsFolder> shards = open_shards(paths);
  const Inputs inputs = shards.front().input_copies();
  ResultsFolder folder(out, ResultsFolder::Use::write);
  for (const auto& [kind, input] : folder.input_copies()) {
    if (!inputs.contains(kind)) {
      throw Error(
          "{0} was graded with a {1} and these shards were not: grade them with --{1}, or choose "
          "another --out",
          out.string(), kind);
    }
  }
  folder.begin(merged_header(shards), inputs);
  copy_marks(paths, out, shards.front().manifest()->assignment);
  GradedClass merged = merge_shards(shards, folder);
  const std::string headline =
      fmt::format("Merged {} from {}.", count_of(merged.submissions, "submission"),
                  count_of(shards.size(), "shard"));
  return finish_with_marks(folder, std::move(merged), headline) ? exit_done : exit_error;
}

bool is_whole_class(const fs::path& path) {
  return ResultsFolder(path, ResultsFolder::Use::read).manifest()->shard.count == 1;
}

int merge(const MergeOptions& options) {
  const std::vector<fs::path> paths(options.folders.begin(), options.folders.end());
  for (const fs::path& path : paths) {
    if (std::error_code ignored; fs::equivalent(path, options.out, ignored)) {
      throw Error("--out {} is one of the folders to merge: choose another", options.out);
    }
  }
  if (TournamentFolder::is_one(paths.front())) {
    fmt::print("{}", merge_tournament(paths, options.out));
    return exit_done;
  }
  const bool are_copies =
      options.marks || (paths.size() > 1 && std::ranges::all_of(paths, is_whole_class));
  if (!are_copies) {
    return merge_class(paths, options.out);
  }
  // The results that are there may be newer than any marker's copy.
  const bool is_new = !fs::exists(fs::path(options.out) / "class.json");
  const int code = is_new ? merge_class({paths.front()}, options.out) : exit_done;
  merge_marks(paths, options.out);
  return code;
}

}  // namespace

Command merge_command() {
  const auto options = std::make_shared<MergeOptions>();
  constexpr auto required = Argument::Need::required;
  return {"merge",
          "Join the shards of a run, or the marks in several copies of a class",
          {{"DIR", &options->folders, "", "The --out folder of each shard, or each copy", required},
           {"--out", &options->out, "DIR", "Where the whole goes", required},
           {"--marks", &options->marks, "",
            "Takes only the marks by hand, and leaves the results in --out"}},
          [options] { return merge(*options); }};
}

}  // namespace gradekit
