#include "grading/course/classroom/upload_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// Of uploads that are sorted by time.
bool is_order_known(const std::vector<TeamUpload>& uploads) {
  return !uploads.empty() && uploads.front().time &&
         std::ranges::adjacent_find(uploads, {}, &TeamUpload::time) == uploads.end();
}

bool lacks_code(const TeamUpload& upload) {
  return !upload.sender->sent->holds_code();
}

}  // namespace

const Member* choose_upload(std::vector<TeamUpload> uploads, std::vector<Attention>& attention) {
  if (uploads.size() <= 1) {
    return uploads.empty() ? nullptr : uploads.front().sender;
  }
  std::vector<std::string> ids;
  std::ranges::transform(uploads, std::back_inserter(ids),
                         [](const TeamUpload& upload) { return upload.sender->id; });
  const auto list = [&](Concern cause, const std::string& advice) {
    attention.push_back(
        {cause, join(ids, ", "), advice + " as the 'submission' of a [[team]].", ids});
  };
  std::ranges::stable_sort(uploads, {}, &TeamUpload::time);
  if (is_order_known(uploads) &&
      (!lacks_code(uploads.back()) || std::ranges::all_of(uploads, lacks_code))) {
    const Member* last = uploads.back().sender;
    if (uploads.back().days_late > uploads.front().days_late) {
      list(Concern::late_upload_replaces,
           fmt::format("{} counts, as the last. To grade {} instead, name it", last->id,
                       uploads.front().sender->id));
    }
    using State = SubmissionRecord::State;
    const auto submitted = std::ranges::find(
        uploads, State::submitted, [](const TeamUpload& upload) { return upload.sender->state(); });
    if (last->state() == State::draft && submitted != uploads.end()) {
      list(Concern::several_submissions,
           fmt::format("{} counts, as the last, but it is a draft. To grade {}, which was "
                       "submitted, name it",
                       last->id, submitted->sender->id));
    }
    return last;
  }
  std::erase_if(uploads, lacks_code);
  if (uploads.size() == 1 || is_order_known(uploads)) {
    const Member* last = uploads.back().sender;
    list(Concern::several_submissions,
         last->id + " counts, as the last that holds code. To choose another, name it");
    return last;
  }
  list(Concern::several_submissions,
       "Which came last is not known, so each keeps their own. Name the one that counts");
  return nullptr;
}

}  // namespace gradekit
