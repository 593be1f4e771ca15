#include "harness/explain/debug_info.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using DebugEntry = Binutils::DebugEntry;

std::string attribute(const DebugEntry& entry, const char* name) {
  const auto found = entry.attributes.find(name);
  return found == entry.attributes.end() ? "" : found->second;
}

// Also of a reference, which is written "<0x57>".
std::uint64_t number_in(const DebugEntry& entry, const char* name) {
  const std::string text = attribute(entry, name);
  return std::strtoull(text.c_str() + (text.starts_with('<') ? 1 : 0), nullptr, 0);
}

DebugType::Kind kind_of_type(const DebugEntry& entry) {
  using enum DebugType::Kind;
  static const std::map<std::string, DebugType::Kind> by_tag = {
      {"pointer_type", pointer},    {"reference_type", reference},
      {"array_type", array},        {"rvalue_reference_type", reference},
      {"structure_type", record},   {"class_type", record},
      {"typedef", alias},           {"const_type", alias},
      {"volatile_type", alias},     {"restrict_type", alias},
      {"enumeration_type", integer}};
  static const std::map<std::uint64_t, DebugType::Kind> by_encoding = {
      {2, boolean},         {4, real}, {5, integer}, {6, character}, {7, unsigned_integer},
      {8, unsigned_integer}};
  const std::string name = attribute(entry, "name");
  if (entry.tag == "class_type" && name.starts_with("basic_string<char,")) {
    return string;
  }
  if (entry.tag == "class_type" && name.starts_with("vector<") &&
      !name.starts_with("vector<bool") && contains(name, "std::allocator<")) {
    return vector;
  }
  if (const auto found = by_encoding.find(number_in(entry, "encoding"));
      entry.tag == "base_type" && found != by_encoding.end()) {
    return found->second;
  }
  return by_tag.contains(entry.tag) ? by_tag.at(entry.tag) : other;
}

}  // namespace

DebugInfo::DebugInfo(const std::vector<DebugEntry>& entries) {
  // What each open entry passes on to its children.
  std::vector<std::pair<TypeId, DebugVariable>> parents;
  for (const DebugEntry& entry : entries) {
    parents.resize(std::min(parents.size(), static_cast<std::size_t>(entry.depth)));
    DebugVariable scope = parents.empty() ? DebugVariable() : parents.back().second;
    if (const auto kind = kind_of_type(entry); kind != DebugType::Kind::other) {
      const bool is_address =
          kind == DebugType::Kind::pointer || kind == DebugType::Kind::reference;
      m_types[entry.offset] = {kind, is_address ? 8 : number_in(entry, "byte_size"),
                               number_in(entry, "type")};
    } else if (!parents.empty() && m_types.contains(parents.back().first)) {
      add_part_of_type(entry, m_types.at(parents.back().first));
    }
    if (entry.tag != "compile_unit" && entry.attributes.contains("high_pc")) {
      scope.first_pc = number_in(entry, "low_pc");
      scope.end_pc = scope.first_pc + number_in(entry, "high_pc");
    }
    if (entry.attributes.contains("frame_base")) {
      scope.frame_offset = contains(attribute(entry, "frame_base"), "call_frame_cfa") ? 16 : 0;
    }
    if (contains(attribute(entry, "location"), "DW_OP_")) {
      // A constructor's parameters, and a definition after a declaration, refer to another entry.
      const TypeId origin = number_in(entry, "abstract_origin") + number_in(entry, "specification");
      const auto found = std::ranges::lower_bound(entries, origin, {}, &DebugEntry::offset);
      const DebugEntry& declared = origin != 0 && found != entries.end() ? *found : entry;
      DebugVariable& variable = m_variables.emplace_back(scope);
      variable.name = attribute(declared, "name");
      variable.type = number_in(entry.attributes.contains("type") ? entry : declared, "type");
      variable.line = static_cast<int>(number_in(declared, "decl_line"));
      variable.location = attribute(entry, "location");
      variable.is_parameter = entry.tag == "formal_parameter";
    }
    parents.emplace_back(entry.offset, scope);
  }
  std::ranges::stable_partition(m_variables, &DebugVariable::is_global);
}

void DebugInfo::add_part_of_type(const DebugEntry& entry, DebugType& type) {
  if (entry.tag == "member" && entry.attributes.contains("data_member_location") &&
      !entry.attributes.contains("bit_size")) {
    type.members.push_back({attribute(entry, "name"), number_in(entry, "type"),
                            number_in(entry, "data_member_location")});
  } else if (entry.tag == "template_type_param" && type.target == 0) {
    type.target = number_in(entry, "type");
  } else if (entry.tag == "subrange_type") {
    const bool is_count = entry.attributes.contains("count");
    const char* name = is_count ? "count" : "upper_bound";
    const std::string text = attribute(entry, name);
    DebugType::Dimension& dimension = type.dimensions.emplace_back();
    if (contains(text, "DW_OP_")) {
      dimension = {text, is_count ? 0 : 1};
    } else if (!text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) != 0) {
      dimension.addend = static_cast<std::int64_t>(number_in(entry, name) + (is_count ? 0 : 1));
    }
  }
}

const DebugType& DebugInfo::type(TypeId id) const {
  static const DebugType unknown;
  constexpr int most_aliases = 32;
  for (int i = 0; i < most_aliases && m_types.contains(id); ++i) {
    const DebugType& found = m_types.at(id);
    if (found.kind != DebugType::Kind::alias) {
      return found;
    }
    id = found.target;
  }
  return unknown;
}

}  // namespace gradekit
