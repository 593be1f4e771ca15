#include "grading/authoring/handout/unpacking.hpp"

#include <archive.h>

#include <algorithm>
#include <charconv>
#include <memory>

#include "grading/intake/archive.hpp"
#include "grading/intake/refusal.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t largest_unpacked = 256 << 20;

bool starts_with_any(std::string_view bytes, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](auto start) { return bytes.starts_with(start); });
}

// By gzip, bzip2, xz or zstd.
bool is_compressed(std::string_view bytes) {
  return starts_with_any(bytes, {"\x1F\x8B", "\3757zXZ", "\x28\xB5\x2F\xFD"}) ||
         (bytes.starts_with("BZh") && contains(bytes.substr(0, 10), "1AY&SY"));
}

// Nothing if it is damaged or too large.
std::optional<std::string> decompressed(std::string_view bytes) {
  const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
  for (const auto support : {archive_read_support_format_raw, archive_read_support_format_empty,
                             archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                             archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
    support(reader.get());
  }
  archive_entry* entry = nullptr;
  if (archive_read_open_memory(reader.get(), bytes.data(), bytes.size()) != ARCHIVE_OK ||
      archive_filter_count(reader.get()) < 2) {
    return std::nullopt;
  }
  const int status = archive_read_next_header(reader.get(), &entry);
  std::string plain;
  char buffer[1 << 16];
  la_ssize_t size = status == ARCHIVE_OK ? 1 : status == ARCHIVE_EOF ? 0 : -1;
  while (size > 0 && plain.size() <= largest_unpacked) {
    size = archive_read_data(reader.get(), buffer, sizeof buffer);
    plain.append(buffer, static_cast<std::size_t>(std::max<la_ssize_t>(size, 0)));
  }
  return size == 0 ? std::optional(plain) : std::nullopt;
}

// A bundle, a pack, or a loose object, which is deflated and named by its digest.
bool is_git_data(const std::string& path, std::string_view bytes) {
  const std::string name = fs::path(path).filename().string();
  return starts_with_any(bytes, {"# v2 git bundle", "# v3 git bundle", {"PACK\0\0\0", 7}}) ||
         (bytes.starts_with('\x78') && name.size() >= 38 &&
          name.find_first_not_of("0123456789abcdef") == std::string::npos);
}

// `path` is the file's own, and `name` says what it lies in too.
void unpack_into(Unpacked& all, const std::string& name, const std::string& path,
                 const std::string& bytes, int depth) {
  constexpr int deepest = 6;
  const auto seal = [&](const std::string& what) { all.sealed.emplace(name, what); };
  if (is_git_data(path, bytes)) {
    const std::size_t folder = name.rfind("/objects/");
    const bool is_member = name != path && folder != std::string::npos;
    all.sealed.emplace(name.substr(0, folder) + (is_member ? ")" : ""), "a repository's history");
    return;
  }
  if (depth > deepest) {
    return seal("too many archives within each other");
  }
  if (is_compressed(bytes)) {
    const auto plain = decompressed(bytes);
    return plain ? unpack_into(all, name, path, *plain, depth + 1)
                 : seal("compressed data that is damaged or too large");
  }
  const bool is_utf16 = starts_with_any(bytes, {"\xFF\xFE", "\xFE\xFF"});
  if (!bytes.starts_with("%PDF") && (is_utf16 || bytes.find('\0') == std::string::npos)) {
    all.files[name] = bytes;
    return;
  }
  bool is_archive = starts_with_any(bytes, {"PK\3\4", "7z\xBC\xAF", "Rar!"});
  try {
    ArchiveReader reader(bytes, name);
    while (const auto member = reader.next()) {
      is_archive = true;
      if (member->type != ArchiveMember::Type::file) {
        continue;
      }
      if (const auto content = reader.read(largest_unpacked)) {
        unpack_into(all, name + " (" + member->path + ")", member->path, *content, depth + 1);
      } else {
        seal("a file that is too large");
      }
    }
  } catch (const Refusal&) {
    if (is_archive) {
      seal("an archive that is locked or damaged");
    }
  }
  if (!is_archive) {
    all.files[name] = bytes;
    all.opaque.insert(name);
  }
}

// Of "lt" or "#60". Zero unless it stands for an ASCII character.
char character_of_entity(std::string_view entity) {
  static const std::map<std::string_view, char> named = {
      {"lt", '<'}, {"gt", '>'}, {"amp", '&'}, {"quot", '"'}, {"apos", '\''}, {"nbsp", ' '}};
  if (!entity.starts_with('#')) {
    return named.contains(entity) ? named.at(entity) : '\0';
  }
  const bool is_hex = entity.starts_with("#x");
  int code = 0;
  std::from_chars(entity.data() + (is_hex ? 2 : 1), entity.data() + entity.size(), code,
                  is_hex ? 16 : 10);
  return code == 160 ? ' ' : static_cast<char>(code > 0 && code < 128 ? code : 0);
}

}  // namespace

Unpacked unpack_all(const FileSet& files) {
  Unpacked all;
  for (const auto& [name, bytes] : files) {
    unpack_into(all, name, name, bytes, 0);
  }
  return all;
}

std::string without_markup(std::string_view text) {
  constexpr std::size_t longest_entity = 8;
  constexpr std::size_t longest_tag = 400;
  std::string shown;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '<') {
      const std::size_t end = text.substr(at + 1, longest_tag).find_first_of("<>\n");
      if (end != std::string_view::npos && text[at + 1 + end] == '>') {
        at += end + 1;
        continue;
      }
    } else if (text[at] == '&') {
      const std::size_t end = text.substr(at + 1, longest_entity).find(';');
      const char letter =
          end == std::string_view::npos ? '\0' : character_of_entity(text.substr(at + 1, end));
      if (letter != '\0') {
        shown += letter;
        at += end + 1;
        continue;
      }
    }
    shown += text[at];
  }
  return shown;
}

}  // namespace gradekit
