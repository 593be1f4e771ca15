#pragma once

#include <set>
#include <string>
#include <vector>

#include "harness/compile/builder.hpp"
#include "harness/compile/diagnostics.hpp"
#include "harness/compile/unit.hpp"

namespace gradekit {

/// All the files of one build, whose each one is, and which of them to compile.
class BuildPlan {
public:
  explicit BuildPlan(const BuildRequest& request);

  const BuildRequest& request() const { return m_request; }
  const SourceTree& tree() const { return m_tree; }
  const std::string& text_of(const std::string& path) const { return m_tree.files().at(path); }

  /// Whether it is the student's, and not the course's or a test.
  bool is_own(const std::string& path) const;
  FileFilter own() const;
  bool reaches_student(const std::string& source) const;
  /// By the assignment, or by the one program that is being built.
  bool is_asked_for(const std::string& path) const;
  bool seems_to_have_main(const std::string& source) const { return m_mains.contains(source); }
  bool is_included(const std::string& source) const;
  /// As a template's source is, which need not compile by itself.
  bool is_included_by_header(const std::string& source) const;

  /// In the order of linking, and all but the adapter. They refer to this plan.
  std::vector<Unit> units() const;

private:
  bool is_named(const std::string& name, const std::string& path) const;
  int rank_of(const std::string& source) const;
  Need need_for(const std::string& source) const;
  std::vector<Unit> submission_units() const;

  const BuildRequest& m_request;
  const BuildRules& m_rules;
  SourceTree m_tree;
  SourceTree m_support;
  std::set<std::string> m_mains;
  std::set<std::string> m_included_by_sources;
  std::set<std::string> m_included_by_headers;
  std::set<std::string> m_header_stems;
};

}  // namespace gradekit
