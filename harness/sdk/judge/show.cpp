#include "gradekit/show.hpp"

#include <fmt/core.h>

#include "harness/util/encoding.hpp"
#include "harness/util/text.hpp"

namespace gradekit::detail {

std::string show_number(double number) {
  return fmt::format("{}", number);
}

std::string show_quoted(const std::string& text, char quote) {
  const std::string mark(1, quote);
  return mark + printable_line(replace_all(replace_all(text, "\\", "\\\\"), mark, "\\" + mark)) +
         mark;
}

}  // namespace gradekit::detail
