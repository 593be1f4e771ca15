#include "harness/checks/code/call_graph.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Place = SyntaxNode::Key;

// From a dump such as: CXXMethodDecl 0x2 parent 0x9 prev 0x1 <a.cpp:9:1, col:43> col:8 f 'int ()'
CallGraph::Function describe(const SyntaxNode& node) {
  static const RE2 type(R"(> .*? '([^']*)')");
  CallGraph::Function function{node, node.name()};
  RE2::PartialMatch(node.summary, type, &function.type);
  return function;
}

// Every declaration of a function, and for each the one before it. A call names any one of them.
class Declarations {
public:
  explicit Declarations(const SyntaxMatches& matches) {
    static const RE2 addresses(R"(^\w+Decl (0x\w+)(?: parent 0x\w+)?(?: prev (0x\w+))?)");
    for (const std::vector<SyntaxMatch>& unit : matches.by_unit) {
      std::map<std::string, Place> by_address;
      for (const SyntaxMatch& match : unit) {
        const auto found = match.find("dumped");
        std::string address;
        std::string previous;
        if (found == match.end() ||
            !RE2::PartialMatch(found->second.summary, addresses, &address, &previous)) {
          continue;
        }
        const Place place = by_address[address] = found->second.key();
        m_functions.emplace(place, describe(found->second));
        if (const auto before = by_address.find(previous); before != by_address.end()) {
          join(place, before->second);
        }
      }
    }
  }

  const CallGraph::Function* at(const Place& place) const {
    const auto found = m_functions.find(place);
    return found == m_functions.end() ? nullptr : &found->second;
  }

  /// Equal for all the declarations of one function.
  Place first_of(Place place) const {
    while (m_earlier.contains(place)) {
      place = m_earlier.at(place);
    }
    return place;
  }

private:
  void join(const Place& later, const Place& earlier) {
    if (first_of(later) != first_of(earlier)) {
      m_earlier.emplace(first_of(later), first_of(earlier));
    }
  }

  std::map<Place, CallGraph::Function> m_functions;
  std::map<Place, Place> m_earlier;
};

template <class Test>
CallGraph::Functions those(const std::vector<CallGraph::Function>& functions, const Test& test) {
  CallGraph::Functions found;
  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (test(functions[i])) {
      found.insert(i);
    }
  }
  return found;
}

}  // namespace

// Within a template, which function a name means is not known until the template is used. Such a
// call is "sure" if the name can only be the student's: `items.size()` within their own `size` is
// no recursion.
std::string CallGraph::commands() {
  return R"(let target functionDecl(own).bind("callee")
match expr(own, anyOf(declRefExpr(to(target)), memberExpr(member(target)), cxxConstructExpr(hasDeclaration(target))), held).bind("call")
let ours namedDecl(own, anyOf(functionDecl(), functionTemplateDecl()))
let lookup unresolvedLookupExpr(anyOf(hasAnyDeclaration(namedDecl(own)), unless(hasAnyDeclaration(namedDecl()))))
let overloaded unresolvedMemberExpr(hasAnyDeclaration(namedDecl(own, anyOf(functionDecl().bind("name"), functionTemplateDecl(has(functionDecl().bind("name")))))))
let sure expr(anyOf(unresolvedLookupExpr(hasAnyDeclaration(ours), unless(hasAnyDeclaration(namedDecl(unless(ours))))), cxxDependentScopeMemberExpr(hasObjectExpression(cxxThisExpr())), unresolvedMemberExpr(unless(hasObjectExpression(expr(unless(cxxThisExpr())))))))
match callExpr(own, callee(expr(anyOf(expr(anyOf(lookup, cxxDependentScopeMemberExpr())).bind("name"), overloaded), optionally(expr(sure).bind("sure")))), held).bind("call by name")
match functionDecl(own, isDefinition(), unless(isImplicit()), function, unless(isInstantiated()), held).bind("definition")
enable output dump
match functionDecl(own, unless(isImplicit()), function).bind("dumped")
match callExpr(own, callee(expr(anyOf(lookup, cxxDependentScopeMemberExpr())).bind("dumped")))
disable output dump
)";
}

CallGraph::CallGraph(const SyntaxMatches& matches) {
  const Declarations declarations(matches);
  for (const SyntaxMatch& match : matches.with("definition")) {
    const SyntaxNode& node = match.at("definition");
    if (const Function* function = declarations.at(node.key());
        function != nullptr && m_indices.emplace(node.key(), m_functions.size()).second) {
      m_functions.push_back(*function);
      m_functions.back().node = node;
    }
    // The library may be what calls a method of a local class.
    add_calls(match, "definition", bound(match, "definition"), true);
  }
  for (const SyntaxMatch& match : matches.with("call")) {
    const Function* declared =
        match.contains("callee") ? declarations.at(match.at("callee").key()) : nullptr;
    if (declared == nullptr) {
      continue;
    }
    const Place first = declarations.first_of(declared->node.key());
    const Functions same = those(m_functions, [&](const Function& function) {
      return declarations.first_of(function.node.key()) == first;
    });
    add_calls(match, "call", same, true);
    // Each file may declare a function for itself, and a virtual method has its overriders.
    const std::string& summary = declared->node.summary;
    if (same.empty() || contains(summary, "' virtual")) {
      const Functions alike = those(m_functions, [&](const Function& function) {
        return function.name == declared->name && function.type == declared->type;
      });
      add_calls(match, "call", alike, summary.starts_with("FunctionDecl") && alike.size() == 1);
    }
  }
  for (const SyntaxMatch& match : matches.with("call by name")) {
    const std::string name = match.contains("name") ? match.at("name").name() : "";
    const Functions named =
        those(m_functions, [&](const Function& function) { return function.name == name; });
    add_calls(match, "call by name", named, named.size() == 1 && match.contains("sure"));
  }
}

void CallGraph::add_calls(const SyntaxMatch& match, const std::string& name,
                          const Functions& callees, bool is_certain) {
  for (const std::size_t from : bound(match)) {
    for (const std::size_t to : callees) {
      m_calls.push_back({match.at(name), from, to, is_certain});
    }
  }
}

CallGraph::Functions CallGraph::bound(const SyntaxMatch& match, const std::string& name) const {
  const auto found = match.contains(name) ? m_indices.find(match.at(name).key()) : m_indices.end();
  return found == m_indices.end() ? Functions() : Functions{found->second};
}

CallGraph::Functions CallGraph::reached_from(Functions from, Calls calls) const {
  for (std::size_t before = 0; before != from.size();) {
    before = from.size();
    for (const Call& call : m_calls) {
      if ((call.is_certain || calls == Calls::possible) && from.contains(call.from)) {
        from.insert(call.to);
      }
    }
  }
  return from;
}

std::vector<CallGraph::Occurrence> CallGraph::recursive_calls(const Functions& within,
                                                              Calls calls) const {
  std::map<std::size_t, Functions> reached;
  std::vector<Occurrence> found;
  for (const Call& call : m_calls) {
    if ((!call.is_certain && calls == Calls::certain) || !within.contains(call.from)) {
      continue;
    }
    if (!reached.contains(call.to)) {
      reached[call.to] = reached_from({call.to}, calls);
    }
    if (reached[call.to].contains(call.from)) {
      found.push_back({call.node, {call.from}});
    }
  }
  return found;
}

}  // namespace gradekit
