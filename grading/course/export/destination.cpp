#include "grading/course/export/destination.hpp"

#include <unistd.h>

#include <algorithm>
#include <set>

#include "grading/course/classroom/folder_files.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/draft.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string content_digest(const fs::path& path) {
  if (!fs::is_directory(path)) {
    return digest_of(try_read_file(path).value_or(""));
  }
  Digest digest;
  for (const fs::path& child :
       std::set<fs::path>(fs::directory_iterator(path), fs::directory_iterator())) {
    digest.add_bytes(digest_of(child.filename().string(), content_digest(child)));
  }
  return digest.hex();
}

void write_draft(const Draft& draft, const Export& content) {
  if (const auto* files = std::get_if<FileSet>(&content)) {
    write_folder(draft.path(), *files);
  } else {
    write_file(draft.path(), std::get<std::string>(content));
  }
}

}  // namespace

void replace_keeping_edits(const fs::path& path, const fs::path& seal, const Export& content) {
  const Draft draft(path, seal.parent_path());
  write_draft(draft, content);
  std::string earlier = fs::exists(path) ? content_digest(path) : "";
  if (!contains(try_read_file(seal).value_or(""), earlier)) {
    keep_edited(path);
    earlier.clear();
  }
  // The seal vouches for both, so that whichever a kill leaves is not taken for a person's edit.
  write_file_atomically(seal, content_digest(draft.path()) + ' ' + earlier);
  draft.replace();
}

bool record_sheet_use(const fs::path& results, const std::string& version) {
  const fs::path record = results / "state/exported" / ("sheet-" + version);
  const bool was_used = is_there(record);
  if (!was_used && access((results / "state").c_str(), W_OK) == 0) {
    make_folders(record.parent_path());
    write_file(record, "");
  }
  return was_used;
}

void write_export(const fs::path& path, const Export& content) {
  const auto* files = std::get_if<FileSet>(&content);
  if (files == nullptr) {
    replace_file(path, std::get<std::string>(content));
    return;
  }
  if (fs::exists(path) && (!fs::is_directory(path) ||
                           !std::ranges::all_of(fs::directory_iterator(path), Draft::is_one))) {
    throw Error("{} is not an empty folder: choose another --out", path.string());
  }
  const Draft draft(path);
  write_draft(draft, content);
  draft.move_in(names_of(*files));
}

}  // namespace gradekit
