#include "harness/checks/code/structure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "harness/source/lexing.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Subject = Rule::Subject;

// `do { } while (0)` never repeats. A lambda recurses through its own variable, or by being given
// itself.
constexpr const char* statement_commands =
    R"(let once hasCondition(ignoringImpCasts(anyOf(integerLiteral(equals(0)), cxxBoolLiteral(equals(false)))))
match stmt(own, anyOf(forStmt(), cxxForRangeStmt(), whileStmt(), doStmt(unless(once))), held).bind("loop")
match stmt(own, anyOf(gotoStmt().bind("goto"), labelStmt().bind("label")), held).bind("name")
match varDecl(own, decl().bind("self"), hasInitializer(hasDescendant(lambdaExpr(hasDescendant(declRefExpr(to(equalsBoundNode("self")), held).bind("recursive lambda"))))))
match callExpr(own, callee(expr(ignoringImplicit(declRefExpr(to(parmVarDecl().bind("self")))))), hasAnyArgument(ignoringImplicit(declRefExpr(to(equalsBoundNode("self"))))), held).bind("recursive lambda")
enable output dump
match stmt(own, anyOf(gotoStmt(), labelStmt())).bind("dumped")
disable output dump
)";

constexpr const char* global_command =
    R"(let constant qualType(anyOf(isConstQualified(), references(isConstQualified())))
match varDecl(own, isDefinition(), hasGlobalStorage(), hasDeclContext(anyOf(translationUnitDecl(), namespaceDecl(), linkageSpecDecl())), unless(isConstexpr()), unless(hasType(hasCanonicalType(constant)))).bind("global")
match varDecl(own, hasGlobalStorage(), hasType(hasCanonicalType(pointerType()))).bind("global pointer")
)";

// A struct is plain data, and what a class keeps to itself may be open within it.
std::string data_command(const std::string& name) {
  const std::string record =
      name.empty() ? "isClass(), unless(isLambda()), unless(anyOf(isPrivate(), isProtected()))"
                   : matcher_for_name(name);
  return fmt::format(
      "match cxxRecordDecl(own, isDefinition(), {1}).bind(\"class {0}\")\n"
      "match fieldDecl(own, unless(isPrivate()), hasDeclContext(cxxRecordDecl({1}))).bind(\"open "
      "{0}\")\n",
      name, record);
}

// A method is also known by the class of its object, which may inherit it or depend on a template's
// parameter. Where that class is unknown, any method of the name may be the one.
std::string callee_command(const std::string& name) {
  const auto [scope, last] = split_name(name);
  return fmt::format(
      R"(let named {1}
let owner qualType(anyOf(hasDeclaration({3}), hasCanonicalType(hasDeclaration({3}))))
let object expr({4})
let candidate hasAnyDeclaration(namedDecl(anyOf(named, hasUnderlyingDecl(named))))
let dependent cxxDependentScopeMemberExpr(hasMemberName("{2}"))
match expr(own, anyOf(declRefExpr(to(namedDecl(named, anyOf(functionDecl(), isExpansionInSystemHeader())))), memberExpr(member(functionDecl(named))), memberExpr(member(functionDecl(hasName("{2}"))), hasObjectExpression(object)), unresolvedLookupExpr(candidate), unresolvedMemberExpr(candidate), cxxDependentScopeMemberExpr(dependent, {5})), held).bind("calls {0}")
match expr(own, dependent, held).bind("may call {0}")
)",
      name, matcher_for_name(name), last, matcher_for_name(scope.empty() ? name : scope),
      scope.empty() ? "unless(expr())"
                    : "ignoringImpCasts(hasType(qualType(anyOf(owner, pointsTo(owner)))))",
      name == last ? "expr()" : "hasObjectExpression(object)");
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
      commands.insert(
          fmt::format("match functionDecl(own, isDefinition(), {}).bind(\"function {}\")\n",
                      matcher_for_name(rule.function), rule.function));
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
  if (m_matches.failure) {
    return {.failure = m_matches.failure};
  }
  Findings findings;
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
  const std::string name = rule.function.empty() ? "definition" : "function " + rule.function;
  for (const SyntaxMatch& match : m_matches.with(name)) {
    functions.merge(m_graph.bound(match, name));
  }
  if (functions.empty() && !rule.function.empty()) {
    return {{{}, fmt::format("no function {} is defined", rule.function)}};
  }
  return rule.subject == Subject::length ? check_length(rule, functions)
                                         : check_behaviour(rule, functions);
}

Structure::Notes Structure::check_data(const Rule& rule) const {
  if (!rule.class_name.empty() && all("class " + rule.class_name).empty()) {
    return {{{}, fmt::format("no class {} is defined", rule.class_name)}};
  }
  const bool is_global = rule.subject == Subject::mutable_global;
  std::set<SyntaxNode::Key> pointers;
  for (const auto& [node, holder] : all("global pointer")) {
    pointers.insert(node.key());
  }
  Notes notes;
  for (const auto& [node, holder] : all(is_global ? "global" : "open " + rule.class_name)) {
    if (m_code.was_written_by_student(node.location())) {
      const bool is_pointer = is_global && pointers.contains(node.key());
      notes.push_back({node.location(),
                       is_pointer
                           ? "a global pointer must itself be const, as in const char *const NAME"
                       : is_global ? "a global variable must be const"
                                   : "a data member must be private"});
    }
  }
  return notes;
}

Structure::Notes Structure::check_length(const Rule& rule, const Functions& functions) const {
  Notes notes;
  for (const std::size_t index : functions) {
    const auto& [node, name, type] = m_graph.functions()[index];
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
  const Occurrences found = occurrences(rule, functions);
  const std::string who = rule.function.empty() ? "your code" : rule.function;
  if (rule.is_required && found.empty()) {
    const Location place = rule.function.empty()
                               ? Location()
                               : m_graph.functions()[*functions.begin()].node.location();
    return {{place, fmt::format("{} must {}, and does not", who, verb_of(rule))}};
  }
  Notes notes;
  for (const auto& [node, holders] : found) {
    if (rule.is_required || !m_code.was_written_by_student(node.location())) {
      continue;
    }
    const bool is_in_helper = !holders.empty() && !functions.contains(*holders.begin());
    notes.push_back(
        {node.location(),
         fmt::format(
             "{} must not {}{}", who, verb_of(rule),
             is_in_helper ? ", even through " + m_graph.functions()[*holders.begin()].name : "")});
  }
  return notes;
}

Structure::Occurrences Structure::occurrences(const Rule& rule, const Functions& functions) const {
  const Calls calls = rule.is_required ? Calls::possible : Calls::certain;
  const Functions reached = m_graph.reached_from(functions, calls);
  Occurrences found;
  const auto add = [&](const Occurrences& more) {
    std::ranges::copy_if(more, std::back_inserter(found), [&](const auto& one) {
      return rule.function.empty() ||
             (!one.holder.empty() && reached.contains(*one.holder.begin()));
    });
  };
  if (rule.subject == Subject::recurse) {
    add(all("recursive lambda"));
    add(m_graph.recursive_calls(reached, calls));
  } else if (rule.subject == Subject::loop) {
    add(all("loop"));
    add(gotos_that_jump_back());
  } else if (rule.subject == Subject::go_to) {
    add(all("goto"));
  } else {
    add(all("calls " + rule.callee));
    add(calls == Calls::possible ? all("may call " + rule.callee) : Occurrences());
  }
  return found;
}

Structure::Occurrences Structure::all(const std::string& name) const {
  Occurrences found;
  for (const SyntaxMatch& match : m_matches.with(name)) {
    found.push_back({match.at(name), m_graph.bound(match)});
  }
  return found;
}

Structure::Occurrences Structure::gotos_that_jump_back() const {
  const std::vector<SyntaxMatch> labels = m_matches.with("label");
  Occurrences found;
  for (const SyntaxMatch& match : m_matches.with("goto")) {
    const SyntaxNode& jump = match.at("name");
    if (std::ranges::any_of(labels, [&](const SyntaxMatch& other) {
          const SyntaxNode& label = other.at("name");
          return m_graph.bound(other) == m_graph.bound(match) && label.name() == jump.name() &&
                 std::tie(label.start, label.in_macros) < std::tie(jump.start, jump.in_macros);
        })) {
      found.push_back({jump, m_graph.bound(match)});
    }
  }
  return found;
}

}  // namespace gradekit
