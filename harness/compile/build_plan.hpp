#pragma once

#include <set>
#include <string>
#include <vector>

#include "harness/compile/builder.hpp"
#include "harness/compile/unit.hpp"

namespace gradekit {

/// All the files of one build, whose each one is, and which of them to compile.
class BuildPlan {
public:
  explicit BuildPlan(const BuildRequest& request);

  const SourceTree& tree() const { return m_tree; }

  /// Whether it is the student's, and not the course's or a test.
  bool is_own(const std::string& path) const;
  bool reaches_student(const std::string& source) const;
  bool is_included(const std::string& source) const;
  /// As a template's source is, which need not compile by itself.
  bool is_included_by_header(const std::string& source) const;

  /// In the order of linking, and all but the adapter. They refer to this plan.
  std::vector<Unit> units() const;

private:
  bool is_asked_for(const std::string& path) const;
  std::vector<Unit> submission_units() const;

  const BuildRequest& m_request;
  const BuildRules& m_rules;
  SourceTree m_tree;
  SourceTree m_support;
  std::set<std::string> m_included_by_sources;
  std::set<std::string> m_included_by_headers;
};

}  // namespace gradekit
