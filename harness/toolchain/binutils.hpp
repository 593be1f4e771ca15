#pragma once

// The one place that asks binutils about an object or a program. They come with the assembler and
// the linker, so any compiler has them, and they run confined, as what they read is a student's.

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/model/outcome.hpp"
#include "harness/toolchain/tool_runner.hpp"
#include "harness/toolchain/toolchain.hpp"

namespace gradekit {

/// A file is named by its path within the build, or else as the compiler recorded it.
class Binutils {
public:
  Binutils(const Toolchain& toolchain, const Confinement& confinement, const Limits& limits);

  /// By symbol, as far as the debug information tells. Throws an Error if nm fails.
  std::map<std::string, Location> definitions(const std::string& object) const;
  /// With `suffix` added to each of `symbols`. Throws an Error if objcopy fails.
  std::string renamed(const std::string& object, const std::set<std::string>& symbols,
                      const std::string& suffix) const;

  struct Call {
    Location location;
    std::string symbol;
  };
  /// For each address: its function, and then those into which that is inlined. Empty on failure.
  std::map<std::uint64_t, std::vector<Call>> calls_at(
      const fs::path& program, const std::set<std::uint64_t>& addresses) const;

  /// A function's last row has line 0.
  struct Row {
    std::string file;  ///< Without its folder
    int line = 0;
    std::uint64_t address = 0;
  };
  /// Empty on failure.
  std::vector<Row> line_table(const fs::path& program) const;

  /// An entry of the debug information, with its attributes as readelf words them.
  struct DebugEntry {
    int depth = 0;
    std::uint64_t offset = 0;
    std::string tag;                                ///< "variable", for DW_TAG_variable
    std::map<std::string, std::string> attributes;  ///< By "name", for DW_AT_name
  };
  /// Each comes before its children. Empty on failure.
  std::vector<DebugEntry> debug_entries(const fs::path& program) const;

private:
  ToolResult run(const std::string& name, const Arguments& arguments, const FileSet& files) const;

  fs::path m_folder;
  ToolRunner m_tools;
};

}  // namespace gradekit
