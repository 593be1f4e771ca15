#pragma once

// What a file's name says. Paths are relative, with '/' between folders, and "" is the top.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/source/file_kinds.hpp"

namespace gradekit {

std::string base_name(std::string_view path);
std::string folder_of(std::string_view path);
std::string path_in(std::string_view folder, std::string_view name);
bool lies_in(std::string_view path, std::string_view folder);
/// The deepest folder that is, or holds, both.
std::string common_folder(std::string_view left, std::string_view right);
/// Whether `path` is `tail`, or ends with '/' and `tail`.
bool has_tail(std::string_view path, std::string_view tail);

/// An untrusted path as printable UTF-8, with no drive, no backslash and no empty or "." part.
/// Nothing if a part is "..".
std::optional<std::string> clean_path(std::string_view raw);
/// Equal for names that Windows or macOS take for the same.
std::string fold_name(std::string_view name);

bool is_archive_name(std::string_view path);
/// "a" for "a.tar.gz".
std::string without_archive_extension(std::string_view name);

/// "Board.cpp" for "Board-1.cpp" and "Board-<uuid>.cpp", as Canvas renames a second upload.
std::string without_upload_number(std::string_view name);
/// "Board.cpp" for "Board (1).cpp", "Board - Copy.cpp", "Board copy 2.cpp" and "Board.cpp.txt".
std::string without_copy_mark(std::string_view name);
/// The folded base name without either, which is equal for all copies of a file.
std::string plain_name(std::string_view path);

enum class Junk {
  none,
  expected,  ///< Such as .git, which is not worth a word
  litter,    ///< Left by an editor, an IDE, a build or an archiver
};
Junk junk_folder(std::string_view name);
Junk junk_file(std::string_view name);

/// "a", "a and b", or "a, b, c and 4 more".
std::string name_some(const std::vector<std::string>& names);

}  // namespace gradekit
