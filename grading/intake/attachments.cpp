#include "grading/intake/attachments.hpp"

#include <algorithm>

#include "grading/intake/assembly.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/intake/refusal.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_for_a_reader(const std::string& path) {
  const std::string name = to_lower(base_name(path));
  const std::string extension = extension_of(name);
  if (extension.empty()) {
    return contains(" makefile gnumakefile readme answers design notes report writeup ",
                    ' ' + name + ' ');
  }
  return contains(
      " .md .markdown .txt .text .rst .org .adoc .tex .html .htm .pdf .doc .docx .odt .rtf .pages "
      ".pptx .odp .xlsx .ods .ipynb .png .jpg .jpeg .gif .svg .heic .mk .cmake .sh ",
      ' ' + extension + ' ');
}

}  // namespace

FileSet attachments_among(const std::vector<SentFile>& sent, const Submission& submission) {
  constexpr std::size_t most_files = 40;
  const std::string& root = submission.root;
  const auto name_of = [&](const SentFile* file) {
    return !root.empty() && lies_in(file->path, root) ? file->path.substr(root.size() + 1)
                                                      : file->path;
  };
  std::vector<const SentFile*> wanted;
  for (const SentFile& file : sent) {
    if (is_for_a_reader(file.path) && !submission.files.contains(name_of(&file))) {
      wanted.push_back(&file);
    }
  }
  // A write-up lies nearer the top than a folder of test inputs does.
  std::ranges::stable_sort(wanted, {}, [](const SentFile* file) {
    return std::pair(std::ranges::count(file->path, '/'), extension_of(file->path) == ".txt");
  });
  FileSet attachments;
  std::string left_out;
  std::size_t bytes = 0;
  for (const SentFile* file : wanted) {
    const std::string name = name_of(file);
    try {
      if (attachments.size() >= most_files || bytes > intake_limit::solution_bytes) {
        throw Refusal("{} is beyond the first {} files or {} MB.", file->path, most_files,
                      intake_limit::solution_bytes / intake_limit::megabyte);
      }
      if (!can_be_stored(name, attachments) || !can_be_stored(name, submission.files)) {
        throw Refusal("{}: its name is taken or too long.", abridge(file->path, 200));
      }
      bytes += attachments.emplace(name, file->read()).first->second.size();
    } catch (const Refusal& refusal) {
      left_out += refusal.what() + std::string("\n");
    }
  }
  if (const char* name = "Left out by gradekit.txt"; !left_out.empty() &&
                                                     can_be_stored(name, attachments) &&
                                                     can_be_stored(name, submission.files)) {
    attachments[name] = abridge("These are only in the download.\n" + left_out, 4000);
  }
  return attachments;
}

}  // namespace gradekit
