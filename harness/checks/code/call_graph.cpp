#include "harness/checks/code/call_graph.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Place = std::pair<std::string, SyntaxNode::Position>;

Place place_of(const SyntaxNode& node) {
  return {node.file, node.start};
}

// From a dump such as: CXXMethodDecl 0x2 parent 0x9 prev 0x1 <a.cpp:9:1, col:43> col:8 f 'int ()'
CallGraph::Function describe(const SyntaxNode& node) {
  static const RE2 name_and_type(R"(> .*? (\S+) '([^']*)')");
  CallGraph::Function function{node};
  RE2::PartialMatch(node.summary, name_and_type, &function.name, &function.type);
  function.is_method = !node.summary.starts_with("FunctionDecl");
  return function;
}

// Every declaration of a function, and for each the one before it. A call names any one of them.
class Declarations {
public:
  explicit Declarations(const SyntaxMatches& matches) {
    static const RE2 addresses(R"(^\w+ (0x\w+)(?: parent 0x\w+)?(?: prev (0x\w+))?)");
    for (const std::vector<SyntaxMatch>& unit : matches.by_unit) {
      std::map<std::string, Place> by_address;
      for (const SyntaxMatch& match : unit) {
        const auto found = match.find("declaration");
        std::string address;
        std::string previous;
        if (found == match.end() ||
            !RE2::PartialMatch(found->second.summary, addresses, &address, &previous)) {
          continue;
        }
        const Place place = by_address[address] = place_of(found->second);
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

std::string called_name(const SyntaxNode& node) {
  static const RE2 last_name(R"((\w+)\s*(?:<.*>)?$)");
  std::string name;
  RE2::PartialMatch(node.text, last_name, &name);
  return name;
}

std::string CallGraph::commands() {
  return R"(let target functionDecl(own).bind("callee")
match expr(own, anyOf(declRefExpr(to(target)), memberExpr(member(target)), cxxConstructExpr(hasDeclaration(target)))).bind("call")
match callExpr(own, callee(expr(anyOf(unresolvedLookupExpr().bind("free"), unresolvedMemberExpr().bind("member"), cxxDependentScopeMemberExpr().bind("member")))))
match functionDecl(own, isDefinition(), unless(isImplicit()), unless(cxxMethodDecl(ofClass(isLambda())))).bind("definition")
enable output dump
match functionDecl(own, unless(isImplicit())).bind("declaration")
disable output dump
)";
}

CallGraph::CallGraph(const SyntaxMatches& matches) {
  const Declarations declarations(matches);
  std::set<Place> defined;
  for (const SyntaxNode& node : matches.all("definition")) {
    if (const Function* function = declarations.at(place_of(node));
        function != nullptr && defined.insert(place_of(node)).second) {
      m_functions.push_back(*function);
      m_functions.back().node = node;
    }
  }
  for (const auto& [call, callee] : matches.pairs("call", "callee")) {
    const Function* declared = declarations.at(place_of(callee));
    if (declared == nullptr) {
      continue;
    }
    const Place first = declarations.first_of(place_of(callee));
    const Functions same = those(m_functions, [&](const Function& function) {
      return declarations.first_of(place_of(function.node)) == first;
    });
    add_calls(call, same, true);
    // Each file may declare a function for itself, and a virtual method has its overriders.
    if (same.empty() || contains(declared->node.summary, "' virtual")) {
      const Functions alike = those(m_functions, [&](const Function& function) {
        return function.name == declared->name && function.type == declared->type;
      });
      add_calls(call, alike, !declared->is_method && alike.size() == 1);
    }
  }
  for (const bool is_member : {false, true}) {
    for (const SyntaxNode& node : matches.all(is_member ? "member" : "free")) {
      add_call_by_name(node, is_member);
    }
  }
}

void CallGraph::add_calls(const SyntaxNode& node, const Functions& callees, bool is_certain) {
  for (const std::size_t from : around(node)) {
    for (const std::size_t to : callees) {
      m_calls.push_back({node, from, to, is_certain});
    }
  }
}

// Within a template, which function is meant is not known until the template is used.
void CallGraph::add_call_by_name(const SyntaxNode& node, bool is_member) {
  const std::string name = called_name(node);
  const Functions named =
      those(m_functions, [&](const Function& function) { return function.name == name; });
  // `items.size()` within the student's own `size` is no recursion.
  const bool is_on_another_object = is_member && node.text != name && node.text != "this->" + name;
  if (!node.text.starts_with("std::") || is_member) {
    add_calls(node, named, named.size() == 1 && !is_on_another_object);
  }
}

CallGraph::Functions CallGraph::around(const SyntaxNode& node) const {
  return those(m_functions, [&](const Function& function) { return function.node.contains(node); });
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

std::vector<SyntaxNode> CallGraph::recursive_calls(const Functions& within, Calls calls) const {
  std::map<std::size_t, Functions> reached;
  std::vector<SyntaxNode> nodes;
  for (const Call& call : m_calls) {
    if ((!call.is_certain && calls == Calls::certain) || !within.contains(call.from)) {
      continue;
    }
    if (!reached.contains(call.to)) {
      reached[call.to] = reached_from({call.to}, calls);
    }
    if (reached[call.to].contains(call.from)) {
      nodes.push_back(call.node);
    }
  }
  return nodes;
}

}  // namespace gradekit
