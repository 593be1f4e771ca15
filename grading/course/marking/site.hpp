#pragma once

// What the marking server answers, apart from HTTP itself.

#include <map>
#include <mutex>
#include <string>

#include "grading/course/marking/open_class.hpp"

namespace gradekit {

struct SiteRequest {
  std::string method;
  std::string path;
  std::string host;  ///< These three are headers, and empty if absent
  std::string origin;
  std::string content_type;
  std::string body;
};

struct SiteReply {
  int status = 200;
  std::string content_type;
  std::string body;
};

/// Everything lies below /<secret>/. No path is opened on the disk: the pages are in memory,
/// and a submission and its files are asked for by its key. Any number of threads may share it.
class MarkingSite {
public:
  /// `view_library` is the text of mithril.js.
  explicit MarkingSite(const fs::path& results, std::string view_library = "");

  const std::string& secret() const { return m_secret; }
  SiteReply answer(const SiteRequest& request);
  /// Whether the folder's grades and pages lack some of its marks.
  bool grades_are_behind();

private:
  SiteReply get(const std::string& name, const std::string& argument);
  SiteReply edit(const std::string& body);

  std::string m_secret;
  FileSet m_assets;
  std::mutex m_mutex;
  OpenClass m_class;
  int m_compared_version = 0;
  bool m_is_behind = false;
};

}  // namespace gradekit
