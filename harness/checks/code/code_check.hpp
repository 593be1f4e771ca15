#pragma once

// One check of the code itself, as assignment.toml gives it.

#include <optional>
#include <string>
#include <vector>

#include "harness/checks/code/rule.hpp"
#include "harness/util/named_files.hpp"
#include "harness/workbench/handout_writer.hpp"

namespace gradekit {

struct CodeCheck {
  enum class Finder { warnings, clang_tidy, clang_format, rules };

  Finder finder = Finder::warnings;
  std::vector<std::string> warning_flags;
  std::string settings;  ///< The text of a .clang-tidy or a .clang-format
  std::vector<Rule> rules;
  double points = 0;
  std::optional<double> per_finding;  ///< Without it, any finding loses the check

  double share_with(std::size_t findings) const;
};

/// The key that makes a `[[check]]` one of these, in the order of Finder.
inline constexpr const char* finder_keys[] = {"warnings", "clang_tidy", "clang_format", "rules"};

CodeCheck read_code_check(const Table& entry, const RubricItem& item, const BaseFolder& home);
void write_code_check(const CodeCheck& check, const std::string& id, const TomlWriter& entry,
                      HandoutWriter& handout);

}  // namespace gradekit
