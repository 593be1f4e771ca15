#include "grading/intake/attempts.hpp"

#include <algorithm>
#include <map>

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

std::vector<SenderUploads> last_attempts(Platform platform, std::vector<Upload> uploads) {
  const bool all_timed =
      std::ranges::none_of(uploads, [](auto& upload) { return upload.name.submitted_at.empty(); });
  std::map<std::string, std::vector<Upload>> attempts;
  for (Upload& upload : uploads) {
    attempts[all_timed ? upload.name.submitted_at : upload.name.attempt].push_back(
        std::move(upload));
  }
  if (all_timed || attempts.size() == 1) {
    SenderUploads last = as_submission(platform, std::move(attempts.rbegin()->second));
    last.entry.attempts = static_cast<int>(attempts.size());
    return {std::move(last)};
  }
  std::vector<SenderUploads> each;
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
