#pragma once

// The variables as they are at one step of a trace.

#include <optional>
#include <string>
#include <vector>

#include "harness/explain/debug_info.hpp"

namespace gradekit {

/// A variable, an element or a member.
struct DataObject {
  MemoryAddress address = 0;
  const DebugType* type = nullptr;
  std::size_t dimension = 0;  ///< Of an array: how many of its indexes have been applied
  const DebugVariable* variable = nullptr;  ///< If it is a whole one

  bool is(DebugType::Kind kind) const { return type->kind == kind; }
  bool is_scalar() const;
};

/// A method gives nothing where the debug information or the trace does not tell. What it is given
/// must outlive it.
class VariableScope {
public:
  /// It advances `memory` to the step.
  VariableScope(const DebugInfo& info, Memory& memory, const Trace::Step& step);

  /// Those in scope, the outer ones first. They may hide each other.
  std::vector<DataObject> variables() const;
  /// A variable, or a member of `this`.
  std::optional<DataObject> find(const std::string& name) const;
  /// By `.` or `->`.
  std::optional<DataObject> member(const DataObject& object, const std::string& name) const;
  /// Nothing outside the bounds.
  std::optional<DataObject> element(const DataObject& object, std::int64_t index) const;
  /// Of an array, a vector or a string.
  std::optional<std::int64_t> length(const DataObject& object) const;
  std::optional<std::uint64_t> size_of(const DataObject& object, int depth = 0) const;
  /// Whether it is an array of char, or points to char.
  bool is_c_string(const DataObject& object) const;

  std::optional<std::int64_t> integer(const DataObject& object) const;
  std::optional<double> number(const DataObject& object) const;
  bool is_unset(const DataObject& object) const;
  /// "3", "'a'", "NULL", "{1, 2, ?}". Empty if it is unset or cannot be told.
  std::string text(const DataObject& object, int depth = 0) const;
  /// In quotes. Empty unless the string is whole and short.
  std::string string_text(const DataObject& object) const;
  /// "n", "a[3]" or "p.x", for the scalar or string at this address. May be empty.
  std::string name_at(MemoryAddress address) const;

private:
  bool is_visible(const DebugVariable& variable) const;
  std::optional<MemoryAddress> evaluate(const std::string& expression) const;
  std::optional<DataObject> object_of(const DebugVariable& variable) const;
  std::optional<DataObject> referent(DataObject object) const;
  std::string scalar_text(const DataObject& object) const;
  std::string part_at(DataObject object, MemoryAddress address) const;

  const DebugInfo& m_info;
  const Memory& m_memory;
  const Trace::Step& m_step;
};

}  // namespace gradekit
