#include "grading/intake/download_items.hpp"

#include <fcntl.h>

#include <algorithm>
#include <map>

#include "grading/intake/file_names.hpp"
#include "grading/intake/refusal.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/fd.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

class Spool : public std::enable_shared_from_this<Spool> {
public:
  Spool() {
    const TempFolder folder;
    m_fd = Fd(open((folder.path() / "spool").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
    if (!m_fd) {
      throw_system_error("cannot make a file in " + folder.path().string());
    }
  }

  SentFile keep(const std::string& path, const std::string& bytes) {
    if (!write_all(m_fd.get(), bytes)) {
      throw_system_error("cannot unpack the download in " + fs::temp_directory_path().string());
    }
    const off_t start = std::exchange(m_end, m_end + static_cast<off_t>(bytes.size()));
    return {path, [spool = shared_from_this(), start, size = bytes.size()] {
              return spool->read(start, size);
            }};
  }

private:
  std::string read(off_t start, std::size_t size) const {
    std::string bytes(size, '\0');
    if (pread(m_fd.get(), bytes.data(), size, start) != static_cast<ssize_t>(size)) {
      throw_system_error("cannot read the unpacked download");
    }
    return bytes;
  }

  Fd m_fd;
  off_t m_end = 0;
};

SentFile spool_member(ArchiveReader& reader, const ArchiveMember& member, const std::string& path,
                      Spool& spool) {
  if (member.type == ArchiveMember::Type::folder || contains(path, "/.git/")) {
    return {member.type == ArchiveMember::Type::folder ? path + '/' : path,
            [] { return std::string(); }};
  }
  if (member.type == ArchiveMember::Type::link_or_device) {
    return link_at(path);
  }
  try {
    const std::size_t limit = size_limit_for(path);
    const auto bytes = member.size > limit ? std::nullopt : reader.read(limit);
    return bytes ? spool.keep(path, *bytes) : oversized_file_at(path);
  } catch (const Refusal& refusal) {
    throw Error(
        "{} Nobody was graded. Unpack it first, with unzip or 7-Zip, and give gradekit the folder; "
        "if that fails too, download it again",
        refusal.what());
  }
}

}  // namespace

std::vector<DownloadItem> DownloadItem::children() const {
  std::vector<DownloadItem> items;
  if (!on_disk.empty()) {
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(on_disk, error)) {
      const std::string raw_name = replace_all(entry.path().filename().string(), "\\", "_");
      std::error_code unknown;
      items.push_back({clean_path("_/" + raw_name).value().substr(2),
                       !entry.is_symlink(unknown) && entry.is_directory(unknown), entry.path()});
    }
    if (error) {
      throw Error("cannot read the folder {}: {}", on_disk.string(), error.message());
    }
  }
  std::map<std::string, std::size_t> folders;
  for (const SentFile& member : members) {
    const auto slash = member.path.find('/');
    if (slash == std::string::npos) {
      items.push_back({member.path, false, {}, {member}});
      continue;
    }
    const auto [folder, is_new] = folders.emplace(member.path.substr(0, slash), items.size());
    if (is_new) {
      items.push_back({folder->first, true});
    }
    if (slash + 1 < member.path.size()) {
      items[folder->second].members.push_back(
          {member.path.substr(slash + 1), member.read, member.is_link});
    }
  }
  std::ranges::stable_sort(
      items, {}, [](const DownloadItem& item) { return std::tie(item.name, item.on_disk); });
  return items;
}

SentFile DownloadItem::as_file(const std::string& path) const {
  return on_disk.empty() ? SentFile{path, members.front().read, members.front().is_link}
                         : file_on_disk(on_disk, path);
}

void DownloadItem::add_to(ReceivedFiles& received, const std::string& path) const {
  if (!is_folder) {
    received.add(as_file(path));
  } else if (!on_disk.empty()) {
    received.add_folder(on_disk, path);
  } else {
    for (const SentFile& member : members) {
      if (member.path.ends_with('/')) {
        received.add({path_in(path, member.path) + '.', [] { return std::string(); }});
      } else {
        received.add({path_in(path, member.path), member.read, member.is_link});
      }
    }
  }
}

DownloadItem open_download(const fs::path& path, std::string_view encoding,
                           std::vector<std::string>& ignored) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) {
    throw Error("cannot read {}: {}", path.string(), error.message());
  }
  if (fs::is_directory(status)) {
    return {"", true, fs::absolute(path)};
  }
  if (!fs::is_regular_file(status)) {
    throw Error("{} is neither a folder nor an archive", path.string());
  }
  try {
    DownloadItem top{"", true};
    ArchiveReader reader(path, encoding);
    const auto spool = std::make_shared<Spool>();
    while (const auto member = reader.next()) {
      const auto clean = clean_path(member->path);
      if (!clean) {
        ignored.push_back(printable_line(member->path));
      } else if (!clean->empty()) {
        top.members.push_back(spool_member(reader, *member, *clean, *spool));
      }
    }
    return top;
  } catch (const Refusal& refusal) {
    throw Error(refusal.what());
  }
}

}  // namespace gradekit
