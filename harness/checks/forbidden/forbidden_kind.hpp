#pragma once

#include <map>

#include "harness/workbench/check_kind.hpp"

namespace gradekit {

/// Checks with `forbidden_headers` or `forbidden_symbols`: a use costs this check and no other.
class ForbiddenKind : public CheckKindBase<ForbiddenKind> {
public:
  bool claims(const Table& entry) const override;
  void load(const Table& entry, const RubricItem& item, const AssignmentFile& file) override;
  std::string digest() const override;
  Aspect aspect() const override { return Aspect::code; }
  std::vector<Outcome> run(const Workbench& submission, RubricItems items,
                           RunContext& context) const override;
  void write_handout(HandoutWriter& handout, const BuildEnvironment& environment) const override;

private:
  std::map<std::string, Forbidden> m_checks;
};

/// Reads the two keys, here or in `[build]`.
Forbidden read_forbidden(const Table& table);
void write_forbidden(const Forbidden& forbidden, const TomlWriter& table);

}  // namespace gradekit
