#include "grading/course/classroom/folder_files.hpp"

#include <cstdio>
#include <iostream>

#include <sys/file.h>
#include <sys/stat.h>
#include <cerrno>
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"

namespace gradekit {

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

fs::path resolved(const fs::path& path) {
  return (fs::weakly_canonical(fs::absolute(path)) / "").parent_path();
}

void require_unused(const fs::path& folder, std::initializer_list<const char*> names,
                    std::string_view whose) {
  for (const char* name : names) {
    if (const fs::path path = folder / name;
        fs::is_directory(path) ? !listing(path).empty() : is_there(path)) {
      throw Error("{} is not {}, and would be overwritten: choose another --out", path.string(),
                  whose);
    }
  }
}

void make_private_folder(const fs::path& path) {
  make_folders(path);
  if (listing(path).empty()) {
    chmod(path.c_str(), 0700);
  }
}

// Some cluster file systems have no locks. Each file is still replaced whole there.
void wait_for_lock(const Fd& file, int kind, const fs::path& folder) {
  if (file && flock(file.get(), kind | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    std::cerr << printable(fmt::format("Waiting for another run in {}.\n", folder.string()));
    if (flock(file.get(), kind) != 0) {
      throw_system_error("cannot lock " + folder.string());
    }
  }
}

void write_if_changed(const fs::path& path, std::string_view bytes) {
  if (try_read_file(path) != bytes) {
    write_file_atomically(path, bytes);
  }
}

void move_file(const fs::path& from, const fs::path& to) {
  make_folders(to.parent_path());
  if (rename(from.c_str(), to.c_str()) != 0) {
    throw_system_error("cannot move " + from.string());
  }
}

FileSet files_in(const fs::path& folder) {
  return is_there(folder) ? read_folder(folder) : FileSet();
}

void keep_edited(const fs::path& path, const fs::path& folder) {
  fs::path kept;
  for (int copy = 1; kept.empty() || is_there(kept); ++copy) {
    kept = (folder.empty() ? path.parent_path() : folder) /
           fmt::format("{}-edited-{}{}", path.stem().string(), copy, path.extension().string());
  }
  move_file(path, kept);
  std::cerr << printable(fmt::format("{} had been edited, and is kept as {}.\n", path.string(),
                                     (folder.empty() ? kept.filename() : kept).string()));
}

}  // namespace gradekit
