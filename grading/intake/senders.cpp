#include "grading/intake/senders.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grading/calendar/time.hpp"
#include "grading/intake/canvas_names.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/intake/platform_metadata.hpp"
#include "grading/intake/refusal.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::optional<PlatformName> parse_name(Platform platform, const DownloadItem& item) {
  switch (platform) {
    case Platform::canvas:
      return parse_canvas_name(item.name);
    case Platform::moodle:
      return parse_moodle_name(item.name);
    case Platform::blackboard:
      return parse_blackboard_name(item.name);
    case Platform::brightspace:
      return parse_brightspace_name(item.name);
    default:
      return std::nullopt;
  }
}

bool is_gradescope_metadata(const DownloadItem& item) {
  return !item.is_folder && item.name == gradescope_metadata_name;
}

SenderUploads plain_sender(DownloadItem item) {
  std::string id = item.name;
  if (!item.is_folder) {
    id = is_archive_name(id) ? without_archive_extension(id) : fs::path(id).stem().string();
  }
  return {{.id = id, .people = {{.name = id}}}, {{std::move(item)}}, true};
}

// The assignment's title, which starts every name. Either it or a username may hold a '_'.
std::string blackboard_title(const std::vector<Upload>& uploads) {
  std::string title = uploads.empty() ? "" : uploads.front().name.sender;
  for (const Upload& upload : uploads) {
    title.erase(std::ranges::mismatch(title, upload.name.sender).in1, title.end());
  }
  return title.substr(0, title.rfind('_') + 1);
}

// Gives each upload its sender and its original name.
void apply_receipts(std::vector<Upload>& uploads) {
  const std::string title = blackboard_title(uploads);
  std::map<std::string, BlackboardReceipt> receipts;
  for (const Upload& upload : uploads) {
    if (upload.name.file.empty() && !upload.item.is_folder) {
      try {
        BlackboardReceipt read = parse_blackboard_receipt(upload.item.as_file("receipt").read());
        receipts[upload.name.sender].person = read.person;
        receipts[upload.name.sender].original_names.merge(read.original_names);
      } catch (const Refusal&) {
        // An unreadable receipt is no loss: the file names also say who sent them.
      }
    }
  }
  for (auto& [item, name] : uploads) {
    BlackboardReceipt& receipt = receipts[name.sender];
    name.person = receipt.person;
    if (!name.sender.ends_with('_' + name.person.login)) {
      name.person.login = name.sender.substr(title.size());
    }
    if (name.person.name.empty()) {
      name.person.name = name.person.login;
    }
    const std::string original = clean_path(receipt.original_names[item.name]).value_or("");
    if (!original.empty() && !name.file.empty()) {
      name.file = base_name(original);
    }
  }
}

// Takes the folders that the metadata names out of `items`. The number of a submission changes with
// each attempt, so the id comes from the student.
std::vector<SenderUploads> gradescope_senders(std::vector<DownloadItem>& items) {
  std::map<std::string, GradescopeMetadata> metadata;
  try {
    const DownloadItem& file = *std::ranges::find_if(items, is_gradescope_metadata);
    metadata = parse_gradescope_metadata(file.as_file(file.name).read());
  } catch (const Refusal& refusal) {
    throw Error(refusal.what());
  }
  std::map<std::string, std::vector<SenderUploads>> by_id;
  for (auto& [folder, details] : metadata) {
    if (details.people.empty()) {
      details.people = {{.name = folder}};
    }
    const Person& first = details.people.front();
    const std::string id = !first.email.empty()        ? first.email
                           : !first.student_id.empty() ? first.student_id
                                                       : folder;
    SenderUploads sender{
        {.id = id, .people = details.people, .submitted_at = details.submitted_at}};
    const auto item = std::ranges::lower_bound(items, folder, {}, &DownloadItem::name);
    if (item != items.end() && item->name == folder && item->is_folder) {
      sender.uploads.push_back({*item});
    }
    by_id[id].push_back(std::move(sender));
  }
  std::erase_if(items, [&](const DownloadItem& item) {
    return is_gradescope_metadata(item) || (item.is_folder && metadata.contains(item.name));
  });
  std::vector<SenderUploads> senders;
  for (auto& [id, attempts] : by_id) {
    // The offset changes with the clocks, so the texts are in no order.
    std::ranges::stable_sort(attempts, {}, [](const SenderUploads& attempt) {
      return parse_iso_time(attempt.entry.submitted_at);
    });
    senders.push_back(counted_attempt(std::move(attempts)));
  }
  return senders;
}

}  // namespace

Platform recognise_platform(const std::vector<DownloadItem>& items) {
  if (std::ranges::any_of(items, is_gradescope_metadata)) {
    return Platform::gradescope;
  }
  // Canvas's names are the least distinct, so they are tried last, and count only on files.
  for (const Platform platform :
       {Platform::moodle, Platform::blackboard, Platform::brightspace, Platform::canvas}) {
    long balance = 0;
    std::set<std::string> senders;
    std::set<std::string> parts;
    for (const DownloadItem& item : items) {
      const auto name = parse_name(platform, item);
      if (!name) {
        balance -= may_be_submission(item) ? 1 : 0;
      } else if (platform != Platform::canvas || !item.is_folder) {
        senders.insert(name->sender);
        parts.insert(name->part);
        ++balance;
      }
    }
    // Where the word before the time varies, it is no translation of "attempt" but a student's
    // name.
    const bool is_lookalike = platform == Platform::blackboard && parts.size() > 1 &&
                              parts.size() >= senders.size() && !parts.contains("attempt");
    if (!senders.empty() && !is_lookalike && balance >= (platform == Platform::canvas ? 1 : 0)) {
      return platform;
    }
  }
  return Platform::folder;
}

bool may_be_submission(const DownloadItem& item) {
  static const std::set<std::string> paperwork = {".csv",  ".tsv",  ".txt", ".md",  ".xls",
                                                  ".xlsx", ".html", ".yml", ".log", ".json",
                                                  ".toml", ".yaml", ".sh",  ".ini", ".db"};
  if (item.name.starts_with('.')) {
    return false;
  }
  if (!item.is_folder) {
    return !paperwork.contains(extension_of(item.name)) && !is_header_name(item.name);
  }
  // The results of an earlier run may lie among the submissions.
  std::error_code error;
  return item.on_disk.empty() || !fs::exists(item.on_disk / "grades.csv", error) ||
         !fs::is_directory(item.on_disk / "results", error);
}

std::vector<SenderUploads> sort_by_sender(Platform platform, std::vector<DownloadItem> items,
                                          std::vector<std::string>& ignored) {
  std::vector<SenderUploads> senders;
  if (platform == Platform::gradescope) {
    senders = gradescope_senders(items);
  }
  std::vector<Upload> uploads;
  for (DownloadItem& item : items) {
    if (auto name = parse_name(platform, item)) {
      uploads.push_back({std::move(item), std::move(*name)});
    } else if (may_be_submission(item)) {
      senders.push_back(plain_sender(std::move(item)));
    } else if (platform != Platform::brightspace || item.name != "index.html") {
      ignored.push_back(item.name);
    }
  }
  if (platform == Platform::blackboard) {
    apply_receipts(uploads);
  } else if (platform == Platform::canvas) {
    settle_canvas_names(uploads);
  }
  std::map<std::string, std::vector<Upload>> by_sender;
  for (Upload& upload : uploads) {
    by_sender[upload.name.sender].push_back(std::move(upload));
  }
  for (auto& [sender, sent] : by_sender) {
    std::ranges::move(last_attempts(platform, std::move(sent)), std::back_inserter(senders));
  }
  return senders;
}

}  // namespace gradekit
