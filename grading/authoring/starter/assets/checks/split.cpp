// TEST(split, example) is the check "split.example" of assignment.toml.

#include <gradekit/checks.hpp>

#include "interface.hpp"

TEST(split, example) {
  gradekit::expect_equal(student::split_words("one two"), std::vector<std::string>{"one", "two"});
}

TEST(split, any_text) {
  const auto texts = rc::gen::container<std::string>(rc::gen::element('a', 'b', ' '));
  gradekit::like_reference(texts,
                           [](const std::string& text) { return student::split_words(text); });
}
