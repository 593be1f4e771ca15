#include "harness/installation/installation.hpp"

#include <link.h>

#include <span>
#include <utility>

#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"

namespace gradekit {

// Written by cmake/embed.cmake.
std::span<const std::pair<std::string_view, std::string_view>> embedded_files();

namespace {

// The linker's build id is among the program's notes, which are far quicker to read than it all.
int add_program_notes(dl_phdr_info* program, std::size_t /*size*/, void* digest) {
  for (const auto& segment : std::span(program->dlpi_phdr, program->dlpi_phnum)) {
    if (segment.p_type == PT_NOTE) {
      const auto* start = reinterpret_cast<const char*>(program->dlpi_addr + segment.p_vaddr);
      static_cast<Digest*>(digest)->add_bytes({start, segment.p_memsz});
    }
  }
  return 1;
}

}  // namespace

std::string_view gradekit_version() {
  return GRADEKIT_VERSION;
}

const std::string& gradekit_build_id() {
  static const std::string id = [] {
    Digest digest;
    dl_iterate_phdr(add_program_notes, &digest);
    return digest.hex();
  }();
  return id;
}

fs::path own_executable() {
  static const fs::path path = fs::read_symlink("/proc/self/exe");
  return path;
}

fs::path share_folder() {
  return own_executable().parent_path().parent_path() / "share/gradekit";
}

fs::path lib_folder() {
  return own_executable().parent_path().parent_path() / "lib/gradekit";
}

std::string_view resource(std::string_view path) {
  for (const auto& [name, bytes] : embedded_files()) {
    if (name == path) {
      return bytes;
    }
  }
  throw Error("this build of gradekit lacks {}", path);
}

FileSet resources_in(std::string_view folder) {
  const std::string prefix = std::string(folder) + '/';
  FileSet files;
  for (const auto& [name, bytes] : embedded_files()) {
    if (name.starts_with(prefix)) {
      files.emplace(name.substr(prefix.size()), bytes);
    }
  }
  return files;
}

}  // namespace gradekit
