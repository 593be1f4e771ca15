#include "grading/intake/submission.hpp"

#include "grading/intake/file_names.hpp"
#include "grading/intake/preparation.hpp"
#include "harness/util/error.hpp"

namespace gradekit {

Submission read_submission(const fs::path& path, const Assignment& assignment) {
  // The user named this path, so it alone may be a link.
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  if (error) {
    throw Error("cannot read {}: {}", path.string(), error.message());
  }
  const auto gather = [&](ReceivedFiles& received) {
    if (fs::is_directory(real)) {
      received.add_folder(real);
    } else {
      received.add_whole(file_on_disk(real, clean_path(path.filename().string()).value_or("file")));
    }
  };
  return prepare_submission(gather, assignment);
}

Submission receive_files(const FileSet& files, const Assignment& assignment) {
  const auto gather = [&](ReceivedFiles& received) {
    for (const auto& file : files) {
      received.add({file.first, [&file] { return file.second; }});
    }
  };
  return prepare_submission(gather, assignment);
}

}  // namespace gradekit
