#include "harness/toolchain/advice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/source/pasted_text.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct Advice {
  std::string_view signs;  ///< In lower case, as either compiler words it, with '|' between
  std::string_view text;
};

constexpr Advice all_advice[] = {
    {"or ';' before", "it may be missing at the end of the line above"},
    {"conio.h: no such|conio.h' file not found",
     "conio.h exists only on Windows: delete this line, and any call of getch() or clrscr()"},
    {"windows.h: no such|windows.h' file not found",
     "windows.h exists only on Windows: delete this line, and any call such as Sleep() or "
     "SetConsoleOutputCP(); grading is on Linux"},
    {"tchar.h: no such|tchar.h' file not found",
     "tchar.h exists only on Windows: delete this line, and write int main() for _tmain"},
    {"iostream.h: no such|iostream.h' file not found",
     "write #include <iostream>, and std:: before cin and cout"},
    {"no match for call to '(std::less<void>)",
     "these values have no operator<: define one, or pass a function that compares two of them"},
    {"main' must return 'int'", "write int main, not void main"},
    {"'scanf_s' was not|'printf_s' was not|'sprintf_s' was not|'strcpy_s' was not|"
     "'strcat_s' was not|'fopen_s' was not|'gets_s' was not|identifier 'scanf_s'|"
     "identifier 'printf_s'|identifier 'sprintf_s'|identifier 'strcpy_s'|identifier 'strcat_s'|"
     "identifier 'fopen_s'|identifier 'gets_s'",
     "only Visual Studio has the functions that end in _s: use the standard one"},
};

}  // namespace

std::string advice_on(std::string_view error) {
  const std::string lower = to_lower(error);
  for (const auto& [signs, text] : all_advice) {
    if (std::ranges::any_of(split(signs, '|'), [&](auto& sign) { return contains(lower, sign); })) {
      return std::string(text);
    }
  }
  return "";
}

std::string with_invisible_shown(std::string_view text) {
  std::string shown(text);
  for (const InvisibleCharacter& character : invisible_characters()) {
    shown = replace_all(shown, character.bytes, fmt::format("\\u{:04X}", character.code));
  }
  return shown;
}

}  // namespace gradekit
