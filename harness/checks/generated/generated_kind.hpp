#pragma once

#include <map>

#include "harness/checks/generated/generated_check.hpp"
#include "harness/workbench/check_kind.hpp"

namespace gradekit {

GeneratedCheck read_generated_check(const Table& entry, const AssignmentFile& file);
/// `table` is what the check was read from.
std::string generated_check_digest(const GeneratedCheck& check, const Table& table);
/// So that read_generated_check reads the same check from the handout.
void write_generated_check(const GeneratedCheck& check, const Table& table, const TomlWriter& entry,
                           HandoutWriter& handout, const BuildEnvironment& environment);

/// Checks with `generate` or `values`: the program must do what the reference does, on inputs that
/// are made from a description.
class GeneratedKind : public CheckKindBase<GeneratedKind> {
public:
  bool claims(const Table& entry) const override;
  void load(const Table& entry, const RubricItem& item, const AssignmentFile& file) override;
  std::string digest() const override;
  void prepare(BuildEnvironment& environment, const Workbench* reference) override;
  std::vector<Build> builds(const Workbench& submission, RubricItems items) const override;
  std::vector<Outcome> run(const Workbench& submission, RubricItems items,
                           RunContext& context) const override;
  std::optional<RepeatedRun> repeat(const Workbench& submission, const std::string& request,
                                    std::uint64_t seed) const override;
  void note_data(HandoutWriter& handout) const override;
  void write_handout(HandoutWriter& handout, const BuildEnvironment& environment) const override;

private:
  struct Entry : GeneratedCheck {
    Table table;
    /// A handout has one of these two.
    std::string machine_code;
    std::string recorded;
    std::optional<ReferenceAnswers> reference;
  };

  std::map<std::string, Entry> m_checks;
};

}  // namespace gradekit
