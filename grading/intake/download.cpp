#include "grading/intake/download.hpp"

#include <algorithm>
#include <map>

#include "grading/intake/file_names.hpp"
#include "grading/intake/preparation.hpp"
#include "grading/intake/senders.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

std::vector<DownloadItem> contents_of(const DownloadItem& folder) {
  std::vector<DownloadItem> items = folder.children();
  std::erase_if(items, [](const DownloadItem& item) {
    return item.name == "__MACOSX" || item.name == ".DS_Store" || item.name.starts_with(".git") ||
           item.name.starts_with("._");
  });
  return items;
}

bool is_one_submission(const std::vector<DownloadItem>& items) {
  const auto is_code = [](const DownloadItem& item) {
    return !item.is_folder && is_code_name(item.name);
  };
  return std::ranges::any_of(items, is_header_name, &DownloadItem::name) &&
         std::ranges::count_if(items, is_code) > std::ranges::count_if(items, [&](auto& item) {
           return !is_code(item) && may_be_submission(item);
         });
}

// Steps into a folder that wraps the whole class. On disk, a lone folder that no platform named is
// taken for a student instead: the only one who has submitted so far.
std::vector<DownloadItem> find_class(const DownloadItem& top) {
  std::vector<DownloadItem> items = contents_of(top);
  for (bool in_archive = top.on_disk.empty(); recognise_platform(items) == Platform::folder;
       in_archive = false) {
    const auto only = std::ranges::find_if(items, may_be_submission);
    if (std::ranges::count_if(items, may_be_submission) != 1 || !only->is_folder) {
      break;
    }
    std::vector<DownloadItem> inner = contents_of(*only);
    const bool is_class = in_archive && std::ranges::any_of(inner, may_be_submission) &&
                          std::ranges::none_of(inner, is_code_name, &DownloadItem::name);
    if (!is_class && recognise_platform(inner) == Platform::folder) {
      break;
    }
    items = std::move(inner);
  }
  return items;
}

// A README or a roster is expected among the submissions, but not that most of them are ignored.
void require_most_placed(const fs::path& path, std::size_t item_count,
                         std::vector<std::string> ignored) {
  std::erase_if(ignored, [](const std::string& name) {
    return !is_code_name(name) && extension_of(name) != ".txt" && extension_of(name) != ".html";
  });
  if (ignored.size() >= 3 && 2 * ignored.size() > item_count) {
    throw Error(
        "most of {} belongs to no student that gradekit can make out: {}. Put each student's "
        "files in a folder of their own, or move these away",
        path.string(), name_some(ignored));
  }
}

// Canvas numbers a file whose name it has seen before. Only the last upload is kept.
void undo_canvas_names(std::vector<Upload>& uploads, const Assignment& assignment,
                       ReceivedFiles& received) {
  const std::vector<std::string>& asked = assignment.specification.build.files;
  std::map<std::string, Upload> latest;
  for (Upload& upload : uploads) {
    const std::string sent = upload.name.file;
    if (std::ranges::count(asked, sent, base_name) == 0) {
      upload.name.file = without_upload_number(sent);
    }
    const std::string key = fold_name(upload.name.file);
    if (latest.contains(key)) {
      received.note(fmt::format("Ignored an earlier upload of {}.", upload.name.file));
    }
    if (sent != upload.name.file) {
      received.note(fmt::format("Took {} as {}.", sent, upload.name.file));
    }
    latest[key] = std::move(upload);
  }
  uploads.clear();
  for (auto& [key, upload] : latest) {
    uploads.push_back(std::move(upload));
  }
}

void gather(SenderUploads sender, Platform platform, const Assignment& assignment,
            ReceivedFiles& received) {
  if (sender.entry.attempts > 1) {
    received.note(fmt::format("This is the last of {} attempts{}.", sender.entry.attempts,
                              sender.has_later_attempt ? " to hold code" : ""));
  }
  if (platform == Platform::canvas && !sender.is_plain) {
    undo_canvas_names(sender.uploads, assignment, received);
  }
  for (const auto& [item, name] : sender.uploads) {
    const std::string path = sender.is_plain && !item.is_folder ? item.name : name.file;
    if (!item.is_folder &&
        (sender.is_plain || (sender.uploads.size() == 1 && is_archive_name(path)))) {
      received.add_whole(item.as_file(path));
    } else {
      item.add_to(received, clean_path(path).value_or("file"));
    }
  }
}

}  // namespace

std::string_view platform_name(Platform platform) {
  constexpr std::string_view names[] = {"folder",     "canvas",      "moodle",
                                        "blackboard", "brightspace", "gradescope"};
  return names[static_cast<int>(platform)];
}

struct Download::State {
  Platform platform = Platform::folder;
  std::map<std::string, SenderUploads> senders;
  std::vector<DownloadEntry> entries;
  std::vector<std::string> ignored;
};

Download::Download(const fs::path& path, std::string_view encoding)
    : m_state(std::make_unique<State>()) {
  std::vector<DownloadItem> items = find_class(open_download(path, encoding, m_state->ignored));
  m_state->platform = recognise_platform(items);
  if (m_state->platform == Platform::folder && is_one_submission(items)) {
    throw Error(
        "{} looks like one student's work. Give a folder with a folder or archive for each "
        "student, or use 'gradekit check'",
        path.string());
  }
  const std::size_t item_count = items.size();
  for (SenderUploads& sender :
       sort_by_sender(m_state->platform, std::move(items), m_state->ignored)) {
    // Of "ada" and "ada.zip", the second keeps its whole name.
    std::string id = safe_id(sender.entry.id);
    const std::string stem = sender.is_plain ? sender.uploads.front().item.name : id;
    for (int count = 1; m_state->senders.contains(id); ++count) {
      id = safe_id(count == 1 ? stem : fmt::format("{}-{}", stem, count));
    }
    sender.entry.id = id;
    m_state->senders[id] = std::move(sender);
  }
  if (m_state->senders.empty()) {
    throw Error(
        "{} holds no submission: expected a platform's download, or a folder or archive "
        "for each student",
        path.string());
  }
  require_most_placed(path, item_count, m_state->ignored);
  for (auto& [id, sender] : m_state->senders) {
    sender.entry.holds_code = [uploads = &sender.uploads] { return holds_code(*uploads); };
    if (m_state->platform == Platform::folder && sender.uploads.front().item.is_folder) {
      sender.entry.folder = sender.uploads.front().item.on_disk;
    }
    m_state->entries.push_back(sender.entry);
  }
}

Download::Download(Download&& other) noexcept = default;
Download::~Download() = default;

Platform Download::platform() const {
  return m_state->platform;
}

const std::vector<DownloadEntry>& Download::entries() const {
  return m_state->entries;
}

const std::vector<std::string>& Download::ignored() const {
  return m_state->ignored;
}

Submission Download::load(const DownloadEntry& entry, const Assignment& assignment) const {
  const SenderUploads& sender = m_state->senders.at(entry.id);
  return prepare_submission(
      [&](ReceivedFiles& received) { gather(sender, m_state->platform, assignment, received); },
      assignment);
}

}  // namespace gradekit
