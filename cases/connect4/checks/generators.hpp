// The model's random boards, as RapidCheck generators.
#pragma once

#include <gradekit/checks.hpp>

#include "checks/probes.hpp"
#include "model/layouts.hpp"

namespace connect4 {

template <class Value, class Shape>
rc::Gen<Value> generator(const Shape& shape, Value (*make)(const Shape&, std::uint64_t seed),
                         std::vector<Value> (*smaller)(const Value&, const Shape&)) {
  return [=](const rc::Random& random, int /*size*/) {
    return rc::shrinkable::shrinkRecur(
        make(shape, rc::Random(random).next()),
        [=](const Value& value) { return rc::seq::fromContainer(smaller(value, shape)); });
  };
}

inline rc::Gen<Script> scripts(const ScriptShape& shape) {
  return generator(shape, random_script, smaller_scripts);
}

inline rc::Gen<Question> questions(const Aim& aim) {
  return generator(aim, random_question, smaller_questions);
}

// The property that the student's scores are the oracle's, on so many positions of one kind.
inline void check_scores(const Aim& aim, int trials, const Scope& scope = {}) {
  const bool costly = aim.plies >= 4;
  gradekit::for_all(questions(aim),
                    [&](const Question& question) { expect_scores(question, scope); },
                    {.trials = trials, .shrinks = costly ? 30 : 150});
}

inline void check_scores(const std::vector<Question>& questions, const Scope& scope) {
  gradekit::for_each(questions, [&](const Question& question) { expect_scores(question, scope); });
}

}  // namespace connect4
