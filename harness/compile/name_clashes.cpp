#include "harness/compile/name_clashes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "harness/source/definitions.hpp"
#include "harness/source/lexing.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// "size" for "redefinition of 'const int size [3]'". Empty if the error is no clash.
std::string clashing_name(const std::string& message) {
  constexpr std::array signs = {"redefinition of", "redeclared",        "conflicting declaration",
                                "conflicts with",  "ambiguating",       "is ambiguous",
                                "later 'static'",  "follows non-static"};
  const std::vector<std::string> parts = split(message, '\'');
  if (parts.size() < 3 ||
      std::ranges::none_of(signs, [&](const char* sign) { return contains(message, sign); })) {
    return "";
  }
  const auto words = words_of(parts[1].substr(0, parts[1].find_first_of("([")));
  return words.empty() ? "" : words.back();
}

bool is_test(const std::string& path) {
  return path.starts_with(test_folder);
}

// Not merely uses it: an ambiguous call may be to two functions of the student's.
bool test_declares(const Diagnostic& error) {
  return contains(error.message, "is ambiguous")
             ? contains(error.excerpt, '\n' + std::string(test_folder))
             : is_test(error.location.file);
}

// An operator cannot be renamed. As a template, the test's gives way to the student's.
void yield_operator(const Diagnostic& error, Untangled& untangled) {
  const Location& place = error.location;
  if (!error.message.starts_with("redefinition") || !untangled.tests.files.contains(place.file)) {
    return;
  }
  std::string& text = untangled.tests.files[place.file];
  std::vector<std::string> lines = split(text, '\n');
  if (place.line >= 1 && place.line <= std::ssize(lines)) {
    lines[static_cast<std::size_t>(place.line) - 1].insert(0, "template <class = void> ");
  }
  text = join(lines, "\n");
  if (!contains(error.message, "operator<<")) {
    untangled.needs_person =
        "The submission defines an operator that a test defines too, and the tests ran with the "
        "submission's.";
  }
}

}  // namespace

std::optional<Untangled> untangle_names(const FileSet& files, const TestSuite& tests,
                                        const std::vector<TracedError>& errors) {
  Untangled untangled{files, tests};
  std::set<std::string> renamed;
  for (const TracedError& error : errors) {
    const std::string name = clashing_name(error.diagnostic.message);
    if (name == "operator") {
      yield_operator(error.diagnostic, untangled);
    }
    if (name.empty() || name == "operator" || renamed.contains(name)) {
      continue;
    }
    const bool tests_use_it = std::ranges::any_of(tests.files, [&](const auto& file) {
      return is_test(file.first) && mentions(bare_code(file.second), name);
    });
    const bool is_helper = test_declares(error.diagnostic);
    if (!is_helper && tests_use_it) {
      continue;
    }
    renamed.insert(name);
    for (auto& [path, text] : is_helper ? untangled.tests.files : untangled.files) {
      text = is_helper && !is_test(path) ? text : rename_in_code(text, name, name + '_');
    }
    if (!is_helper) {
      untangled.notes.push_back(fmt::format(
          "A library that the tests include also has the name '{0}', so yours was taken as '{0}_' "
          "for them.",
          name));
    }
  }
  const bool is_same = untangled.files == files && untangled.tests.files == tests.files;
  return is_same ? std::nullopt : std::optional(std::move(untangled));
}

}  // namespace gradekit
