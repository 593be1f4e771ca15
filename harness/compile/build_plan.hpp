#pragma once

#include <set>
#include <string>
#include <vector>

#include "harness/compile/builder.hpp"
#include "harness/compile/roles.hpp"
#include "harness/compile/unit.hpp"
#include "harness/toolchain/diagnostics.hpp"

namespace gradekit {

/// All the files of one build, whose each one is, and which of them to compile.
class BuildPlan {
public:
  explicit BuildPlan(const BuildRequest& request);

  const BuildRequest& request() const { return m_request; }
  const SourceTree& tree() const { return m_tree; }
  const std::string& text_of(const std::string& path) const { return m_tree.files().at(path); }

  /// Whether it is the student's, and not the course's or one of the instructor's tests.
  bool is_own(const std::string& path) const;
  FileFilter own() const;
  bool is_own_or_course(const std::string& path) const {
    return is_own(path) || m_rules.course.contains(path);
  }
  /// By the assignment, or by the one program that is being built.
  bool is_asked_for(const std::string& path) const;
  bool holds_tests(const std::string& path) const;
  /// These two go by names as well, and so only decide between files with a like claim.
  bool seems_like_tests(const std::string& path) const;
  bool is_put_aside(const std::string& path) const;
  /// As v1/list.c is of list.c.
  bool is_distant_namesake(const std::string& path) const {
    return m_distant_namesakes.contains(path);
  }

  /// In the order of linking, and all but the adapter. They refer to this plan.
  std::vector<Unit> units() const;
  /// Gives the submission's `units` their ranks, needs and order, by what is known of them so far.
  void arrange(std::vector<Unit>& units) const;
  /// Whether it is asked for, or is the file whose main should run.
  bool is_expected(const std::string& path) const;
  /// By the assignment's word, or by text that no #if or macro can change.
  bool plainly_has_main(const std::string& source) const;
  /// Whether nothing says which of two of the student's `units` is meant.
  bool are_rivals(const Unit& first, const Unit& second, const std::vector<Unit>& units) const;

private:
  bool is_named(const std::string& name, const std::string& path) const;
  std::set<std::string> distant_namesakes() const;
  bool surely_has_main(const std::string& source) const;
  int rank_of(const Unit& unit) const;
  Need need_for(const Unit& unit, const std::vector<Unit>& units) const;
  std::vector<Unit> submission_units() const;

  const BuildRequest& m_request;
  const BuildRules& m_rules;
  Roles m_roles;
  SourceTree m_tree;
  SourceTree m_support;
  std::set<std::string> m_header_stems;
  std::set<std::string> m_distant_namesakes;
  bool m_main_is_macro = false;
};

/// Whether another unit is made of this file too, as a template's source is part of its header.
bool is_included(const std::string& source, const std::vector<Unit>& units);

}  // namespace gradekit
