// The real `term` and `export`, on invented students. lab1 is due on 8 March 2021 and lab2 on the
// 13th, the night before the clocks change. A day late costs 2 of the 10 points.

#include "grading/course/repositories/tests/small_course.hpp"
#include "grading/course/term/course_file.hpp"

namespace gradekit {
namespace {

class Term : public SmallCourse {
protected:
  Term() {
    write({{"roster.csv",
            "Login,Name,Email,Section\nabe,Abe Fake,af@example.edu,A\nbea,Bea "
            "Mock,bm@example.edu,B\ncy,Cy Faux,cf@example.edu,A\n"}});
    set_policy("lab1");
    set_policy("lab2");
    set_course();
  }

  void set_policy(const std::string& name, const std::string& more = "") const {
    write({{name + ".toml",
            fmt::format("[deadline]\ndue = 2021-03-{}T23:59:59\npenalty_per_day = 2\n{}",
                        name == "lab1" ? "08" : "13", more)}});
  }

  // lab2 comes first in the file.
  void set_course(const std::string& in_lab1 = "", const std::string& in_lab2 = "",
                  const std::string& end = "") const {
    const auto entry = [&](const std::string& name) {
      return fmt::format(
          "[[assignment]]\nname = '{0}'\nassignment = '{1}'\nsubmissions = '{0}'\npolicy = "
          "'{0}.toml'\nsheet = '{0}.csv'\n",
          name, fs::exists(path("own-" + name)) ? "own-" + name : "lab");
    };
    write({{"course.toml",
            "format = 1\nroster = 'roster.csv'\ntime_zone = 'America/New_York'\n[late_days]\nbank "
            "= 3\nper_assignment = 2\n" +
                entry("lab2") + in_lab2 + entry("lab1") + in_lab1 + end}});
  }

  // `when` is a day of March, perhaps with a time.
  void send(const std::string& name, const std::string& id, const std::string& when,
            const std::string& source = right) const {
    write({{name + '/' + id + "/main.c", source},
           {name + ".csv",
            try_read_file(path(name + ".csv")).value_or("ID,submitted_at\n") +
                fmt::format("{},2021-03-{}{}\n", id, when, when.size() == 2 ? " 12:00" : "")}});
  }

  // "id lab2 lab1 total late_days_left"
  Lines term(int code = 0) {
    m_said = run("gradekit term course.toml --out out", code);
    return rows("out/term.csv", 5);
  }

  std::string m_said;
};

TEST_F(Term, SpendsDaysInOrderAndFollowsALateCorrection) {
  send("lab1", "abe", "11");
  send("lab1", "bea", "10", wrong);
  send("lab2", "af@example.edu", "15");
  // Less than 24 hours late, and on the second day by the clock.
  send("lab2", "Bea Mock", "15 00:30");
  send("lab2", "cy", "13");
  EXPECT_EQ(term(), (Lines{"abe 8 8 16 0", "bea 10 0 10 1", "cy 10 - 10 3"}));
  EXPECT_TRUE(read("out/term.csv").starts_with("id,lab2,lab1,total,late_days_left,"));
  EXPECT_FALSE(fs::exists(path("out/lab1/grade-changes.csv")));
  EXPECT_TRUE(says(read("out/index.html"), "Cy Faux (cy) <span class=\"quiet\">lab1</span>"));
  EXPECT_TRUE(says(read("out/index.html"), "late for lab2, with no late days left"));
  run("gradekit export out/lab2 --to feedback");
  EXPECT_TRUE(says(read("out/lab2/export/feedback/af@example.edu.txt"),
                   "Late days spent: 2 on lab1, 1 on lab2. After lab2, 0 of your 3 are left."));

  const std::string files = "find out -type f -printf '%p %T@\\n' | sort";
  const std::string before = run(files);
  term();
  EXPECT_TRUE(says(m_said, "lab2: 3 submissions, 0 run, 3 unchanged."));
  EXPECT_EQ(run(files), before);

  set_policy("lab1", "[[extension]]\nstudent = 'af@example.edu'\ndays = 2\n");
  EXPECT_EQ(term().front(), "abe 10 10 20 0");
  EXPECT_TRUE(says(read("out/lab2/grade-changes.csv"), "af@example.edu,8,10,"));
}

TEST_F(Term, PartnersEachSpendTheirOwn) {
  send("lab1", "abe", "10");
  send("lab2", "abe", "13");
  send("lab2", "bea", "16");
  set_policy("lab2", "[[team]]\nmembers = ['abe', 'bea']\n");
  EXPECT_EQ(term(), (Lines{"abe 6 10 16 0", "bea 8 - 8 1", "cy - - 0 3"}));
  EXPECT_TRUE(says(m_said, "A partner's later upload makes the team late: abe, bea"));
}

TEST_F(Term, SectionsAccommodationsAndExcuses) {
  send("lab1", "abe", "11");
  send("lab1", "bea", "12");
  send("lab1", "cy", "12");
  send("lab2", "bea", "14");
  set_policy("lab1",
             "sections = { B = 2021-03-10T23:59:59 }\n[[extension]]\nstudent = 'bea'\ndays = 1\n");
  set_course("excused = ['Cy Faux']\n", "excused = ['cy']\n",
             "[[accommodation]]\nstudent = 'abe'\ndays = 2\nlate_days = 1\n");
  EXPECT_EQ(term(), (Lines{"abe - 10 10 3", "bea 10 10 20 1", "cy EX EX 0 3"}));

  write({{"book.csv",
          "Student,ID,SIS Login ID,Section,lab1 (7),lab2 (8),Exam (9)\n    Points "
          "Possible,,,,10,10,50\n"
          "\"Fake, Abe\",1,abe,A,,4,44\n\"Mock, Bea\",2,bea,B,,,45\n\"Faux, Cy\",3,cy,A,,,46\n"}});
  EXPECT_TRUE(says(run("gradekit export out --to canvas --sheet book.csv"), "charge twice"));
  EXPECT_EQ(read("out/export/canvas.csv"),
            "Student,ID,SIS Login ID,Section,lab2 (8),lab1 (7)\n    Points Possible,,,,10,10\n"
            "\"Fake, Abe\",1,abe,A,4,10\n\"Mock, Bea\",2,bea,B,10,10\n\"Faux, Cy\",3,cy,A,EX,EX\n");
  run("gradekit export out --to blackboard");
  EXPECT_EQ(rows("out/export/blackboard.csv", 9).size(), 2U);

  set_policy("lab1", "sections = { C = 2021-03-10T23:59:59 }\n");
  term(2);
  EXPECT_TRUE(says(m_said, "lab1.toml:4: nobody is in a section 'C'"));
}

TEST_F(Term, ARosterCutDownFromCanvasServesAsTheSheet) {
  write({{"roster.csv", "Student,ID,SIS Login ID,lab1 (7),lab2 (8)\n\"Fake, Abe\",1,abe,,\n"}});
  send("lab1", "abe", "08");
  send("lab2", "abe", "13");
  term();
  run("gradekit export out --to canvas");
  EXPECT_EQ(read("out/export/canvas.csv"),
            "Student,ID,SIS Login ID,Section,lab2 (8),lab1 (7)\n\"Fake, Abe\",1,abe,,10,10\n");
}

TEST_F(Term, ARetakeRecoversAShareOfTheGain) {
  send("lab1", "abe", "08", wrong);
  send("lab1", "bea", "08");
  send("lab2", "abe", "14");
  send("lab2", "bea", "14");
  send("lab2", "cy", "13");
  set_course("", "retake_of = 'lab1'\nrecover = '50%'\n");
  const Lines expected = {"abe 10 5 5 2", "bea 8 10 10 3", "cy 10 5 5 3"};
  EXPECT_EQ(term(), expected);
  EXPECT_EQ(term(), expected);
  EXPECT_TRUE(says(read("out/lab1/grades.csv"), "retake +5 (50% of the gain in lab2)"));
  EXPECT_TRUE(says(read("out/lab1/grades.csv"), "No submission: Score 5."));
  set_course();
  EXPECT_EQ(term(), (Lines{"abe 10 0 10 2", "bea 10 10 20 2", "cy 10 - 10 3"}));
}

TEST_F(Term, ThoseWhoLeaveOrJoinKeepWhatTheyHad) {
  send("lab1", "abe", "09");
  send("lab1", "bea", "08");
  send("lab1", "di", "10");
  send("lab2", "di", "15");
  EXPECT_EQ(term(), (Lines{"abe - 10 10 2", "bea - 10 10 3", "cy - - 0 3", "di 8 10 18 0"}));
  write({{"roster.csv", "Login,Name\nbmock,Bea Mock\ncy,Cy Faux\ndi,Di Sham\n"}});
  run("rm -r lab1/abe && sed -i /abe/d lab1.csv && sed -i s/bea/bmock/ lab1.csv && mv lab1/bea "
      "lab1/bmock");
  term();
  EXPECT_TRUE(says(read("out/term.csv"), "abe,,10,10,2,Abe Fake,No longer on the roster\n"));
  EXPECT_TRUE(says(read("out/term.csv"), "bmock,,10,10,3,Bea Mock,\n"));
  EXPECT_TRUE(says(read("out/term.csv"), "di,8,10,18,0,Di Sham,\n"));
}

TEST_F(Term, ALeaversTeamAndSectionHoldForEarlierWorkAlone) {
  write(
      {{"roster.csv", "Login,Section,Team\nabe,A,red\nbea,B,red\ncy,B,\ndi,A,blue\ned,A,blue\n"}});
  set_policy("lab1", "sections = { B = 2021-03-12T23:59:59 }\n");
  set_policy("lab2", "sections = { B = 2021-03-20T23:59:59 }\n");
  send("lab1", "abe", "12");
  send("lab1", "cy", "12");
  send("lab1", "di", "09");
  term(2);
  write({{"roster.csv", "Login,Section,Team\nabe,A,red\ned,A,blue\n"}});
  run("sed -i /^di/d lab1.csv");
  send("lab2", "abe", "14");
  send("lab2", "di", "13");
  const Lines expected = {"abe 10 10 20 2", "bea - 10 10 3", "cy - 10 10 3", "di 10 10 20 2",
                          "ed 10 10 20 2"};
  EXPECT_EQ(term(), expected);
  EXPECT_EQ(term(), expected);
}

TEST_F(Term, ALeaversWorkIsKeptWhenTheDownloadLacksIt) {
  write({{"roster.csv", "Login,Team\nabe,\nbea,red\ncy,red\n"}});
  send("lab1", "abe", "08");
  send("lab1", "bea", "10");
  send("lab2", "abe", "13");
  send("lab2", "bea", "15");
  const Lines expected = {"abe 10 10 20 3", "bea 8 10 18 0", "cy 8 10 18 0"};
  EXPECT_EQ(term(), expected);
  run("rm -r lab2/bea && sed -i /^bea/d roster.csv lab2.csv");
  EXPECT_EQ(term(), expected);
  EXPECT_FALSE(says(read("out/lab2/grades.csv"), "No submission"));
  // The policy has no time zone of its own.
  run("gradekit grade lab lab2 --out out/lab2");
  EXPECT_EQ(term(), expected);
  write({{"bin/sbatch", "for script; do :; done; SLURM_ARRAY_TASK_ID=1 sh \"$script\"; echo 1\n"},
         {"bin/squeue", ":\n"}});
  run("chmod +x bin/* && PATH=$PWD/bin:$PATH gradekit grade lab lab2 --out out/lab2 --slurm 1");
  EXPECT_EQ(term(), expected);

  set_policy("lab1", "[[extension]]\nstudent = 'bea'\ndays = 2\n");
  EXPECT_EQ(term(), (Lines{"abe 10 10 20 3", "bea 10 10 20 1", "cy 10 10 20 1"}));
  write({{"lab/assignment.toml", replace_all(read("lab/assignment.toml"), "= 10", "= 20")}});
  EXPECT_EQ(term(), (Lines{"abe 20 20 40 3", "bea 20 20 40 1", "cy 20 20 40 1"}));
  EXPECT_TRUE(says(run("gradekit export out --to blackboard"), "6 grades"));
  EXPECT_TRUE(says(run("gradekit review out"), "== lab1\nNo grade is in doubt."));
}

TEST_F(Term, AMoveInTheRosterLeavesClosedAssignmentsAlone) {
  write({{"roster.csv", "Login,Section,Team\nabe,B,red\nbea,B,red\ncy,A,\n"},
         {"lab2.toml", "[deadline]\ndue = 2199-03-13T23:59:59\n"}});
  set_policy("lab1", "sections = { B = 2021-03-12T23:59:59 }\n");
  send("lab1", "abe", "12");
  send("lab2", "abe", "13");
  EXPECT_EQ(term(), (Lines{"abe 10 10 20 3", "bea 10 10 20 3", "cy - - 0 3"}));
  write({{"roster.csv", "Login,Section,Team\nabe,A,red\nbea,B,\ncy,A,red\ndi,A,red\n"}});
  const Lines kept = {"abe 10 10 20 3", "bea - 10 10 3", "cy 10 - 10 3", "di 10 - 10 3"};
  EXPECT_EQ(term(), kept);
  EXPECT_EQ(term(), kept);
  EXPECT_TRUE(says(m_said, "lab1 keeps the earlier section or team of abe, bea, cy, di."));
  EXPECT_TRUE(says(run("gradekit term course.toml --out out --regroup lab", 2), "no assignment"));
  run("gradekit term course.toml --out out --regroup lab1");
  EXPECT_EQ(term(), (Lines{"abe 10 6 16 1", "bea - - 0 3", "cy 10 6 16 1", "di 10 6 16 1"}));
  EXPECT_FALSE(says(m_said, "keeps the earlier"));
}

TEST_F(Term, KeptWorkOutlastsAnOmissionARenameAndAReturn) {
  write({{"roster.csv", "Login,Team\nabe,\nbea,red\ncy,red\n"}});
  send("lab1", "abe", "08");
  send("lab1", "bea", "08");
  send("lab2", "abe", "13");
  const Lines expected = {"abe 10 10 20 3", "bea - 10 10 3", "cy - 10 10 3"};
  EXPECT_EQ(term(), expected);
  run("rm -r lab1/bea && sed -i /^bea/d roster.csv lab1.csv");
  const std::string course = read("course.toml");
  write({{"course.toml", course.substr(0, course.rfind("[[assignment]]"))}});
  term();
  write({{"course.toml", course}});
  EXPECT_EQ(term(), expected);
  write({{"course.toml", replace_all(course, "name = 'lab1'", "name = 'first'")}});
  EXPECT_EQ(term(), expected);
  EXPECT_FALSE(fs::exists(path("out/lab1")));
  run("echo bea,red >>roster.csv");
  EXPECT_EQ(term(), expected);
  EXPECT_EQ(term(), expected);
}

TEST_F(Term, KeptWorkIsJudgedByTodaysDeadlines) {
  write({{"roster.csv", "Login,Team\nabe,\nbea,red\ncy,red\ndi,\n"}});
  send("lab1", "abe", "08");
  send("lab1", "bea", "10");
  send("lab1", "di", "10");
  send("lab2", "abe", "13");
  term();
  run("rm -r lab1/bea lab1/di && sed -i '/^bea/d;/^di/d' roster.csv lab1.csv");
  const Lines late = {"abe 10 10 20 3", "bea - 10 10 1", "cy - 10 10 1", "di - 10 10 1"};
  EXPECT_EQ(term(), late);
  set_policy("lab1", "[[extension]]\nstudent = 'cy'\ndays = 2\n");
  set_course("", "", "[[accommodation]]\nstudent = 'di'\ndays = 1\n");
  EXPECT_EQ(term(), (Lines{"abe 10 10 20 3", "bea - 10 10 3", "cy - 10 10 3", "di - 10 10 2"}));
  set_policy("lab1");
  set_course();
  EXPECT_EQ(term(), late);
  write({{"lab1.toml", replace_all(read("lab1.toml"), "03-08", "03-07")}});
  EXPECT_EQ(term(), (Lines{"abe 10 10 20 2", "bea - 8 8 1", "cy - 8 8 1", "di - 8 8 1"}));
  EXPECT_TRUE(says(read("out/lab1/results/di.json"), "due 2021-03-07"));
}

TEST_F(Term, KeptWorkKeepsItsExtensionWhereThePolicyOverrulesThePlatform) {
  write({{"lab1/Abe Fake_1_assignsubmission_file/main.c", right},
         {"lab1/Bea Mock_2_assignsubmission_file/main.c", right},
         {"lab1.csv",
          "Identifier,Full name,Email address,Status,Last modified (submission),Grade\n"
          "Participant 1,Abe Fake,af@example.edu,Submitted for grading,2021-03-08 12:00,\n"
          "Participant 2,Bea Mock,bm@example.edu,Submitted for grading - Extension granted until: "
          "2021-03-11 09:00,2021-03-10 12:00,\n"}});
  set_policy("lab1", "overrule_platform = true\n");
  send("lab2", "abe", "13");
  const Lines expected = {"abe 10 10 20 3", "bea - 10 10 3", "cy - - 0 3"};
  EXPECT_EQ(term(), expected);
  run("rm -r lab1/Bea* && sed -i /bm@/d roster.csv lab1.csv");
  EXPECT_EQ(term(), expected);
  EXPECT_EQ(term(), expected);
}

TEST_F(Term, AStudentIsKnownByEveryIdThatTheyHad) {
  write({{"lab1/Lab_abe_attempt_2021-03-10-12-00-00_main.c", right},
         {"lab2/Lab_abe_attempt_2021-03-13-12-00-00_main.c", right},
         {"lab1.toml", "zero_if_missing = true\n" + read("lab1.toml")},
         {"course.toml", replace_all(read("course.toml"), "sheet =", "# sheet =")}});
  EXPECT_EQ(term().front(), "abe 10 10 20 1");
  run("sed -i s/^abe/afake/ roster.csv");
  EXPECT_EQ(term(), (Lines{"afake 10 10 20 1", "bea - 0 0 3", "cy - 0 0 3"}));
  run("sed -i s/^afake/af2/ roster.csv");
  EXPECT_EQ(term(), (Lines{"af2 10 10 20 1", "bea - 0 0 3", "cy - 0 0 3"}));
  write({{"book.csv",
          "Student,ID,SIS Login ID,Section,lab1 (7),lab2 (8)\n    Points Possible,,,,10,10\n"
          "\"Fake, Abe\",1,af2,A,,\n\"Mock, Bea\",2,bea,B,,\n\"Faux, Cy\",3,cy,A,,\n"}});
  run("gradekit export out --to canvas --sheet book.csv");
  EXPECT_TRUE(says(read("out/export/canvas.csv"), "af2,A,10,10\n"));

  // A term that never saw the old login cannot tell whose the work is, and gives no zero.
  run("rm -r out");
  term();
  EXPECT_TRUE(says(read("out/term.csv"), "af2,,,0,3,"));
  EXPECT_TRUE(says(read("out/lab1/grades.csv"), "one of the submissions may be theirs"));
}

TEST_F(Term, AnIdThatPassesToAnotherStudentIsTheirsAlone) {
  write({{"roster.csv", "Login,Email\nabe,one@example.edu\nbea,\n"}});
  send("lab1", "one@example.edu", "08");
  send("lab2", "abe", "13");
  term();
  write({{"roster.csv", "Login,Email\nabe,\nbea,one@example.edu\n"}});
  EXPECT_EQ(term(), (Lines{"abe 10 - 10 3", "bea - 10 10 3"}));
}

TEST_F(Term, MissingTimesAreAskedForInTheAssignmentsSheet) {
  write({{"lab1/fakeabe_LATE_1_77_main.c", right},
         {"lab2/abe/main.c", right},
         {"lab2/bea/main.c", right},
         {"course.toml", replace_all(read("course.toml"), "sheet =", "# sheet =")}});
  run("cd lab2/bea && git init -q && git -c user.name=B -c user.email=b@example.edu commit -q "
      "--allow-empty -m late");
  term();
  EXPECT_TRUE(says(read("out/lab2/grades.csv"), "so lateness goes by the last commit."));
  EXPECT_TRUE(says(read("out/lab1/grades.csv"), "name it as the 'sheet' of lab1."));
  EXPECT_TRUE(says(read("out/lab2/grades.csv"), "name it as the 'sheet' of lab2: abe"));
}

TEST_F(Term, APenaltyIsCalledCappedOnlyAtItsCap) {
  set_policy("lab1", "penalty_cap = 5\n");
  send("lab1", "abe", "12");
  send("lab1", "bea", "20");
  send("lab2", "cy", "13");
  EXPECT_EQ(term(), (Lines{"abe - 6 6 1", "bea - 5 5 3", "cy 10 - 10 3"}));
  EXPECT_FALSE(says(read("out/lab1/results/abe.json"), "penalty capped"));
  EXPECT_TRUE(says(read("out/lab1/results/bea.json"), "penalty capped"));
}

TEST_F(Term, ABrokenAssignmentStopsNoOther) {
  send("lab1", "abe", "10");
  send("lab2", "abe", "15");
  send("lab2", "bea", "13");
  run("mv lab1 away");
  EXPECT_EQ(term(2), (Lines{"abe 10 - 10 1", "bea 10 - 10 3", "cy - - 0 3"}));
  EXPECT_TRUE(says(m_said, "course.toml:14: the term is incomplete, since lab1 was not graded"));
  EXPECT_TRUE(says(read("out/lab2/pages/bea.html"), "This ledger is incomplete, since lab1"));
  EXPECT_TRUE(says(run("gradekit export out/lab2 --to feedback", 2),
                   "Ledger of late days incomplete (1): abe"));
  EXPECT_TRUE(says(run("gradekit export out --to blackboard", 2), "lab1 is not up to date"));
  run("mv away lab1");
  EXPECT_EQ(term().front(), "abe 8 10 18 0");
  run("gradekit export out/lab2 --to feedback && mv lab1 away");
  EXPECT_EQ(term(2).front(), "abe 8 10 18 0");
}

TEST_F(Term, MarksByHandReachTheLedgerAtExport) {
  write({{"own-lab1/assignment.toml",
          read("lab/assignment.toml") + "[[check]]\nid = 'style'\npoints = 4\nby_hand = true\n"},
         {"own-lab1/reference/main.c", right},
         {"marks.csv", "id,check,points\nabe,style,0\n"}});
  set_course();
  send("lab1", "abe", "10", wrong);
  send("lab2", "abe", "15");
  EXPECT_EQ(term().front(), "abe 8 0 8 0");
  EXPECT_TRUE(says(run("gradekit export out --to blackboard", 2), "marks by hand are pending"));
  // A marker's copy, whose marks come back as those of `gradekit mark` do.
  run("gradekit grade own-lab1 lab1 --out copy --marks marks.csv --roster roster.csv && mkdir -p "
      "out/lab1/marks && cp -r copy/marks/. out/lab1/marks");
  run("gradekit export out/lab2 --to feedback");
  EXPECT_EQ(rows("out/term.csv", 5).front(), "abe 10 0 10 1");
  EXPECT_EQ(rows("out/lab2/grades.csv", 2).front(), "abe 10");
}

TEST_F(Term, AKilledRunResumesAndAnEditIsKept) {
  send("lab1", "abe", "10");
  send("lab2", "abe", "15");
  // The run is killed while it waits to read lab1's policy, after lab2 has been graded.
  run("mkfifo held && mv lab1.toml kept.toml && ln -s held lab1.toml && { gradekit term "
      "course.toml --out out & } && "
      "exec 3>held && kill -KILL $! && wait; rm lab1.toml && mv kept.toml lab1.toml");
  EXPECT_TRUE(says(run("gradekit export out/lab2 --to feedback", 2), "did not finish"));
  EXPECT_EQ(term().front(), "abe 8 10 18 0");
  EXPECT_TRUE(says(m_said, "lab2: 1 submission, 0 run, 1 unchanged."));
  write({{"out/term.csv", "mine\n"}});
  term();
  EXPECT_EQ(read("out/term-edited-1.csv"), "mine\n");
}

TEST(CourseFile, RefusesAMistakeWithItsLine) {
  const auto error = [](const std::string& end, const std::string& name = "b") {
    return error_of([&] {
      parse_course_file(
          "roster = 'r'\n[[assignment]]\nname = 'a'\nassignment = 'a'\nsubmissions = 's'\n"
          "[[assignment]]\nname = '" +
              name + "'\nassignment = 'a'\nsubmissions = 's'\n" + end,
          "c.toml");
    });
  };
  EXPECT_EQ(error(""), "no error");
  EXPECT_EQ(error("", "A"), "c.toml:7: the assignment at c.toml:3 has this name too");
  EXPECT_EQ(error("", "total"), "c.toml:7: the term has a file or column 'total' of its own");
  EXPECT_TRUE(error("", "../a").starts_with("c.toml:7: 'name' becomes a folder's"));
  EXPECT_EQ(error("[late_days]\nbank = -1\n"), "c.toml:11: 'bank' must be from 0 to 999");
  EXPECT_EQ(error("retake_of = 'b'\nrecover = '5%'\n"),
            "c.toml:10: 'b' is a retake itself: name the first assignment");
  EXPECT_EQ(error("retake_of = 'a'\nrecover = 50\n"),
            R"(c.toml:11: 'recover' is a share from "0%" to "100%")");
  EXPECT_TRUE(error("excuse = ['abe']\n").starts_with("c.toml:10: "));
}

}  // namespace
}  // namespace gradekit
