#include "harness/checks/memory/suspects.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Kind = Suspect::Kind;
using Words = std::set<std::string>;

// Debian's newer RE2 takes no std::string_view.
re2::StringPiece piece(std::string_view text) {
  return {text.data(), text.size()};
}

constexpr const char* number_type =
    R"((?:(?:unsigned|signed|short|long|int|char|bool|float|double|(?:std::)?(?:size|u?int\d+)_t))"
    R"(\b\s*)+)";

std::vector<std::string> all_matches(re2::StringPiece text, const RE2& pattern) {
  std::vector<std::string> found;
  for (std::string one; RE2::FindAndConsume(&text, pattern, &one);) {
    found.push_back(one);
  }
  return found;
}

// Where the text that starts at `from` first has one of `ends` outside any brackets.
std::size_t find_outside_brackets(std::string_view text, std::size_t from, std::string_view ends) {
  int depth = 0;
  for (; from < text.size() && (depth > 0 || ends.find(text[from]) == ends.npos); ++from) {
    const char letter = text[from];
    depth += letter == '(' || letter == '[' || letter == '{' ? 1 : 0;
    depth -= letter == ')' || letter == ']' || letter == '}' ? 1 : 0;
  }
  return from;
}

// Whether the first statement of `code` that names the variable passes it to a function.
bool is_first_an_argument(const std::string& name, std::string_view code) {
  const std::vector<std::size_t> places = find_mentions(code, name);
  if (places.empty()) {
    return false;
  }
  const std::string_view head = code.substr(0, code.find(';', places.front()));
  return RE2::PartialMatch(piece(head), R"([(,]\s*)" + name + R"(\s*[,)])");
}

class Scanner {
public:
  explicit Scanner(const FileSet& files) {
    for (const auto& [path, text] : files) {
      if (is_code_name(path)) {
        m_code[path] = bare_code(text);
        m_has_cpp = m_has_cpp || (is_source_name(path) && !is_c_source_name(path));
        m_has_c = m_has_c || is_c_source_name(path);
      }
    }
  }

  std::vector<Suspect> find(const std::string& interface) {
    static const RE2 listed(R"(GRADEKIT_CLASS\w*\((\w+))");
    static const RE2 allocated(R"(\bnew\s+(\w+))");
    std::ranges::copy(all_matches(interface, listed), std::inserter(m_on_heap, m_on_heap.end()));
    for (const auto& [path, code] : m_code) {
      std::ranges::copy(all_matches(code, allocated), std::inserter(m_on_heap, m_on_heap.end()));
    }
    for (const auto& [path, code] : m_code) {
      scan(path, code);
    }
    std::ranges::stable_sort(m_found, {}, [](const Suspect& suspect) {
      return std::tie(suspect.location.file, suspect.offset);
    });
    return m_found;
  }

private:
  struct Scope {
    std::optional<Kind> kind;  ///< Of what is declared in it. Globals start as zero
    std::string owner;
  };

  Scope scope_opened_by(std::string_view head) const {
    static const RE2 type(R"(\b(?:class|struct)\b\s*(\w*)[^()=<>]*(?::[^()=]*)?$)");
    static const RE2 other(R"(\b(?:namespace|extern|union|enum)\b[^()=]*$)");
    Scope scope{Kind::local};
    if (RE2::PartialMatch(piece(head), other)) {
      return {};
    }
    if (RE2::PartialMatch(piece(head), type, &scope.owner)) {
      // C has no way to give a member a value.
      scope.kind = m_has_cpp || !m_has_c ? std::optional(Kind::member) : std::nullopt;
    }
    return scope;
  }

  void scan(const std::string& path, std::string_view code) {
    std::vector<Scope> scopes(1);
    std::size_t start = 0;
    for (std::size_t end = 0; (end = code.find_first_of(";{}", start)) != code.npos;
         start = end + 1) {
      const std::string_view statement = code.substr(start, end - start);
      if (code[end] == '{') {
        scopes.push_back(scope_opened_by(statement));
      } else if (code[end] == '}' && scopes.size() > 1) {
        scopes.pop_back();
      } else if (scopes.back().kind) {
        read_declaration(path, statement, scopes.back());
      }
      // A brace may be an initializer's, so only what ends in ';' is known to have none.
      read_allocations(path, code.substr(start, end + 1 - start));
    }
  }

  void read_declaration(const std::string& path, std::string_view statement, const Scope& scope) {
    static const RE2 start(fmt::format(
        R"(\s*(?:(?:public|private|protected)\s*:\s*)*(?:for\s*\(\s*)?(?:({})|(struct\s+)?([\w:]+(?:<[\w\s,]*>)?)))",
        number_type));
    static const RE2 declarator(R"(\s*(\**)\s*([A-Za-z_]\w*)\s*((?:\[[^\]]+\]\s*)*))");
    static const Words keywords = {"return", "delete", "else", "goto", "throw", "case", "do"};
    re2::StringPiece rest = piece(statement);
    std::string number;
    std::string struct_word;
    std::string other;
    if (!RE2::Consume(&rest, start, &number, &struct_word, &other) || keywords.contains(other)) {
      return;
    }
    for (std::size_t from = statement.size() - rest.size(); from < statement.size();) {
      const std::size_t to = find_outside_brackets(statement, from, ",");
      const std::string_view part = trim_end(statement.substr(from, to - from));
      from = to + 1;
      Suspect suspect{*scope.kind};
      std::string stars;
      std::string bounds;
      if (!RE2::FullMatch(piece(part), declarator, &stars, &suspect.name, &bounds)) {
        continue;
      }
      const bool is_scalar = !number.empty() || !stars.empty();
      if (!is_scalar && !is_c_source_name(path)) {
        continue;
      }
      suspect.is_compound = !bounds.empty() || !is_scalar;
      suspect.is_bool = stars.empty() && number.starts_with("bool");
      suspect.is_likely = suspect.kind == Kind::local
                              ? suspect.is_compound
                              : constructor_forgets(scope.owner, suspect.name);
      const char* end = part.data() + part.size();
      suspect.is_lent = suspect.kind == Kind::local && !suspect.is_compound &&
                        !is_c_source_name(path) && is_first_an_argument(suspect.name, end);
      add(std::move(suspect), path, end);
    }
  }

  void read_allocations(const std::string& path, std::string_view statement) {
    static const RE2 allocation(fmt::format(
        R"((?:(\w+)\s*(?:\[[^\]]*\]\s*)*=\s*(?:\([^()]*\)\s*)?)?\b(?:(malloc)\s*\(|new\s+(?:{}|[\w:]+\s*\*)[\s*]*))",
        number_type));
    re2::StringPiece rest = piece(statement);
    std::string name;
    re2::StringPiece call;
    while (RE2::FindAndConsume(&rest, allocation, &name, &call)) {
      std::size_t end = statement.size() - rest.size();
      while (call.empty() && end < statement.size() && statement[end] == '[') {
        end = statement.find_first_not_of(white_space,
                                          find_outside_brackets(statement, end + 1, "]") + 1);
      }
      if (!call.empty()) {
        add({.kind = Kind::malloc_call, .name = name, .is_likely = true}, path, call.data());
      } else if (end < statement.size() && statement[end] != '(' && statement[end] != '{') {
        add({.kind = Kind::new_expression, .name = name, .is_likely = true}, path, &statement[end]);
      }
    }
  }

  void add(Suspect suspect, const std::string& path, const char* place) {
    constexpr std::size_t most_suspects = 500;
    const char* first = m_code.at(path).data();
    if (m_found.size() < most_suspects) {
      suspect.offset = static_cast<std::size_t>(place - first);
      suspect.location = {path, static_cast<int>(std::count(first, place, '\n')) + 1};
      m_found.push_back(std::move(suspect));
    }
  }

  // The words in every definition of a function of this name.
  const Words& words_in(const std::string& function) {
    static const RE2 word(R"((\w+))");
    static const RE2 head(R"(([~\w]+)\s*\([^(){};]*\)[\s\w]*(?::[^;]*?[)}]\s*)?\{)");
    for (auto file = m_code.begin(); !m_has_read_functions && file != m_code.end(); ++file) {
      const std::string_view code = file->second;
      re2::StringPiece rest = piece(code);
      for (re2::StringPiece name; RE2::FindAndConsume(&rest, head, &name);) {
        const auto from = static_cast<std::size_t>(name.data() - code.data());
        const std::size_t to = find_outside_brackets(code, code.size() - rest.size(), "}");
        Words& words = m_functions[std::string(name)];
        std::ranges::move(all_matches(piece(code.substr(from, to - from)), word),
                          std::inserter(words, words.end()));
        rest = piece(code.substr(to));
      }
    }
    m_has_read_functions = true;
    return m_functions[function];
  }

  // A plain struct with no constructor is usually given its values where it is made.
  bool constructor_forgets(const std::string& owner, const std::string& member) {
    const Words& words = words_in(owner);
    if (words.empty()) {
      return m_on_heap.contains(owner);
    }
    return std::ranges::none_of(
        words, [&](const std::string& called) { return words_in(called).contains(member); });
  }

  FileSet m_code;
  bool m_has_cpp = false;
  bool m_has_c = false;
  Words m_on_heap;
  std::map<std::string, Words> m_functions;
  bool m_has_read_functions = false;
  std::vector<Suspect> m_found;
};

// Valid in every version of C and of C++, save that members need C++11.
std::string initializer(const Suspect& suspect, Filling filling) {
  const int byte = filling == Filling::zero ? 0 : suspect.is_bool ? 1 : large_byte;
  if (suspect.kind == Kind::new_expression) {
    return "()";
  }
  if (suspect.kind == Kind::member) {
    return " = {}";
  }
  if (!suspect.is_compound) {
    return fmt::format(" = (__typeof__({})){}L", suspect.name, byte * 0x01010101);
  }
  return fmt::format(
      ", *gradekit_{0} __attribute__((unused)) = "
      "(__typeof__(gradekit_{0}))__builtin_memset(&{0}, {1}, sizeof {0})",
      suspect.name, byte);
}

}  // namespace

std::vector<Suspect> find_suspects(const FileSet& files, const std::string& interface) {
  return Scanner(files).find(interface);
}

FileSet with_values(FileSet files, std::span<const Suspect> suspects, Filling filling) {
  for (auto suspect = suspects.rbegin(); suspect != suspects.rend(); ++suspect) {
    std::string& text = files.at(suspect->location.file);
    if (suspect->kind == Kind::malloc_call) {
      const std::size_t arguments = text.find('(', suspect->offset) + 1;
      text.insert(arguments, "1, ").replace(suspect->offset, 1, "c");
    } else {
      text.insert(suspect->offset, initializer(*suspect, filling));
    }
  }
  return files;
}

}  // namespace gradekit
