// Whose each submission is.

#include "grading/course/classroom/tests/planned_class.hpp"

namespace gradekit::planned {
namespace {

TEST(ClassPlan, FindsFoldersOnTheRoster) {
  const Class folders = {
      {sent("007"), sent("ZFake"), sent("hw1-mmock"), sent("muller_ana"), sent("nobody")},
      "student id,email,name\n7,b@x.edu,Bo Bond\n2,zfake@x.edu,Zed\n3,mmock@x.edu,Mo\n"
      "4,a@x.edu,Ana Müller\n../5,e@x.edu,Eve\n"};
  EXPECT_EQ(folders.outcome(),
            (Lines{"007 8+1", "ZFake 8+1", "_.._5< -", "hw1-mmock 8+1", "muller_ana 8+1",
                   "nobody 8+1", "Not on the roster: nobody", "No submission: Eve (_.._5)"}));
}

TEST(ClassPlan, LeavesNamesakesToTheInstructor) {
  Class twins = {{sent("Zed Fake")}, "id,name\na,Zed Fake\nb,Zed Fake\n"};
  EXPECT_EQ(twins.outcome(), (Lines{"Zed Fake 8+1", "a< -", "b< -", "Not on the roster: Zed Fake",
                                    "No submission: Zed Fake (a)", "No submission: Zed Fake (b)"}));
  twins.policy = "zero_if_missing = true\n[[match]]\nsubmission = 'Zed Fake'\nstudent = 'b'";
  EXPECT_EQ(twins.outcome(), (Lines{"Zed Fake 8+1", "a< 0+0", "No submission: Zed Fake (a)"}));
}

TEST(ClassPlan, AMisnamedFolderDoesNotTakeAnothersPoints) {
  const Class misnamed = {{sent("b")},
                          "username\na\nb\n",
                          "[[match]]\nsubmission = 'b'\nstudent = 'a'\n"
                          "[[override]]\nstudent = 'b'\nscore = 2\nreason = 'r'"};
  EXPECT_EQ(misnamed.outcome(), (Lines{"b 8+1", "b-2< 2+0", "No submission: b-2"}));
}

TEST(ClassPlan, NeverTakesOneKindOfNumberForAnother) {
  // Mo's student number is Zed's Canvas id, and the second sender only shares Abe's name.
  const Class canvas = {{{"z", {{"fakezed", "11"}}}, {"x", {{"absentabe", "50"}}}},
                        canvas_sheet,
                        "",
                        Platform::canvas};
  EXPECT_EQ(canvas.outcome(),
            (Lines{"abe< -", "mmock< -", "x 8+1", "z 8+1", "Not on the roster: x",
                   "No submission: Mock, Mo (mmock)", "No submission: Absent, Abe (abe)"}));
  const Class moodle = {
      {{"z", {{"Zed Fake", "77"}}}}, "id,name\n77,Mo\n5,Zed Fake\n", "", Platform::moodle};
  EXPECT_EQ(moodle.outcome(), (Lines{"77< -", "z 8+1", "No submission: Mo (77)"}));
}

TEST(ClassPlan, GivesAGroupsSubmissionToItsMembers) {
  // The group's number is also Cy's, and Cy's group is only a lab section.
  const Class moodle = {{{"Red_3", {{"Red", "3"}}}, {"Cy_3", {{"Cy", "3"}}}},
                        "Identifier,Full name,Group\nParticipant 1,Al,Red\nParticipant 2,Bo,Red\n"
                        "Participant 3,Cy,Lab\nParticipant 4,Di,Lab\n",
                        "",
                        Platform::moodle};
  EXPECT_EQ(moodle.outcome(),
            (Lines{"Al<Red_3 8+1", "Bo<Red_3 8+1", "Cy_3 8+1", "Di< -", "No submission: Di"}));
}

TEST(ClassPlan, ReadsGroupsAndTimesFromAWorksheetInAnyLanguage) {
  // The number of the group Rouge is also Zed's.
  const Class groups = {{{"Rouge_77", {{"Rouge", "77"}}}, {"Bleu_5", {{"Bleu", "5"}}}},
                        french_worksheet,
                        "[deadline]\ndue = 2031-02-03T23:59:00\ntime_zone = 'Europe/Paris'\n"
                        "penalty_per_day = 1",
                        Platform::moodle};
  EXPECT_EQ(groups.outcome(),
            (Lines{"m@example.edu<Rouge_77 8+1", "z@example.edu<Bleu_5 7+1 late", status_unread}));
  const Class blind = {{{"Teilnehmerin_7", {{"Teilnehmerin", "7"}}}},
                       "ID,Name\nTeilnehmer/in7,Zed Fake\n",
                       "",
                       Platform::moodle};
  EXPECT_EQ(blind.outcome(), Lines{"Teilnehmerin_7 8+1"});
}

TEST(ClassPlan, GivesNoZeroToWhoeverMayHaveSentSomething) {
  Class canvas = {{{"team1_11", {{"team1", "11"}}}},
                  canvas_sheet,
                  "zero_if_missing = true\n",
                  Platform::canvas};
  EXPECT_EQ(canvas.outcome(),
            (Lines{"abe< -", "mmock< -", "team1_11 8+1",
                   "A group's download, partners unknown: \"team1\" is not the name of student 11",
                   "No submission: Mock, Mo (mmock)", "No submission: Absent, Abe (abe)"}));
  canvas.policy += "[[team]]\nmembers = ['zfake', 'mmock']";
  EXPECT_EQ(canvas.outcome(), (Lines{"abe< 0+0", "mmock<team1_11 8+1", "team1_11 8+1",
                                     "No submission: Absent, Abe (abe)"}));
  canvas.policy = "zero_if_missing = true";
  canvas.roster = "login\nabe\n";
  EXPECT_EQ(canvas.outcome(),
            (Lines{"abe< -", "team1_11 8+1", "Not on the roster: team1_11", "No submission: abe"}));
  const Class attempts = {{{"a", {{"Zed", "1"}}}, {"b", {{"Zed", "1"}}}},
                          "name\nZed\n",
                          "zero_if_missing = true",
                          Platform::brightspace};
  EXPECT_EQ(attempts.outcome(), (Lines{"Zed< -", "a 8+1", "b 8+1", "Not on the roster: a",
                                       "Not on the roster: b", "No submission: Zed"}));
}

TEST(ClassPlan, WorkThatFitsNobodyMayBeAnybodysUnlessAnIdDiffers) {
  const std::string zero = "zero_if_missing = true\n";
  Class folders = {{sent("a"), sent("final_v2")}, "id\na\nb\nc\n", zero};
  EXPECT_EQ(folders.outcome(),
            (Lines{"a 8+1", "b< -", "c< -", "final_v2 8+1", "Not on the roster: final_v2",
                   "No submission: b", "No submission: c"}));
  folders.policy += "[[match]]\nsubmission = 'final_v2'\nstudent = 'b'";
  EXPECT_EQ(folders.outcome(), (Lines{"a 8+1", "c< 0+0", "final_v2 8+1", "No submission: c"}));
  // A login may have been changed, so it takes another name too.
  Class blackboard = {
      {{"x", {{.login = "x"}}}}, "username,name\nb,Bea Mock\n", zero, Platform::blackboard};
  EXPECT_EQ(blackboard.outcome().front(), "b< -");
  blackboard.entries[0].people[0].name = "Bea Faux";
  EXPECT_EQ(blackboard.outcome().front(), "b< -");
  blackboard.entries[0].people[0].name = "Zed Fake";
  EXPECT_EQ(blackboard.outcome().front(), "b< 0+0");
  // Points by hand would replace the grade of the work that was not downloaded, too.
  const Class timed = {{sent("a")},
                       "id,submitted_at\na,\nb,2025-03-01 10:00\n",
                       zero + "[[manual]]\nstudent = 'b'\npoints = 1\nreason = 'r'"};
  EXPECT_EQ(timed.outcome(),
            (Lines{"a 8+1", "b< -", "Submitted, but not found in the download: b"}));
}

// Each row is a name, a status and a time of submission. Whoever has a time is in the download.
Class worksheet_class(const std::vector<Cells>& rows) {
  Class moodle = {
      {},
      "Identifier,Full name,Status,Last modified (submission),Grade,Last modified (grade)\n",
      "zero_if_missing = true\n" + deadline_table,
      Platform::moodle};
  int number = 0;
  for (const Cells& row : rows) {
    const std::string id = std::to_string(++number);
    moodle.roster += csv_line({"Participant " + id, row[0], row[1], row[2], "", "-"});
    if (row[2] != "-") {
      moodle.entries.push_back({row[0], {{row[0], id}}});
    }
  }
  return moodle;
}

TEST(ClassPlan, IgnoresOnlyCaseAndSurroundingSpacesInATeamsName) {
  const Class teams = {{sent("a"), sent("d"), sent("g")},
                       "id,team\na,1-11\nb,11-1\nc, 1-11 \nd,Ü++\ne,Ü#\nf,ü++\ng,N/A\nh,N/A\n"};
  EXPECT_TRUE(
      join(teams.outcome(), "|").starts_with("a 8+1|b< -|c<a 8+1|d 8+1|e< -|f<d 8+1|g 8+1|h< -|"));
  const Class groups = {{sent("X++")}, "id,group\na,X++\nb,X#\n"};
  EXPECT_EQ(groups.outcome(), (Lines{"a<X++ 8+1", "b< -", "No submission: b"}));
}

TEST(ClassPlan, AnUploadWithNoCodeDisplacesNone) {
  const TempFolder folder;
  const std::string pdf = make_zip({{"notes.pdf", "%PDF"}});
  write_folder(folder.path(), {{"1-9 - a - Mar 1, 2025 405 PM/src/main.c", ""},
                               {"1-9 - a - Mar 11, 2025 405 PM/notes.zip", pdf},
                               {"2-9 - b - Mar 1, 2025 405 PM/notes.pdf", ""},
                               {"2-9 - b - Mar 2, 2025 405 PM/b.zip", make_zip({{"main.c", ""}})},
                               {"3-9 - c - Mar 11, 2025 405 PM/text.html", ""}});
  const Download download(folder.path());
  Class sent = {download.entries(), "", deadline_table + "[[team]]\nmembers = ['b', 'c']",
                download.platform()};
  EXPECT_EQ(sent.outcome(), (Lines{"a_1 8+1", "b_2 8+1", "c_3<b_2 8+1",
                                   "Partners with several submissions: b_2, c_3",
                                   "Sender or last attempt uncertain: a_1"}));
  sent.entries.back().submitted_at.clear();
  EXPECT_EQ(sent.outcome().at(2), "c_3<b_2 8+1");
}

TEST(ClassPlan, KeepsMoodlesGroupsApartWhateverTheirNames) {
  const Class moodle = {{{"a", {{"Team 1.1", "1"}}},
                         {"b", {{"Team 11", "2"}}},
                         {"c", {{"lt;Cgt;", "5"}}},
                         {"d", {{"Renamed", "4"}}}},
                        "Identifier,Group\nParticipant 1,Team 11\nParticipant 2,Team 1.1\n"
                        "Participant 3,<C>\nParticipant 4,Other\n",
                        "zero_if_missing = true",
                        Platform::moodle};
  EXPECT_EQ(moodle.outcome(),
            (Lines{"Participant_1<b 8+1", "Participant_2<a 8+1", "Participant_3<c 8+1",
                   "Participant_4< -", "d 8+1", "Not on the roster: d",
                   "No submission: Participant 4 (Participant_4)"}));
}

TEST(ClassPlan, TakesNoGroupForTheParticipantOfItsNumber) {
  const Class moodle = {{{"a", {{"Team 1", "1"}}}},
                        "Identifier,Full name,Group\nParticipant 1,Al,Red\n",
                        "",
                        Platform::moodle};
  EXPECT_EQ(moodle.outcome(),
            (Lines{"Al< -", "a 8+1", "Not on the roster: a", "No submission: Al"}));
}

TEST(ClassPlan, ReadsGitHubClassroomsRosterWithItsGroups) {
  const std::string header = "identifier,github_username,github_id,name,group_name\n";
  const Class alone = {{sent("lab-1-zf-dev")},
                       header + "zf11,zf-dev,1,,\n\"Absent, Abe\",,,,\n",
                       "zero_if_missing = true"};
  EXPECT_EQ(alone.outcome(),
            (Lines{"Absent, Abe< 0+0", "lab-1-zf-dev 8+1", "No submission: Absent, Abe"}));
  const Class groups = {
      {sent("lab-1-red-team"), sent("lab-1-1"), sent("lab-1-team-bob")},
      header + "a,aa,1,,Red Team\nb,bob,2,,Red Team\nc,cc,3,,1\nd,dd,4,,11\ne,ee,5,,Team Bob\n"};
  EXPECT_EQ(groups.outcome(),
            (Lines{"a<lab-1-red-team 8+1", "b<lab-1-red-team 8+1", "c<lab-1-1 8+1", "d< -",
                   "e<lab-1-team-bob 8+1", "No submission: d"}));
  const Class sections = {{sent("a"), sent("b"), sent("alex_x")}, "id,group\na,x\nb,x\nc,x\n"};
  EXPECT_EQ(sections.outcome().at(3), "c< -");
  const Class grades = {
      {sent("lab-1-aa")},
      "github_username,roster_identifier,student_repository_name,submission_timestamp\n"
      "aa,a,lab-1-aa,2025-03-09 15:00:00 UTC\nbb,b,lab-1-bb,\n",
      "zero_if_missing = true\n" + deadline_table};
  EXPECT_EQ(grades.outcome(),
            (Lines{"b< -", "lab-1-aa 7+1 late", "Submitted, but not found in the download: b"}));
}

TEST(ClassPlan, TakesNoGitHubAccountForAnIdentifier) {
  const std::string header = "identifier,github_username,github_id,name\njlee2,jlee,2,\n";
  Class lees = {{sent("hw1-jlee")}, header + "jlee,,,\n", "zero_if_missing = true"};
  EXPECT_EQ(lees.outcome(), (Lines{"hw1-jlee 8+1", "jlee< 0+0", "No submission: jlee"}));
  lees.entries.push_back(sent("hw1-jamie-l"));
  lees.roster = header + "jlee,jamie-l,3,\n";
  EXPECT_EQ(lees.outcome(), (Lines{"hw1-jamie-l 8+1", "hw1-jlee 8+1"}));
  // Nothing says whether these folders are named after ids or accounts.
  for (const std::string folder : {"jlee", "hw1-jlee"}) {
    const Class own = {{sent(folder)}, "id,github\njlee2,jlee\njlee,jamie-l\n", lees.policy};
    const std::string outcome = join(own.outcome(), "|");
    EXPECT_TRUE(contains(outcome, "Not on the roster: " + folder)) << outcome;
    EXPECT_FALSE(contains(outcome, "0+0")) << outcome;
  }
}

TEST(ClassPlan, CountsAnUntimedSubmissionOnceAndSkipsCanvassTestStudent) {
  EXPECT_EQ((Class{{sent("a")}, "id,team\na,1\nb,1\n", deadline_table}.outcome().back()),
            "Time of submission unknown: 1 submission");
  const Class canvas = {{{"t", {{"studenttest", "99"}}}}, canvas_sheet, "", Platform::canvas};
  EXPECT_EQ(canvas.outcome().size(), 6U);
}

TEST(ClassPlan, ReadsClassroom50sRosterAndScores) {
  const Class roster = {
      {sent("cs-lab-aa")},
      "username,first_name,last_name,email,section,github_id,role\naa,Al,A,,1,7,student\n"
      ",,,bo@x.edu,,,student\ntt,Tia,T,,,8,ta\n",
      "zero_if_missing = true"};
  EXPECT_EQ(roster.outcome(), (Lines{"bo@x.edu< 0+0", "cs-lab-aa 8+1", "No submission: bo@x.edu"}));
  const std::string link = "https://git.example/org/cs-lab-group-3/compare/a...b";
  const Lines shared = {"aa<cs-lab-group-3 7+1 late", "bb<cs-lab-group-3 7+1 late", "cc< -",
                        "No submission: cc"};
  Class scores = {{sent("cs-lab-group-3")},
                  "username,datetime,submission_tag,review_url,late\n",
                  deadline_table};
  for (const char* login : {"aa", "bb"}) {
    scores.roster += fmt::format(
        "{0},2025-03-09T15:00:00Z,t,{1},true\n{0},2025-03-01T15:00:00Z,t,{1},false\n", login, link);
  }
  scores.roster += "cc,,,,\n";
  EXPECT_EQ(scores.outcome(), shared);
  scores.roster =
      "name,usernames,max_score,submitted_at,late,review\nAl A,\"aa, "
      "bb\",10,2025-03-09T15:00:00Z,yes," +
      link + "\n,cc,,,,\n";
  EXPECT_EQ(scores.outcome(), shared);
}

TEST(ClassPlan, ListsARowThatIsTakenForNoStudent) {
  const Class remarks = {{sent("a")}, "id,name,team\na,Al,\nTotal: 1 student,,\n,,Red\n"};
  EXPECT_EQ(remarks.outcome(),
            (Lines{"a 8+1", "Roster row taken for no student: line 3 (Total: 1 student)",
                   "Roster row taken for no student: line 4 (Red)"}));
}

TEST(ClassPlan, TakesAQuizsIdOnlyWithItsName) {
  const Class quiz = {{{.id = "a", .people = {{"mller_ana", "1"}}, .is_quiz = true},
                       {.id = "b", .people = {{"test_user", "21"}}, .is_quiz = true}},
                      "Student,ID,SIS User ID\n\"Müller, Ana\",1,a\n\"Fake, Zed\",21,z\n",
                      "",
                      Platform::canvas};
  EXPECT_EQ(quiz.outcome(), (Lines{"a 8+1", "b 8+1", "z< -", "Not on the roster: b",
                                   "No submission: Fake, Zed (z)"}));
}

TEST(ClassPlan, StopsAtAnotherClasssRoster) {
  Class other = {{sent("a"), sent("b"), sent("c"), sent("d")}, "id\nd\ny\nz\n"};
  EXPECT_EQ(
      other.error(),
      "3 of the 4 submissions fit nobody in r: a, b and c. Check that it is this class's, and "
      "has the ids, names or groups that they bear; tie them to students with [[match]] or "
      "[[team]]; or pass --roster none");
  other.roster = "id\nd\n";
  EXPECT_EQ(other.error(), "no error");
}

TEST(ClassPlan, PartnersShareOneSubmission) {
  const std::string team = "[[team]]\nmembers = ['a', 'b']\n";
  const std::string manual = "[[manual]]\nstudent = 'b'\npoints = 1.5\nreason = 'style'\n";
  EXPECT_EQ((Class{{sent("a")}, "", team + manual}.outcome()), (Lines{"a 9.5+1", "b<a 9.5+1"}));
  EXPECT_EQ((Class{{sent("a")}, "id,team\na,1\nb,1\n"}.outcome()), (Lines{"a 8+1", "b<a 8+1"}));
  EXPECT_EQ((Class{{sent("a", "2025-03-01T10:00:00"), sent("b", "2025-03-02T10:00:00")}, "", team}
                 .outcome()),
            (Lines{"a<b 8+1", "b 8+1"}));
  EXPECT_EQ((Class{{sent("a"), sent("b")}, "", team}.outcome()),
            (Lines{"a 8+1", "b 8+1", "Partners with several submissions: a, b"}));
  EXPECT_EQ((Class{{sent("a"), sent("b")}, "", team + "submission = 'a'"}.outcome()),
            (Lines{"a 8+1", "b<a 8+1"}));
  EXPECT_EQ((Class{{sent("pair")}, "id\na\nb\n", team + "submission = 'pair'"}.outcome()),
            (Lines{"a<pair 8+1", "b<pair 8+1"}));
  const Class gradescope = {
      {{"a@x", {{.name = "Al", .email = "a@x"}, {.name = "Bo", .email = "b@x"}}}},
      "",
      "[[override]]\nstudent = 'Bo'\nscore = 2\nreason = 'absent'",
      Platform::gradescope,
      "id,rank,points\na@x,1,20\ngone,2,3\n"};
  EXPECT_EQ(gradescope.outcome(),
            (Lines{"a@x 8+21", "b@x<a@x 2+0", "Tournament points not given: gone"}));
}

TEST(ClassPlan, RefusesAPolicyThatNamesNobodyOrSeveral) {
  const auto error_for = [](const std::string& student) {
    return Class{{sent("zfake")},
                 "id,name\nzfake,Zed\nm1,Mo\nm2,Mo\n",
                 "[[manual]]\npoints = 1\nreason = 'r'\nstudent = '" + student + "'"}
        .error();
  };
  EXPECT_EQ(error_for("zfak"),
            "p:5: there is no student 'zfak' on the roster; did you mean 'zfake'?");
  EXPECT_EQ(error_for("Mo"),
            "p:5: 'Mo' could be Mo (roster line 3) or Mo (roster line 4): give their id");
}

}  // namespace
}  // namespace gradekit::planned
