#include "grading/course/marks/mark_book.hpp"

#include <cctz/time_zone.h>

#include <algorithm>
#include <chrono>
#include <random>

#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"

namespace gradekit {
namespace {

constexpr std::string_view extension = ".json";

std::set<std::string> ids_in(const fs::path& folder) {
  std::set<std::string> ids;
  if (!fs::exists(folder)) {
    return ids;
  }
  for (const auto& entry : fs::directory_iterator(folder)) {
    std::string_view name = entry.path().native();
    name.remove_prefix(name.rfind('/') + 1);
    if (name.ends_with(extension) && !name.starts_with('.')) {
      ids.emplace(name.substr(0, name.size() - extension.size()));
    }
  }
  return ids;
}

fs::path file_of(const fs::path& folder, const std::string& id) {
  return folder / (id + std::string(extension));
}

}  // namespace

Owners::Owners(const std::vector<Student>& students) {
  for (const Student& student : students) {
    m_submissions.insert(student.submission);
    m_by_student[student.sender.id] = student.submission;
  }
}

std::string Owners::of(const Mark& mark) const {
  if (m_submissions.contains(mark.submission)) {
    return mark.submission;
  }
  const auto found = m_by_student.find(mark.student);
  return found == m_by_student.end() ? "" : found->second;
}

MarkBook::MarkBook(const fs::path& results, std::string assignment)
    : m_folder(results / "marks"), m_assignment(std::move(assignment)) {
  refresh();
}

void MarkBook::read(const std::string& id) {
  const fs::path file = file_of(m_folder, id);
  const std::string bytes = read_file(file);
  Action action = action_from_json(bytes, id, file);
  if (action.assignment != m_assignment) {
    throw Error("{} holds marks for '{}', not for '{}'", file.string(), action.assignment,
                m_assignment);
  }
  m_digests[id] = digest_of(id, bytes);
  m_undone.insert(action.undoes);
  m_actions[id] = std::move(action);
}

bool MarkBook::refresh() {
  const std::set<std::string> ids = ids_in(m_folder);
  if (std::ranges::equal(ids, m_digests, {}, {}, [](const auto& one) { return one.first; })) {
    return false;
  }
  if (std::ranges::any_of(m_digests, [&](const auto& one) { return !ids.contains(one.first); })) {
    m_actions.clear();
    m_digests.clear();
    m_undone.clear();
  }
  for (const std::string& id : ids) {
    if (!m_actions.contains(id)) {
      read(id);
    }
  }
  return true;
}

std::string MarkBook::record(Action action) {
  const auto now = std::chrono::system_clock::now();
  const cctz::time_zone utc = cctz::utc_time_zone();
  action.id = fmt::format("{}-{:08x}", cctz::format("%Y%m%d-%H%M%S-%E6f", now, utc),
                          std::random_device()());
  action.at = cctz::format("%Y-%m-%dT%H:%M:%SZ", now, utc);
  action.assignment = m_assignment;
  write_file_atomically(file_of(m_folder, action.id), action_to_json(action));
  read(action.id);
  return action.id;
}

std::size_t MarkBook::take_from(const MarkBook& other) {
  std::size_t count = 0;
  for (const auto& [id, action] : other.m_actions) {
    if (!m_actions.contains(id)) {
      write_file_atomically(file_of(m_folder, id), read_file(file_of(other.m_folder, id)));
      read(id);
      ++count;
    }
  }
  return count;
}

const Mark* MarkBook::find(const std::string& mark_id) const {
  const auto action = m_actions.find(mark_id.substr(0, mark_id.rfind('.')));
  if (action == m_actions.end()) {
    return nullptr;
  }
  const auto mark = std::ranges::find(action->second.adds, mark_id, &Mark::id);
  return mark == action->second.adds.end() ? nullptr : &*mark;
}

std::map<std::string, Marks> MarkBook::live_marks(const Owners& owners) const {
  std::set<std::string_view> removed;
  for (const auto& [id, action] : m_actions) {
    if (!is_undone(action)) {
      removed.insert(action.removes.begin(), action.removes.end());
    }
  }
  std::map<std::string, Marks> live;
  for (const auto& [id, action] : m_actions) {
    for (const Mark& mark : action.adds) {
      if (!is_undone(action) && !removed.contains(mark.id)) {
        live[owners.of(mark)].push_back(&mark);
      }
    }
  }
  return live;
}

std::string MarkBook::digest() const {
  return m_digests.empty() ? "" : digest_of(m_digests);
}

}  // namespace gradekit
