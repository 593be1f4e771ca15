#include "harness/checks/code/structure.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Subject = Rule::Subject;

// `do { } while (0)` never repeats. A lambda recurses through its own variable, or by being given
// itself.
constexpr const char* statement_commands =
    R"(let once hasCondition(ignoringImpCasts(anyOf(integerLiteral(equals(0)), cxxBoolLiteral(equals(false)))))
match stmt(own, anyOf(forStmt().bind("loop"), cxxForRangeStmt().bind("loop"), whileStmt().bind("loop"), doStmt(unless(once)).bind("loop"), gotoStmt().bind("goto"), labelStmt().bind("label")))
match varDecl(own, decl().bind("self"), hasInitializer(hasDescendant(lambdaExpr(hasDescendant(declRefExpr(to(equalsBoundNode("self"))).bind("recursive lambda"))))))
match callExpr(own, callee(expr(ignoringImplicit(declRefExpr(to(parmVarDecl().bind("self")))))), hasAnyArgument(ignoringImplicit(declRefExpr(to(equalsBoundNode("self")))))).bind("recursive lambda")
)";

constexpr const char* global_command =
    R"(let constant qualType(anyOf(isConstQualified(), references(isConstQualified())))
match varDecl(own, isDefinition(), hasGlobalStorage(), hasDeclContext(anyOf(translationUnitDecl(), namespaceDecl(), linkageSpecDecl())), unless(isConstexpr()), unless(hasType(hasCanonicalType(constant)))).bind("global")
)";

// A struct is plain data, and what a class keeps to itself may be open within it.
std::string data_command(const std::string& name) {
  const std::string record =
      name.empty() ? "isClass(), unless(isLambda()), unless(anyOf(isPrivate(), isProtected()))"
                   : fmt::format("hasName(\"{}\")", name);
  return fmt::format(
      "match cxxRecordDecl(own, isDefinition(), {1}).bind(\"class {0}\")\n"
      "match fieldDecl(own, unless(isPrivate()), hasDeclContext(cxxRecordDecl({1}))).bind(\"open "
      "{0}\")\n",
      name, record);
}

std::string callee_command(const std::string& name) {
  return fmt::format(
      "let named namedDecl(hasName(\"{0}\"))\n"
      "match expr(own, anyOf(declRefExpr(to(namedDecl(named, anyOf(functionDecl(), "
      "isExpansionInSystemHeader())))), memberExpr(member(functionDecl(named))), "
      "unresolvedLookupExpr(hasAnyDeclaration(namedDecl(anyOf(named, "
      "hasUnderlyingDecl(named))))))).bind(\"calls {0}\")\n",
      name);
}

std::string commands_for(const std::vector<Rule>& rules) {
  std::set<std::string> commands;
  for (const Rule& rule : rules) {
    if (rule.subject == Subject::mutable_global) {
      commands.insert(global_command);
    } else if (rule.subject == Subject::private_data) {
      commands.insert(data_command(rule.class_name));
    } else {
      commands.insert({CallGraph::commands(), statement_commands});
    }
    if (!rule.function.empty()) {
      commands.insert(fmt::format(
          "match functionDecl(own, isDefinition(), hasName(\"{0}\")).bind(\"function {0}\")\n",
          rule.function));
    }
    if (!rule.callee.empty()) {
      commands.insert(callee_command(rule.callee));
    }
  }
  return join({commands.begin(), commands.end()}, "");
}

// What follows "must".
std::string verb_of(const Rule& rule) {
  switch (rule.subject) {
    case Subject::recurse:
      return "use recursion";
    case Subject::loop:
      return "use a loop";
    case Subject::go_to:
      return "use goto";
    default:
      return "call " + rule.callee;
  }
}

int lines_of_code(const std::string& text, const SyntaxNode& function) {
  const std::vector<std::string> lines = split_lines(without_comments(text));
  int count = 0;
  for (int line = function.start.first; line <= function.end.first && line <= std::ssize(lines);
       ++line) {
    count += trim(lines[static_cast<std::size_t>(line) - 1]).empty() ? 0 : 1;
  }
  return count;
}

}  // namespace

Structure::Structure(const Inspection& code, const fs::path& tool, const std::vector<Rule>& rules)
    : m_code(code), m_matches(query_syntax(code, tool, commands_for(rules))), m_graph(m_matches) {}

Findings Structure::broken(const std::vector<Rule>& rules) const {
  Findings findings{.doubt = m_matches.doubt};
  std::set<std::tuple<std::string, int, std::string>> seen;
  for (const Rule& rule : rules) {
    for (LineNote& note : check(rule)) {
      if (seen.emplace(note.location.file, note.location.line, note.message).second) {
        findings.notes.push_back(std::move(note));
      }
    }
  }
  return findings;
}

Structure::Notes Structure::check(const Rule& rule) const {
  if (rule.subject == Subject::mutable_global || rule.subject == Subject::private_data) {
    return check_data(rule);
  }
  Functions functions;
  for (const SyntaxNode& node :
       m_matches.all(rule.function.empty() ? "definition" : "function " + rule.function)) {
    functions.merge(m_graph.around(node));
  }
  if (functions.empty() && !rule.function.empty()) {
    return {{{}, fmt::format("no function {} is defined", rule.function)}};
  }
  return rule.subject == Subject::length ? check_length(rule, functions)
                                         : check_behaviour(rule, functions);
}

Structure::Notes Structure::check_data(const Rule& rule) const {
  if (!rule.class_name.empty() && m_matches.all("class " + rule.class_name).empty()) {
    return {{{}, fmt::format("no class {} is defined", rule.class_name)}};
  }
  const bool is_global = rule.subject == Subject::mutable_global;
  Notes notes;
  for (const SyntaxNode& node : m_matches.all(is_global ? "global" : "open " + rule.class_name)) {
    if (m_code.was_written_by_student(node.location())) {
      notes.push_back({node.location(), is_global ? "a global variable must be const"
                                                  : "a data member must be private"});
    }
  }
  return notes;
}

Structure::Notes Structure::check_length(const Rule& rule, const Functions& functions) const {
  Notes notes;
  for (const std::size_t index : functions) {
    const auto& [node, name, type, is_method] = m_graph.functions()[index];
    bool has_own_line = false;
    for (int line = node.start.first; line <= node.end.first; ++line) {
      has_own_line = has_own_line || m_code.was_written_by_student({node.file, line});
    }
    const int lines = lines_of_code(m_code.own_files().at(node.file), node);
    if (has_own_line && lines > rule.max_lines) {
      notes.push_back({node.location(), fmt::format("{} has {} lines of code, and may have {}",
                                                    name, lines, rule.max_lines)});
    }
  }
  return notes;
}

Structure::Notes Structure::check_behaviour(const Rule& rule, const Functions& functions) const {
  const std::vector<SyntaxNode> found = occurrences(rule, functions);
  const std::string who = rule.function.empty() ? "your code" : rule.function;
  if (rule.is_required && found.empty()) {
    const Location place = rule.function.empty()
                               ? Location()
                               : m_graph.functions()[*functions.begin()].node.location();
    return {{place, fmt::format("{} must {}, and does not", who, verb_of(rule))}};
  }
  Notes notes;
  for (const SyntaxNode& node : found) {
    if (rule.is_required || !m_code.was_written_by_student(node.location())) {
      continue;
    }
    const Functions holders = m_graph.around(node);
    const bool is_in_helper = !holders.empty() && !functions.contains(*holders.begin());
    notes.push_back(
        {node.location(),
         fmt::format(
             "{} must not {}{}", who, verb_of(rule),
             is_in_helper ? ", even through " + m_graph.functions()[*holders.begin()].name : "")});
  }
  return notes;
}

std::vector<SyntaxNode> Structure::occurrences(const Rule& rule, const Functions& functions) const {
  const Calls calls = rule.is_required ? Calls::possible : Calls::certain;
  const Functions reached = m_graph.reached_from(functions, calls);
  std::vector<SyntaxNode> nodes = rule.subject == Subject::recurse
                                      ? m_matches.all("recursive lambda")
                                  : rule.subject == Subject::loop  ? loops()
                                  : rule.subject == Subject::go_to ? m_matches.all("goto")
                                                                   : calls_of(rule.callee, calls);
  std::erase_if(nodes, [&](const SyntaxNode& node) {
    return !rule.function.empty() &&
           std::ranges::none_of(m_graph.around(node),
                                [&](std::size_t holder) { return reached.contains(holder); });
  });
  if (rule.subject == Subject::recurse) {
    std::ranges::move(m_graph.recursive_calls(reached, calls), std::back_inserter(nodes));
  }
  return nodes;
}

// A goto that jumps back is a loop too.
std::vector<SyntaxNode> Structure::loops() const {
  std::vector<SyntaxNode> nodes = m_matches.all("loop");
  const std::vector<SyntaxNode> labels = m_matches.all("label");
  for (const SyntaxNode& jump : m_matches.all("goto")) {
    if (std::ranges::any_of(labels, [&](const SyntaxNode& label) {
          return label.start < jump.start && m_graph.around(label) == m_graph.around(jump) &&
                 trim(split(label.text, ':').front()) == called_name(jump);
        })) {
      nodes.push_back(jump);
    }
  }
  return nodes;
}

std::vector<SyntaxNode> Structure::calls_of(const std::string& callee, Calls calls) const {
  std::vector<SyntaxNode> nodes = m_matches.all("calls " + callee);
  for (const SyntaxNode& node : m_matches.all("member")) {
    // A name with no class before it means any method of that name.
    if (called_name(node) == (calls == Calls::possible ? split(callee, ':').back() : callee)) {
      nodes.push_back(node);
    }
  }
  return nodes;
}

}  // namespace gradekit
