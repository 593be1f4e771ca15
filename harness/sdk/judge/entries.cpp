#include "harness/sdk/judge/entries.hpp"

#include <map>
#include <set>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Kind = detail::Entry::Kind;

std::vector<const detail::Entry*>& known_entries() {
  static std::vector<const detail::Entry*> entries;
  return entries;
}

std::map<std::string, std::string>& known_classes() {
  static std::map<std::string, std::string> spellings;
  return spellings;
}

// "value" for "const int& value", and nothing for "const Tile" or "unsigned int".
std::string name_in(std::string_view parameter) {
  static const std::set<std::string_view> types = {"int", "long", "short", "char", "double"};
  const std::size_t start = parameter.find_last_of(" &*>") + 1;
  const std::string_view type = trim(parameter.substr(0, start));
  const std::string_view name = parameter.substr(start);
  const bool is_type = type.empty() || type == "const" || types.contains(name);
  return is_type || contains(name, ":") ? "" : std::string(name);
}

std::string qualified(const detail::Entry& entry, const std::string& name) {
  return *entry.owner == '\0' ? name : entry.owner + ("::" + name);
}

}  // namespace

bool detail::register_entry(const Entry& entry) {
  known_entries().push_back(&entry);
  return true;
}

bool detail::register_class(const char* name, const char* spelling) {
  return known_classes().emplace(name, spelling).second;
}

std::string class_spelling(const std::string& name) {
  return known_classes().at(name);
}

std::vector<std::string> parameter_names(const detail::Entry& entry) {
  const std::string_view signature = entry.signature;
  std::vector<std::string> names;
  std::size_t start = signature.find('(') + 1;
  int depth = 0;
  for (std::size_t at = start; at < signature.size(); ++at) {
    const char letter = signature[at];
    depth += letter == '<' || letter == '(' ? 1 : letter == '>' || letter == ')' ? -1 : 0;
    if (depth < 0 || (depth == 0 && letter == ',')) {
      names.push_back(name_in(trim(signature.substr(start, at - start))));
      start = at + 1;
    }
  }
  return names;
}

const std::vector<const detail::Entry*>& all_entries() {
  return known_entries();
}

std::string entry_key(const detail::Entry& entry) {
  return qualified(entry, entry.name) + (entry.kind == Kind::constructor ? entry.signature : "");
}

std::string entry_place(const detail::Entry& entry) {
  if (entry.kind == Kind::constructor) {
    return std::string("the constructor of ") + entry.owner;
  }
  return qualified(entry, entry.kind == Kind::method ? entry.target : entry.name);
}

std::string entry_declaration(const detail::Entry& entry) {
  const std::string signature = entry.signature;
  if (entry.kind == Kind::fact) {
    return entry.target;
  }
  if (entry.kind == Kind::constructor) {
    return entry.name + signature;
  }
  const auto open = signature.find('(');
  const bool is_static = entry.kind == Kind::function && *entry.owner != '\0';
  return (is_static ? "static " : "") + std::string(trim(signature.substr(0, open))) + ' ' +
         qualified(entry, entry.target) + signature.substr(open);
}

}  // namespace gradekit
