#include "harness/locate/loop_finder.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "harness/source/definitions.hpp"
#include "harness/source/lexing.hpp"

namespace gradekit {
namespace {

struct Token {
  std::string_view text;
  int line = 0;
};

// Words, and every other character by itself.
std::vector<Token> tokens_of(std::string_view code) {
  std::vector<Token> tokens;
  int line = 1;
  for (std::size_t at = 0; at < code.size();) {
    std::size_t end = at + 1;
    while (is_name_character(code[at]) && end < code.size() && is_name_character(code[end])) {
      ++end;
    }
    line += code[at] == '\n' ? 1 : 0;
    if (std::isspace(static_cast<unsigned char>(code[at])) == 0) {
      tokens.push_back({code.substr(at, end - at), line});
    }
    at = end;
  }
  return tokens;
}

// The index of the token that ends what starts at `at`: a bracket's partner, or a semicolon.
std::size_t end_of(const std::vector<Token>& tokens, std::size_t at) {
  const bool is_bracket = at < tokens.size() && (tokens[at].text == "(" || tokens[at].text == "{");
  for (int depth = 0; at + 1 < tokens.size(); ++at) {
    const std::string_view text = tokens[at].text;
    depth += text == "(" || text == "{" ? 1 : text == ")" || text == "}" ? -1 : 0;
    const bool ends_statement = (text == ";" || text == "}") && tokens[at + 1].text != "else";
    if (depth <= 0 && (is_bracket || ends_statement)) {
      break;
    }
  }
  return std::min(at, tokens.size() - 1);
}

}  // namespace

std::optional<SourceLoop> loop_around(std::string_view source, LineRange lines) {
  const std::string code = bare_code(source);
  const std::vector<Token> tokens = tokens_of(code);
  for (std::size_t at = tokens.size(); at-- > 0;) {
    const auto [word, line] = tokens[at];
    if (line > lines.first || (word != "for" && word != "while" && word != "do")) {
      continue;
    }
    const std::size_t middle = end_of(tokens, at + 1);
    const int last = tokens[end_of(tokens, middle + 1)].line;
    if (last >= lines.last) {
      return SourceLoop{{line, last}, word == "do" ? last : line};
    }
  }
  return std::nullopt;
}

std::optional<Location> only_loop_within(const FileSet& sources, const std::string& function) {
  std::multimap<std::string, std::pair<Location, std::string>> bodies;
  for (const auto& [path, text] : sources) {
    const std::string code = bare_code(text);
    for (const FunctionBody& body : function_bodies(code)) {
      bodies.insert(
          {body.name, {{path, body.first_line}, code.substr(body.open, body.close - body.open)}});
    }
  }
  std::vector<Location> loops;
  for (std::vector<std::string> waiting{function}; !waiting.empty();) {
    const auto body = bodies.extract(waiting.back());
    if (body.empty()) {
      waiting.pop_back();
      continue;
    }
    const auto& [start, code] = body.mapped();
    for (const auto& [word, line] : tokens_of(code)) {
      waiting.emplace_back(word);
      if (word == "for" || word == "while") {
        loops.push_back({start.file, start.line + line - 1});
      }
    }
  }
  return loops.size() == 1 ? std::optional(loops.front()) : std::nullopt;
}

}  // namespace gradekit
