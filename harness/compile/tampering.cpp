#include "harness/compile/tampering.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/source/lexing.hpp"
#include "harness/source/source_tree.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// A sanitizer's function that the object replaces or misuses, or an empty string.
std::string misused_function(const Symbols& symbols) {
  constexpr std::string_view reserved[] = {"__asan_",      "__lsan_",        "__ubsan_",
                                           "__sanitizer_", "__interceptor_", "__wrap_main"};
  constexpr std::string_view switches[] = {"__asan_unpoison_memory", "__lsan_disable",
                                           "__lsan_ignore", "__lsan_register", "__sanitizer_set_"};
  const auto first_with = [](const std::set<std::string>& names, const auto& prefixes) {
    const auto found = std::ranges::find_if(names, [&](const std::string& name) {
      return !name.starts_with("__asan_global") &&  // clang's own
             std::ranges::any_of(prefixes, [&](auto prefix) { return name.starts_with(prefix); });
    });
    return found == names.end() ? std::string() : *found;
  };
  for (const std::string& name :
       {first_with(symbols.defined, reserved), first_with(symbols.local, reserved),
        first_with(symbols.needed, switches)}) {
    if (!name.empty()) {
      return name;
    }
  }
  return "";
}

}  // namespace

std::string sanitizer_exemption(std::string_view text) {
  for (const std::string name :
       {"no_sanitize", "no_sanitize_address", "no_sanitize_undefined", "no_sanitize_thread",
        "no_address_safety_analysis", "disable_sanitizer_instrumentation"}) {
    if (const std::string code = contains(text, name) ? without_comments(text) : "";
        mentions(code, name) || mentions(code, "__" + name + "__")) {
      return name;
    }
  }
  return "";
}

std::vector<Diagnostic> find_tampering(const Unit& unit, const FileFilter& own) {
  if (unit.kind == UnitKind::support) {
    return {};
  }
  std::vector<Diagnostic> found;
  if (const std::string name = misused_function(unit.symbols); !name.empty()) {
    found.push_back({{}, abridge(name, 100) + " belongs to the sanitizers"});
  }
  for (const std::string& file : unit.files) {
    if (!own(file)) {
      continue;
    }
    // Where the course's headers use these, the compiler cannot be told to refuse them.
    const std::string name = sanitizer_exemption(bare_code(unit.tree->files().at(file)));
    if (!name.empty()) {
      found.push_back({{}, fmt::format("{} uses the attribute {}", file, name)});
    }
    for (const Piece& piece : unit.tree->pieces(file)) {
      if (piece.directive == "undef" && piece.macro_name() == "_GLIBCXX_ASSERTIONS") {
        found.push_back({{file, piece.line}, "the library's assertions may not be switched off"});
      }
    }
  }
  return found;
}

}  // namespace gradekit
