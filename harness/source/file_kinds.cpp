#include "harness/source/file_kinds.hpp"

#include <algorithm>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool ends_in_any(std::string_view path, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, extension_of(path)) > 0;
}

}  // namespace

std::string extension_of(std::string_view path) {
  const auto dot = path.find_last_of("./");
  return dot == std::string_view::npos || path[dot] == '/' ? "" : to_lower(path.substr(dot));
}

bool is_source_name(std::string_view path) {
  return ends_in_any(path, {".cpp", ".cc", ".cxx", ".c++", ".c"});
}

bool is_c_source_name(std::string_view path) {
  return path.ends_with(".c");
}

bool is_header_name(std::string_view path) {
  return ends_in_any(path, {".hpp", ".h", ".hh", ".hxx", ".h++", ".tpp", ".ipp", ".inl", ".tcc"});
}

bool is_code_name(std::string_view path) {
  return is_source_name(path) || is_header_name(path);
}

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
