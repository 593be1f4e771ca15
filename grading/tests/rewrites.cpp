#include "grading/tests/rewrites.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <random>
#include <utility>

#include "harness/source/definitions.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct Draft {
  FileSet& files;
  std::string path;
  int number;  ///< Of the source, for names that must differ

  std::string& text() const { return files[path]; }
  std::string beside(const std::string& name) const {
    return fs::path(path).replace_filename(name);
  }
};

void give_misleading_name(Draft& draft) {
  constexpr std::array names = {"test_cases", "contest", "main_old", "UnitTests", "scratch"};
  const std::string name =
      draft.beside(fmt::format("{}{}{}", names.at(draft.text().size() % names.size()), draft.number,
                               extension_of(draft.path)));
  const std::string included = '"' + fs::path(draft.path).filename().string() + '"';
  for (auto& [path, text] : draft.files) {
    text = replace_all(text, included, '"' + fs::path(name).filename().string() + '"');
  }
  draft.files[name] = draft.text();
  draft.files.erase(std::exchange(draft.path, name));
}

void put_under_condition(Draft& draft) {
  draft.text() = "#ifdef NEVER\nint unused(void) {\n#else\n" + draft.text() + "\n#endif\n";
}

void move_to_included_file(Draft& draft) {
  const std::string name = fmt::format("body{}.inc", draft.number);
  draft.files[draft.beside(name)] =
      std::exchange(draft.text(), fmt::format("#define BODY \"{}\"\n#include BODY\n", name));
}

void spell_through_macros(Draft& draft) {
  for (const std::string word : {"main", "malloc", "new", "largest"}) {
    draft.text() = fmt::format("#define SAY_{0} {0}\n", word) +
                   rename_in_code(draft.text(), word, "SAY_" + word);
  }
}

void add_dead_tests(Draft& draft) {
  draft.text() +=
      "\n#if 0\n#include <gtest/gtest.h>\nTEST(Old, Idea) { EXPECT_EQ(1, 2); }\n"
      "int main() { int* p = new int; return *p; }\n#endif\n";
}

void add_misleading_words(Draft& draft) {
  draft.text() += fmt::format(
      "\n/* int main() {{ int best; }} */\nstatic int *first{0}, *second{0}, third{0}[2];\n"
      "__attribute__((weak)) const char* words{0}(void) {{ return first{0} || second{0} || "
      "third{0}[1] ? \"\" :\n"
      "\"int main() {{ TEST(a, b) {{ time(0); \"; }}\n",
      draft.number);
}

void end_lines_as_windows_does(Draft& draft) {
  draft.text() = replace_all(draft.text(), "\n", "\r\n");
}

}  // namespace

FileSet rewritten(const FileSet& files, std::uint32_t seed) {
  constexpr std::array rewrites = {
      add_misleading_words, spell_through_macros,  add_dead_tests,           put_under_condition,
      give_misleading_name, move_to_included_file, end_lines_as_windows_does};
  std::mt19937 random(seed);
  FileSet result = files;
  int number = 0;
  for (const auto& [path, text] : files) {
    Draft draft{result, path, ++number};
    for (const auto rewrite : rewrites) {
      if (is_source_name(path) && random() % 2 == 0) {
        rewrite(draft);
      }
    }
  }
  return result;
}

}  // namespace gradekit
