#include "harness/source/build_files.hpp"

#include "harness/source/file_kinds.hpp"

namespace gradekit {

bool is_makefile_name(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return name == "Makefile" || name == "makefile" || name == "GNUmakefile";
}

bool is_build_file_name(std::string_view path) {
  const std::string extension = extension_of(path);
  return is_makefile_name(path) || path.substr(path.rfind('/') + 1) == "CMakeLists.txt" ||
         extension == ".mk" || extension == ".cmake" || extension == ".sh";
}

}  // namespace gradekit
