#pragma once

#include <map>
#include <set>
#include <string>

#include "grading/course/classroom/class_manifest.hpp"
#include "harness/util/files.hpp"

namespace gradekit {

/// state/marks.json: what a results folder remembers about its marks, apart from them.
struct MarksLedger {
  /// The submissions of each action that the grades have taken in, so that its loss is noticed.
  std::map<std::string, std::set<std::string>> actions;
  /// The digest of the files of each submission digest so far. Sheets and format 1 name a version
  /// by the latter, which litter changes.
  std::map<std::string, std::string> sources;

  static fs::path file_in(const fs::path& results) { return results / "state/marks.json"; }
  /// Empty if there is none.
  static MarksLedger read(const fs::path& results);
  void write(const fs::path& results) const;
  void add_sources(const ClassManifest& manifest);
};

}  // namespace gradekit
