#pragma once

// How the files of a results folder are looked at, replaced and set aside.

#include <string_view>
#include <vector>

#include "harness/util/fd.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

/// These two take what cannot be reached for absent.
bool is_there(const fs::path& path);
FileSet files_in(const fs::path& folder);

/// Absolute, with no link and no final slash.
fs::path resolved(const fs::path& path);

/// Throws an Error if one of `names` holds something, in a folder that is not yet `whose`.
void require_unused(const fs::path& folder, std::initializer_list<const char*> names,
                    std::string_view whose);
/// One that holds something already keeps its permissions.
void make_private_folder(const fs::path& path);
/// Takes a lock of flock's `kind` on the folder's lock file, if that is open.
void wait_for_lock(const Fd& file, int kind, const fs::path& folder);

/// Atomically.
void write_if_changed(const fs::path& path, std::string_view bytes);
/// Makes the folder of `to`.
void move_file(const fs::path& from, const fs::path& to);

/// Renames something of ours that a person has changed, "a.csv" to "a-edited-1.csv", and says so.
/// It stays in its folder, unless another is given.
void keep_edited(const fs::path& path, const fs::path& folder = {});

}  // namespace gradekit
