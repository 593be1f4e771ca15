#include "grading/course/repositories/collection_log.hpp"

#include <algorithm>

#include "grading/course/repositories/git.hpp"
#include "grading/result/json_text.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

constexpr int log_format = 1;
constexpr const char* log_file = ".git/gradekit-collected.json";

Json log_time_json(const std::optional<Instant>& time) {
  return time ? Json(format_utc(*time)) : Json();
}

std::optional<Instant> read_log_time(const Json& json) {
  const auto time = json.is_null() ? std::nullopt : parse_iso_time(json.get<std::string>());
  if (!time && !json.is_null()) {
    throw Error("one of its times is damaged");
  }
  return time;
}

}  // namespace

CollectionLog CollectionLog::read(const fs::path& clone) {
  const std::string text = read_git_file(clone / log_file);
  CollectionLog log;
  if (text.empty()) {
    return log;
  }
  try {
    const Json json = Json::parse(text);
    if (const int format = json.at("format"); format != log_format) {
      throw Error("it has format {}, and this gradekit reads format {}", format, log_format);
    }
    log.collected_at = read_log_time(json.at("collected_at"));
    log.head = json.at("head");
    json.at("replaced").get_to(log.replaced);
    for (const Json& commit : json.at("commits")) {
      log.commits[commit.at("id")] = {read_log_time(commit.at("first_seen")).value(),
                                      read_log_time(commit.at("lacking_at")),
                                      read_log_time(commit.value("head_at", Json()))};
    }
    if (!std::ranges::all_of(log.replaced, is_object_id) ||
        !(log.head.empty() || is_object_id(log.head))) {
      throw Error("one of its commits is damaged");
    }
  } catch (const std::exception& error) {
    throw Error("its {} cannot be read: {}", log_file, error.what());
  }
  return log;
}

void CollectionLog::write(const fs::path& clone) const {
  const auto commit_json = [](const auto& commit) {
    return Json{{"id", commit.first},
                {"first_seen", log_time_json(commit.second.first_seen)},
                {"lacking_at", log_time_json(commit.second.lacking_at)},
                {"head_at", log_time_json(commit.second.head_at)}};
  };
  write_file_atomically(clone / log_file,
                        json_document({{"format", log_format},
                                       {"collected_at", log_time_json(collected_at)},
                                       {"head", head},
                                       {"replaced", replaced},
                                       {"commits", json_array_of(commits, commit_json)}}));
}

std::optional<Instant> CollectionLog::contradiction(const std::string& commit,
                                                    Instant claimed) const {
  const auto found = commits.find(commit);
  const auto lacking_at = found == commits.end() ? std::nullopt : found->second.lacking_at;
  return lacking_at && claimed < *lacking_at ? lacking_at : std::nullopt;
}

}  // namespace gradekit
