#include "grading/course/marks/mark_book.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "grading/calendar/time.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

constexpr std::string_view extension = ".json";

std::set<std::string> files_of_marks(const fs::path& folder) {
  std::set<std::string> names;
  if (!fs::exists(folder)) {
    return names;
  }
  for (const auto& entry : fs::directory_iterator(folder)) {
    std::string_view name = entry.path().native();
    name.remove_prefix(name.rfind('/') + 1);
    if (name.ends_with(extension) && !name.starts_with('.')) {
      names.emplace(name);
    }
  }
  return names;
}

fs::file_time_type time_of_folder(const fs::path& folder) {
  std::error_code absent;
  return fs::last_write_time(folder, absent);
}

}  // namespace

const Mark* find_mark(const Actions& actions, const std::string& mark_id) {
  const auto action = actions.find(action_of(mark_id));
  if (action == actions.end() || action->first == mark_id) {
    return nullptr;
  }
  const std::vector<Mark>& adds = action->second.adds;
  const std::size_t place = std::strtoul(&mark_id[action->first.size() + 1], nullptr, 10) - 1;
  return place < adds.size() && adds[place].id == mark_id ? &adds[place] : nullptr;
}

MarkBook::MarkBook(const fs::path& results, std::string assignment)
    : m_folder(results / "marks"), m_assignment(std::move(assignment)) {
  refresh();
}

MarkBook::File MarkBook::read(const std::string& name) const {
  const fs::path path = m_folder / name;
  const std::string id = action_id_in(name);
  File file = {name, read_file(path)};
  file.action = action_from_json(file.bytes, id.empty() ? path.stem().string() : id, path);
  if (file.action.assignment != m_assignment) {
    throw Error("{} holds marks for '{}', not for '{}'", path.string(), file.action.assignment,
                m_assignment);
  }
  return file;
}

const Action* MarkBook::take(File file) {
  std::string id = file.action.id;
  const auto [twin, is_new] = m_by_content.emplace(digest_of(file.bytes), id);
  // A copy under quite another name is known by its content.
  if (!is_new && action_id_in(id).empty()) {
    id = twin->second;
  }
  m_ids[file.name] = id;
  if (!m_digests.emplace(id, digest_of(id, file.bytes)).second) {
    return nullptr;
  }
  return &(m_actions[id] = std::move(file.action));
}

MarkBook::Changes MarkBook::refresh() {
  const auto time = time_of_folder(m_folder);
  const std::set<std::string> names = files_of_marks(m_folder);
  Changes changes = {.lost_some = std::ranges::any_of(
                         m_ids, [&](const auto& one) { return !names.contains(one.first); })};
  std::vector<File> files;
  for (const std::string& name : names) {
    if (changes.lost_some || !m_ids.contains(name)) {
      files.push_back(read(name));
    }
  }
  if (changes.lost_some) {
    m_actions.clear();
    m_digests.clear();
    m_ids.clear();
    m_by_content.clear();
  }
  // Files whose names tell their ids come before the copies of them.
  std::stable_partition(files.begin(), files.end(),
                        [](const File& file) { return !action_id_in(file.name).empty(); });
  for (File& file : files) {
    if (const Action* action = take(std::move(file))) {
      changes.added.push_back(action);
    }
  }
  m_time = time;
  return changes;
}

bool MarkBook::seems_changed() const {
  return time_of_folder(m_folder) != m_time;
}

const Action& MarkBook::record(Action action) {
  action.id = action.id.empty() ? new_action_id() : action.id;
  action.at = format_utc(time_now());
  action.assignment = m_assignment;
  const std::string name = action.id + std::string(extension);
  const bool was_current = !seems_changed();
  write_file_atomically(m_folder / name, action_to_json(action));
  m_time = was_current ? time_of_folder(m_folder) : m_time;
  take(read(name));
  return m_actions.at(action.id);
}

std::size_t MarkBook::take_from(const MarkBook& other) {
  std::size_t count = 0;
  for (const auto& [name, id] : other.m_ids) {
    if (!m_actions.contains(id)) {
      const std::string own_name = id + std::string(extension);
      write_file_atomically(m_folder / own_name, read_file(other.m_folder / name));
      count += take(read(own_name)) != nullptr ? 1 : 0;
    }
  }
  return count;
}

std::string MarkBook::digest() const {
  return m_digests.empty() ? "" : digest_of(m_digests);
}

}  // namespace gradekit
