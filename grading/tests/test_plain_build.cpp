// Holds gradekit against the plain way: compile every source with the assignment's flags, run, and
// compare. GRADEKIT_REWRITES=N tries N rewrites of each solution in place of the usual two.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "gradekit/table.hpp"
#include "grading/tests/rewrites.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Ids = std::set<std::string>;

struct Setting {
  std::string language;
  std::string compiler;

  std::string standard() const { return language == "c" ? "c17" : "c++20"; }
  std::string name_of(const std::string& path) const {
    return language != "c" && path.ends_with(".c") ? path + "pp" : path;
  }
};

void PrintTo(const Setting& setting, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  *out << setting.language << '-' << setting.compiler;
}

struct Solution {
  FileSet files;
  Ids loses;
  Ids may_lose;
  bool is_undefined = false;
  std::string broken_from;  ///< The solution that this is, but for a file that does not compile
};

constexpr const char* checks = R"(
[[suite]]
framework = "main"
files = "TEST"
[[check]]
id = "positive"
points = 1
run = [{ input = "2 6 3", output = "6" }]
[[check]]
id = "negative"
points = 1
run = [{ input = "-7 -3 -5", output = "-3" }]
[[check]]
id = "calls"
points = 1
tests = "*"
[[check]]
id = "memory"
points = 7
memory_errors = true
)";

constexpr const char* test =
    "int largest(const int* values, int count);\n"
    "int main(void) { const int values[] = {-4, -2, -9}; return largest(values, 3) != -2; }\n";

class PlainBuild : public testing::TestWithParam<Setting> {
protected:
  static FileSet laid_over(FileSet files, const Table& table) {
    for (const std::string& path : table.keys()) {
      files[GetParam().name_of(path)] = table.text(path);
    }
    std::erase_if(files, [](const auto& file) { return file.second.empty(); });
    return files;
  }

  static Ids ids_of(const Table& entry, const char* key) {
    const std::vector<std::string> ids = entry.texts(key);
    return {ids.begin(), ids.end()};
  }

  std::map<std::string, Solution> make_class() const {
    const char* asked = std::getenv("GRADEKIT_REWRITES");
    const int rewrites = asked != nullptr ? std::atoi(asked) : 2;
    std::map<std::string, Solution> all;
    std::uint32_t seed = GetParam().compiler.size() * 10'000 + GetParam().language.size() * 1000;
    for (const Table& entry : m_data.tables("solution")) {
      if (entry.text("language", GetParam().language) != GetParam().language) {
        continue;
      }
      const std::string id = entry.text("id");
      const Solution solution{laid_over(m_usual, entry.table("files")), ids_of(entry, "loses"),
                              ids_of(entry, "may_lose"), entry.flag("undefined")};
      all[id] = solution;
      for (int i = 0; i < rewrites; ++i) {
        Solution& other = all[fmt::format("{}-{}", id, ++seed)] = solution;
        other.files = rewritten(solution.files, seed);
      }
      for (const auto& [path, text] :
           solution.loses.contains("memory") ? solution.files : FileSet()) {
        Solution& broken = all[fmt::format("{}-broken-{}", id, ++seed)] = {solution.files};
        broken.files[path] += "\nint broken(\n";
        broken.broken_from = id;
      }
    }
    return all;
  }

  // Of the checks that run the program.
  static Ids fails_plainly(const fs::path& folder, const FileSet& files) {
    const Setting& setting = GetParam();
    std::string command = setting.compiler + " -o ../../plain -std=" + setting.standard();
    for (const auto& [path, text] : files) {
      command +=
          is_source_name(path) ? fmt::format(" -x {} {}", setting.language, quote(path)) : "";
    }
    const ShellResult built = shell(command, folder);
    EXPECT_EQ(built.code, 0) << built.err;
    Ids failed;
    for (const auto& [id, input, output] :
         {std::tuple("positive", "2 6 3", "6\n"), {"negative", "-7 -3 -5", "-3\n"}}) {
      if (shell(fmt::format("echo {} | ../../plain", input), folder).out != output) {
        failed.insert(id);
      }
    }
    return failed;
  }

  Table m_data = Table::parse(read_file(source_folder() / "grading/tests/data/odd_solutions.toml"),
                              "odd_solutions.toml");
  FileSet m_usual = laid_over({}, m_data.table("usual"));
};

TEST_P(PlainBuild, AndGradekitAgreeHoweverASolutionIsWritten) {
  const Setting& setting = GetParam();
  FileSet files = {{setting.name_of("calls.c"), test}};
  for (const auto& [path, text] : m_usual) {
    files["reference/" + path] = text;
  }
  const Lab lab(fmt::format("build.standard = '{}'\n", setting.standard()) +
                    replace_all(checks, "TEST", setting.name_of("calls.c")),
                files);
  const std::map<std::string, Solution> solutions = make_class();
  for (const auto& [id, solution] : solutions) {
    write_folder(lab.path() / "class" / id, solution.files);
  }
  const ShellResult run =
      lab.run("gradekit grade lab class --out out --jobs 1 --compiler " + setting.compiler);
  ASSERT_EQ(run.code, 0) << run.out << run.err;

  const auto result_of = [&](const std::string& id) {
    return nlohmann::json::parse(read_file(lab.path() / "out/results" / (id + ".json")));
  };
  for (const auto& [id, solution] : solutions) {
    const nlohmann::json result = result_of(id);
    SCOPED_TRACE(id + ' ' + testing::PrintToString(solution.files) + result.dump());
    if (!solution.broken_from.empty()) {
      EXPECT_LE(result["score"], result_of(solution.broken_from)["score"]);
      continue;
    }
    Ids lost;
    for (const auto& check : result["checks"]) {
      if (check["status"] != "passed" && !solution.may_lose.contains(check["id"])) {
        lost.insert(check["id"].get<std::string>());
      }
    }
    EXPECT_EQ(lost, solution.loses);
    if (!solution.is_undefined) {
      std::erase_if(lost, [](const auto& check) { return check == "calls" || check == "memory"; });
      EXPECT_EQ(lost, fails_plainly(lab.path() / "class" / id, solution.files));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(EachToolchain, PlainBuild,
                         testing::Values(Setting{"c", "g++"}, Setting{"c", "clang++"},
                                         Setting{"c++", "g++"}, Setting{"c++", "clang++"}));

}  // namespace
}  // namespace gradekit
