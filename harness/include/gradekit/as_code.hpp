#pragma once

// Values as C++ source, so that the calls in a report can be pasted. A reproducer prints with it.

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>

#include "gradekit/wire.hpp"

namespace gradekit {
namespace detail {

// From a __PRETTY_FUNCTION__ such as "f() [with T = int; ...]", less the library's inner names.
inline std::string template_argument(std::string text) {
  text.erase(0, text.find("= ") + 2);
  text.erase(text.find(';') < text.size() ? text.find(';') : text.size() - 1);
  const char* const spellings[][2] = {
      {"__cxx11::", ""}, {"basic_string<char>", "string"}, {" >", ">"}};
  for (const auto& [from, to] : spellings) {
    for (std::size_t at = 0; (at = text.find(from)) != std::string::npos;) {
      text.replace(at, std::string(from).size(), to);
    }
  }
  return text;
}

template <class T>
std::string type_name() {
  return template_argument(__PRETTY_FUNCTION__);
}

template <auto Value>
std::string value_name() {
  return template_argument(__PRETTY_FUNCTION__);
}

// The first few values of an enum class are known by name. A number stands for any other.
template <class Enum, int Number = 0>
std::string enum_code(Enum value) {
  constexpr int most_names = 16;
  if constexpr (Number < most_names && !std::is_convertible_v<Enum, int>) {
    constexpr auto candidate = static_cast<Enum>(Number);
    return value == candidate ? value_name<candidate>() : enum_code<Enum, Number + 1>(value);
  } else {
    return type_name<Enum>() + '(' + std::to_string(static_cast<long long>(value)) + ')';
  }
}

inline std::string real_code(double number) {
  if (!std::isfinite(number)) {
    return std::isnan(number) ? "NAN" : number < 0 ? "-INFINITY" : "INFINITY";
  }
  char text[32];
  std::snprintf(text, sizeof text, "%.15g", number);
  if (std::strtod(text, nullptr) != number) {
    std::snprintf(text, sizeof text, "%.17g", number);
  }
  return text;
}

inline std::string quoted_code(const std::string& text, char quote) {
  std::string code(1, quote);
  for (const char letter : text) {
    char octal[8];
    std::snprintf(octal, sizeof octal, "\\%03o", static_cast<unsigned char>(letter));
    if (letter == '\n') {
      code += "\\n";
    } else if (letter < ' ' || letter > '~') {
      code += octal;
    } else {
      code.append(letter == quote || letter == '\\' ? "\\" : "").push_back(letter);
    }
  }
  return code + quote;
}

}  // namespace detail

/// What follows the `=` where a variable of this type is given this value.
template <class T>
std::string as_code(const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_same_v<T, char>) {
    return detail::quoted_code(std::string(1, value), '\'');
  } else if constexpr (std::is_floating_point_v<T>) {
    return detail::real_code(static_cast<double>(value));
  } else if constexpr (std::is_integral_v<T>) {
    return std::to_string(value) + (std::is_unsigned_v<T> && sizeof(T) >= sizeof(int) ? "u" : "");
  } else if constexpr (std::is_enum_v<T>) {
    return detail::enum_code(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    const std::string code = detail::quoted_code(value, '"');
    return value.find('\0') == std::string::npos
               ? code
               : "std::string(" + code + ", " + std::to_string(value.size()) + ')';
  } else if constexpr (wire::Optional<T>) {
    const std::string code = value ? gradekit::as_code(*value) : "std::nullopt";
    return code.starts_with('{') ? detail::type_name<typename T::value_type>() + code : code;
  } else if constexpr (wire::Adaptor<T>) {
    return detail::type_name<T>() + (requires { typename T::value_compare; } ? "({}, " : "(") +
           detail::type_name<typename T::container_type>() +
           gradekit::as_code(wire::underlying(value)) + ')';
  } else {
    std::string list;
    const auto append = [&](const auto& item) {
      list += (list.empty() ? "" : ", ") + gradekit::as_code(item);
    };
    if constexpr (wire::Range<T>) {
      for (const typename T::value_type& element : value) {
        append(element);
      }
    } else {
      wire::visit_members(value, [&](const auto&... members) { (append(members), ...); });
    }
    // A std::array holds an array, whose braces can be left out only round plain values.
    const bool is_nested_array = wire::Range<T> && wire::Tuple<T> && list.starts_with('{');
    return is_nested_array ? "{{" + list + "}}" : '{' + list + '}';
  }
}

}  // namespace gradekit
