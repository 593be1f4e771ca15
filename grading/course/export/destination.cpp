#include "grading/course/export/destination.hpp"

#include <set>

#include "grading/course/classroom/results_folder.hpp"
#include "harness/util/digest.hpp"

namespace gradekit {
namespace {

std::string content_digest(const fs::path& path) {
  if (!fs::is_directory(path)) {
    return digest_of(try_read_file(path).value_or(""));
  }
  Digest digest;
  for (const fs::path& child :
       std::set<fs::path>(fs::directory_iterator(path), fs::directory_iterator())) {
    digest.add_bytes(digest_of(child.filename().string(), content_digest(child)));
  }
  return digest.hex();
}

fs::path seal_file(const fs::path& results, const std::string& name) {
  return results / "state/exported" / name;
}

}  // namespace

void clear_export(const fs::path& results, const std::string& name) {
  const fs::path path = results / "export" / name;
  if (fs::exists(path) && try_read_file(seal_file(results, name)) != content_digest(path)) {
    keep_edited(path);
  }
  remove_tree(path);
}

void seal_export(const fs::path& results, const std::string& name) {
  write_file(seal_file(results, name), content_digest(results / "export" / name));
}

}  // namespace gradekit
