#pragma once

#include <map>

#include "harness/checks/code/code_check.hpp"
#include "harness/checks/code/inspection.hpp"
#include "harness/workbench/check_kind.hpp"

namespace gradekit {

/// Checks of the code itself: compiler warnings, clang-tidy, clang-format and rules of structure.
/// They read the student's files, and run none of them.
class CodeKind : public CheckKindBase<CodeKind> {
public:
  bool claims(const Table& entry) const override;
  void load(const Table& entry, const RubricItem& item, const AssignmentFile& file) override;
  std::string digest() const override;
  void prepare(BuildEnvironment& environment, const Workbench* reference) override;
  Aspect aspect() const override { return Aspect::code; }
  std::vector<Outcome> run(const Workbench& submission, RubricItems items,
                           RunContext& context) const override;
  void write_handout(HandoutWriter& handout, const BuildEnvironment& environment) const override;

private:
  Outcome run_check(const std::string& id, const Workbench& submission,
                    const CheckRunner& others) const;
  Findings find(const CodeCheck& check, const Workbench& submission,
                const CheckRunner& others) const;

  std::map<std::string, CodeCheck> m_checks;
  std::map<std::string, std::string> m_where;  ///< Of each check, for errors
  FileSet m_stub;
  bool m_gives_grades = true;  ///< Only a student's handout may leave a check unchecked
  std::map<CodeCheck::Finder, fs::path> m_tools;
  /// Why each check that cannot run on this student's machine cannot.
  std::map<std::string, std::string> m_unchecked;
};

}  // namespace gradekit
