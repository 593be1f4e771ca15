#include "harness/explain/statement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <set>
#include <utility>

#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

bool is_one_of(const std::string& token, std::string_view list) {
  return !token.empty() && contains(list, ' ' + token + ' ');
}

bool is_identifier(const std::string& token) {
  return !token.empty() && is_name_character(token[0]) &&
         std::isdigit(static_cast<unsigned char>(token[0])) == 0;
}

std::vector<Statement::Token> tokens_of(const std::string& code) {
  std::vector<Statement::Token> tokens;
  for (std::size_t at = 0, size = 1; at < code.size(); at += size) {
    size = is_one_of(code.substr(at, 2), " -> >> << == <= >= != && || ++ -- :: += -= *= /= %= ") &&
                   at + 1 < code.size()
               ? 2
               : 1;
    while (is_name_character(code[at]) && is_name_character(code[at + size])) {
      ++size;
    }
    if (std::isspace(static_cast<unsigned char>(code[at])) == 0) {
      tokens.push_back({code.substr(at, size), at});
    }
  }
  return tokens;
}

// Follows names, indexes and members, and works out indexes made of + - * / and brackets.
class PathReader {
public:
  PathReader(const Statement& statement, const VariableScope& scope, std::size_t start)
      : m_statement(statement), m_scope(scope), m_at(start) {}

  std::size_t position() const { return m_at; }

  std::optional<Use> path(int depth = 0) {
    const auto root = m_scope.find(next());
    if (!root) {
      return std::nullopt;
    }
    Use use{m_statement.at(m_at++), *root};
    while (use.is_whole && is_one_of(next(), " [ . -> ")) {
      if (m_scope.is_unset(use.object)) {
        use.is_whole = false;
        break;
      }
      const std::string& sign = m_statement.at(m_at++);
      std::optional<DataObject> part;
      std::string selector;
      if (sign != "[") {
        part = m_scope.member(use.object, next());
        selector = sign + next();
      } else if (const auto index = sum(depth + 1); index && next() == "]") {
        part = m_scope.element(use.object, *index);
        selector = '[' + std::to_string(*index) + ']';
      }
      use.is_whole = part.has_value();
      if (part) {
        use.text += selector;
        use.pointer = use.object.is(DebugType::Kind::pointer) ? use.object : use.pointer;
        use.object = *part;
        ++m_at;
      }
    }
    return use;
  }

private:
  using Value = std::optional<std::int64_t>;

  const std::string& next() const { return m_statement.at(m_at); }

  static Value if_small(Value value) {
    constexpr std::int64_t largest = 1 << 30;
    return value && *value > -largest && *value < largest ? value : std::nullopt;
  }

  Value operand(int depth) {
    constexpr int deepest = 8;
    if (depth > deepest || next().empty()) {
      return std::nullopt;
    }
    if (next() == "(") {
      ++m_at;
      const Value value = sum(depth + 1);
      return m_statement.at(m_at++) == ")" ? value : std::nullopt;
    }
    if (std::isdigit(static_cast<unsigned char>(next()[0])) != 0) {
      return if_small(std::strtoll(m_statement.at(m_at++).c_str(), nullptr, 0));
    }
    const auto use = path(depth);
    return use && use->is_whole && !m_scope.is_unset(use->object)
               ? if_small(m_scope.integer(use->object))
               : std::nullopt;
  }

  Value product(int depth) {
    Value value = operand(depth);
    while (value && is_one_of(next(), " * / % ")) {
      const std::string& sign = m_statement.at(m_at++);
      const Value right = operand(depth);
      if (!right || (sign != "*" && *right == 0)) {
        return std::nullopt;
      }
      value = if_small(sign == "*"   ? *value * *right
                       : sign == "/" ? *value / *right
                                     : *value % *right);
    }
    return value;
  }

  Value sum(int depth) {
    Value value = product(depth);
    while (value && is_one_of(next(), " + - ")) {
      const int sign = m_statement.at(m_at++) == "+" ? 1 : -1;
      const Value right = product(depth);
      value = right ? if_small(*value + sign * *right) : std::nullopt;
    }
    return value;
  }

  const Statement& m_statement;
  const VariableScope& m_scope;
  std::size_t m_at;
};

// It starts with two names, or with a name and the signs of a pointer or a template.
bool is_declaration(const Statement& statement) {
  const std::size_t start = statement.at(0) == "for" ? 2 : 0;
  return is_identifier(statement.at(start)) &&
         !is_one_of(statement.at(start), " return else case do delete throw if while ") &&
         (is_identifier(statement.at(start + 1)) ||
          (is_one_of(statement.at(start + 1), " * & ") && !statement.has("for")) ||
          (statement.at(start) == "std" && !statement.has("<<") && !statement.has(">>")));
}

// The tokens from `first` up to `end` name a variable. `depth` counts the brackets around them.
bool may_be_set(const Statement& statement, std::size_t first, std::size_t end, int depth) {
  const std::string& before = statement.at(first - 1);
  const std::string& after = statement.at(end);
  const bool is_declared =
      (is_identifier(before) && !is_one_of(before, " return else case do throw ")) ||
      (is_declaration(statement) && depth == 0 && is_one_of(before, " , * > ") &&
       (before == "," || !statement.has("=") || after == "="));
  const bool may_be_reference = statement.is_cpp && is_one_of(before, " ( , ") &&
                                is_one_of(after, " ) , ") && !statement.has("printf") &&
                                !is_one_of(statement.at(first - 2), " if while switch ");
  const bool is_bound = before == "=" && statement.at(first - 3) == "&";
  return is_declared || may_be_reference || is_bound || after == "=" || before == "&" ||
         (before == ">>" && statement.is_cpp);
}

// As `p` in "sizeof p", "sizeof(p[0])" or "sizeof(*p)".
bool is_only_measured(const Statement& statement, std::size_t index) {
  do {
    --index;
  } while (is_one_of(statement.at(index), " ( * "));
  return statement.at(index) == "sizeof";
}

}  // namespace

const std::string& Statement::at(std::size_t index) const {
  static const std::string nothing;
  return index < tokens.size() ? tokens[index].text : nothing;
}

bool Statement::has(std::string_view text) const {
  return std::ranges::count(tokens, text, &Token::text) > 0;
}

bool Statement::handles_strings() const {
  return std::ranges::any_of(tokens, [](const Token& token) {
    return is_one_of(
               token.text,
               " strlen strcmp strncmp strcasecmp strcpy strncpy strcat strncat strchr strrchr"
               " strstr strspn strcspn strdup strtok memcpy memmove memset memcmp atoi atof"
               " gets fgets puts fputs cin cout ") ||
           token.text.ends_with("printf") || token.text.ends_with("scanf");
  });
}

const std::string& Statement::keyword() const {
  std::size_t index = 0;
  while (is_one_of(at(index), " else std :: ")) {
    ++index;
  }
  return at(index);
}

std::size_t Statement::branches_up_to(std::size_t offset) const {
  return static_cast<std::size_t>(std::ranges::count_if(tokens, [&](const Token& token) {
    return token.offset <= offset &&
           (token.text == "&&" || token.text == "||" || token.text == "?");
  }));
}

std::vector<Use> uses_in(const Statement& statement, const VariableScope& scope) {
  if (statement.is_bare()) {
    return {};
  }
  std::vector<Use> uses;
  std::set<std::string> being_set;
  std::set<std::string> set;  // By an earlier part of the statement
  int depth = statement.at(0) == "for" ? -1 : 0;
  for (std::size_t i = 0; i < statement.tokens.size(); ++i) {
    const std::string& token = statement.at(i);
    depth += is_one_of(token, " ( [ ") ? 1 : is_one_of(token, " ) ] ") ? -1 : 0;
    if (is_one_of(token, " , ) && || ")) {
      set.merge(being_set);
    }
    if (!is_identifier(token) || is_one_of(statement.at(i - 1), " . -> :: ")) {
      continue;
    }
    PathReader reader(statement, scope, i);
    if (auto use = reader.path()) {
      const bool is_target = use->is_whole && may_be_set(statement, i, reader.position(), depth);
      use->is_read = !is_target && !set.contains(use->text) && !is_only_measured(statement, i);
      use->offset = statement.tokens[i].offset;
      if (is_target) {
        being_set.insert(use->text);
      }
      uses.push_back(std::move(*use));
    }
  }
  return uses;
}

std::string values_in(const Statement& statement, const VariableScope& scope, Moment moment,
                      bool with_unset) {
  constexpr std::size_t most_values = 6;
  std::vector<std::string> values;
  for (const Use& use : uses_in(statement, scope)) {
    const DataObject& object = use.object;
    if (moment == Moment::overrun && use.pointer &&
        (scope.is_unset(object) || contains(use.text, "["))) {
      continue;
    }
    const auto length = scope.length(object);
    const bool is_string = moment == Moment::test && use.is_whole && scope.is_c_string(object) &&
                           statement.handles_strings() && !statement.has("fgets") &&
                           !statement.has("scanf");
    std::string value;
    if (is_string && !scope.string_text(object).empty()) {
      value = " = " + scope.string_text(object);
    } else if (length && (!use.is_whole || object.is(DebugType::Kind::array))) {
      value = " has " + count_of(static_cast<std::size_t>(*length), "element");
    } else if (use.is_read && scope.is_unset(object)) {
      value = with_unset ? " is not set" : "";
    } else if (use.is_read && !object.is(DebugType::Kind::record) && !scope.text(object).empty()) {
      value = " = " + scope.text(object);
    }
    if (!value.empty() && values.size() < most_values &&
        std::ranges::count(values, use.text + value) == 0) {
      values.push_back(use.text + value);
    }
  }
  return join(values, ", ");
}

// A statement ends at ; { or }, and at the bracket that closes the head of an if, a while or a for.
const Statements::File& Statements::file(const std::string& name) {
  constexpr std::size_t most_tokens = 300;
  const auto [place, is_new] = m_files.try_emplace(name);
  File& made = place->second;
  if (!is_new || !m_sources.contains(name)) {
    return made;
  }
  const std::string code = bare_code(m_sources.at(name));
  for (std::size_t at = 0; at < code.size(); at = std::min(code.find('\n', at), code.size()) + 1) {
    made.line_starts.push_back(at);
  }
  Statement statement{.is_cpp = m_is_cpp};
  std::vector<bool> is_head;  // For each open bracket
  for (const Statement::Token& token : tokens_of(code)) {
    bool ends = is_one_of(token.text, " ; { } ");
    if (token.text == "(") {
      is_head.push_back(
          is_one_of(statement.at(statement.tokens.size() - 1), " if while for switch "));
    } else if (token.text == ")" && !is_head.empty()) {
      ends = is_head.back();
      is_head.pop_back();
    }
    statement.tokens.push_back(token);
    if (ends) {
      statement.is_in_head = !is_head.empty();
      statement.tokens.resize(statement.tokens.size() > most_tokens ? 0 : statement.tokens.size());
      made.statements[token.offset + 1] = std::exchange(statement, {.is_cpp = m_is_cpp});
    }
  }
  return made;
}

std::size_t Statements::offset_of(const Trace::Site& site) {
  const std::vector<std::size_t>& starts = file(site.location.file).line_starts;
  const auto line = static_cast<std::size_t>(site.location.line - 1);
  return line < starts.size()
             ? starts[line] + static_cast<std::size_t>(std::max(site.column, 1) - 1)
             : std::string::npos;
}

const Statement& Statements::at(const Trace::Site& site) {
  static const Statement none;
  const auto& statements = file(site.location.file).statements;
  const auto found = statements.upper_bound(offset_of(site));
  return found == statements.end() ? none : found->second;
}

}  // namespace gradekit
