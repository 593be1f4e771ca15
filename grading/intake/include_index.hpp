#pragma once

// #include lines as they work on the student's machine, which may not mind letter case or
// backslashes, and before a platform flattened the folders or renamed the files.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/source/includes.hpp"

namespace gradekit {

/// The files that an #include may mean.
class IncludeIndex {
public:
  void add(const std::string& path) { add(path, path); }
  /// A file that is now at `path`, and was sent as `sent_path`.
  void add(const std::string& path, const std::string& sent_path);

  /// The file that the author of `from` meant, if it is one of ours.
  std::optional<std::string> meant_by(const IncludeLine& line, const std::string& from) const;

private:
  struct Known {
    std::string path;
    std::string sent_path;
  };
  std::multimap<std::string, Known> m_by_plain_name;
};

/// What the line must name for the compiler to find `meant`, or a system header if that is empty.
/// The compiler looks beside `from`, at the top, and in every folder that has a header. A line that
/// works as written stays. `all_names` are of every #include in `from`.
std::string mended_include(const IncludeLine& line, const std::string& from,
                           const std::optional<std::string>& meant,
                           const std::vector<std::string>& all_names);

}  // namespace gradekit
