#include "grading/intake/file_names.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <memory>

#include "grading/intake/name_words.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool is_uuid(std::string_view text) {
  return text.size() == 36 && std::ranges::count(text, '-') == 4 && text[8] == '-' &&
         text.find_first_not_of("0123456789abcdef-") == std::string_view::npos;
}

// Where the whole extension starts, as in "a.tar.gz".
std::size_t stem_length(std::string_view name) {
  return is_archive_name(name) ? without_archive_extension(name).size()
                               : name.size() - extension_of(name).size();
}

std::string_view without_one_copy_mark(std::string_view stem) {
  const auto bracket = stem.rfind('(');
  if (bracket != std::string_view::npos && stem.ends_with(')')) {
    const auto inside = stem.substr(bracket + 1, stem.size() - bracket - 2);
    return is_number(inside) || inside == "copy" ? trim(stem.substr(0, bracket)) : stem;
  }
  const auto space = stem.rfind(' ');
  if (space == std::string_view::npos) {
    return stem;
  }
  const std::string word = to_lower(stem.substr(space + 1));
  return is_number(word) || word == "copy" || word == "-" ? stem.substr(0, space) : stem;
}

}  // namespace

std::string base_name(std::string_view path) {
  return std::string(path.substr(path.rfind('/') + 1));
}

std::string folder_of(std::string_view path) {
  const auto slash = path.rfind('/');
  return std::string(path.substr(0, slash == std::string_view::npos ? 0 : slash));
}

std::string path_in(std::string_view folder, std::string_view name) {
  return std::string(folder).append(folder.empty() || name.empty() ? "" : "/").append(name);
}

bool lies_in(std::string_view path, std::string_view folder) {
  return folder.empty() ||
         (path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/'));
}

std::string common_folder(std::string_view left, std::string_view right) {
  std::string folder(left);
  while (!lies_in(right, folder)) {
    folder = folder_of(folder);
  }
  return folder;
}

bool has_tail(std::string_view path, std::string_view tail) {
  return path.ends_with(tail) &&
         (path.size() == tail.size() || path[path.size() - tail.size() - 1] == '/');
}

std::optional<std::string> clean_path(std::string_view raw) {
  std::string text = is_valid_utf8(raw) ? std::string(raw) : decode_text(raw).text;
  std::ranges::replace(text, '\\', '/');
  // printable_line escapes with backslashes, which must not pass for folder separators later.
  text = replace_all(printable_line(text), "\\", "_");
  std::string path;
  for (const std::string& part : split(text, '/')) {
    if (part == "..") {
      return std::nullopt;
    }
    const bool is_drive = path.empty() && part.size() == 2 && part[1] == ':';
    if (part != "." && !is_drive) {
      path = path_in(path, part);
    }
  }
  return path;
}

std::string fold_name(std::string_view name) {
  if (std::ranges::all_of(name, [](char c) { return (c & 0x80) == 0; })) {
    return to_lower(name);
  }
  utf8proc_uint8_t* folded = nullptr;
  const auto length =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()),
                   static_cast<utf8proc_ssize_t>(name.size()), &folded,
                   static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD));
  const std::unique_ptr<void, void (*)(void*)> owner(folded, std::free);
  return length < 0 ? to_lower(name)
                    : std::string(reinterpret_cast<char*>(folded), static_cast<size_t>(length));
}

bool is_archive_name(std::string_view path) {
  return is_one_of(extension_of(path), {".zip", ".tar", ".tgz", ".gz", ".bz2", ".tbz2", ".xz",
                                        ".txz", ".zst", ".7z", ".rar"});
}

std::string without_archive_extension(std::string_view name) {
  if (is_archive_name(name)) {
    name.remove_suffix(extension_of(name).size());
    name.remove_suffix(extension_of(name) == ".tar" ? 4 : 0);
  }
  return std::string(name);
}

std::string without_upload_number(std::string_view name) {
  const std::string_view stem = name.substr(0, stem_length(name));
  auto dash = stem.rfind('-');
  if (stem.size() > 37 && stem[stem.size() - 37] == '-' && is_uuid(stem.substr(stem.size() - 36))) {
    dash = stem.size() - 37;
  } else if (dash == std::string_view::npos || dash == 0 || stem.size() - dash > 3 ||
             !is_number(stem.substr(dash + 1))) {
    return std::string(name);
  }
  return std::string(stem.substr(0, dash)).append(name.substr(stem.size()));
}

std::string without_copy_mark(std::string_view name) {
  if (extension_of(name) == ".txt" && is_code_name(name.substr(0, name.size() - 4))) {
    name.remove_suffix(4);
  }
  const std::size_t length = stem_length(name);
  std::string_view stem = name.substr(0, length);
  for (auto shorter = without_one_copy_mark(stem); !shorter.empty() && shorter != stem;
       shorter = without_one_copy_mark(stem)) {
    stem = shorter;
  }
  return std::string(stem).append(name.substr(length));
}

std::string plain_name(std::string_view path) {
  return fold_name(without_upload_number(without_copy_mark(base_name(path))));
}

Junk junk_folder(std::string_view name) {
  const std::string lower = to_lower(name);
  if (is_one_of(lower, {"__macosx", "cmakefiles", "_deps", "node_modules", "__pycache__", "venv",
                        "deriveddata", "vcpkg_installed", "googletest", "googlemock", ".vs"}) ||
      lower.starts_with("cmake-build-") ||
      is_one_of(extension_of(lower), {".dsym", ".xcodeproj", ".xcworkspace", ".tlog"})) {
    return Junk::litter;
  }
  return name.starts_with('.') ? Junk::expected : Junk::none;
}

Junk junk_file(std::string_view name) {
  if (name.starts_with("._") || name.starts_with(".#") || name.ends_with('~') ||
      name.starts_with("tempCodeRunnerFile.") || (name.starts_with('#') && name.ends_with('#')) ||
      is_one_of(extension_of(name), {".bak", ".orig", ".swp", ".swo", ".o", ".obj", ".exe", ".pdb",
                                     ".ilk", ".idb", ".gch", ".pch", ".ipch", ".so", ".dll"})) {
    return Junk::litter;
  }
  const bool expected =
      name.starts_with('.') || is_one_of(to_lower(name), {"thumbs.db", "desktop.ini"});
  return expected ? Junk::expected : Junk::none;
}

std::string name_some(const std::vector<std::string>& names) {
  constexpr std::size_t most = 4;
  if (names.size() < 2 || names.size() > most) {
    return short_list(names, most - 1);
  }
  return join({names.begin(), names.end() - 1}, ", ") + " and " + names.back();
}

}  // namespace gradekit
