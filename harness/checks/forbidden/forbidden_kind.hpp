#pragma once

#include <map>
#include <memory>

#include "harness/workbench/check_kind.hpp"

namespace gradekit {

class UnitTestKind;

/// Checks with `forbidden_headers` or `forbidden_symbols`: a use costs this check and no other.
class ForbiddenKind : public CheckKind {
public:
  /// A solution that is all templates is compiled only by `tests`.
  explicit ForbiddenKind(std::shared_ptr<const UnitTestKind> tests) : m_tests(std::move(tests)) {}

  bool claims(const Table& entry) const override;
  void load(const Table& entry, const RubricItem& item, const AssignmentFile& file) override;
  std::string digest() const override;
  BuildRole build_role() const override { return BuildRole::follows; }
  std::vector<Outcome> run(const Workbench& submission, RubricItems items,
                           RunContext& context) const override;
  void write_handout(HandoutWriter& handout, const Workshop& workshop) const override;

private:
  std::vector<Build> builds_of(const Workbench& submission) const;

  std::shared_ptr<const UnitTestKind> m_tests;
  std::map<std::string, Forbidden> m_checks;
};

/// Reads the two keys, here or in `[build]`.
Forbidden read_forbidden(const Table& table);
void write_forbidden(const Forbidden& forbidden, const TomlWriter& table);

}  // namespace gradekit
