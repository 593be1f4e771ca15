#include "harness/checks/code/syntax_query.hpp"

#include <re2/re2.h>

#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr const char* query_file = "gradekit-query.txt";

std::string text_of(const SyntaxNode& node, const Inspection& code) {
  const std::string_view line = code.line_at(node.location());
  const auto start = std::min(static_cast<std::size_t>(node.start.second) - 1, line.size());
  const bool ends_here = node.end.first == node.start.first;
  return std::string(
      line.substr(start, ends_here ? static_cast<std::size_t>(node.end.second - node.start.second)
                                   : line.size()));
}

std::vector<SyntaxMatch> read_matches(const std::string& printed, const Inspection& code) {
  static const RE2 binding(R"re((.+?):(\d+):(\d+):(\S*) note: "(.+)" binds here)re");
  static const RE2 range_end(R"(-(\d+):(\d+)\})");
  std::vector<SyntaxMatch> matches;
  SyntaxNode* last = nullptr;
  bool dump_follows = false;
  for (const std::string& line : split_lines(printed)) {
    std::string file;
    std::string range;
    std::string name;
    SyntaxNode node;
    if (std::exchange(dump_follows, line.starts_with("Binding for ")) && last != nullptr) {
      last->summary = line;
    } else if (line.starts_with("Match #")) {
      matches.emplace_back();
      last = nullptr;
    } else if (!matches.empty() && line.ends_with("binds here") &&
               RE2::FullMatch(line, binding, &file, &node.start.first, &node.start.second, &range,
                              &name)) {
      node.file = code.own_path(file).value_or("");
      node.end = {node.start.first, node.start.second + 1};
      RE2::PartialMatch(range, range_end, &node.end.first, &node.end.second);
      node.text = text_of(node, code);
      last = &(matches.back()[name] = node);
    }
  }
  return matches;
}

}  // namespace

std::vector<SyntaxNode> SyntaxMatches::all(const std::string& name) const {
  std::vector<SyntaxNode> nodes;
  for (auto& [node, same] : pairs(name, name)) {
    nodes.push_back(std::move(node));
  }
  return nodes;
}

std::vector<std::pair<SyntaxNode, SyntaxNode>> SyntaxMatches::pairs(
    const std::string& name, const std::string& other) const {
  std::vector<std::pair<SyntaxNode, SyntaxNode>> found;
  for (const std::vector<SyntaxMatch>& unit : by_unit) {
    for (const SyntaxMatch& match : unit) {
      if (match.contains(name) && match.contains(other) && !match.at(name).file.empty()) {
        found.emplace_back(match.at(name), match.at(other));
      }
    }
  }
  return found;
}

SyntaxMatches query_syntax(const Inspection& code, const fs::path& tool,
                           const std::string& commands) {
  FileSet files = code.files();
  files[query_file] =
      "set bind-root false\nset output diag\nlet own unless(isExpansionInSystemHeader())\n" +
      commands;
  const Arguments quiet = {"-w", "-fno-caret-diagnostics", "-fdiagnostics-print-source-range-info",
                           "-ferror-limit=0"};
  SyntaxMatches matches;
  for (const Inspection::Unit& unit : code.units()) {
    const ToolResult result = code.run(
        tool, concatenate(Arguments{"-f", query_file, unit.path, "--"}, unit.flags, quiet), files);
    const std::string doubt = code.doubt_from(result.log);
    if (!result.succeeded && doubt.empty()) {
      throw Error("clang-query failed: {}", abridge(trim(result.log + result.product), 600));
    }
    matches.by_unit.push_back(read_matches(result.product, code));
    matches.doubt = matches.doubt.empty() ? doubt : matches.doubt;
  }
  return matches;
}

}  // namespace gradekit
