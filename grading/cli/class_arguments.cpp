#include "grading/cli/class_arguments.hpp"

#include "grading/classroom/results_folder.hpp"
#include "grading/tournament/folder.hpp"
#include "harness/util/error.hpp"

namespace gradekit {

int count_from(const std::optional<std::uint64_t>& given, std::string_view option, int fallback) {
  constexpr std::uint64_t most = 4096;
  if (given && (*given < 1 || *given > most)) {
    throw Error("{} takes a number from 1 to {}", option, most);
  }
  return given ? static_cast<int>(*given) : fallback;
}

fs::path resolved(const std::string& path) {
  return (fs::weakly_canonical(fs::absolute(path)) / "").parent_path();
}

std::vector<DownloadEntry> senders_in(const Download& download, const std::string& submissions,
                                      const std::string& out) {
  std::vector<DownloadEntry> entries = download.entries();
  if (is_within(resolved(out), resolved(submissions))) {
    const fs::path inner = resolved(out).lexically_relative(resolved(submissions));
    const bool is_free = ResultsFolder::is_new_or_ours(out) || TournamentFolder::is_one(out);
    if (inner == "." || inner.has_parent_path() || !is_free) {
      throw Error("--out {} would mix results with the submissions: choose a folder outside them",
                  out);
    }
    std::erase_if(entries, [&](const DownloadEntry& entry) { return entry.id == inner; });
  }
  return entries;
}

}  // namespace gradekit
