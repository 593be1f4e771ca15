#include "harness/tests/support/lab.hpp"

#include "harness/util/error.hpp"

namespace gradekit {

Lab::Lab(const std::string& toml, const FileSet& files) {
  write_folder(path() / "lab", files);
  write_file(path() / "lab/assignment.toml",
             "format = 1\nname = 'lab'\nreference = 'reference'\n" + toml);
}

void Lab::submit(const FileSet& files) const {
  remove_tree(path() / "student");
  write_folder(path() / "student", files);
}

nlohmann::json Lab::check(const FileSet& files, const std::string& options) const {
  submit(files);
  const ShellResult result =
      run("gradekit check student --assignment lab --format json " + options);
  if (result.out.empty()) {
    throw Error("gradekit check gave no result: {}", result.err);
  }
  return nlohmann::json::parse(result.out);
}

nlohmann::json check_in(const nlohmann::json& result, const std::string& id) {
  for (const nlohmann::json& check : result.at("checks")) {
    if (check.at("id") == id) {
      return check;
    }
  }
  throw Error("there is no check {} in {}", id, result.dump());
}

}  // namespace gradekit
