#include "harness/checks/code/code_check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Finder = CodeCheck::Finder;

const char* key_of(Finder finder) {
  return finder_keys[static_cast<std::size_t>(finder)];
}

Finder read_finder(const Table& entry) {
  const auto is_given = [&](const char* key) { return entry.has(key); };
  const auto* first = std::ranges::find_if(finder_keys, is_given);
  if (const auto* second = std::find_if(first + 1, std::end(finder_keys), is_given);
      second != std::end(finder_keys)) {
    entry.reject(*second, fmt::format("a check has either '{}' or '{}'; make it two checks", *first,
                                      *second));
  }
  return static_cast<Finder>(first - finder_keys);
}

std::vector<std::string> read_warning_flags(const Table& entry) {
  std::vector<std::string> flags = entry.texts("warnings");
  for (std::string& flag : flags) {
    const bool is_warning = flag.starts_with("-W") && !contains(flag, ",") && !contains(flag, " ");
    if (!is_warning && !flag.starts_with("-pedantic") && !flag.starts_with("-O")) {
      entry.reject("warnings", fmt::format("'{}' is not one warning flag; write a list such as "
                                           "[\"-Wall\", \"-Wextra\"]",
                                           flag));
    }
    // A Makefile's list may make them errors, and here they are counted.
    flag = replace_all(replace_all(flag, "-Werror=", "-W"), "-pedantic-errors", "-pedantic");
  }
  std::erase(flags, "-Werror");
  if (flags.empty()) {
    entry.reject("warnings", "'warnings' must turn some on, as [\"-Wall\"] does");
  }
  return flags;
}

}  // namespace

double CodeCheck::share_with(std::size_t findings) const {
  if (findings == 0) {
    return 1;
  }
  return per_finding && points > 0
             ? std::max(0.0, 1 - static_cast<double>(findings) * *per_finding / points)
             : 0;
}

CodeCheck read_code_check(const Table& entry, const RubricItem& item, const BaseFolder& home) {
  CodeCheck check{.finder = read_finder(entry), .points = item.points};
  if (check.finder == Finder::warnings) {
    check.warning_flags = read_warning_flags(entry);
  } else if (check.finder == Finder::rules) {
    std::ranges::transform(entry.tables("rules"), std::back_inserter(check.rules), read_rule);
    if (check.rules.empty()) {
      entry.reject("rules", "this check has no rules");
    }
  } else {
    check.settings = read_text(home.existing_file(entry, key_of(check.finder)));
  }
  if (entry.has("per_finding")) {
    check.per_finding = entry.number("per_finding");
    if (*check.per_finding <= 0) {
      entry.reject("per_finding", "'per_finding' is the points that each costs, so it is above 0");
    }
  }
  return check;
}

void write_code_check(const CodeCheck& check, const std::string& id, const TomlWriter& entry,
                      HandoutWriter& handout) {
  entry.set_texts("warnings", check.warning_flags);
  for (const Rule& rule : check.rules) {
    write_rule(rule, entry.append("rules"));
  }
  if (check.finder == Finder::clang_tidy || check.finder == Finder::clang_format) {
    entry.set_text(key_of(check.finder), handout.add_file("code/" + id + ".yaml", check.settings));
  }
  if (check.per_finding) {
    entry.set_number("per_finding", *check.per_finding);
  }
}

}  // namespace gradekit
