#include "harness/checks/code/syntax_query.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* query_file = "gradekit-query.txt";

constexpr const char* query_prelude = R"(set bind-root false
set output diag
let own unless(isExpansionInSystemHeader())
let function functionDecl(unless(cxxMethodDecl(ofClass(isLambda()), hasAncestor(functionDecl()))))
let held optionally(hasAncestor(functionDecl(function).bind("holder")))
)";

std::vector<SyntaxMatch> read_matches(const std::string& printed, const Inspection& code) {
  static const RE2 note(
      R"re((.+?):(\d+):(\d+):(\S*) note: (?:"(.+)" binds here|expanded from .*))re");
  static const RE2 extent(R"(\{(\d+):(\d+)-(\d+):(\d+)\})");
  std::vector<SyntaxMatch> matches;
  SyntaxNode* last = nullptr;
  bool dump_follows = false;
  for (const std::string& line : split_lines(printed)) {
    std::string range;
    std::string name;
    SyntaxNode node;
    if (std::exchange(dump_follows, line.starts_with("Binding for ")) && last != nullptr) {
      std::exchange(last, nullptr)->summary = line;
    } else if (line.starts_with("Match #")) {
      matches.emplace_back();
      last = nullptr;
    } else if (matches.empty() || !contains(line, " note: ") ||
               !RE2::FullMatch(line, note, &node.file, &node.start.first, &node.start.second,
                               &range, &name)) {
      continue;
    } else if (!name.empty()) {
      node.file = Inspection::relative_path(node.file);
      node.is_own = code.own_files().contains(node.file);
      node.end = node.start;
      RE2::PartialMatch(range, extent, &node.start.first, &node.start.second, &node.end.first,
                        &node.end.second);
      last = &(matches.back()[name] = node);
    } else if (last != nullptr) {
      last->in_macros.push_back(node.start);
    }
  }
  return matches;
}

// A command dumps all that it binds, and a holder's dump for each match would be too long.
void add_summaries(std::vector<SyntaxMatch>& matches) {
  std::map<std::pair<SyntaxNode::Position, SyntaxNode::Key>, std::string> summaries;
  for (const SyntaxMatch& match : matches) {
    if (const auto dumped = match.find("dumped"); dumped != match.end()) {
      summaries[{dumped->second.start, dumped->second.key()}] = dumped->second.summary;
    }
  }
  for (SyntaxMatch& match : matches) {
    if (const auto named = match.find("name"); named != match.end()) {
      named->second.summary = summaries[{named->second.start, named->second.key()}];
    }
  }
}

// g++ takes `int marks[n] = {};`. clang does not, but loses nothing of the tree by it.
bool leaves_tree_whole(const CompilerMessage& message) {
  return message.text == "variable-sized object may not be initialized";
}

}  // namespace

std::string SyntaxNode::name() const {
  static const RE2 forms[] = {{R"(^UnresolvedLookupExpr .* = '(.+)')"},
                              {R"(^CXXDependentScopeMemberExpr .* lvalue (?:\.|->)(.+))"},
                              {R"(^(?:Goto|Label)Stmt .*> '(.+)')"},
                              {R"(> .*? (\S+) ')"}};
  std::string found;
  for (const RE2& form : forms) {
    if (RE2::PartialMatch(summary, form, &found)) {
      break;
    }
  }
  return found;
}

std::vector<SyntaxMatch> SyntaxMatches::with(const std::string& name) const {
  std::vector<SyntaxMatch> found;
  for (const std::vector<SyntaxMatch>& unit : by_unit) {
    for (const SyntaxMatch& match : unit) {
      if (match.contains(name) && match.at(name).is_own) {
        found.push_back(match);
      }
    }
  }
  return found;
}

SyntaxMatches query_syntax(const Inspection& code, const fs::path& tool,
                           const std::string& commands) {
  FileSet files = code.files();
  files[query_file] = query_prelude + commands;
  // Without the last two, isdigit, printf and their kin may be macros.
  const Arguments plainly = {"-Wno-everything",
                             "-fno-caret-diagnostics",
                             "-fdiagnostics-print-source-range-info",
                             "-fmacro-backtrace-limit=0",
                             "-ferror-limit=0",
                             "-D__NO_CTYPE",
                             "-U_FORTIFY_SOURCE"};
  SyntaxMatches matches;
  for (const std::string& unit : code.units()) {
    const Arguments query = {"-f", query_file, "./" + unit, "--"};
    const ToolResult result =
        code.run(tool, concatenate(query, code.clang_flags(unit), plainly), files);
    std::vector<CompilerMessage> messages = read_messages(result.log);
    std::erase_if(messages, leaves_tree_whole);
    if (const auto error = first_error(messages, result)) {
      return {.failure = code.failure_on(unit, *error)};
    }
    add_summaries(matches.by_unit.emplace_back(read_matches(result.product, code)));
  }
  return matches;
}

std::pair<std::string, std::string> split_name(const std::string& name) {
  const std::size_t at = name.rfind("::");
  return at == std::string::npos ? std::pair(std::string(), name)
                                 : std::pair(name.substr(0, at), name.substr(at + 2));
}

std::string matcher_for_name(const std::string& name) {
  const auto [scope, last] = split_name(name);
  if (scope.empty()) {
    return fmt::format("namedDecl(hasName(\"{}\"))", name);
  }
  // std::string is std::basic_string, and std::pow is C's own pow.
  if (scope == "std" || scope == "::std") {
    return fmt::format(
        R"(namedDecl(anyOf(hasAnyName("std::{0}", "std::basic_{0}", "std::ranges::{0}"), )"
        R"(namedDecl(hasName("::{0}"), isExpansionInSystemHeader()))))",
        last);
  }
  // In clang's own name for a member of a template, the class has its arguments.
  const std::string owner = split_name(scope).second;
  const std::string member = last == owner         ? "cxxConstructorDecl()"
                             : last == '~' + owner ? "cxxDestructorDecl()"
                                                   : fmt::format("hasName(\"{}\")", last);
  return fmt::format("namedDecl(anyOf(hasName(\"{}\"), namedDecl({}, hasDeclContext({}))))", name,
                     member, matcher_for_name(scope));
}

}  // namespace gradekit
