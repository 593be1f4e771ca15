#include "grading/authoring/starter/starter.hpp"

#include "harness/installation/installation.hpp"
#include "harness/util/text.hpp"

namespace gradekit {

FileSet starter_files(const std::string& name) {
  FileSet files = resources_in("grading/authoring/starter/assets");
  files["assignment.toml"] = replace_all(files.at("assignment.toml"), "@NAME@", name);
  return files;
}

}  // namespace gradekit
