#include "grading/intake/preparation.hpp"

#include <algorithm>
#include <utility>

#include "grading/intake/assembler.hpp"
#include "grading/intake/attachments.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/intake/refusal.hpp"
#include "grading/intake/solution_files.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_packed(const SentFile& file) {
  return is_archive_name(file.path) && !file.is_link;
}

bool has_code(ReceivedFiles& received) {
  return std::ranges::any_of(received.files(), is_code_name, &SentFile::path);
}

// Hidden files, and folders as "obj/.", have no say in what the solution is.
void set_hidden_aside(ReceivedFiles& received, std::vector<SentFile>& hidden) {
  received.files();  // Drops build folders, with what is hidden in them
  std::ranges::move(
      received.take([](const SentFile& file) { return contains('/' + file.path, "/."); }),
      std::back_inserter(hidden));
}

// Archives are opened only while something is missing, since one beside a whole solution is a
// backup. So is any in a handout, where `--pack` leaves one.
void open_archives(ReceivedFiles& received, const Assignment& assignment,
                   std::vector<SentFile>& hidden) {
  set_hidden_aside(received, hidden);
  for (int depth = 1; std::ranges::any_of(received.files(), is_packed); ++depth) {
    if (received.is_handout() && has_code(received)) {
      return;
    }
    const bool needed = seems_incomplete(received.files(), assignment);
    if (needed && depth >= intake_limit::archive_depth) {
      throw Refusal("Its archives are nested more than {} deep.", intake_limit::archive_depth);
    }
    std::vector<std::string> unopened;
    for (const SentFile& file : received.take(is_packed)) {
      // A lone compressed file, such as data.csv.gz, is no archive.
      const bool is_data = contains(".gz.bz2.xz.zst", extension_of(file.path)) &&
                           !contains(to_lower(file.path), ".tar") && has_code(received);
      if (needed && !is_data) {
        const std::string bytes = file.read();
        ArchiveReader reader(bytes, file.path);
        received.add_archive(reader, file.path);
      } else {
        unopened.push_back(file.path);
      }
    }
    set_hidden_aside(received, hidden);
    if (!unopened.empty()) {
      received.note(
          fmt::format("Did not open {}: the files beside it were graded.", name_some(unopened)));
    }
  }
}

void require_files(const SolutionFiles& solution, const std::vector<SentFile>& files,
                   const Assignment& assignment) {
  const auto is_usable = [](auto* file) { return is_code_name(file->path) && !file->is_link; };
  if (solution.asked.empty() && std::ranges::none_of(solution.others, is_usable)) {
    std::vector<std::string> names;
    std::ranges::transform(files, std::back_inserter(names), &SentFile::path);
    const BuildRules& rules = assignment.specification.build;
    const std::vector<std::string>& asked = rules.files;
    // A course in C need not name a standard.
    const bool is_c = rules.is_c() || is_c_source_name(rules.main_file) ||
                      std::ranges::any_of(asked, is_c_source_name);
    throw Refusal("It holds no {}.{}",
                  names.empty() ? "files"
                                : fmt::format("{} source of the student's, only {}",
                                              is_c ? "C" : "C++", name_some(names)),
                  asked.empty() ? "" : " The assignment asks for " + join(asked, ", ") + ".");
  }
  std::vector<std::string> missing = assignment.required_files;
  std::erase_if(missing, [&](const std::string& path) {
    return solution.asked.contains(path) || assignment.specification.build.course.contains(path);
  });
  if (!missing.empty()) {
    throw Refusal("It lacks {}, which the assignment requires.", name_some(missing));
  }
}

}  // namespace

Submission prepare_submission(const std::function<void(ReceivedFiles&)>& gather,
                              const Assignment& assignment) {
  Submission submission;
  ReceivedFiles received;
  try {
    gather(received);
    std::vector<SentFile> hidden;
    open_archives(received, assignment, hidden);
    const std::vector<SentFile>& files = received.files();
    SolutionFiles solution = choose_solution_files(files, assignment);
    require_files(solution, files, assignment);
    assemble_solution(std::move(solution), hidden, assignment, submission);
    submission.attachments = attachments_among(files, submission);
  } catch (const Refusal& refusal) {
    submission = {.refusal = refusal.what()};
  }
  std::ranges::move(received.notes(), std::back_inserter(submission.notes));
  return submission;
}

}  // namespace gradekit
