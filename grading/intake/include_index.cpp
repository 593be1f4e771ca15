#include "grading/intake/include_index.hpp"

#include <algorithm>
#include <filesystem>
#include <tuple>

#include "grading/intake/file_names.hpp"
#include "harness/source/standard_headers.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string beside(const std::string& from, const std::string& name) {
  return (fs::path(folder_of(from)) / name).lexically_normal().generic_string();
}

}  // namespace

void IncludeIndex::add(const std::string& path, const std::string& sent_path) {
  // A real project has a few files of one name. Thousands would only make every search slow.
  constexpr std::size_t most_namesakes = 50;
  const std::string key = plain_name(sent_path);
  if (m_by_plain_name.count(key) < most_namesakes) {
    m_by_plain_name.emplace(key, Known{path, sent_path});
  }
}

std::optional<std::string> IncludeIndex::meant_by(const IncludeLine& line,
                                                  const std::string& from) const {
  const std::string name = replace_all(line.name, "\\", "/");
  const auto [first, last] = m_by_plain_name.equal_range(plain_name(name));
  if (first == last) {
    return std::nullopt;
  }
  const std::string near = beside(from, name);
  const auto closeness = [&](const Known& known) {
    const std::string folded = fold_name(known.sent_path);
    return std::tuple(known.sent_path == near, has_tail(known.sent_path, name),
                      folded == fold_name(near), has_tail(folded, fold_name(name)),
                      has_tail(folded, fold_name(base_name(name))),
                      common_folder(folder_of(from), known.path).size());
  };
  const Known* best = nullptr;
  for (auto entry = first; entry != last; ++entry) {
    const Known& known = entry->second;
    // <math.h> is the system's even beside a Math.h, but no system header ends in .hpp.
    const bool is_system =
        line.angled && extension_of(name) != ".hpp" && !has_tail(known.sent_path, name);
    if (known.path != from && !is_system &&
        (best == nullptr || closeness(known) > closeness(*best))) {
      best = &known;
    }
  }
  return best == nullptr ? std::nullopt : std::optional(best->path);
}

std::string mended_include(const IncludeLine& line, const std::string& from,
                           const std::optional<std::string>& meant,
                           const std::vector<std::string>& all_names) {
  std::string name = replace_all(line.name, "\\", "/");
  if (!meant) {
    const std::string lower = to_lower(name);
    return !is_system_header(name) && is_system_header(lower) ? lower : name;
  }
  // From Windows, "math.h" may mean an own Math.h. But not in a file that includes that too.
  if (is_system_header(name) && !has_tail(*meant, name) &&
      (line.angled || !contains(name, ".") ||
       (contains(name, "/") && !has_tail(fold_name(*meant), fold_name(name))) ||
       std::ranges::count(all_names, base_name(*meant), base_name) > 0)) {
    return name;
  }
  if (name == *meant || (!line.angled && beside(from, name) == *meant) ||
      (name == base_name(*meant) && is_header_name(name))) {
    return name;
  }
  return line.angled ? *meant
                     : fs::path("/" + *meant).lexically_relative("/" + folder_of(from)).string();
}

}  // namespace gradekit
