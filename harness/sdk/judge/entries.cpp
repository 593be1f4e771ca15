#include "harness/sdk/judge/entries.hpp"

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Kind = detail::Entry::Kind;

std::vector<const detail::Entry*>& known_entries() {
  static std::vector<const detail::Entry*> entries;
  return entries;
}

std::string qualified(const detail::Entry& entry, const std::string& name) {
  return *entry.owner == '\0' ? name : entry.owner + ("::" + name);
}

}  // namespace

bool detail::register_entry(const Entry& entry) {
  known_entries().push_back(&entry);
  return true;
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
