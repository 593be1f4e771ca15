#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <iostream>
#include <memory>

#include "grading/cli/class_arguments.hpp"
#include "grading/cli/commands.hpp"
#include "grading/course/classroom/folder_files.hpp"
#include "grading/course/repositories/addresses.hpp"
#include "grading/course/repositories/collect.hpp"
#include "grading/course/repositories/git.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/fd.hpp"
#include "harness/util/parallel.hpp"
#include "harness/util/progress.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct CollectOptions {
  std::string roster;
  std::string url;
  ClassOptions common;
};

// The work is mostly waiting for the server, which may refuse many more connections.
constexpr int default_connections = 8;

std::string summary_of(const std::vector<Address>& addresses,
                       const std::vector<Collected>& outcomes) {
  std::map<std::string, std::vector<std::string>> listed;
  std::size_t cloned = 0;
  std::size_t updated = 0;
  std::size_t unchanged = 0;
  for (std::size_t index = 0; index < addresses.size(); ++index) {
    const std::string& name = addresses[index].name;
    const Collected& outcome = outcomes[index];
    if (!outcome.failure.empty()) {
      listed["Not collected: missing, unreachable or in the way"].push_back(name + ": " +
                                                                            outcome.failure);
      continue;
    }
    ++(outcome.is_new                                         ? cloned
       : outcome.new_commits > 0 || !outcome.replaced.empty() ? updated
                                                              : unchanged);
    if (outcome.is_empty) {
      listed["No commit"].push_back(name);
    }
    for (const std::string& tip : outcome.replaced) {
      listed["History replaced by a forced push"].push_back(
          fmt::format("{}: {} is kept below refs/gradekit/kept", name, short_id(tip)));
    }
    for (const Commit& commit : outcome.backdated) {
      listed["Dated before a collection that lacked them, so backdated or pushed late"].push_back(
          fmt::format("{}: {}, dated {}", name, short_id(commit.id),
                      clock_time(commit.time, cctz::local_time_zone())));
    }
  }
  std::string text =
      fmt::format("Collected {} of {}: {} new, {} updated, {} unchanged.\n",
                  cloned + updated + unchanged, addresses.size(), cloned, updated, unchanged);
  for (const auto& [heading, lines] : listed) {
    text += fmt::format("\n{}:\n  {}\n", heading, join(lines, "\n  "));
  }
  return text;
}

int collect(const CollectOptions& options) {
  const int jobs = options.common.jobs ? division_of(options.common).jobs : default_connections;
  require_known_encoding(options.common.encoding);
  const Roster roster =
      parse_roster(read_file(options.roster), options.roster, options.common.encoding);
  print_notes(roster.notes);
  const std::vector<Address> addresses = addresses_of(roster, options.url);
  const fs::path out = options.common.out;
  make_folders(out);
  const Fd lock(open(out.c_str(), O_RDONLY | O_CLOEXEC));
  wait_for_lock(lock, LOCK_EX, out);

  std::vector<Collected> outcomes(addresses.size());
  {
    Progress progress("Collecting", addresses.size());
    parallel_for(addresses.size(), jobs, [&](std::size_t index) {
      const auto& [name, url, why_none] = addresses[index];
      const Progress::Piece piece(progress, name);
      outcomes[index] = url.empty() ? Collected{why_none} : collect_repository(url, out / name);
    });
  }
  std::cout << printable(summary_of(addresses, outcomes));
  return std::ranges::count(outcomes, "", &Collected::failure) > 0 ? exit_done : exit_flawed;
}

}  // namespace

Command collect_command() {
  const auto options = std::make_shared<CollectOptions>();
  constexpr auto required = Argument::Need::required;
  return {
      "collect",
      "Clone or update a class's git repositories",
      {{"--roster", &options->roster, "FILE", "The students, as CSV or .xlsx", required},
       {"--url", &options->url, "PATTERN",
        "Each repository's address, with {login}, {team} or another column in braces", required},
       {"--out", &options->common.out, "DIR", "The folder of clones, for 'grade' or 'term'",
        required},
       {"--jobs", &options->common.jobs, "N", "How many to fetch at once (default: 8)"},
       {"--encoding", &options->common.encoding, "NAME",
        "Of a roster that is not UTF-8 (default: windows-1252)"}},
      [options] { return collect(*options); }};
}

}  // namespace gradekit
