#include "grading/authoring/handout/destination.hpp"

#include "grading/intake/file_names.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/draft.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// After the heading, a line for each file that was written: its digest, a space and its path.
constexpr const char* manifest_path = ".gradekit/manifest";
constexpr const char* manifest_heading = "format 1";

std::string manifest_of(const FileSet& files) {
  std::string text = std::string(manifest_heading) + '\n';
  for (const auto& [path, bytes] : files) {
    text += digest_of(bytes) + ' ' + path + '\n';
  }
  return text;
}

// Digests by path.
FileSet read_manifest(const fs::path& folder) {
  const auto lines = split_lines(try_read_file(folder / manifest_path).value_or(manifest_heading));
  if (lines.empty() || lines.front() != manifest_heading) {
    throw Error("{} is damaged, or from a newer gradekit: choose an empty folder",
                (folder / manifest_path).string());
  }
  FileSet digests;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const auto space = lines[i].find(' ');
    const std::string path = lines[i].substr(space + 1);
    if (clean_path(path) == path) {
      digests[path] = lines[i].substr(0, space);
    }
  }
  return digests;
}

}  // namespace

void require_handout_folder(const fs::path& folder) {
  if (!fs::exists(folder) || fs::exists(folder / manifest_path)) {
    return;
  }
  if (!fs::is_directory(folder)) {
    throw Error("--out {} is a file, not a folder", folder.string());
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().filename() != ".git" && !Draft::is_one(entry.path())) {
      throw Error("{} already holds {}, which students would get too: choose an empty folder",
                  folder.string(), entry.path().filename().string());
    }
  }
}

void write_handout_folder(const fs::path& folder, const Bundle& bundle) {
  require_handout_folder(folder);
  const FileSet earlier = read_manifest(folder);
  FileSet touched = earlier;
  for (const auto& [path, bytes] : bundle.files) {
    touched.emplace(path, "");
  }
  std::vector<std::string> edited;
  for (const auto& [path, digest] : touched) {
    const auto present = try_read_file(folder / path);
    const auto next = bundle.files.find(path);
    if (present && digest_of(*present) != digest &&
        (next == bundle.files.end() || next->second != *present)) {
      edited.push_back(path);
    }
  }
  if (!edited.empty()) {
    throw Error(
        "in {}, {} changed since the handout was written, and would be lost: make the "
        "change in the stub, or choose an empty folder",
        folder.string(), name_some(edited));
  }
  const Draft draft(folder);
  write_folder(draft.path(), bundle.files);
  write_file(draft.path() / manifest_path, manifest_of(bundle.files));
  for (const std::string& program : bundle.programs) {
    make_executable(draft.path() / program);
  }
  // The manifest goes last, so that after a kill the next run still knows the earlier files.
  std::vector<std::string> paths = names_of(touched);
  paths.emplace_back(manifest_path);
  if (earlier.empty() && fs::exists(folder)) {
    write_file_atomically(folder / manifest_path, manifest_of({}));
  }
  draft.move_in(paths);
}

}  // namespace gradekit
