#pragma once

#include <set>
#include <string>
#include <string_view>

namespace gradekit {

/// The names in an object file, as the linker knows them.
struct Symbols {
  std::set<std::string> defined;  ///< Those that other files can use
  std::set<std::string> unique;   ///< Of those, the ones that must not be defined twice
  std::set<std::string> local;
  std::set<std::string> needed;
};

/// Safe on any bytes. What is not a 64-bit ELF object has no symbols.
Symbols read_symbols(std::string_view object);

/// As the student wrote it, or unchanged if it is not a C++ name.
std::string demangle(const std::string& symbol);

/// "std::sort" for the symbol of void std::sort<int*>(int*, int*).
std::string qualified_name(const std::string& symbol);

/// The word that its definition must have: "push" for Stack::push, "Stack" for its destructor or
/// its virtual table, and "operator" for any operator.
std::string last_name(const std::string& symbol);

/// Rewrites the library's spellings of types, such as std::__cxx11::basic_string<char>.
std::string simplify_types(std::string_view text);

}  // namespace gradekit
