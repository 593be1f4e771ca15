#include "harness/compile/warnings.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t most_warnings = 30;

// As either compiler names them after a warning. Many are on without a flag.
constexpr std::string_view options_that_matter =
    " uninitialized init-self shadow"
    " parentheses empty-body misleading-indentation dangling-else logical-not-parentheses"
    " return-type main main-return-type return-local-addr return-stack-address"
    " unused-value unused-comparison sequence-point unsequenced infinite-recursion"
    " bool-compare tautological-compare tautological-overlap-compare"
    " tautological-constant-out-of-range-compare address string-compare array-compare"
    " div-by-zero division-by-zero overflow integer-overflow constant-conversion multichar"
    " format format-extra-args format-insufficient-args"
    " sizeof-array-argument sizeof-pointer-memaccess sizeof-pointer-div"
    " mismatched-new-delete delete-non-virtual-dtor delete-abstract-non-virtual-dtor"
    " implicit-function-declaration int-conversion incompatible-pointer-types ";

// These share an option with real mistakes, but are matters of style or harmless.
bool is_harmless(std::string_view message) {
  return contains(message, "around '&&' within") || contains(message, "around arithmetic in") ||
         contains(message, "' inside '") || contains(message, "unnecessary parentheses") ||
         contains(message, "zero-length") || contains(message, "ISO C") ||
         contains(message, "<anonymous>") || contains(message, "<unnamed>");
}

std::optional<LineNote> read_warning(const std::string& line) {
  constexpr std::string_view label = ": warning: ";
  const std::size_t start = line.find(label);
  const std::size_t option = line.rfind(" [-W");
  const auto place = leading_location(line);
  if (line.starts_with(' ') || !place || option == std::string::npos || start > option) {
    return std::nullopt;
  }
  const std::string name = line.substr(option + 4, line.find_first_of("=,]", option) - option - 4);
  const std::string message = line.substr(start + label.size(), option - start - label.size());
  if (!contains(options_that_matter, ' ' + name + ' ') || is_harmless(message)) {
    return std::nullopt;
  }
  return LineNote{*place, tidy_message(message) + " [-W" + name + ']'};
}

// The note under a warning about an unset variable, which points to its declaration.
std::optional<LineNote> read_declaration(const std::string& line) {
  const std::vector<std::string> parts = split(line, '\'');
  const auto place = leading_location(line);
  const bool declares =
      line.ends_with("declared here") || contains(line, "initialize the variable");
  if (!place || !declares || !contains(line, ": note: ") || parts.size() != 3) {
    return std::nullopt;
  }
  return LineNote{*place, parts[1]};
}

// Hiding a name is a mistake only if the new variable goes unused, as in a constructor that was
// meant to set a member.
bool hides_harmlessly(const LineNote& warning, const std::vector<std::string>& log) {
  return warning.message.ends_with("[-Wshadow]") &&
         std::ranges::none_of(log, [&](const std::string& line) {
           const auto place = line.ends_with("-variable]") ? leading_location(line) : std::nullopt;
           return place && place->file == warning.location.file &&
                  place->line == warning.location.line;
         });
}

void add_once(std::vector<LineNote>& notes, const LineNote& added) {
  const auto key = [](const LineNote& note) {
    return std::tie(note.location.file, note.location.line, note.message);
  };
  const auto place = std::ranges::lower_bound(notes, key(added), {}, key);
  if (place == notes.end() || key(*place) != key(added)) {
    notes.insert(place, added);
  }
}

}  // namespace

std::vector<std::string> warning_flags(bool is_clang, bool is_c) {
  if (is_clang) {
    return {"-Wall", "-Wshadow", "-Wconditional-uninitialized", "-Wtautological-overlap-compare"};
  }
  std::vector<std::string> flags = {"-Wuninitialized",
                                    "-Wmaybe-uninitialized",
                                    "-Winit-self",
                                    "-Wshadow",
                                    "-Wunused-variable",
                                    "-Wunused-but-set-variable",
                                    "-Wparentheses",
                                    "-Wempty-body",
                                    "-Wmisleading-indentation",
                                    "-Wlogical-not-parentheses",
                                    "-Wreturn-type",
                                    "-Wmain",
                                    "-Wunused-value",
                                    "-Wsequence-point",
                                    "-Wbool-compare",
                                    "-Wtautological-compare",
                                    "-Waddress",
                                    "-Wformat",
                                    "-Wsizeof-pointer-memaccess",
                                    "-Wsizeof-pointer-div"};
  if (is_c) {
    flags.emplace_back("-Wimplicit-function-declaration");
  } else {
    flags.insert(flags.end(), {"-Wmismatched-new-delete", "-Wdelete-non-virtual-dtor"});
  }
  return flags;
}

void add_warnings(Build& build, const std::string& log, const FileFilter& own) {
  bool is_about_unset = false;
  const std::vector<std::string> lines = split_lines(log);
  for (const std::string& line : lines) {
    if (contains(line, ": warning: ")) {
      is_about_unset = line.ends_with("uninitialized]");
    }
    const auto warning = read_warning(line);
    if (warning && own(warning->location.file) && build.warnings.size() < most_warnings &&
        !hides_harmlessly(*warning, lines)) {
      add_once(build.warnings, *warning);
    }
    const auto variable = is_about_unset ? read_declaration(line) : std::nullopt;
    if (variable && own(variable->location.file)) {
      add_once(build.maybe_unset, *variable);
    }
  }
}

}  // namespace gradekit
