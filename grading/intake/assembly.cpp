#include "grading/intake/assembly.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/intake/file_names.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

void Assembly::note_mend(const std::string& mend, const std::string& path) {
  mended[mend].insert(base_name(path));
}

void Assembly::tell_of_mends() {
  for (const auto& [mend, names] : mended) {
    note(fmt::format("Mended {} in {}.", mend, name_some({names.begin(), names.end()})));
  }
}

bool can_be_stored(const std::string& path, const FileSet& others) {
  constexpr std::size_t longest_name = 240;
  for (std::string part = path; !part.empty(); part = folder_of(part)) {
    if (others.contains(part) || base_name(part).size() > longest_name) {
      return false;
    }
  }
  const auto below = others.lower_bound(path + '/');
  return below == others.end() || !lies_in(below->first, path);
}

bool Assembly::has_room_for(const std::string& path) {
  const bool room = can_be_stored(path, submission.files) && can_be_stored(path, rules.course);
  if (!room) {
    note(fmt::format("Ignored {}: its name is taken or too long.", abridge(path, 200)));
  }
  return room;
}

std::optional<std::string_view> foreign_format(std::string_view bytes, std::string_view text) {
  if (bytes.starts_with("%PDF")) {
    return "a PDF";
  }
  if (bytes.starts_with("{\\rtf") || bytes.starts_with("PK\3\4")) {
    return "a word processor's document or an archive";
  }
  // Compilers pass over a stray zero, such as one at the end.
  constexpr long most_zeros = 8;
  if (std::ranges::count(text, '\0') > most_zeros) {
    return "binary data or UTF-16 with no byte order mark";
  }
  return std::nullopt;
}

}  // namespace gradekit
