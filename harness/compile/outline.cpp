#include "harness/compile/outline.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

// What follows an `=` outside all parentheses.
std::optional<std::string> initialiser_of(const std::string& declaration) {
  int depth = 0;
  for (std::size_t at = 0; at < declaration.size(); ++at) {
    depth += declaration[at] == '(' ? 1 : declaration[at] == ')' ? -1 : 0;
    if (depth == 0 && declaration[at] == '=' && !mentions(declaration, "operator")) {
      return declaration.substr(at + 1);
    }
  }
  return std::nullopt;
}

// Those outside every class and function, each on one line and with nothing between its braces.
std::vector<std::string> global_declarations(const std::string& code) {
  std::vector<std::string> declarations(1);
  int depth = 0;
  for (const char letter : code) {
    std::string& last = declarations.back();
    const bool opens_scope =
        letter == '{' && (mentions(last, "namespace") || mentions(last, "extern"));
    if (depth == 0 && (letter == ';' || letter == '}' || opens_scope)) {
      declarations.emplace_back();
    } else if (letter == '}' && --depth == 0) {
      const bool ends_function = contains(last, "(") && !initialiser_of(last) &&
                                 std::ranges::count(last, '(') == std::ranges::count(last, ')');
      last = ends_function ? "" : last + "{}";
    } else if (letter == '{') {
      ++depth;
    } else if (depth == 0) {
      last += letter == '\n' ? ' ' : letter;
    }
  }
  return declarations;
}

// As in `bool known = enrol(f)`, `int n = [] {...}()` or `static Entry<A> entry("a")`. A class's
// constructor is among the `functions`.
bool calls_any(const std::string& declaration, const std::set<std::string>& functions) {
  static const RE2 inert(R"(\b(?:constexpr|using|typedef|template)\b)");
  static const RE2 object(R"(\s*(?:(?:static|const|inline|struct|class)\s+)*(?:\w+::)*(\w+))"
                          R"((?:<.*>|\s|\{\})+\w+\s*(?:\{\}|\((.+)\))?\s*)");
  static const RE2 parameter(R"(^\s*(?:void|bool|char|int|long|double)\b|^[^,(\[]*\w[\s&*>]+\w)");
  if (RE2::PartialMatch(declaration, inert)) {
    return false;
  }
  if (const auto value = initialiser_of(declaration)) {
    return trim(*value).starts_with('[')
               ? trim(*value).ends_with(')')
               : contains(*value, "(") && std::ranges::any_of(words_of(*value), [&](auto& word) {
                   return functions.contains(word);
                 });
  }
  std::string type;
  std::string arguments;
  return RE2::FullMatch(declaration, object, &type, &arguments) && functions.contains(type) &&
         (mentions(arguments, "new") || !RE2::PartialMatch(arguments, parameter));
}

// Followed by the text of each macro that it uses outside its functions.
std::string outline_with_macros(const SourceTree& tree, const std::string& source) {
  static const RE2 not_code(R"(^\w+(?:\([^)]*\))?|\s*##\s*|[#\\])");
  const std::string outline = without_function_bodies(bare_code(tree.unconditional_code(source)));
  std::string macros;
  for (const std::string& path : tree.included_by(source)) {
    for (const Piece& piece : tree.pieces(path)) {
      if (piece.directive == "define" && !piece.macro_name().empty() &&
          mentions(outline, piece.macro_name())) {
        std::string text = piece.text;
        RE2::GlobalReplace(&text, not_code, "");
        macros += ';' + bare_code(text);
      }
    }
  }
  return outline + macros;
}

}  // namespace

std::string without_function_bodies(std::string code) {
  for (const FunctionBody& body : function_bodies(code)) {
    const std::size_t size = body.close - body.open - 1;
    code.replace(body.open + 1, size, size, ' ');
  }
  return code;
}

bool runs_uncalled(const SourceTree& tree, const std::string& source, const FileFilter& known) {
  static const RE2 attribute(R"((?:__attribute__\s*\(\(|gnu::)[^;{)]*(?:con|de)structor)");
  const std::string code = outline_with_macros(tree, source);
  if (const bool is_marked = RE2::PartialMatch(code, attribute);
      is_marked || is_c_source_name(source)) {
    return is_marked;
  }
  std::set<std::string> functions;
  for (const auto& [path, text] : tree.files()) {
    for (const FunctionBody& body : function_bodies(known(path) ? text : "")) {
      functions.insert(body.name);
    }
  }
  return std::ranges::any_of(global_declarations(code), [&](const std::string& declaration) {
    return calls_any(declaration, functions);
  });
}

}  // namespace gradekit
