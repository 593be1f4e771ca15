#pragma once

// What a check is written with. `TEST(stack, push)` is the rubric's check "stack.push", and calls
// the submission through the handles of the interface file (see interface.hpp). Each check starts
// with a fresh student process. A crash, hang, exit or exception in a call ends the trial as a
// failure, so checks need no error handling. Any other exception is a fault of the check.

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gradekit/cases.hpp"
#include "gradekit/equal.hpp"
#include "gradekit/handle.hpp"
#include "gradekit/omit.hpp"
#include "gradekit/picture.hpp"
#include "gradekit/program.hpp"
#include "gradekit/show.hpp"
#include "gradekit/trial.hpp"

namespace gradekit {

struct PropertyOptions {
  int trials = 100;   ///< RapidCheck's size grows from 0 to 100 over these
  int shrinks = 300;  ///< How many smaller inputs may be tried; crashes and hangs count for more
  double tolerance = 1e-9;  ///< For like_reference: sums in another order round another way
};

namespace detail {

/// `describe(input)` and `draw(input)` are looked up beside the input's type.
template <class Input, class Body>
Candidate make_candidate(Input input, const Body& body) {
  const auto shared = std::make_shared<const Input>(std::move(input));
  Candidate candidate;
  candidate.run = [shared, &body] { body(*shared); };
  candidate.text = [shared] { return gradekit::show(*shared); };
  if constexpr (requires { Picture(draw(*shared)); }) {
    candidate.picture = [shared] { return draw(*shared); };
  }
  return candidate;
}

template <class Input, class Body>
Candidate make_shrinking_candidate(const rc::Shrinkable<Input>& input, const Body& body) {
  Candidate candidate = make_candidate(input.value(), body);
  candidate.smaller = [input, &body]() -> Candidates {
    return [shrinks = input.shrinks(), &body]() mutable -> std::optional<Candidate> {
      if (const auto next = shrinks.next()) {
        return make_shrinking_candidate(*next, body);
      }
      return std::nullopt;
    };
  };
  return candidate;
}

// Only such values are sure to be plain enough for as_code: a check may compare any.
template <class T>
constexpr bool is_made_of_numbers() {
  if constexpr (wire::Range<T> && requires { typename T::value_type; }) {
    return is_made_of_numbers<typename T::value_type>();
  } else {
    return std::is_arithmetic_v<T> || std::is_enum_v<T>;
  }
}

template <class Actual, class Expected>
[[noreturn]] void fail_on_value(const Actual& actual, const Expected& expected, double tolerance,
                                const std::string& message) {
  if constexpr (is_made_of_numbers<Actual>() && is_made_of_numbers<Expected>()) {
    note_wrong_value(gradekit::as_code(actual), gradekit::as_code(expected), tolerance);
  }
  fail({message, gradekit::show(expected), gradekit::show(actual), "", ""});
}

void run_property(const std::function<Candidate(const rc::Random&, int size)>& generate,
                  const PropertyOptions& options);

}  // namespace detail

/// Runs `body` on inputs drawn with the assignment's seed. If any fails, by the functions of
/// trial.hpp, EXPECT_*, RC_ASSERT or a crash, it is shrunk and ends the check. RC_PRE skips an
/// input. Create the student's objects inside `body`: a crash takes them with it.
template <class Input, class Body>
void for_all(const rc::Gen<Input>& inputs, const Body& body, const PropertyOptions& options = {}) {
  detail::run_property(
      [&](const rc::Random& random, int size) {
        return detail::make_shrinking_candidate(inputs(random, size), body);
      },
      options);
}

/// Runs `body` on each of the inputs, and reports the first that fails.
template <class Inputs, class Body>
void for_each(const Inputs& inputs, const Body& body) {
  std::vector<detail::Candidate> candidates;
  for (const auto& input : inputs) {
    candidates.push_back(detail::make_candidate(input, body));
  }
  detail::run_examples(candidates);
}

/// From `low` to `high` inclusive, evenly at any size, unlike inRange. Shrinks towards `low`.
inline rc::Gen<int> between(int low, int high) {
  return rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

/// Fails unless the two are equal. With no message, the report names the last call.
template <class Actual, class Expected>
void expect_equal(const Actual& actual, const Expected& expected, const std::string& message = "") {
  if (!gradekit::same_value(actual, expected)) {
    detail::fail_on_value(actual, expected, 0, message);
  }
}

/// Likewise, but each real number in them may be off by `tolerance`.
template <class Value>
void expect_near(const Value& actual, const std::type_identity_t<Value>& expected, double tolerance,
                 const std::string& message = "") {
  if (!gradekit::same_value(actual, expected, tolerance)) {
    detail::fail_on_value(actual, expected, tolerance, message);
  }
}

/// What `calls` returns when its handles reach the reference solution and not the student.
template <class Calls>
auto on_reference(const Calls& calls) {
  const Contestant::Use use(detail::reference<Calls>());
  auto result = calls();
  finish_calls();
  return result;
}

/// The property that `calls(input)` returns the same for the student as for the reference.
template <class Input, class Calls>
void like_reference(const rc::Gen<Input>& inputs, const Calls& calls,
                    const PropertyOptions& options = {}) {
  for_all(
      inputs,
      [&](const Input& input) {
        const auto expected = on_reference([&] { return calls(input); });
        gradekit::expect_near(calls(input), expected, options.tolerance);
      },
      options);
}

}  // namespace gradekit
