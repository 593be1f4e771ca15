#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/model/limits.hpp"
#include "harness/sandbox/confinement.hpp"
#include "harness/sandbox/launcher.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

struct ToolResult {
  bool succeeded = false;
  std::string product;  ///< The file named `product_name`, or else standard output
  std::string log;
  std::string broken_limit;  ///< Follows "The compiler": "used more than 40 s"
  std::string dependencies;  ///< The file named `dependencies_name`, if it wrote one
};

constexpr const char* product_name = "gradekit-product";
constexpr const char* dependencies_name = "gradekit-dependencies";

/// What every tool can read of gradekit's own, as seen from its working folder: the public
/// headers under include/, and the runtime under harness/sdk/runtime/.
constexpr const char* toolkit_path = "../toolkit";
/// The real path of that folder, which this makes on first use.
const fs::path& toolkit_folder();
/// Of the files that it starts with.
const std::string& toolkit_digest();

/// Runs compilers, linkers and the like on a private copy of their input.
class ToolRunner {
public:
  ToolRunner(Confinement confinement, const Limits& limits, Launch::Role role);

  /// Throws if the machine is at fault.
  ToolResult run(const fs::path& tool, const std::vector<std::string>& arguments,
                 const FileSet& files) const;

private:
  std::string broken_limit(const std::string& log) const;

  Confinement m_confinement;
  Limits m_limits;
  Launch::Role m_role;
};

/// Joins lists of arguments.
template <class... Lists>
std::vector<std::string> concatenate(const Lists&... lists) {
  std::vector<std::string> all;
  (all.insert(all.end(), lists.begin(), lists.end()), ...);
  return all;
}

using Arguments = std::vector<std::string>;

}  // namespace gradekit
