#pragma once

// Markup that is escaped by default: only a literal in our own source can add a tag.

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <type_traits>

namespace gradekit {

/// HTML, or XML.
struct Html {
  std::string markup;

  Html& operator+=(const Html& more) {
    markup += more.markup;
    return *this;
  }
};

/// Any bytes, made fit for an element's text or a quoted attribute.
std::string escape_markup(std::string_view text);

namespace detail {

template <class Value>
auto html_argument(const Value& value) {
  if constexpr (std::is_same_v<Value, Html>) {
    return std::string_view(value.markup);
  } else if constexpr (std::is_arithmetic_v<Value>) {
    return value;
  } else {
    return escape_markup(value);
  }
}

}  // namespace detail

/// Like fmt::format, with every argument escaped unless it is Html or a number.
template <class... Values>
Html html(
    fmt::format_string<decltype(detail::html_argument(std::declval<const Values&>()))...> format,
    const Values&... values) {
  return {fmt::format(format, detail::html_argument(values)...)};
}

/// A relative file path as a URL, in which no character has a meaning but '/'.
std::string path_to_url(std::string_view path);

/// A whole page in the reports' style. The browser is told to load nothing, and to run no script
/// unless one is given.
std::string page_frame(std::string_view title, const Html& body, std::string_view script = "");

}  // namespace gradekit
