#pragma once

#include <array>
#include <functional>

#include "harness/checks/generated/draw.hpp"

namespace gradekit {

/// Lesser is simpler: fewer items, then fewer fractions, then smaller numbers.
using Weight = std::array<double, 3>;
Weight weight_of(const Fields& fields);

/// Offers `still_fails` simpler inputs than `fields`, all of which keep to the description, and
/// goes on from each that it accepts. So the last one accepted is the simplest. It stops after a
/// fixed number of offers, or when `has_time` says no.
void shrink_input(const Description& description, Fields fields,
                  const std::function<bool(const Invocation&, const Weight&)>& still_fails,
                  const std::function<bool()>& has_time);

}  // namespace gradekit
