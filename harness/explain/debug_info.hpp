#pragma once

// The types and variables of an unoptimised program.

#include <map>
#include <string>
#include <vector>

#include "harness/explain/trace.hpp"
#include "harness/toolchain/binutils.hpp"

namespace gradekit {

/// A type's offset in the debug information.
using TypeId = std::uint64_t;

struct DebugType {
  enum class Kind {
    other,
    integer,
    unsigned_integer,
    character,
    boolean,
    real,
    pointer,
    reference,
    array,
    record,
    vector,
    string,
    alias,  ///< A typedef or a qualifier
  };
  struct Member {
    std::string name;
    TypeId type = 0;
    std::uint64_t offset = 0;
  };
  /// The length is the value of `expression`, if there is one, plus `addend`.
  struct Dimension {
    std::string expression;
    std::optional<std::int64_t> addend;  ///< Absent if the length is unknown
  };

  Kind kind = Kind::other;
  std::size_t size = 0;
  TypeId target = 0;  ///< What it points to, holds or stands for
  std::vector<Member> members;
  std::vector<Dimension> dimensions;
};

struct DebugVariable {
  std::string name;
  TypeId type = 0;
  int line = 0;
  std::string location;         ///< A DWARF expression, in readelf's words
  int frame_offset = 0;         ///< Of its function's frame base from rbp
  MemoryAddress first_pc = 0;   ///< It is in scope from here
  MemoryAddress end_pc = ~0UL;  ///< up to here
  bool is_parameter = false;

  bool is_global() const { return first_pc == 0; }
};

class DebugInfo {
public:
  explicit DebugInfo(const std::vector<Binutils::DebugEntry>& entries);

  /// Without its aliases. Of kind `other` if it is unknown.
  const DebugType& type(TypeId id) const;
  /// The outer ones first.
  const std::vector<DebugVariable>& variables() const { return m_variables; }

private:
  void add_part_of_type(const Binutils::DebugEntry& entry, DebugType& type);

  std::map<TypeId, DebugType> m_types;
  std::vector<DebugVariable> m_variables;
};

}  // namespace gradekit
