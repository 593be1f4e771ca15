#pragma once

// Reaches the fields of a plain struct, which C++20 can only do by counting them.

#include <cstddef>

namespace gradekit::wire {

struct AnyField {
  template <class T>
  operator T() const;
};

template <class T, class... Fields>
constexpr std::size_t count_fields() {
  if constexpr (requires { T{Fields{}..., AnyField{}}; }) {
    return count_fields<T, Fields..., AnyField>();
  } else {
    return sizeof...(Fields);
  }
}

#define GRADEKIT_WHEN_FIELDS(count, ...) \
  if constexpr (size == (count)) {       \
    auto& [__VA_ARGS__] = value;         \
    visitor(__VA_ARGS__);                \
  }

/// Calls `visitor` with every field of a struct that has no base class and no C array.
template <class T, class Visitor>
void visit_fields(T& value, Visitor&& visitor) {
  constexpr std::size_t size = count_fields<T>();
  static_assert(size <= 16, "a struct that crosses the boundary has at most 16 fields");
  GRADEKIT_WHEN_FIELDS(1, a)
  GRADEKIT_WHEN_FIELDS(2, a, b)
  GRADEKIT_WHEN_FIELDS(3, a, b, c)
  GRADEKIT_WHEN_FIELDS(4, a, b, c, d)
  GRADEKIT_WHEN_FIELDS(5, a, b, c, d, e)
  GRADEKIT_WHEN_FIELDS(6, a, b, c, d, e, f)
  GRADEKIT_WHEN_FIELDS(7, a, b, c, d, e, f, g)
  GRADEKIT_WHEN_FIELDS(8, a, b, c, d, e, f, g, h)
  GRADEKIT_WHEN_FIELDS(9, a, b, c, d, e, f, g, h, i)
  GRADEKIT_WHEN_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
  GRADEKIT_WHEN_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
  GRADEKIT_WHEN_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  GRADEKIT_WHEN_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  GRADEKIT_WHEN_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  GRADEKIT_WHEN_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  GRADEKIT_WHEN_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
}

#undef GRADEKIT_WHEN_FIELDS

}  // namespace gradekit::wire
