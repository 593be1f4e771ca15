// The real `collect` and `grade`, on repositories in a temporary folder.

#include <map>
#include <nlohmann/json.hpp>

#include "grading/course/repositories/tests/small_course.hpp"

namespace gradekit {
namespace {

const std::string git = "git -c user.name=Zed -c user.email=zed@example.edu ";

class Repositories : public SmallCourse {
protected:
  void set_policy(const std::string& more = "") const {
    write({{"policy.toml",
            "[deadline]\ndue = 2021-03-08T23:59:59\ntime_zone = 'UTC'\npenalty_per_day = 1\n" +
                more}});
  }

  // Commits main.c at noon on that day of March 2021, and returns the commit.
  std::string commit(const std::string& folder, const std::string& day, const std::string& source,
                     const std::string& flags = "") const {
    write({{folder + "/main.c", source}});
    return std::string(
        trim(run(fmt::format("cd {0} && {{ [ -d .git ] || git init -q -b main; }} && git add -A "
                             "2>/dev/null && GIT_COMMITTER_DATE=2021-03-{1}T12:00:00Z "
                             "{2} commit -q --allow-empty -m work {3} && git rev-parse HEAD",
                             folder, day, git, flags))));
  }

  std::string grade(const std::string& flags = "") const {
    return run("gradekit grade lab class --out out --policy policy.toml " + flags);
  }

  std::string collect(int code = 0) const {
    return run(
        "gradekit collect --roster roster.csv --url \"file://$PWD/server/lab-{login}\" --out class",
        code);
  }

  nlohmann::json student(const std::string& id) const {
    return nlohmann::json::parse(read("out/results/" + id + ".json")).at("student");
  }
};

TEST_F(Repositories, TheLastCommitGivesTheTimeOrIsIgnored) {
  const std::string early = commit("class/abe", "07", wrong);
  const std::string late = commit("class/abe", "11", right);
  commit("class/bea", "07", right);
  commit("class/bea", "10", wrong);
  commit("class/cy", "12", right);
  run("cd class/bea && git gc -q");
  set_policy();
  grade();
  EXPECT_EQ(rows("out/grades.csv", 2), (Lines{"abe 7", "bea 0", "cy 6"}));
  EXPECT_EQ(student("abe")["commit"], late);
  EXPECT_EQ(student("abe")["days_late"], 3);

  set_policy("late_commits = 'ignore'\n");
  EXPECT_TRUE(says(grade(), "Refused: cy"));
  EXPECT_EQ(rows("out/grades.csv", 2), (Lines{"abe 0", "bea 10", "cy 0"}));
  EXPECT_EQ(student("abe")["commit"], early);
  EXPECT_EQ(student("abe")["days_late"], 0);
  EXPECT_TRUE(says(read("out/pages/abe.html"), "Ignored 1 commit after your deadline"));

  set_policy("late_commits = 'ignore'\n[[extension]]\nstudent = 'abe'\ndays = 3\n");
  grade();
  EXPECT_EQ(rows("out/grades.csv", 2).front(), "abe 10");
}

TEST_F(Repositories, ALateMergeHidesNoCommitThatWasOnTime) {
  write({{"roster.csv", "Login\nabe\nbea\ncy\n"}});
  const auto merge = [&](const std::string& folder, const std::string& other) {
    run(fmt::format("cd {} && {} merge -q -s ours -m late {}", folder, git, other));
  };
  std::map<std::string, std::string> on_time;
  for (const std::string id : {"abe", "bea", "cy"}) {
    commit("server/lab-" + id, "01", wrong);
    on_time[id] = commit("server/lab-" + id, "07", right);
  }
  // Abe and Bea pull into an older copy. Cy merges a branch that forked earlier.
  const auto pull_late = [&](const std::string& id, const std::string& day) {
    run("git -C server/lab-" + id + " reset -q --hard HEAD~");
    commit("server/lab-" + id, day, wrong);
    merge("server/lab-" + id, on_time[id]);
  };
  pull_late("bea", "10");
  run("git -C server/lab-cy checkout -q -b side HEAD~");
  commit("server/lab-cy", "10", wrong);
  run("git -C server/lab-cy checkout -q main");
  merge("server/lab-cy", "side");
  collect();
  pull_late("abe", "08");
  collect();
  set_policy("late_commits = 'ignore'\n");
  EXPECT_TRUE(says(grade(), "Sender or last attempt uncertain: bea\n"));
  EXPECT_EQ(rows("out/grades.csv", 2), (Lines{"abe 10", "bea 10", "cy 10"}));
}

TEST_F(Repositories, APlatformsTimeWinsOverAnUploadedClone) {
  commit("class/abe", "07", right);
  commit("class/bea", "12", right);
  write({{"roster.csv", "ID,submitted_at\nabe,2021-03-10 12:00\nbea,2021-03-08 12:00\n"}});
  set_policy("late_commits = 'ignore'\n");
  grade("--roster roster.csv");
  EXPECT_EQ(rows("out/grades.csv", 2), (Lines{"abe 8", "bea 10"}));

  run("rm -r out class/bea && mv class/abe 'class/11-22 - Abe Fake - Mar 11, 2021 405 PM'");
  grade();
  EXPECT_TRUE(rows("out/grades.csv", 2).at(0).ends_with(" 7"));
}

TEST_F(Repositories, ListsUncommittedChangesAndDatesThatRunBackwards) {
  commit("class/abe", "07", wrong);
  commit("class/bea", "07", right);
  commit("class/cy", "12", wrong);
  commit("class/cy", "07", right);
  write({{"class/abe/main.c", right},
         {"class/bea/main.c", replace_all(right, "\n", "\r\n")},
         {"class/bea/main.o", ""}});
  set_policy();
  const std::string said = grade();
  EXPECT_TRUE(says(said, "Uncommitted changes: abe\n"));
  EXPECT_TRUE(says(said, "Commit may be backdated: cy\n"));
  EXPECT_TRUE(says(run("gradekit export out --to feedback", 2), "in doubt"));
  set_policy("late_commits = 'ignore'\n");
  grade();
  EXPECT_EQ(rows("out/grades.csv", 2), (Lines{"abe 0", "bea 10", "cy 10"}));
}

TEST_F(Repositories, ADamagedOrBorrowedCloneStopsNobody) {
  commit("class/abe", "07", right);
  write({{"class/bea/main.c", right}, {"class/bea/.git", "gitdir: ../abe/.git\n"}});
  commit("class/cy", "07", right);
  const std::string blob(trim(run("git -C class/cy rev-parse HEAD:main.c")));
  commit("class/cy", "12", wrong);
  fs::remove(path("class/cy/.git/objects/" + blob.substr(0, 2) + '/' + blob.substr(2)));
  set_policy("late_commits = 'ignore'\n");
  EXPECT_TRUE(says(run("gradekit grade lab class --out out --policy policy.toml", 2),
                   "Repository not read: bea\n"));
  EXPECT_EQ(rows("out/grades.csv", 2), (Lines{"abe 10", "bea 10", "cy -"}));
  EXPECT_EQ(student("bea")["commit"], "");
}

TEST_F(Repositories, CollectsAndLosesNothing) {
  write({{"roster.csv",
          "Name,Login\nAbe Fake,abe\nBea Mock,bea\nCy Faux,cy\nDi Sham,../di\nEd Null,ed\n"}});
  const std::string first = commit("server/lab-abe", "07", right);
  commit("server/lab-bea", "07", wrong);
  run("git init -q --bare server/lab-ed");
  std::string said = collect();
  EXPECT_TRUE(says(said, "Collected 3 of 5: 3 new, 0 updated, 0 unchanged."));
  EXPECT_TRUE(says(said, "  cy: git says: "));
  EXPECT_TRUE(says(said, "Di Sham: roster.csv:5: their 'Login' cannot be part of an address"));
  EXPECT_TRUE(says(said, "No commit:\n  ed"));
  EXPECT_EQ(run("ls -A class"), "abe\nbea\ned\n");

  commit("server/lab-abe", "12", wrong, "--amend");
  const std::string forged = commit("server/lab-bea", "08", right);
  said = collect();
  EXPECT_TRUE(says(said, "abe: " + first.substr(0, 10) + " is kept"));
  EXPECT_TRUE(says(said, "bea: " + forged.substr(0, 10) + ", dated"));
  EXPECT_EQ(read("class/abe/main.c"), wrong);
  run("cd class/abe && git reflog expire --expire=now --all && git gc -q --prune=now");

  run("mv server gone");
  EXPECT_TRUE(says(collect(1), "Collected 0 of 5"));
  set_policy("late_commits = 'ignore'\n");
  said = grade("--roster roster.csv");
  EXPECT_TRUE(says(said, "Commit may be backdated: bea\n"));
  EXPECT_TRUE(says(said, "History replaced by a forced push: abe\n"));
  EXPECT_EQ(student("abe")["commit"], first);
  EXPECT_EQ(student("bea")["commit"], forged);
  EXPECT_TRUE(says(join(rows("out/grades.csv", 5), "\n"), "ed - 10 - missing"));
}

TEST_F(Repositories, AForcedPushThatMayChangeTheGradeIsInDoubt) {
  write({{"roster.csv", "Login\nabe\nbea\ncy\ndi\n"}});
  for (const std::string id : {"abe", "bea", "cy", "di"}) {
    commit("server/lab-" + id, "01", wrong);
    commit("server/lab-" + id, id == "di" ? "12" : "06", right);
  }
  collect();
  // Abe goes back, Bea amends late, Cy amends in time and works on, and Di takes late work back.
  run("for id in abe di; do git -C server/lab-$id reset -q --hard HEAD~; done");
  commit("server/lab-bea", "10", right, "--amend");
  commit("server/lab-cy", "07", right, "--amend");
  commit("server/lab-cy", "10", right);
  collect();
  set_policy();
  EXPECT_TRUE(says(grade(), "Sender or last attempt uncertain: abe, bea, di\n"));
  EXPECT_EQ(rows("out/grades.csv", 2), (Lines{"abe 0", "bea 8", "cy 8", "di 0"}));
  EXPECT_TRUE(says(run("gradekit export out --to feedback", 2), "uncertain (3): abe, bea, di"));
  set_policy("late_commits = 'ignore'\n");
  EXPECT_TRUE(says(grade(), "Sender or last attempt uncertain: abe, bea\n"));
}

TEST_F(Repositories, ARenamedAccountKeepsItsGradeAndItsEvidence) {
  write({{"roster.csv", "Login,Email\nabe,a@example.edu\nbea,b@example.edu\n"},
         {"course.toml",
          "roster = 'roster.csv'\n[[assignment]]\nname = 'lab'\nassignment = 'lab'\n"
          "submissions = 'class'\npolicy = 'policy.toml'\n"}});
  set_policy();
  commit("server/lab-abe", "06", wrong);
  commit("server/lab-bea", "06", right);
  collect();
  run("gradekit term course.toml --out out");
  run("mv server/lab-abe server/lab-abe2 && mv server/lab-bea server/lab-bea2");
  write({{"roster.csv", "Login,Email\nabe2,a@example.edu\nbea2,b@example.edu\n"}});
  commit("server/lab-abe2", "07", right);
  collect();
  const std::string said = run("gradekit term course.toml --out out");
  EXPECT_EQ(rows("out/term.csv", 2), (Lines{"abe2 10", "bea2 10"}));
  EXPECT_TRUE(says(said, "Commit may be backdated: abe2\n"));
}

TEST_F(Repositories, CollectKeepsAnEditAndTakesTheOnlyBranch) {
  write({{"roster.csv", "Login\nabe\n"}});
  commit("server/lab-abe", "07", wrong);
  run("git -C server/lab-abe symbolic-ref HEAD refs/heads/unborn");
  collect();
  EXPECT_EQ(read("class/abe/main.c"), wrong);
  run("git -C server/lab-abe symbolic-ref HEAD refs/heads/main");
  commit("server/lab-abe", "08", right);
  write({{"class/abe/main.c", "// Mine\n"}});
  EXPECT_TRUE(says(collect(1), "it was fetched, but cannot be checked out"));
  EXPECT_EQ(read("class/abe/main.c"), "// Mine\n");
  write({{"class/abe/main.c", wrong}});
  collect();
  EXPECT_EQ(read("class/abe/main.c"), right);
}

TEST_F(Repositories, NothingThatARepositoryNamesIsRunOrFollowed) {
  const std::string touch = "touch " + path("ran").string();
  write({{"roster.csv", "Login\nabe\n"},
         {"server/lab-abe/.gitattributes", "* filter=mine\n"},
         {"server/lab-abe/.gitmodules", "[submodule \"sub\"]\npath = sub\nurl = ../other\n"},
         {"home/.gitconfig",
          "[filter \"mine\"]\nsmudge = " + touch + "\n[submodule]\nrecurse = true\n"}});
  commit("server/other", "07", right);
  commit("server/lab-abe/sub", "07", right);
  commit("server/lab-abe", "07", right);
  run("git clone -q server/lab-abe class/abe && cd class/abe && for key in core.fsmonitor "
      "filter.mine.smudge filter.mine.clean remote.origin.uploadpack core.alternateRefsCommand; do "
      "git config $key '" +
      touch + "'; done");
  for (const char* hook : {"post-checkout", "reference-transaction", "post-index-change"}) {
    write_file(path("class/abe/.git/hooks") / hook, "#!/bin/sh\n" + touch + '\n');
    make_executable(path("class/abe/.git/hooks") / hook);
  }
  set_policy("late_commits = 'ignore'\n");
  grade();
  commit("server/lab-abe", "12", wrong);
  run("HOME=$PWD/home gradekit collect --roster roster.csv --url 'server/lab-{login}' --out class");
  grade();
  EXPECT_EQ(read("class/abe/main.c"), wrong);
  EXPECT_EQ(rows("out/grades.csv", 2), Lines{"abe 10"});
  EXPECT_FALSE(fs::exists(path("ran")));
  EXPECT_FALSE(fs::exists(path("class/abe/sub/main.c")));
  EXPECT_TRUE(says(run("cat class/abe/.git/config-replaced-*"), "fsmonitor"));
}

TEST_F(Repositories, RefusesAPatternThatTheRosterCannotFill) {
  write({{"roster.csv", "Name,Login\nAbe Fake,abe\n"}});
  const std::string command = "gradekit collect --roster roster.csv --out class --url ";
  EXPECT_TRUE(says(run(command + "server/lab", 2), "--url needs a placeholder"));
  EXPECT_TRUE(says(run(command + "'server/{team}'", 2),
                   "--url has {team}, and roster.csv has no such column. It has: Name, Login"));
}

}  // namespace
}  // namespace gradekit
