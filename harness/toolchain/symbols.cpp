#include "harness/toolchain/symbols.hpp"

#include <cxxabi.h>
#include <elf.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t size) {
  return offset <= bytes.size() ? bytes.substr(offset, size) : std::string_view();
}

// Zeros for what lies past the end.
template <class Record>
Record record_at(std::string_view table, std::size_t index) {
  Record record{};
  slice(table, index * sizeof record, sizeof record)
      .copy(reinterpret_cast<char*>(&record), sizeof record);
  return record;
}

void add_symbol(Symbols& symbols, const Elf64_Sym& symbol, std::string_view names) {
  constexpr std::size_t longest_name = 1 << 14;
  const std::string_view rest = slice(names, symbol.st_name, longest_name);
  const std::string name(rest.substr(0, rest.find('\0')));
  if (name.empty() || ELF64_ST_TYPE(symbol.st_info) == STT_FILE) {
    return;
  }
  const int binding = ELF64_ST_BIND(symbol.st_info);
  if (symbol.st_shndx == SHN_UNDEF) {
    symbols.needed.insert(name);
  } else if (binding == STB_LOCAL) {
    symbols.local.insert(name);
  } else {
    symbols.defined.insert(name);
    // AddressSanitizer adds markers of its own, which follow the variables that they mark.
    if (binding == STB_GLOBAL && symbol.st_shndx != SHN_COMMON && !contains(name, "__odr_asan")) {
      symbols.unique.insert(name);
    }
  }
}

}  // namespace

Symbols read_symbols(std::string_view object) {
  Symbols symbols;
  const auto header = record_at<Elf64_Ehdr>(object, 0);
  if (!object.starts_with(ELFMAG) || header.e_ident[EI_CLASS] != ELFCLASS64) {
    return symbols;
  }
  const std::string_view sections = slice(object, header.e_shoff, object.size());
  // With very many sections, the first one holds their number.
  const std::size_t count =
      header.e_shnum != 0 ? header.e_shnum : record_at<Elf64_Shdr>(sections, 0).sh_size;
  for (std::size_t i = 0; i < std::min(count, sections.size() / sizeof(Elf64_Shdr)); ++i) {
    const auto section = record_at<Elf64_Shdr>(sections, i);
    if (section.sh_type != SHT_SYMTAB) {
      continue;
    }
    const auto strings = record_at<Elf64_Shdr>(sections, section.sh_link);
    const std::string_view table = slice(object, section.sh_offset, section.sh_size);
    for (std::size_t j = 0; j < table.size() / sizeof(Elf64_Sym); ++j) {
      add_symbol(symbols, record_at<Elf64_Sym>(table, j),
                 slice(object, strings.sh_offset, strings.sh_size));
    }
  }
  return symbols;
}

std::string demangle(const std::string& symbol) {
  // A crafted name can take the demangler for ever, by referring to itself again and again.
  constexpr std::size_t longest = 1000;
  constexpr std::ptrdiff_t most_references = 24;
  if (!symbol.starts_with("_Z") || symbol.size() > longest ||
      std::ssize(split(symbol, 'S')) > 2 * most_references) {
    return symbol;
  }
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return name ? simplify_types(name.get()) : symbol;
}

std::string qualified_name(const std::string& symbol) {
  std::string name;
  int depth = 0;
  int parentheses = 0;
  for (const char c : replace_all(demangle(symbol), "(anonymous namespace)::", "")) {
    if (depth + parentheses == 0 && !name.empty() &&
        (c == '(' || (name.ends_with("operator") && c != ' ' && !is_name_character(c)))) {
      break;
    }
    // A result's type may hold an expression, in which '<' and '>' need not be pairs.
    parentheses += c == '(' ? 1 : 0;
    depth += c == '<' && parentheses == 0 ? 1 : 0;
    if (depth + parentheses == 0) {
      name = c == ' ' && !name.ends_with("operator") ? "" : name + c;
    }
    depth -= c == '>' && parentheses == 0 && depth > 0 ? 1 : 0;
    parentheses -= c == ')' && parentheses > 0 ? 1 : 0;
  }
  return name;
}

std::string last_name(const std::string& symbol) {
  const std::vector<std::string> words = words_of(qualified_name(symbol));
  if (std::ranges::count(words, "operator") > 0) {
    return "operator";
  }
  return words.empty() ? symbol : words.back();
}

std::string simplify_types(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> spellings[] = {
      {"__cxx11::", ""},
      {"[abi:cxx11]", ""},
      {"std::__1::", "std::"},
      {"basic_string<char, std::char_traits<char>, std::allocator<char> >", "string"},
      {"basic_string<char>", "string"},
      {"basic_ostream<char>", "ostream"},
      {"basic_istream<char>", "istream"},
  };
  std::string simple(text);
  for (const auto& [from, to] : spellings) {
    simple = replace_all(simple, from, to);
  }
  return simple;
}

}  // namespace gradekit
