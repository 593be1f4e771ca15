#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "harness/tests/support/shell.hpp"

namespace gradekit {

/// A temporary folder in which a test runs the real command. Its assignment is `lab`.
class Lab {
public:
  /// `toml` follows the assignment's format, name and reference. `files` lie beside it, so the
  /// reference's start with "reference/".
  Lab(const std::string& toml, const FileSet& files);

  const fs::path& path() const { return m_folder.path(); }
  ShellResult run(const std::string& command) const { return shell(command, path()); }

  /// Makes these the only files of the folder `student`.
  void submit(const FileSet& files) const;
  /// Submits them, and returns the result of `gradekit check`. Throws if it prints none.
  nlohmann::json check(const FileSet& files, const std::string& options = "") const;

private:
  TempFolder m_folder;
};

/// The entry of a result's `checks` with this id. Throws if there is none.
nlohmann::json check_in(const nlohmann::json& result, const std::string& id);

}  // namespace gradekit
