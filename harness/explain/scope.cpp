#include "harness/explain/scope.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using TypeKind = DebugType::Kind;

constexpr int deepest_type = 8;

}  // namespace

bool DataObject::is_scalar() const {
  using enum DebugType::Kind;
  return is(integer) || is(unsigned_integer) || is(character) || is(boolean) || is(real) ||
         is(pointer);
}

VariableScope::VariableScope(const DebugInfo& info, Memory& memory, const Trace::Step& step)
    : m_info(info), m_memory(memory), m_step(step) {
  memory.advance_to(step);
}

bool VariableScope::is_visible(const DebugVariable& variable) const {
  return variable.first_pc <= m_step.pc && m_step.pc < variable.end_pc &&
         (variable.is_global() || variable.is_parameter ||
          variable.line <= m_step.site.location.line);
}

// "3 byte block: 91 98 7e 6 (DW_OP_fbreg: -232; DW_OP_deref)"
std::optional<MemoryAddress> VariableScope::evaluate(const std::string& expression) const {
  std::optional<MemoryAddress> value;
  for (const std::string& part : split(expression.substr(expression.find("DW_OP_")), ';')) {
    const std::string operation(trim(part));
    const char* operand = operation.c_str() + operation.find(':') + 1;
    const auto offset = static_cast<MemoryAddress>(std::atoll(operand));
    if (operation.starts_with("DW_OP_addr:")) {
      value = std::strtoull(operand, nullptr, 16);
    } else if (operation.starts_with("DW_OP_fbreg")) {
      const auto local = std::ranges::find_if(m_info.variables(), [&](const DebugVariable& one) {
        return !one.is_global() && one.first_pc <= m_step.pc && m_step.pc < one.end_pc;
      });
      value =
          m_step.frame() + offset +
          static_cast<MemoryAddress>(local == m_info.variables().end() ? 0 : local->frame_offset);
    } else if (operation.starts_with("DW_OP_breg")) {
      value = m_step.registers.at(std::strtoul(&operation[10], nullptr, 10) % 16) + offset;
    } else if (operation.starts_with("DW_OP_plus_uconst") && value) {
      *value += offset;
    } else if (operation.starts_with("DW_OP_deref") && value) {
      value = m_memory.number(*value);
    } else {
      return std::nullopt;
    }
  }
  return value;
}

std::optional<DataObject> VariableScope::referent(DataObject object) const {
  if (!object.is(TypeKind::reference)) {
    return object;
  }
  const auto address = m_memory.number(object.address);
  object.type = &m_info.type(object.type->target);
  object.address = address.value_or(0);
  return address ? std::optional(object) : std::nullopt;
}

std::optional<DataObject> VariableScope::object_of(const DebugVariable& variable) const {
  const auto address = evaluate(variable.location);
  return address ? referent({*address, &m_info.type(variable.type), 0, &variable}) : std::nullopt;
}

std::vector<DataObject> VariableScope::variables() const {
  std::vector<DataObject> objects;
  for (const DebugVariable& variable : m_info.variables()) {
    if (is_visible(variable) && !variable.name.empty() && !variable.name.starts_with('_')) {
      if (const auto object = object_of(variable)) {
        objects.push_back(*object);
      }
    }
  }
  return objects;
}

std::optional<DataObject> VariableScope::find(const std::string& name) const {
  const DebugVariable* local = nullptr;
  std::vector<const DebugVariable*> globals;
  for (const DebugVariable& variable : m_info.variables()) {
    if (variable.name == name && is_visible(variable)) {
      (variable.is_global() ? globals.emplace_back() : local) = &variable;
    }
  }
  if (local != nullptr) {
    return object_of(*local);
  }
  const auto self = name == "this" ? std::nullopt : find("this");
  if (const auto found = self ? member(*self, name) : std::nullopt) {
    return found;
  }
  // Two files may each have one of their own.
  return globals.size() == 1 ? object_of(*globals.front()) : std::nullopt;
}

std::optional<DataObject> VariableScope::member(const DataObject& object,
                                                const std::string& name) const {
  const auto whole = object.is(TypeKind::pointer) ? element(object, 0) : object;
  if (!whole || !whole->is(TypeKind::record)) {
    return std::nullopt;
  }
  const auto& members = whole->type->members;
  const auto found = std::ranges::find(members, name, &DebugType::Member::name);
  return found == members.end()
             ? std::nullopt
             : referent({whole->address + found->offset, &m_info.type(found->type)});
}

std::optional<std::uint64_t> VariableScope::size_of(const DataObject& object, int depth) const {
  if (!object.is(TypeKind::array)) {
    return object.type->size > 0 ? std::optional(object.type->size) : std::nullopt;
  }
  const bool is_last = object.dimension + 1 >= object.type->dimensions.size();
  const DataObject inner = is_last ? DataObject{0, &m_info.type(object.type->target)}
                                   : DataObject{0, object.type, object.dimension + 1};
  const auto count = length(object);
  const auto each = depth < deepest_type ? size_of(inner, depth + 1) : std::nullopt;
  return count && each ? std::optional(static_cast<std::uint64_t>(*count) * *each) : std::nullopt;
}

// A vector starts with its first and its end address, and a string with its address and length.
std::optional<std::int64_t> VariableScope::length(const DataObject& object) const {
  constexpr std::uint64_t longest = 1UL << 32;
  std::optional<std::uint64_t> count;
  if (object.is(TypeKind::array) && object.dimension < object.type->dimensions.size()) {
    const auto& [expression, addend] = object.type->dimensions[object.dimension];
    const auto value = expression.empty() ? std::optional<MemoryAddress>(0) : evaluate(expression);
    if (value && addend) {
      count = *value + static_cast<std::uint64_t>(*addend);
    }
  } else if (object.is(TypeKind::string)) {
    count = m_memory.number(object.address + 8);
  } else if (object.is(TypeKind::vector) && !m_memory.is_unset(object.address, 8)) {
    const auto first = m_memory.number(object.address);
    const auto end = m_memory.number(object.address + 8);
    if (const std::size_t each = m_info.type(object.type->target).size; first && end && each > 0) {
      count = (*end - *first) / each;
    }
  }
  return count && *count < longest ? std::optional(static_cast<std::int64_t>(*count))
                                   : std::nullopt;
}

std::optional<DataObject> VariableScope::element(const DataObject& object,
                                                 std::int64_t index) const {
  const bool is_array = object.is(TypeKind::array);
  const auto count = length(object);
  if (!object.is(TypeKind::pointer) && (!count || index < 0 || index >= *count)) {
    return std::nullopt;
  }
  DataObject inner = is_array && object.dimension + 1 < object.type->dimensions.size()
                         ? DataObject{0, object.type, object.dimension + 1}
                         : DataObject{0, &m_info.type(object.type->target)};
  const auto start = is_array ? object.address : m_memory.number(object.address);
  const auto each = size_of(inner);
  if (!start || !each) {
    return std::nullopt;
  }
  inner.address = *start + static_cast<std::uint64_t>(index) * *each;
  return inner;
}

std::optional<std::int64_t> VariableScope::integer(const DataObject& object) const {
  const std::size_t size = object.type->size;
  const auto bits = m_memory.number(object.address, size);
  if (!bits || size == 0 || !object.is_scalar() || object.is(TypeKind::real) ||
      object.is(TypeKind::pointer)) {
    return std::nullopt;
  }
  const std::size_t unused = object.is(TypeKind::unsigned_integer) ? 0 : 64 - 8 * size;
  return static_cast<std::int64_t>(*bits << unused) >> unused;
}

std::optional<double> VariableScope::number(const DataObject& object) const {
  if (const auto whole = integer(object)) {
    return static_cast<double>(*whole);
  }
  const auto bits = m_memory.number(object.address, object.type->size);
  if (!bits || !object.is(TypeKind::real)) {
    return std::nullopt;
  }
  return object.type->size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(*bits))
                                : std::bit_cast<double>(*bits);
}

bool VariableScope::is_unset(const DataObject& object) const {
  return object.is_scalar() && m_memory.is_unset(object.address, object.type->size);
}

std::string VariableScope::scalar_text(const DataObject& object) const {
  const auto bits = m_memory.number(object.address, object.type->size);
  if (!bits || is_unset(object)) {
    return "";
  }
  switch (object.type->kind) {
    case TypeKind::pointer:
      return *bits == 0 ? "NULL" : "";
    case TypeKind::boolean:
      return *bits == 0 ? "false" : "true";
    case TypeKind::character:
      return '\'' +
             (*bits == 0 ? "\\0" : printable_line(std::string(1, static_cast<char>(*bits)))) + '\'';
    case TypeKind::real:
      return fmt::format("{:.7g}", number(object).value_or(0));
    case TypeKind::unsigned_integer:
      return std::to_string(*bits);
    default:
      return std::to_string(integer(object).value_or(0));
  }
}

bool VariableScope::is_c_string(const DataObject& object) const {
  const auto first = element(object, 0);
  return (object.is(TypeKind::array) || object.is(TypeKind::pointer)) && first &&
         first->is(TypeKind::character);
}

std::string VariableScope::string_text(const DataObject& object) const {
  constexpr std::int64_t longest = 40;
  std::string letters;
  for (std::int64_t i = 0; i < longest; ++i) {
    const auto letter = element(object, i);
    const auto value = letter && !is_unset(*letter) ? integer(*letter) : std::nullopt;
    if (value == 0 || (object.is(TypeKind::string) && length(object) == i)) {
      return '"' + printable_line(letters) + '"';
    }
    if (!value) {
      break;
    }
    letters += static_cast<char>(*value);
  }
  return "";
}

std::string VariableScope::text(const DataObject& object, int depth) const {
  constexpr std::int64_t most_parts = 8;
  if (object.is_scalar()) {
    return scalar_text(object);
  }
  const auto first = element(object, 0);
  if (object.is(TypeKind::string) || (first && first->is(TypeKind::character))) {
    if (std::string letters = string_text(object); !letters.empty()) {
      return letters;
    }
  }
  const auto& members = object.type->members;
  const bool is_record = object.is(TypeKind::record);
  const std::int64_t count = is_record ? std::ssize(members) : length(object).value_or(0);
  std::vector<std::string> parts;
  bool is_known = object.is(TypeKind::vector) && length(object) == 0;
  for (std::int64_t i = 0; depth < 2 && i < std::min(count, most_parts); ++i) {
    const std::string name = is_record ? members[static_cast<std::size_t>(i)].name : "";
    const auto part = is_record ? member(object, name) : element(object, i);
    const std::string value = part ? text(*part, depth + 1) : "";
    is_known = is_known || !value.empty();
    const bool is_blank = part && m_memory.is_unset(part->address, size_of(*part).value_or(1));
    parts.push_back((is_record ? name + " = " : "") + (is_blank        ? "?"
                                                       : value.empty() ? "..."
                                                                       : value));
  }
  return is_known ? '{' + join(parts, ", ") + (count > most_parts ? ", ...}" : "}") : "";
}

// "[3].x", or "?" if no part starts there.
std::string VariableScope::part_at(DataObject object, MemoryAddress address) const {
  std::string path;
  for (int depth = 0; depth < deepest_type; ++depth) {
    std::optional<DataObject> part = object.is(TypeKind::array) ? element(object, 0) : std::nullopt;
    if (object.is(TypeKind::record)) {
      std::string name;
      for (const DebugType::Member& one : object.type->members) {
        name = object.address + one.offset <= address ? one.name : name;
      }
      part = member(object, name);
      path += '.' + name;
    } else if (const auto each = part ? size_of(*part) : std::nullopt; each > 0U) {
      if (part->is(TypeKind::character) && address == object.address) {
        break;
      }
      const auto index = static_cast<std::int64_t>((address - object.address) / *each);
      part = element(object, index);
      path += fmt::format("[{}]", index);
    }
    if (!part) {
      break;
    }
    object = *part;
  }
  return object.address == address ? path : "?";
}

std::string VariableScope::name_at(MemoryAddress address) const {
  for (const DataObject& object : variables()) {
    if (address >= object.address && address - object.address < size_of(object).value_or(0)) {
      const std::string part = part_at(object, address);
      return part == "?" ? "" : object.variable->name + part;
    }
  }
  return "";
}

}  // namespace gradekit
