#include "harness/toolchain/warnings.hpp"

#include <algorithm>
#include <tuple>

#include "harness/source/file_kinds.hpp"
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

// Without "-W", and without the "=" that g++ puts after an option that has levels.
std::string name_of(const CompilerMessage& warning) {
  const std::string& option = warning.option;
  return option.starts_with("-W") ? option.substr(2, option.find_first_of("=,") - 2) : "";
}

// Hiding a name is a mistake only if the new variable goes unused, as in a constructor that was
// meant to set a member.
bool hides_harmlessly(const CompilerMessage& warning, const std::vector<CompilerMessage>& all) {
  return warning.option == "-Wshadow" && std::ranges::none_of(all, [&](const auto& other) {
           return other.option.ends_with("-variable") &&
                  other.location.file == warning.location.file &&
                  other.location.line == warning.location.line;
         });
}

// The compiler goes by what it knows of a standard function, so the call works as it is meant to.
bool calls_known_function(const CompilerMessage& warning, const std::vector<CompilerMessage>& all) {
  return name_of(warning) == "implicit-function-declaration" &&
         (contains(warning.text, "library function") ||
          std::ranges::any_of(all, [&](const CompilerMessage& other) {
            const std::vector<std::string> parts = split(other.text, '\'');
            return name_of(other) == "builtin-declaration-mismatch" && parts.size() > 1 &&
                   contains(warning.text, '\'' + parts[1] + '\'');
          }));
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
  const std::vector<CompilerMessage> messages = read_messages(log);
  for (const CompilerMessage& warning : messages) {
    if (warning.is_error() || warning.location.file.empty()) {
      continue;
    }
    const std::string name = name_of(warning);
    if (build.warnings.size() < most_warnings && own(warning.location.file) &&
        contains(options_that_matter, ' ' + name + ' ') && !is_harmless(warning.text) &&
        !hides_harmlessly(warning, messages) && !calls_known_function(warning, messages)) {
      add_once(build.warnings,
               {warning.location, tidy_message(warning.text) + " [-W" + name + ']'});
    }
    if ((name.ends_with("return-type") ||
         (name == "main" && contains(warning.text, "return type"))) &&
        own(warning.location.file) && is_c_source_name(warning.location.file)) {
      add_once(build.maybe_unset, {warning.location, name.starts_with("main") ? "main" : ""});
    }
    for (const CompilerRemark& note : warning.notes) {
      const std::vector<std::string> parts = split(note.text, '\'');
      if (name.ends_with("uninitialized") && parts.size() == 3 && own(note.location.file) &&
          (note.text.ends_with("declared here") || note.text.starts_with("initialize the"))) {
        add_once(build.maybe_unset, {note.location, parts[1]});
      }
    }
  }
}

}  // namespace gradekit
