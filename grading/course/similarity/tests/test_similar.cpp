// `gradekit similar`, end to end.

#include <gtest/gtest.h>

#include "grading/course/similarity/tests/invented_code.hpp"
#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string printing(const std::string& word) {
  return "#include <stdio.h>\nint main(void) { puts(\"" + word + "\"); }\n";
}

class Similar : public testing::Test {
protected:
  void send(const std::string& path, const std::string& code) const {
    write_file(m_lab.path() / path, code);
  }
  std::string read(const std::string& path) const { return read_file(m_lab.path() / path); }
  ShellResult similar(const std::string& arguments) const {
    return m_lab.run("gradekit similar " + arguments);
  }
  void send_class() const {
    send("class/ffaux/main.c", invented_function(1));
    send("class/mmock/main.c", invented_function(2));
    send("class/zfake/Other.cpp", "}} // It need not compile\n" + invented_function(1));
  }

  const std::string m_stub = invented_function(7) + invented_function(8);
  Lab m_lab{R"(stub = "stub"
[build]
standard = "c11"
sanitizers = "none"
[[check]]
id = "open"
points = 1
run = [{ input = "", output = "ok" }]
[[check]]
id = "secret"
points = 1
hidden = true
run = [{ input = "unseen", output = "ok" }]
)",
            {{"reference/main.c", printing("ok")}, {"stub/main.c", m_stub + printing("todo")}}};
};

TEST_F(Similar, RanksADownloadAndNamesWhatItLeavesOut) {
  send_class();
  send("class/ddummy/essay.pdf", "%PDF");
  const ShellResult run = similar("class --out class/alike");
  ASSERT_EQ(run.code, 0) << run.err;
  EXPECT_EQ(
      run.out,
      "Compared 3 submissions.\nNot compared, as the page explains: ddummy.\n"
      "There are too few submissions to tell what is rare, so read the passages and do not go "
      "by the scores.\nThese stand out as alike:\n  ffaux, zfake: 1.00\n"
      "Open class/alike/index.html\n");
  EXPECT_TRUE(read("class/alike/pairs.csv").starts_with("a,b,score\nffaux,zfake,1.0000\n"));

  send("class/alike/notes.txt", "mine");
  EXPECT_EQ(similar("class --out class/alike --pairs 1").out, run.out);
  EXPECT_EQ(names_of(read_folder(m_lab.path() / "class/alike")),
            (std::vector<std::string>{".gradekit-similar", "anonymous/index.html",
                                      "anonymous/pairs/1.html", "index.html", "notes.txt",
                                      "pairs.csv", "pairs/1.html"}));
  ASSERT_EQ(similar("class --out class/alike --pairs 1 --student mmock").code, 0);
  EXPECT_TRUE(contains(read("class/alike/pairs/3.html"), "mmock"));
}

TEST_F(Similar, ArchivesAreComparedWithTheClassAlone) {
  send("class/zfake/main.c", invented_function(1));
  send("2030/zfake/main.c", invented_function(2));
  send("2030/mmock/main.c", invented_function(2));
  send("online/src/sum.c", invented_function(1));
  ASSERT_EQ(similar("class --out out --archive 2030 --archive online/ --pairs all").code, 0);
  const std::vector<std::string> rows = split_lines(read("out/pairs.csv"));
  ASSERT_EQ(rows.size(), 4);
  EXPECT_EQ(rows[1], "zfake,online/,1.0000");
  EXPECT_TRUE(rows[2].starts_with("zfake,2030/mmock,0.0")) << rows[2];
}

TEST_F(Similar, CodeSavedAsTextIsComparedAndOneFileIsAnArchive) {
  send("class/zfake/main.c.txt", invented_function(1));
  send("sol.c", invented_function(1));
  ASSERT_EQ(similar("class --out out --archive sol.c").code, 0);
  EXPECT_EQ(read("out/pairs.csv"), "a,b,score\nzfake,sol.c,1.0000\n");
}

TEST_F(Similar, TheBaseIsAnAssignmentAFolderOrAFile) {
  send("class/ffaux/main.c", m_stub);
  send("class/zfake/main.c", m_stub);
  for (const std::string base : {"lab", "lab/stub", "lab/stub/main.c"}) {
    const ShellResult run = similar("class --out out --base " + base);
    EXPECT_EQ(run.out,
              "Compared 0 submissions.\nNot compared, as the page explains: ffaux, zfake.\n"
              "No pair stands out.\nOpen out/index.html\n")
        << run.err;
    EXPECT_EQ(read("out/pairs.csv"), "a,b,score\n");
  }
}

TEST_F(Similar, AResultsFolderKnowsTheStubThePartnersAndTheWrongAnswers) {
  const std::string copied = m_stub + invented_function(1) + printing("wrnog");
  send("class/ffaux/main.c", copied + "// Fay Faux wrote this\n");
  send("class/zfake/main.c", copied);
  send("class/mmock/main.c", m_stub + invented_function(2) + printing("ok"));
  send("class/ppair/main.c", m_stub + invented_function(2) + printing("ok"));
  send("class/ttwin/main.c", m_stub + invented_function(3) + printing("ok"));
  send("class/iidle/main.c", read("lab/stub/main.c"));
  send("roster.csv",
       "id,name\nffaux,Fay Faux\nzfake,Zed Fake\nmmock,Mo Mock\nppair,Pat Pair\niidle,Ida Idle\n"
       "ttwin,Tam Twin\nqquiet,Quin Quiet\n");
  send("policy.toml",
       "format = 1\n[[team]]\nmembers = ['mmock', 'ppair']\n"
       "[[team]]\nmembers = ['qquiet', 'ttwin']\n");
  const ShellResult graded = m_lab.run(
      "gradekit grade lab class --out shard --roster roster.csv --policy policy.toml && "
      "gradekit merge shard --out results && rm -r lab class");
  ASSERT_EQ(graded.code, 0) << graded.err;
  const FileSet before = read_folder(m_lab.path() / "results");

  const ShellResult run = similar("results --out out --pairs all");
  ASSERT_EQ(run.code, 0) << run.err;
  EXPECT_EQ(read_folder(m_lab.path() / "results"), before);
  const std::vector<std::string> rows = split_lines(read("out/pairs.csv"));
  // The pairs of five works, less that of the partners who each sent one.
  ASSERT_EQ(rows.size(), 1 + 10 - 1);
  EXPECT_EQ(rows[1], "ffaux,zfake,1.0000");
  EXPECT_LT(std::stod(split(rows[2], ',').back()), 0.2) << rows[2];
  EXPECT_TRUE(contains(read("out/index.html"), "Quin Quiet and Tam Twin (ttwin)"));
  const std::string page = read("out/pairs/1.html");
  EXPECT_TRUE(contains(page, "<td>open: <code>wrnog"));
  EXPECT_TRUE(contains(page, "<td>secret</td>"));
  for (const auto& [path, text] : read_folder(m_lab.path() / "out/anonymous")) {
    for (const char* name : {"faux", "fay ", "fake", "mock", "idle"}) {
      EXPECT_FALSE(contains(to_lower(text), name)) << path << " has " << name;
    }
  }

  fs::remove(m_lab.path() / "results/state/base-code.txt");
  EXPECT_EQ(similar("results --out out").err,
            "results is from a release that did not keep the stub. Grade again, or give --base.\n");
}

TEST_F(Similar, BadArgumentsAreNamedAndNothingIsWritten) {
  send_class();
  send("mine/index.html", "mine");
  const std::pair<std::string, std::string> cases[] = {
      {"--out out --pairs 5x", "--pairs takes a number from 1 up, or 'all', and not '5x'"},
      {"--out out --base mine", "--base mine holds no C or C++ code"},
      {"--out out --archive class/", "class/ is given twice, so all its work would match itself"},
      {"--out out --student zfak", "no submission has that id; did you mean 'zfake'?"},
      {"--out mine", "mine holds something that 'gradekit similar' did not write"},
      {"--out class/zfake/out", "would mix the evidence with class"}};
  for (const auto& [arguments, message] : cases) {
    const ShellResult run = similar("class " + arguments);
    EXPECT_EQ(run.code, 2);
    EXPECT_TRUE(contains(run.err, message)) << run.err;
  }
  EXPECT_FALSE(fs::exists(m_lab.path() / "out"));
  EXPECT_EQ(read("mine/index.html"), "mine");
}

}  // namespace
}  // namespace gradekit
