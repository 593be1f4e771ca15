# Writes OUTPUT, a source file that holds each of FILES (paths from ROOT) as a string.
set(entries "")
foreach(file IN LISTS FILES)
  file(READ ${ROOT}/${file} hex HEX)
  file(SIZE ${ROOT}/${file} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "    {\"${file}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <span>
#include <string_view>
#include <utility>

namespace gradekit {
std::span<const std::pair<std::string_view, std::string_view>> embedded_files() {
  static constexpr std::pair<std::string_view, std::string_view> files[] = {
${entries}  };
  return files;
}
}
")
