#include "grading/intake/command_files.hpp"

#include <algorithm>
#include <utility>

#include "grading/intake/file_names.hpp"
#include "grading/intake/refusal.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// As -MD writes them: "sum.o: sum.c /usr/include/stdio.h", with no recipe and no variable.
bool lists_dependencies(const std::string& path, const std::string& text) {
  const std::size_t colon = text.find(": ");
  if (colon == std::string::npos || colon > text.find('\n') || is_build_file_name(path) ||
      contains(text, "\n\t") || contains(text, "$(")) {
    return false;
  }
  const std::size_t start = std::min(text.find_first_not_of(" \\\r\n", colon + 1), text.size());
  const std::string extension = extension_of(path);
  return extension == ".d" || extension == ".dep"
             ? is_code_name(text.substr(start, text.find_first_of(" \r\n", start) - start))
             : text.substr(0, colon).ends_with(".o") && contains(text, " /") &&
                   !contains(text, "=");
}

// A script named check would also make `make check` say that all is up to date.
bool is_handouts_own(const std::string& path, std::string_view bytes) {
  return path == "CHECKING.md" || (path == "check" && contains(bytes, "/.gradekit"));
}

// A command may read any text below the root. What is not text may have been built elsewhere, and
// would then be run in place of what the sources make.
void take_other_files(Assembly& assembly, std::vector<const SentFile*> files,
                      const std::vector<SentFile>& hidden) {
  const std::string& root = assembly.submission.root;
  std::erase_if(files, [&](const SentFile* file) {
    return is_code_name(file->path) || file->is_link || !lies_in(file->path, root);
  });
  std::ranges::stable_sort(files, {}, [](const SentFile* file) {
    return std::pair(!is_build_file_name(file->path), std::ranges::count(file->path, '/'));
  });
  // Hidden code stays out, since it would be built and judged with the solution.
  for (const SentFile& file : hidden) {
    if (base_name(file.path) != "." && !is_code_name(file.path) &&
        lies_in(folder_of(file.path), root)) {
      files.push_back(&file);
    }
  }
  std::vector<std::string> left_out;
  for (const SentFile* file : files) {
    const std::string path = file->path.substr(root.empty() ? 0 : root.size() + 1);
    if (assembly.rules.course.contains(path)) {
      assembly.note(fmt::format("Ignored {}: grading always uses the course's own.", path));
    }
    if (assembly.submission.files.contains(path) || assembly.rules.course.contains(path)) {
      continue;
    }
    try {
      std::string bytes = file->read();
      if (is_build_file_name(path) || bytes.starts_with("#!")) {
        DecodedText decoded = decode_text(bytes, assembly.rules.encoding);
        for (const std::string& mend : decoded.mended) {
          assembly.note_mend(mend, path);
        }
        bytes = std::move(decoded.text);
      }
      if (foreign_format(bytes, bytes) || is_archive_name(path) || is_handouts_own(path, bytes)) {
        continue;
      }
      // It names another machine's headers. The file stays, as a Makefile may require it.
      if (lists_dependencies(path, bytes)) {
        bytes.clear();
        assembly.note_mend("what an earlier build listed, by dropping it,", path);
      }
      if (assembly.bytes + bytes.size() > intake_limit::solution_bytes ||
          assembly.submission.files.size() >= intake_limit::files_for_commands) {
        left_out.push_back(path);
      } else if (assembly.has_room_for(path)) {
        assembly.bytes += bytes.size();
        assembly.submission.files[path] = std::move(bytes);
      }
    } catch (const Refusal&) {
      left_out.push_back(path);
    }
  }
  if (!left_out.empty()) {
    assembly.note(fmt::format("Ignored {}: too large, or too many files.", name_some(left_out)));
  }
}

// A build may write into a folder that it does not make. A submission is only files, so a folder
// with none left gets an empty one. The deepest come first, as they keep those above them.
void keep_folders(Assembly& assembly, const std::vector<SentFile>& hidden) {
  const std::string& root = assembly.submission.root;
  std::set<std::string, std::greater<>> folders;
  for (const SentFile& file : hidden) {
    const std::string folder = folder_of(file.path);
    if (folder != root && lies_in(folder, root)) {
      folders.insert(folder.substr(root.empty() ? 0 : root.size() + 1));
    }
  }
  std::vector<std::string> left_out;
  for (const std::string& folder : folders) {
    const auto fills_it = [&](const FileSet& files) {
      const auto below = files.lower_bound(folder + '/');
      return below != files.end() && lies_in(below->first, folder);
    };
    if (fills_it(assembly.submission.files) || fills_it(assembly.rules.course)) {
      continue;
    }
    if (assembly.submission.files.size() >= intake_limit::files_for_commands) {
      left_out.push_back(folder + '/');
    } else if (assembly.has_room_for(folder + "/.gitkeep")) {
      assembly.submission.files[folder + "/.gitkeep"] = "";
    }
  }
  if (!left_out.empty()) {
    assembly.note(fmt::format("Ignored {}: too many files and folders.", name_some(left_out)));
  }
}

}  // namespace

void add_files_for_commands(Assembly& assembly, const std::vector<const SentFile*>& others,
                            const std::vector<SentFile>& hidden) {
  take_other_files(assembly, others, hidden);
  keep_folders(assembly, hidden);
}

}  // namespace gradekit
