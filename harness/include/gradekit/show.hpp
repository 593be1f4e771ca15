#pragma once

#include <sstream>
#include <string>
#include <type_traits>

#include "gradekit/wire.hpp"

namespace gradekit {

namespace detail {
std::string show_number(double number);
std::string show_quoted(const std::string& text, char quote);
}  // namespace detail

/// A value as a report prints it: by a `describe(value)` found beside its type, else by its
/// operator<<, else member by member.
template <class T>
std::string show(const T& value) {
  if constexpr (requires { std::string(describe(value)); }) {
    return describe(value);
  } else if constexpr (std::is_same_v<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_same_v<T, char>) {
    return detail::show_quoted(std::string(1, value), '\'');
  } else if constexpr (std::is_floating_point_v<T>) {
    return detail::show_number(static_cast<double>(value));
  } else if constexpr (std::is_integral_v<T>) {
    return std::to_string(value);
  } else if constexpr (std::is_constructible_v<std::string, T>) {
    return detail::show_quoted(std::string(value), '"');
  } else if constexpr (requires(std::ostream & out) { out << value; }) {
    std::ostringstream out;
    out << value;
    return out.str();
  } else if constexpr (std::is_enum_v<T>) {
    return std::to_string(static_cast<long long>(value));
  } else if constexpr (wire::Optional<T>) {
    return value ? gradekit::show(*value) : "nothing";
  } else if constexpr (wire::Adaptor<T>) {
    return gradekit::show(wire::underlying(value));
  } else {
    std::string list;
    const auto append = [&](const auto& item) {
      list += (list.empty() ? "" : ", ") + gradekit::show(item);
    };
    if constexpr (wire::Range<T>) {
      for (const typename T::value_type& element : value) {
        append(element);
      }
    } else {
      wire::visit_members(value, [&](const auto&... members) { (append(members), ...); });
    }
    return "{" + list + "}";
  }
}

}  // namespace gradekit
