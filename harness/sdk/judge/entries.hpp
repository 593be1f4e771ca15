#pragma once

// The entries of the interface file, and the ways in which they are named.

#include <string>
#include <vector>

#include "gradekit/handle.hpp"

namespace gradekit {

const std::vector<const detail::Entry*>& all_entries();

/// What the student calls a class of the interface file: "List<int>" for "IntList".
std::string class_spelling(const std::string& name);
/// One for each parameter: its name in the interface file, or an empty string.
std::vector<std::string> parameter_names(const detail::Entry& entry);

/// As the adapter and the checks know it: "Stack::push".
std::string entry_key(const detail::Entry& entry);
/// To follow "in": "Stack::push", or "the constructor of Stack".
std::string entry_place(const detail::Entry& entry);
/// As the student would declare it: "void Stack::push(int value)".
std::string entry_declaration(const detail::Entry& entry);

}  // namespace gradekit
