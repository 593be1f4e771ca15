#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>
#include <type_traits>

#include "gradekit/wire.hpp"

namespace gradekit {

template <class Left, class Right>
bool same_value(const Left& left, const Right& right, double tolerance = 0);

namespace detail {

template <class T>
concept Container = wire::Range<T> && requires(const T& range) {
  { *range.begin() } -> std::convertible_to<const typename T::value_type&>;
};

template <class Real>
bool equal_reals(Real left, Real right, double tolerance) {
  if (tolerance == 0 || !std::isfinite(left) || !std::isfinite(right)) {
    return left == right || (std::isnan(left) && std::isnan(right));
  }
  // A tolerance meant for doubles is finer than a float's own rounding.
  const Real share =
      std::max(static_cast<Real>(tolerance), 100 * std::numeric_limits<Real>::epsilon());
  return std::abs(left - right) <= share * std::max({Real{1}, std::abs(left), std::abs(right)});
}

template <class Range>
bool equal_ranges(const Range& left, const Range& right, double tolerance) {
  using Element = typename Range::value_type;
  const auto same = [&](const Element& one, const Element& other) {
    return gradekit::same_value(one, other, tolerance);
  };
  if constexpr (requires { typename Range::hasher; }) {
    return std::is_permutation(left.begin(), left.end(), right.begin(), right.end(), same);
  } else {
    return std::equal(left.begin(), left.end(), right.begin(), right.end(), same);
  }
}

template <class Whole>
bool equal_members(const Whole& left, const Whole& right, double tolerance) {
  bool same = true;
  wire::visit_members(left, [&](const auto&... ones) {
    wire::visit_members(right, [&](const auto&... others) {
      same = (gradekit::same_value(ones, others, tolerance) && ...);
    });
  });
  return same;
}

}  // namespace detail

/// Compares whatever crosses between processes. A struct with no operator== is compared member by
/// member. Real numbers may differ by `tolerance`, or by that share of their size if they exceed 1.
template <class Left, class Right>
bool same_value(const Left& left, const Right& right, double tolerance) {
  constexpr bool has_one_type = std::is_same_v<Left, Right>;
  if constexpr (has_one_type && std::is_floating_point_v<Left>) {
    return detail::equal_reals(left, right, tolerance);
  } else if constexpr (has_one_type && wire::Optional<Left>) {
    return left && right ? gradekit::same_value(*left, *right, tolerance) : !left && !right;
  } else if constexpr (has_one_type && detail::Container<Left>) {
    return detail::equal_ranges(left, right, tolerance);
  } else if constexpr (has_one_type && wire::Adaptor<Left>) {
    return gradekit::same_value(wire::underlying(left), wire::underlying(right), tolerance);
  } else if constexpr (has_one_type && (wire::Tuple<Left> || !requires { left == right; })) {
    return detail::equal_members(left, right, tolerance);
  } else {
    return left == right;
  }
}

}  // namespace gradekit
