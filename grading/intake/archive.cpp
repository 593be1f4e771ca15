#include "grading/intake/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <fstream>

#include "grading/intake/refusal.hpp"
#include "harness/util/encoding.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

// Linked statically, the zip writer brings in every other writer, and this one would bring libxml2.
extern "C" int archive_write_set_format_xar(archive* /*writer*/) {
  return ARCHIVE_FATAL;
}

namespace gradekit {
namespace {

// libarchive converts names to the thread's locale, and loses those that it cannot convert.
class Utf8Names {
public:
  Utf8Names() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    m_previous = uselocale(utf8);
  }
  Utf8Names(const Utf8Names&) = delete;
  Utf8Names& operator=(const Utf8Names&) = delete;
  ~Utf8Names() { uselocale(m_previous); }

private:
  locale_t m_previous;
};

constexpr std::size_t head_size = 8;
constexpr std::string_view empty_zip = "PK\5\6";

// Windows names the files in a zip in another code page than it writes text in, except in Asia.
// 850 has all the accented letters of America's 437, at the same places.
std::string dos_code_page(std::string_view encoding) {
  const std::string name = to_lower(encoding);
  if (name.empty() || name.ends_with("1252")) {
    return "cp850";
  }
  return name.ends_with("1250") ? "cp852" : name.ends_with("1251") ? "cp866" : name;
}

la_ssize_t append_bytes(archive* /*writer*/, void* target, const void* bytes, std::size_t size) {
  static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), size);
  return static_cast<la_ssize_t>(size);
}

}  // namespace

ArchiveReader::ArchiveReader(std::string_view bytes, std::string name)
    : m_archive(archive_read_new(), archive_read_free),
      m_name(std::move(name)),
      m_code_page(dos_code_page("")),
      m_bytes(bytes) {
  const Utf8Names names;
  start(bytes.substr(0, head_size));
  if (archive_read_open_memory(m_archive.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) {
    refuse();
  }
}

ArchiveReader::ArchiveReader(const fs::path& file, std::string_view encoding)
    : m_archive(archive_read_new(), archive_read_free),
      m_name(file.string()),
      m_code_page(dos_code_page(encoding)) {
  const Utf8Names names;
  std::ifstream stream(file, std::ios::binary);
  if (!stream) {
    throw_system_error("cannot read " + m_name);
  }
  char head[head_size];
  stream.read(head, sizeof head);
  start({head, static_cast<std::size_t>(stream.gcount())});
  if (archive_read_open_filename(m_archive.get(), file.c_str(), 1 << 16) != ARCHIVE_OK) {
    refuse();
  }
}

void ArchiveReader::start(std::string_view head) {
  m_head = head;
  // A zip is read from its table of contents. As a stream, a torn one could pass for a whole one.
  for (const auto support : {archive_read_support_format_zip_seekable,
                             archive_read_support_format_tar, archive_read_support_format_7zip,
                             archive_read_support_format_rar, archive_read_support_format_rar5,
                             archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                             archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
    support(m_archive.get());
  }
}

void ArchiveReader::refuse() const {
  if (m_head.empty() || m_head.starts_with(empty_zip)) {
    throw Refusal("{} is empty.", m_name);
  }
  if (m_head.starts_with("%PDF")) {
    throw Refusal("{} is a PDF, not source files or an archive of them.", m_name);
  }
  const char* error = archive_error_string(m_archive.get());
  const std::string cause = printable_line(trim(error == nullptr ? "unreadable" : error));
  // archive_read_has_encrypted_entries crashes on what did not open, so the message must tell.
  if (contains(to_lower(cause), "passphrase") || contains(to_lower(cause), "encrypt")) {
    throw Refusal("{} is protected by a password.", m_name);
  }
  if (cause.starts_with("Unsupported ZIP compression")) {
    throw Refusal("{} is compressed by a method that gradekit cannot unpack ({}).", m_name,
                  contains(cause, "64") ? "Deflate64" : cause);
  }
  if (!cause.starts_with("Unrecognized archive format")) {
    throw Refusal("{} is damaged or cannot be unpacked ({}).", m_name, cause);
  }
  if (m_head.starts_with("PK")) {
    throw Refusal("{} is a damaged zip: its end is missing, as after a broken transfer.", m_name);
  }
  throw Refusal("{} is not a zip, tar, 7z or rar archive.", m_name);
}

// libarchive drops a name that a zip wrongly flags as UTF-8. It has just read the header with it.
std::string ArchiveReader::name_in_last_header() const {
  constexpr std::size_t length_at = 26;
  constexpr std::size_t name_at = 30;
  const auto end = static_cast<std::size_t>(archive_filter_bytes(m_archive.get(), 0));
  std::string before(std::min<std::size_t>(end, 1 << 13), '\0');
  if (m_bytes) {
    m_bytes->copy(before.data(), before.size(), std::min(end - before.size(), m_bytes->size()));
  } else {
    std::ifstream(m_name, std::ios::binary)
        .seekg(static_cast<std::streamoff>(end - before.size()))
        .read(before.data(), static_cast<std::streamsize>(before.size()));
  }
  const std::string header = before.substr(std::min(before.rfind("PK\3\4"), before.size()));
  if (header.size() < name_at) {
    return "a file with an unreadable name";
  }
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(header[at]); };
  return header.substr(name_at, byte(length_at) + 256U * byte(length_at + 1));
}

std::optional<ArchiveMember> ArchiveReader::next() {
  const Utf8Names names;
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(m_archive.get(), &entry);
  if (status == ARCHIVE_EOF) {
    return std::nullopt;
  }
  if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
    refuse();
  }
  const char* path = archive_entry_pathname(entry);
  const bool is_zip = archive_format(m_archive.get()) == ARCHIVE_FORMAT_ZIP;
  if (path == nullptr && !is_zip) {
    refuse();
  }
  ArchiveMember member{path == nullptr ? name_in_last_header() : path,
                       static_cast<std::uint64_t>(archive_entry_size(entry))};
  if (is_zip && !is_valid_utf8(member.path)) {
    member.path = decode_text(member.path, m_code_page).text;
  }
  if (archive_entry_filetype(entry) == AE_IFDIR || member.path.ends_with('\\')) {
    member.type = ArchiveMember::Type::folder;
  } else if (archive_entry_filetype(entry) != AE_IFREG ||
             archive_entry_hardlink(entry) != nullptr) {
    member.type = ArchiveMember::Type::link_or_device;
  }
  return member;
}

std::optional<std::string> ArchiveReader::read(std::size_t limit) {
  std::string bytes;
  char buffer[1 << 16];
  while (bytes.size() <= limit) {
    const la_ssize_t size = archive_read_data(m_archive.get(), buffer, sizeof buffer);
    if (size == 0) {
      return bytes;
    }
    if (size < 0) {
      refuse();
    }
    bytes.append(buffer, static_cast<std::size_t>(size));
  }
  return std::nullopt;
}

bool ArchiveReader::skips_freely() const {
  return archive_format(m_archive.get()) == ARCHIVE_FORMAT_ZIP;
}

std::string make_zip(const FileSet& files, const std::set<std::string>& executables) {
  // Any fixed date will do, but zip has none before 1980.
  constexpr time_t new_year_2020 = 1'577'880'000;
  const Utf8Names names;
  std::string zip;
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  const auto require = [&](bool done) {
    if (!done) {
      const char* cause = archive_error_string(writer.get());
      throw Error("cannot make a zip: {}", cause == nullptr ? "libarchive failed" : cause);
    }
  };
  archive_write_set_format_zip(writer.get());
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  require(archive_write_open(writer.get(), &zip, nullptr, append_bytes, nullptr) == ARCHIVE_OK);
  for (const auto& [path, bytes] : files) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    const auto size = static_cast<la_ssize_t>(bytes.size());
    archive_entry_set_pathname(entry.get(), path.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (executables.contains(path) ? 0755 : 0644));
    archive_entry_set_mtime(entry.get(), new_year_2020, 0);
    archive_entry_set_size(entry.get(), size);
    require(archive_write_header(writer.get(), entry.get()) >= ARCHIVE_WARN);
    require(size == 0 || archive_write_data(writer.get(), bytes.data(), bytes.size()) == size);
  }
  require(archive_write_close(writer.get()) == ARCHIVE_OK);
  return zip;
}

}  // namespace gradekit
