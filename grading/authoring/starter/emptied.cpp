#include "grading/authoring/starter/emptied.hpp"

#include <algorithm>

#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

const std::string abort_statement = "__builtin_abort();";

// `head` is all that leads up to the function's brace.
std::string early_return(const std::string& head, const std::string& name, bool is_c) {
  const std::vector<std::size_t> places =
      find_mentions(head.substr(0, name == "operator" ? head.size() : head.find('(')), name);
  std::string type = head.substr(0, places.empty() ? 0 : places.back());
  for (const char* word : {"static", "inline", "extern", "virtual", "explicit", "constexpr",
                           "public", "protected", "private"}) {
    type = rename_in_code(type, word, "");
  }
  // Neither a template's parameters nor the class before the name are part of the type.
  std::string outer;
  int depth = 0;
  for (const char letter : type) {
    depth += letter == '<' ? 1 : 0;
    outer += depth == 0 ? letter : ' ';
    depth -= letter == '>' ? 1 : 0;
  }
  std::vector<std::string> words = words_of(outer);
  std::erase(words, "template");
  for (std::string_view rest = trim_end(outer, " \t\r\n~"); rest.ends_with("::") && !words.empty();
       words.pop_back()) {
    rest = trim_end(rest.substr(0, rest.rfind(words.back())));
  }
  const auto has = [&](const char* word) { return std::ranges::count(words, word) > 0; };
  if (contains(outer, "&") || has("auto") || has("decltype")) {
    return abort_statement;
  }
  if (contains(outer, "*") || name == "main") {
    return has("void") && name == "main" ? "return;" : "return 0;";
  }
  if (has("void") || (words.empty() && name != "operator")) {
    return "return;";
  }
  return is_c ? "return (" + join(words, " ") + "){0};" : "return {};";
}

// Braces also follow a member's name in a constructor's head, and `if` in a body that those hid.
bool is_whole_function(const std::string& head, const std::string& name) {
  const std::vector<std::string> last = words_of(head.substr(head.rfind(')') + 1));
  const bool ends_well = last.empty() || contains(head.substr(head.rfind(')') + 1), "->") ||
                         contains(" const noexcept override final try ", ' ' + last.back() + ' ');
  return ends_well && !contains(" if for while switch catch  ", ' ' + name + ' ');
}

}  // namespace

FileSet emptied(FileSet solution, Emptying way) {
  const std::vector<std::string> names = names_of(solution);
  const bool has_c = std::ranges::any_of(names, is_c_source_name);
  for (auto& [path, text] : solution) {
    if (!is_code_name(path)) {
      continue;
    }
    const std::string code = bare_code(text);
    const bool is_c =
        is_c_source_name(path) ||
        (path.ends_with(".h") && (has_c || !std::ranges::any_of(names, is_source_name)) &&
         !contains(code, "::") && !contains(code, "template") &&
         find_mentions(code, "class").empty());
    const std::vector<FunctionBody> bodies = function_bodies(text);
    for (auto body = bodies.rbegin(); body != bodies.rend(); ++body) {
      const std::size_t start = body->open == 0 ? 0 : code.find_last_of(";{}", body->open - 1) + 1;
      const std::string head = code.substr(start, body->open - start);
      if (is_whole_function(head, body->name)) {
        text.insert(body->open + 1, way == Emptying::aborts ? abort_statement
                                                            : early_return(head, body->name, is_c));
      }
    }
  }
  return solution;
}

}  // namespace gradekit
