#include "grading/intake/attempts.hpp"

#include <algorithm>
#include <map>

#include "grading/intake/archive.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/intake/refusal.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string content_digest(const DownloadItem& item) {
  if (!item.is_folder) {
    try {
      return digest_of(item.as_file(item.name).read());
    } catch (const Refusal&) {
      return "unreadable";
    }
  }
  Digest digest;
  for (const DownloadItem& child : item.children()) {
    digest.add_bytes(digest_of(child.name, content_digest(child)));
  }
  return digest.hex();
}

bool may_name_code(const std::string& path) {
  return is_archive_name(path) || is_code_name(without_copy_mark(base_name(path)));
}

// What is too large or too deep to look through may hold code.
bool archive_holds_code(const DownloadItem& item) {
  const std::string bytes = item.as_file(item.name).read();
  ArchiveReader reader(bytes, item.name);
  std::uint64_t size = 0;
  for (std::size_t count = 0; const auto member = reader.next(); ++count) {
    size += std::min<std::uint64_t>(member->size, intake_limit::scanned_bytes);
    if (may_name_code(member->path) || count > intake_limit::entries ||
        size > intake_limit::archive_bytes) {
      return true;
    }
  }
  return false;
}

bool item_holds_code(const DownloadItem& item, const std::string& name, std::size_t depth) {
  try {
    if (!item.is_folder) {
      return is_archive_name(name) ? archive_holds_code(item) : may_name_code(name);
    }
    return depth > intake_limit::folder_depth ||
           std::ranges::any_of(item.children(), [&](const DownloadItem& child) {
             return item_holds_code(child, child.name, depth + 1);
           });
  } catch (const Refusal&) {
    return false;
  } catch (const Error&) {
    return true;  // Loading it says what is wrong.
  }
}

bool is_quiz(Platform platform, const PlatformName& name) {
  return platform == Platform::canvas && !name.part.empty();
}

[[noreturn]] void refuse_to_merge(const Upload& one, const Upload& other, std::string_view why) {
  throw Error(
      "{} and {} {}, and would be merged into one submission. Remove the one that does not count, "
      "or put each student's files in a folder of their own",
      one.item.name, other.item.name, why);
}

// No platform gives one name to two files of an attempt, so such names were misread.
void require_one_sender(Platform platform, const std::vector<Upload>& uploads) {
  std::map<std::string, const Upload*> by_file;
  for (const Upload& upload : uploads) {
    const PlatformName& name = upload.name;
    if (name.person.name != uploads.front().name.person.name) {
      refuse_to_merge(uploads.front(), upload, "bear different names");
    }
    // The answers to two questions are not an earlier and a later upload.
    const std::string file =
        is_quiz(platform, name) ? without_upload_number(name.file) : name.part + '/' + name.file;
    const Upload& first = *by_file.emplace(file, &upload).first->second;
    if (&first != &upload && content_digest(first.item) != content_digest(upload.item)) {
      refuse_to_merge(first, upload, "differ");
    }
  }
}

SenderUploads as_submission(Platform platform, std::vector<Upload> uploads) {
  std::ranges::stable_sort(uploads, {}, [](const Upload& upload) { return upload.name.upload; });
  require_one_sender(platform, uploads);
  const PlatformName& last = uploads.back().name;
  const Person& person = last.person;
  DownloadEntry entry = {.id = replace_all(person.name, " ", "-"),
                         .people = {person},
                         .submitted_at = last.submitted_at,
                         .marked_late = last.marked_late,
                         .doubt = last.doubt,
                         .is_quiz = is_quiz(platform, last)};
  if (platform == Platform::blackboard) {
    entry.id = person.login;
  } else if (!person.platform_id.empty()) {
    entry.id += '_' + person.platform_id;
  }
  // Canvas shows feedback under the name of the student's file, so one that opens as text is best.
  for (const Upload& upload : uploads) {
    if (entry.return_name.empty() || is_code_name(upload.name.file)) {
      entry.return_name = upload.name.return_name;
    }
  }
  std::erase_if(uploads, [](auto& sent) { return !sent.item.is_folder && sent.name.file.empty(); });
  return {std::move(entry), std::move(uploads)};
}

}  // namespace

bool holds_code(const std::vector<Upload>& uploads) {
  return std::ranges::any_of(uploads, [](const Upload& upload) {
    const auto& [item, name] = upload;
    return item_holds_code(item, name.file.empty() ? item.name : name.file, 0);
  });
}

SenderUploads counted_attempt(std::vector<SenderUploads> attempts) {
  const auto found = std::find_if(attempts.rbegin(), attempts.rend(), [&](const auto& attempt) {
    return attempts.size() == 1 || holds_code(attempt.uploads);
  });
  SenderUploads counted = std::move(found == attempts.rend() ? attempts.back() : *found);
  counted.entry.attempts = static_cast<int>(attempts.size());
  if (found != attempts.rend() && found != attempts.rbegin()) {
    counted.has_later_attempt = true;
    counted.entry.doubt =
        fmt::format("Their last attempt, of {}, holds no code, so that of {} was graded.",
                    attempts.back().entry.submitted_at, counted.entry.submitted_at);
  }
  return counted;
}

std::vector<SenderUploads> last_attempts(Platform platform, std::vector<Upload> uploads) {
  const bool all_timed =
      std::ranges::none_of(uploads, [](auto& upload) { return upload.name.submitted_at.empty(); });
  std::map<std::string, std::vector<Upload>> attempts;
  for (Upload& upload : uploads) {
    attempts[all_timed ? upload.name.submitted_at : upload.name.attempt].push_back(
        std::move(upload));
  }
  std::vector<SenderUploads> each;
  if (all_timed || attempts.size() == 1) {
    for (auto& [time, sent] : attempts) {
      each.push_back({{.submitted_at = sent.front().name.submitted_at}, std::move(sent)});
    }
    SenderUploads counted = counted_attempt(std::move(each));
    SenderUploads last = as_submission(platform, std::move(counted.uploads));
    last.entry.attempts = counted.entry.attempts;
    last.entry.doubt += counted.entry.doubt;
    last.has_later_attempt = counted.has_later_attempt;
    return {std::move(last)};
  }
  for (auto& [written, sent] : attempts) {
    DownloadEntry& entry = each.emplace_back(as_submission(platform, std::move(sent))).entry;
    entry.id += '_' + replace_all(written, " ", "-");
    entry.doubt = fmt::format(
        "It is one of {} attempts, whose dates cannot all be read. Remove the earlier ones from "
        "the "
        "download, or name the one that counts in a [[match]].",
        attempts.size());
  }
  return each;
}

}  // namespace gradekit
