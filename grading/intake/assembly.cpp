#include "grading/intake/assembly.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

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

// An archive can hold what no disk can: a name too long, or a file where a folder is.
bool Assembly::has_room_for(const std::string& path) {
  constexpr std::size_t longest_name = 240;
  bool room = true;
  for (const FileSet* taken : {&std::as_const(submission.files), &rules.course}) {
    const auto below = taken->lower_bound(path + '/');
    room &= below == taken->end() || !lies_in(below->first, path);
    for (std::string part = path; !part.empty(); part = folder_of(part)) {
      room &= !taken->contains(part) && base_name(part).size() <= longest_name;
    }
  }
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
