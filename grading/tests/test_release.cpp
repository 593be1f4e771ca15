// What users stored with each release still opens, whole. release/README.md describes the files.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "harness/tests/support/shell.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Json = nlohmann::json;

// Later versions may add fields, so only those that the release wrote are compared.
void expect_same_fields(const Json& released, const Json& now, const std::string& where) {
  const Json fields = released.flatten();
  for (const auto& [path, value] : fields.items()) {
    const Json::json_pointer field(path);
    ASSERT_TRUE(now.contains(field)) << where << path;
    EXPECT_EQ(now[field], released[field]) << where << path;
  }
}

// Likewise, a later version may add columns on the right.
void expect_same_columns(const std::string& released, const std::string& now) {
  const std::vector<std::string> before = split_lines(released);
  const std::vector<std::string> after = split_lines(now);
  ASSERT_EQ(after.size(), before.size()) << now;
  for (std::size_t row = 0; row < before.size(); ++row) {
    EXPECT_TRUE((after[row] + ',').starts_with(before[row] + ',')) << after[row];
  }
}

// A row with no grade is no longer exported, since it would erase the platform's.
std::string without_empty_grades(const std::string& gradebook) {
  std::string rest;
  for (const std::string& line : split_lines(gradebook)) {
    rest += line.ends_with(',') || line.ends_with(",,#") ? "" : line + '\n';
  }
  return rest;
}

// A copy of what one release wrote.
class ReleaseFixture : public testing::Test {
protected:
  ReleaseFixture(const std::string& folder, std::vector<std::string> students)
      : m_released(source_folder() / "grading/tests" / folder), m_students(std::move(students)) {
    run("cp -R " + quote(m_released / ".") + " .");
  }

  fs::path path(const std::string& name) const { return m_copy.path() / name; }
  std::string now(const std::string& name) const { return read_file(path(name)); }
  std::string released(const std::string& name) const { return read_file(m_released / name); }

  std::string run(const std::string& command, int code = 0) const {
    const ShellResult result = shell(command, m_copy.path());
    EXPECT_EQ(result.code, code) << command << '\n' << result.out << result.err;
    return result.out;
  }

  void expect_released_grades(const std::string& folder) const {
    expect_same_columns(released("results/grades.csv"), now(folder + "/grades.csv"));
    for (const char* copy : {"state/roster.csv", "state/policy.toml", "state/tournament.csv"}) {
      EXPECT_EQ(try_read_file(path(folder) / copy), try_read_file(m_released / "results" / copy));
    }
  }

  void expect_released_exports(const std::string& folder) const {
    for (const std::string target : {"canvas", "moodle", "blackboard", "brightspace"}) {
      EXPECT_EQ(run(fmt::format("gradekit export {} --to {} --out -", folder, target)),
                without_empty_grades(released("exports/" + target + ".csv")));
    }
    run(fmt::format("gradekit export {} --to sources --out sources", folder));
    EXPECT_EQ(read_folder(path("sources")), read_folder(m_released / "exports/sources"));
  }

  // The wording may change, but no grade, check or message is lost, and nothing hidden is gained.
  void expect_same_facts_in_text(const std::string& id) const {
    const std::string text = now("feedback/" + id + ".txt");
    const std::string before = released("exports/feedback/" + id + ".txt");
    const Json result = Json::parse(released("results/results/" + id + ".json"));
    const auto points = [](const Json& json) {
      return fmt::format("{} / {}", format_points(json["score"]), format_points(json["max_score"]));
    };
    std::vector<std::string> facts = {points(result), result["message"], result["student"]["name"]};
    for (const Json& check : result["checks"]) {
      facts.insert(facts.end(), {check["id"], check["title"], points(check), check["message"]});
    }
    for (const auto& [list, field] :
         {std::pair("adjustments", "reason"), {"diagnostics", "message"}}) {
      for (const Json& element : result[list]) {
        facts.push_back(element[field]);
      }
    }
    for (const std::string& fact : facts) {
      EXPECT_EQ(contains(text, fact), contains(before, fact)) << id << ": " << fact;
    }
  }

  // The pages may be restyled, but say all that they said.
  void expect_released_feedback(const std::string& folder) const {
    run(fmt::format("gradekit export {} --to feedback --out feedback", folder));
    for (const std::string& id : m_students) {
      expect_same_facts_in_text(id);
      const std::string page = now("feedback/" + id + ".html");
      const Json result = Json::parse(released("results/results/" + id + ".json"));
      for (const auto& [list, field] : {std::pair("adjustments", "reason"), {"checks", "title"}}) {
        for (const Json& element : result[list]) {
          const auto text = element[field].get<std::string>();
          EXPECT_EQ(contains(page, text),
                    contains(released("exports/feedback/" + id + ".html"), text))
              << id << ": " << text;
        }
      }
      EXPECT_FALSE(contains(page, "2 -7")) << "the hidden input";
    }
  }

  void expect_same_scores_in_results() const {
    EXPECT_FALSE(fs::exists(path("results/grades-edited-1.csv"))) << "taken for a person's edit";
    for (const std::string& id : m_students) {
      const std::string file = "results/results/" + id + ".json";
      const Json before = Json::parse(released(file));
      Json grade = {{"student", before["student"]}, {"adjustments", before["adjustments"]}};
      for (const Json& check : before["checks"]) {
        grade["checks"].push_back(
            {{"id", check["id"]}, {"status", check["status"]}, {"score", check["score"]}});
      }
      expect_same_fields(grade, Json::parse(now(file)), id);
    }
  }

  fs::path m_released;
  std::vector<std::string> m_students;
  TempFolder m_copy;
};

struct Release : ReleaseFixture {
  Release() : ReleaseFixture("release", {"dummyd", "ffaux", "mmock", "zfake"}) {}
};

TEST_F(Release, ItsResultsExportAsBefore) {
  expect_released_exports("results");
  expect_released_feedback("results");
}

TEST_F(Release, ItsShardsMergeWithNothingLost) {
  run("gradekit merge results-2 results-1 --out merged");
  expect_released_grades("merged");
  expect_released_exports("merged");
  expect_released_feedback("merged");
  for (const std::string& id : m_students) {
    const std::string file = "/results/" + id + ".json";
    expect_same_fields(Json::parse(released("results" + file)), Json::parse(now("merged" + file)),
                       id);
  }
  Json manifest = Json::parse(released("results/class.json"));
  manifest.erase("format");
  expect_same_fields(manifest, Json::parse(now("merged/class.json")), "class.json");
}

TEST_F(Release, ItsClassIsRegradedByTheRosterAndPolicyThatItRemembers) {
  run("rm -r roster.csv policy.toml cup && gradekit grade sum submissions --out results");
  expect_released_grades("results");
  expect_released_exports("results");
  expect_same_scores_in_results();
}

TEST_F(Release, ItsRosterPolicyAndTournamentGiveTheSameGradesAfresh) {
  run("gradekit grade sum submissions --roster roster.csv --policy policy.toml --tournament cup "
      "--out fresh");
  expect_released_grades("fresh");
}

TEST_F(Release, AnEntryThatChangedAfterTheTournamentIsInDoubt) {
  const std::string grade =
      "gradekit grade sum submissions --roster roster.csv --policy policy.toml --tournament merged";
  const std::string doubt = "Changed since the tournament";
  run("gradekit merge cup-1 cup-2 --out merged && " + grade + " --out fresh");
  EXPECT_FALSE(contains(now("fresh/grades.csv"), doubt));

  run("find submissions -name '*.cpp' -exec sh -c 'echo // Later >>\"$0\"' {} ';' && " + grade +
      " --out fresh");
  const std::string grades = now("fresh/grades.csv");
  EXPECT_TRUE(contains(grades, doubt)) << grades;
  run("! gradekit export fresh --to feedback 2>refusal");
  EXPECT_TRUE(contains(now("refusal"), doubt + " (3)")) << now("refusal");

  run("for i in 1 2 3; do " + grade + " --shard $i/3 --out shard-$i; done && " +
      "gradekit merge shard-1 shard-2 shard-3 --out whole");
  EXPECT_EQ(now("whole/grades.csv"), grades);
  run("gradekit review fresh --all && gradekit export fresh --to feedback");
}

TEST_F(Release, ItsTournamentMergesAndIsPlayedAgain) {
  run("gradekit merge cup-1 cup-2 --out merged");
  run("gradekit tournament sum submissions --roster roster.csv --policy policy.toml --out cup");
  for (const std::string folder : {"merged", "cup"}) {
    expect_same_columns(released("cup/standings.csv"), now(folder + "/standings.csv"));
    const std::string page = now(folder + "/index.html");
    EXPECT_TRUE(contains(page, "Fay Faux and Zed Fake") && contains(page, "dummyd")) << folder;
    EXPECT_FALSE(contains(now(folder + "/anonymous.html"), "Zed")) << folder;
  }
}

TEST_F(Release, ItsSignaturesStillNameTheMistakes) {
  const struct {
    const char* find;
    const char* replace;
    double score;
    const char* says;
  } mistakes[] = {
      {"stream >> word", "std::getline(stream, word, ' ')", 8, "Two spaces in a row"},
      {"++m_counts[word];", "m_counts[word] = 1;", 5.5, "add sets the count to 1"},
      {"stream >> word", "stream >> word && !stream.eof()", 3, "The last word is lost"}};
  run("cp -R words/reference student && gradekit check student --assignment words");
  for (const auto& [find, replace, score, says] : mistakes) {
    write_file(path("student/words.cpp"),
               replace_all(released("words/reference/words.cpp"), find, replace));
    const std::string result = run("gradekit check student --assignment words --format json", 1);
    EXPECT_EQ(Json::parse(result)["score"], score);
    EXPECT_TRUE(contains(result, fmt::format("\"mistake\": \"{}", says))) << result;
  }
  EXPECT_EQ(read_folder(path("words")), read_folder(m_released / "words"));
}

TEST_F(Release, ItsAssignmentValidates) {
  const std::string table = run("gradekit validate words --seeds 1");
  EXPECT_TRUE(contains(table, "3 mistakes: 3 caught, 3 named.")) << table;
  EXPECT_TRUE(contains(table, "words: no flaws.")) << table;
}

struct MarkedRelease : ReleaseFixture {
  MarkedRelease() : ReleaseFixture("release/1.1.1", {"ffaux", "mmock", "zfake"}) {}

  // The stored actions are untouched, and students read what stands of them and nothing else.
  void expect_released_marks(const std::string& folder) const {
    EXPECT_EQ(read_folder(path(folder) / "marks"), read_folder(m_released / "results/marks"));
    run(fmt::format("gradekit export {} --to marks --out sheet.csv", folder));
    expect_same_columns(released("exports/marks.csv"), now("sheet.csv"));
    run(fmt::format("rm -rf comments && gradekit export {} --to feedback --out comments", folder));
    for (const std::string& id : m_students) {
      for (const std::string& file : {id + ".txt", id + ".html"}) {
        for (const char* words :
             {"Give this number a name", "This function does too much", "“sum” can be a local",
              "A first thought", "Neat recursion", "Mind the boundary", "Tia Tutor"}) {
          EXPECT_EQ(contains(now("comments/" + file), words),
                    contains(released("exports/feedback/" + file), words))
              << file << ": " << words;
        }
      }
    }
  }
};

TEST_F(MarkedRelease, ItsResultsAndMarksExportAsBefore) {
  expect_released_exports("results");
  expect_released_feedback("results");
  expect_released_marks("results");
}

TEST_F(MarkedRelease, EachKindOfCheckIsRegradedAsBeforeAndKeepsItsMarks) {
  run("rm roster.csv policy.toml && gradekit grade digits submissions --out results --rerun all");
  expect_released_grades("results");
  expect_same_scores_in_results();
  expect_released_exports("results");
  expect_released_marks("results");
  EXPECT_TRUE(contains(now("results/results/ffaux.json"), "The number 10 has two digits."));
  EXPECT_EQ(read_folder(path("digits")), read_folder(m_released / "digits"));

  run("gradekit grade digits submissions --out results --marks marks.csv");
  expect_released_marks("results");
}

TEST_F(MarkedRelease, ItsMarksMergeIntoAnotherCopy) {
  run("cp -R results copy && rm -r copy/marks && gradekit merge --marks results --out copy");
  expect_released_grades("copy");
  expect_released_marks("copy");
}

}  // namespace
}  // namespace gradekit
