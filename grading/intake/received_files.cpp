// What only a command needs is listed too, under paths with a part that starts with a dot: hidden
// files, and "obj/." for the folder obj. It is never the cause of a note.

#include "grading/intake/received_files.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <memory>
#include <set>

#include "grading/intake/file_names.hpp"
#include "grading/intake/platform_metadata.hpp"
#include "grading/intake/refusal.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/fd.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

[[noreturn]] void refuse_size(const std::string& path) {
  throw Refusal("{} is larger than the limit of {} MB.", path,
                size_limit_for(path) / intake_limit::megabyte);
}

[[noreturn]] void refuse_link(const std::string& path) {
  throw Refusal("{} is a link or a device, and those are never followed. Send the file itself.",
                path);
}

std::string read_regular_file(const fs::path& file, const std::string& path) {
  const Fd fd(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  struct stat status {};
  if (!fd && (errno == EACCES || errno == ENOENT)) {
    throw Refusal("{} cannot be read: {}.", path, std::strerror(errno));
  }
  if (!fd || fstat(fd.get(), &status) != 0) {
    throw_system_error("cannot read " + file.string());
  }
  if (!S_ISREG(status.st_mode)) {
    refuse_link(path);
  }
  if (static_cast<std::size_t>(status.st_size) > size_limit_for(path)) {
    refuse_size(path);
  }
  std::string bytes(static_cast<std::size_t>(status.st_size), '\0');
  std::size_t filled = 0;
  while (filled < bytes.size()) {
    const ssize_t size = read(fd.get(), bytes.data() + filled, bytes.size() - filled);
    if (size < 0 && errno != EINTR) {
      throw_system_error("cannot read " + file.string());
    }
    if (size == 0) {
      bytes.resize(filled);
    }
    filled += static_cast<std::size_t>(std::max<ssize_t>(size, 0));
  }
  return bytes;
}

// A build made within the sources has a CMakeLists.txt beside its cache.
bool is_build_folder(const fs::path& folder) {
  std::error_code error;
  return fs::exists(folder / "CMakeCache.txt", error) &&
         !fs::exists(folder / "CMakeLists.txt", error) && !fs::exists(folder / "course", error);
}

// Version control, editors, caches and gradekit itself keep these, and no build reads them.
bool is_tools_own(const std::string& name) {
  return name.starts_with(".gradekit") ||
         contains(
             " .git .hg .svn .jj .github .vscode .idea .history .cache .ccls-cache .clangd "
             ".venv .ds_store .devcontainer .gitattributes .gitignore .gitmodules .gitlab-ci.yml ",
             ' ' + to_lower(name) + ' ');
}

bool is_fit_for_commands(const std::string& path) {
  const std::vector<std::string> parts = split(path, '/');
  return parts.size() <= intake_limit::folder_depth && path.size() <= intake_limit::path_bytes &&
         std::ranges::none_of(parts, [&](const std::string& part) {
           return is_tools_own(part) ||
                  (&part == &parts.back() ? junk_file(part) : junk_folder(part)) == Junk::litter;
         });
}

bool is_hidden_entry(const std::string& path) {
  return contains('/' + path, "/.");
}

void list_folder(const std::string& folder, std::vector<SentFile>& files) {
  const std::string path = folder + "/.";
  if (!folder.empty() && (files.empty() || files.back().path != path) &&
      is_fit_for_commands(path)) {
    files.push_back({path, [] { return std::string(); }});
  }
}

void list_if_hidden(SentFile file, std::vector<SentFile>& files) {
  if (!file.is_link && is_hidden_entry(file.path) && is_fit_for_commands(file.path)) {
    files.push_back(std::move(file));
  }
}

// One that is too large for a command is some tool's store, and is passed over whole.
void list_hidden_folder(const fs::path& folder, const std::string& path,
                        std::vector<SentFile>& files) {
  if (!is_fit_for_commands(path + "/.")) {
    return;
  }
  std::vector<SentFile> found;
  std::size_t seen = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (++seen > intake_limit::files_for_commands) {
      return;
    }
    if (const auto name = clean_path(entry->path().lexically_relative(folder).string())) {
      std::error_code unknown;
      const std::string inner = path_in(path, *name);
      const bool is_folder = fs::is_directory(entry->symlink_status(unknown));
      list_folder(is_folder ? inner : folder_of(inner), found);
      list_if_hidden(file_on_disk(entry->path(), inner), found);
    }
  }
  std::ranges::move(found, std::back_inserter(files));
}

}  // namespace

std::size_t size_limit_for(const std::string& path) {
  return is_archive_name(path) || has_tail(path, gradescope_metadata_name)
             ? intake_limit::archive_bytes
             : intake_limit::file_bytes;
}

SentFile link_at(const std::string& path) {
  return {path, [path]() -> std::string { refuse_link(path); }, true};
}

SentFile oversized_file_at(const std::string& path) {
  return {path, [path]() -> std::string { refuse_size(path); }};
}

SentFile file_on_disk(const fs::path& file, const std::string& path) {
  std::error_code error;
  if (!fs::is_regular_file(fs::symlink_status(file, error))) {
    return link_at(path);
  }
  return {path, [file = file.string(), path] { return read_regular_file(file, path); }};
}

bool ReceivedFiles::admits(const std::string& path, bool is_folder) {
  if (++m_entries > intake_limit::entries) {
    throw Refusal("It holds more than the limit of {} files.", intake_limit::entries);
  }
  list_folder(is_folder ? path : folder_of(path), m_files);
  const std::vector<std::string> parts = split(path, '/');
  std::string reached;
  for (const std::string& part : parts) {
    reached = path_in(reached, part);
    m_is_handout |= part == ".gradekit";
    const Junk junk = is_folder || &part != &parts.back() ? junk_folder(part) : junk_file(part);
    if (junk == Junk::litter && (m_litter.empty() || m_litter.back() != reached)) {
      m_litter.push_back(reached);
    }
    if (junk != Junk::none) {
      return false;
    }
  }
  if (parts.size() > intake_limit::folder_depth) {
    throw Refusal("Its folders are nested more than {} deep.", intake_limit::folder_depth);
  }
  if (path.size() > intake_limit::path_bytes) {
    throw Refusal("A path in it is longer than {} bytes.", intake_limit::path_bytes);
  }
  return !path.empty();
}

void ReceivedFiles::add(SentFile file) {
  if (admits(file.path, false)) {
    if (file.is_link) {
      m_links.push_back(file.path);
    }
    m_files.push_back(std::move(file));
  } else {
    list_if_hidden(std::move(file), m_files);
  }
}

void ReceivedFiles::add_folder(const fs::path& folder, const std::string& path) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string raw_name = entry->path().filename().string();
    const auto name = clean_path(raw_name);
    std::error_code unknown;
    if (!name) {
      m_climbers.push_back(printable_line(raw_name));
    } else if (entry->is_symlink(unknown) || !entry->is_directory(unknown)) {
      add(file_on_disk(entry->path(), path_in(path, *name)));
    } else if (is_build_folder(entry->path())) {
      m_litter.push_back(path_in(path, *name));
    } else if (fs::exists(entry->path() / reproducer_marker, unknown)) {
      continue;
    } else if (admits(path_in(path, *name), true)) {
      add_folder(entry->path(), path_in(path, *name));
    } else if (name->starts_with('.')) {
      list_hidden_folder(entry->path(), path_in(path, *name), m_files);
    }
  }
  if (error && path.empty()) {
    throw Refusal("Its folder cannot be read: {}.", error.message());
  }
  if (error) {
    note(fmt::format("The folder {} cannot be read: {}.", path, error.message()));
  }
}

void ReceivedFiles::add_archive(ArchiveReader& reader, const std::string& path) {
  while (const auto member = reader.next()) {
    m_scanned += reader.skips_freely() ? 0 : std::min(member->size, std::uint64_t{1} << 40);
    if (m_scanned > intake_limit::scanned_bytes) {
      throw Refusal("It unpacks to more than the limit of {} MB.",
                    intake_limit::scanned_bytes / intake_limit::megabyte);
    }
    const auto name = clean_path(member->path);
    const std::string inner = path_in(path, name.value_or(""));
    if (!name || member->type == ArchiveMember::Type::folder) {
      admits(inner, true);
      if (!name) {
        m_climbers.push_back(printable_line(abridge(member->path, 200)));
      }
    } else if (member->type == ArchiveMember::Type::link_or_device) {
      add(link_at(inner));
    } else if (admits(inner, false)) {
      const std::size_t limit = size_limit_for(inner);
      auto bytes = member->size > limit ? std::nullopt : reader.read(limit);
      m_unpacked += bytes ? bytes->size() : member->size > limit ? 0 : limit;
      if (m_unpacked > intake_limit::archive_bytes) {
        throw Refusal("It unpacks to more than the limit of {} MB.",
                      intake_limit::archive_bytes / intake_limit::megabyte);
      }
      m_files.push_back(bytes ? SentFile{inner, [kept = std::make_shared<std::string>(
                                                     std::move(*bytes))] { return *kept; }}
                              : oversized_file_at(inner));
    } else if (is_hidden_entry(inner) && is_fit_for_commands(inner)) {
      // These may use only the first half of the limit, so that they leave room for the solution.
      const bool fits = member->size <= intake_limit::file_bytes &&
                        m_unpacked + member->size <= intake_limit::archive_bytes / 2;
      auto bytes = fits ? reader.read(member->size) : std::nullopt;
      m_unpacked += fits ? member->size : 0;
      m_files.push_back(bytes ? SentFile{inner, [kept = std::make_shared<std::string>(
                                                     std::move(*bytes))] { return *kept; }}
                              : oversized_file_at(inner));
    }
  }
}

void ReceivedFiles::add_whole(const SentFile& file) {
  if (is_code_name(without_copy_mark(file.path))) {
    add(file);
  } else {
    const std::string bytes = file.read();
    ArchiveReader reader(bytes, file.path);
    add_archive(reader);
  }
}

std::vector<SentFile> ReceivedFiles::take(const std::function<bool(const SentFile&)>& chosen) {
  const auto rest = std::stable_partition(m_files.begin(), m_files.end(), chosen);
  std::vector<SentFile> taken(std::make_move_iterator(m_files.begin()),
                              std::make_move_iterator(rest));
  m_files.erase(m_files.begin(), rest);
  return taken;
}

// In an archive, a build folder shows only when all of it has been listed.
void ReceivedFiles::drop_build_folders() {
  std::set<std::string> folders;
  for (const SentFile& file : m_files) {
    if (has_tail(file.path, "CMakeCache.txt") && !folder_of(file.path).empty() &&
        !is_hidden_entry(file.path)) {
      folders.insert(folder_of(file.path));
    }
  }
  if (folders.empty()) {
    return;
  }
  for (const SentFile& file : m_files) {
    if (has_tail(file.path, "CMakeLists.txt")) {
      folders.erase(folder_of(file.path));
    } else if (has_tail(folder_of(file.path), "course") && !is_hidden_entry(file.path)) {
      folders.erase(folder_of(folder_of(file.path)));
    }
  }
  m_litter.insert(m_litter.end(), folders.begin(), folders.end());
  std::erase_if(m_files, [&](const SentFile& file) {
    std::string folder = folder_of(file.path);
    while (!folder.empty() && !folders.contains(folder)) {
      folder = folder_of(folder);
    }
    return !folder.empty();
  });
}

const std::vector<SentFile>& ReceivedFiles::files() {
  drop_build_folders();
  std::ranges::stable_sort(m_files, {}, &SentFile::path);
  return m_files;
}

std::vector<std::string> ReceivedFiles::notes() const {
  std::vector<std::string> notes = m_notes;
  const auto list = [&](const std::vector<std::string>& paths, std::string_view why) {
    if (!paths.empty()) {
      const std::set<std::string> sorted(paths.begin(), paths.end());
      notes.push_back(
          fmt::format("Ignored {}: {}.", name_some({sorted.begin(), sorted.end()}), why));
    }
  };
  list(m_litter, "left by an editor, a build or another tool");
  list(m_links, "links and devices are never followed");
  list(m_climbers, "a path may not lead out of the submission");
  return notes;
}

}  // namespace gradekit
