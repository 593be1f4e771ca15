// Which of several versions of a file is the solution.

#include "grading/intake/tests/sending.hpp"
#include "harness/util/text.hpp"

namespace gradekit::sample {
namespace {

TEST(Submission, CopiesAndBackupsAreNoAmbiguity) {
  const FileSet own = solution + FileSet{{"util.cpp", "new"}};
  const FileSet old = own + FileSet{{"Stack.cpp", "old"}, {"util.cpp", "old"}};
  EXPECT_EQ(sent(prefixed("a/", own) + prefixed("b/", own)).files, own);
  EXPECT_EQ(sent(own + prefixed("old_version/", old)).files, own);
  EXPECT_EQ(sent(own + FileSet{{"Stack copy.cpp", "old"}, {"util (1).cpp", "old"}}).files, own);
  EXPECT_EQ(sent(own + FileSet{{"experiment/main.cpp", "other"}}).files, own);
  const Submission with_zip = sent(own + FileSet{{"monday.zip", make_zip(old)}});
  EXPECT_EQ(with_zip.files, own);
  EXPECT_EQ(with_zip.notes, Notes{"Did not open monday.zip: the files beside it were graded."});
}

TEST(Submission, AnOldFolderNeverBeatsAFileOfAnotherName) {
  const FileSet now = {{"Lab3.cpp", "int main() { return 0; }\n"},
                       {"MyStack.cpp", "void Stack::pop() { broken }\n"}};
  const FileSet before = {{"main.cpp", "int main() { return 1; }\n"},
                          {"Stack.cpp", "void Stack::pop() {}\n"}};
  for (const char* folder : {"old/", "Backup 2/", "lab/_old_version/src/"}) {
    const Submission submission = sent(now + prefixed(folder, before));
    EXPECT_EQ(submission.files, now) << folder;
    EXPECT_TRUE(contains(join(submission.notes, ""), "Ignored")) << folder;
  }
  EXPECT_EQ(sent(prefixed("old/", before)).files, before);
  const std::string other = "void other() {}\n";
  EXPECT_EQ(sent(now + prefixed("old/", before + FileSet{{"try.cpp", other}})).files, now);
  const FileSet with_module =
      now + FileSet{{"backup/Tape.cpp", "void Tape::pop() {}\n"}, {"old/legacy.cpp", other}};
  EXPECT_EQ(sent(with_module).files, with_module);
  EXPECT_EQ(sent(now + prefixed("old_maid/", before)).files, before);
  const FileSet including = {{"main.cpp", "#include \"old/Stack.cpp\"\nvoid pop() {}\n"},
                             {"old/Stack.cpp", before.at("Stack.cpp")}};
  EXPECT_EQ(sent(including).files, including);
}

TEST(Submission, AnotherWeeksMainGivesWayToOneBesideTheWork) {
  const FileSet own = renamed("main.cpp", "Lab5.cpp");
  EXPECT_EQ(sent(prefixed("Lab5/", own) + FileSet{{"Lab1/main.cpp", "int main() {}"}}).files, own);
  const FileSet with_driver = own + FileSet{{"driver/main.cpp", solution.at("main.cpp")}};
  EXPECT_EQ(sent(with_driver).files, with_driver);
}

TEST(Submission, AnUntouchedStubGivesWay) {
  const TempFolder stub;
  const FileSet stub_files = solution + FileSet{{"Stack.cpp", "// to do\n"}};
  write_folder(stub.path(), stub_files);
  Assignment rules = assignment();
  rules.stub = stub.path();
  EXPECT_EQ(sent(stub_files + prefixed("mine/"), rules).files, solution);

  // Stack.hpp needed no edit.
  for (const char* other : {"old/Stack.hpp", "week3/Stack.hpp", "Stack (1).hpp", "Stack.hpp.txt"}) {
    const Submission submission = sent(solution + FileSet{{other, "struct Queue;"}}, rules);
    EXPECT_EQ(submission.files, solution) << other;
    EXPECT_TRUE(contains(join(submission.notes, ""), std::string("Ignored ") + other));
  }

  rules.specification.build.files = {"main.cpp"};
  const FileSet driver = {{"main.cpp", solution.at("main.cpp")}};
  const std::string work = "int main() { return 0; }\n";
  EXPECT_EQ(sent(driver + FileSet{{"final.cpp", work}}, rules).files,
            (FileSet{{"main.cpp", work}}));
  const FileSet with_helper = driver + FileSet{{"helper.cpp", "void help() {}\n"}};
  EXPECT_EQ(sent(with_helper, rules).files, with_helper);
  const FileSet helpers = {{"final.cpp", work}, {"util.cpp", "new"}, {"v1/util.cpp", "old"}};
  EXPECT_EQ(sent(driver + helpers, rules).files.at("util.cpp"), "new");
}

TEST(Submission, AnUntouchedStubGivesWayWhereNoFileIsAskedFor) {
  const FileSet given = {{"main.cpp", "int main() {}\n"}, {"sum.cpp", "int sum() { return 0; }\n"}};
  const FileSet work = {{"my_main.cpp", "int main() { return sum(); }\n"},
                        {"my_sum.cpp", "int sum() { return 6; }\n"}};
  const TempFolder folder;
  write_folder(folder.path(),
               prefixed("stub/", given) + FileSet{{"reference/main.cpp", work.at("my_main.cpp")}});
  Assignment rules;
  rules.stub = folder.path() / "stub";
  rules.reference = folder.path() / "reference";
  rules.specification.build.main_file = "main.cpp";
  EXPECT_EQ(sent(given + work, rules).files, work);
  EXPECT_EQ(sent(given + FileSet{{"mine.zip", make_zip(work)}}, rules).files, work);

  Assignment strict = rules;
  strict.required_files = {"main.cpp"};
  EXPECT_EQ(sent(given + work, strict).refusal, "");

  write_file(rules.reference / "main.cpp", given.at("main.cpp"));
  EXPECT_TRUE(sent(given + work, rules).files.contains("main.cpp"));
}

TEST(Submission, AGivenFileGivesWayOnlyToItsOwnClass) {
  const auto methods = [](const std::string& owner) {
    return "std::string " + owner + "::name() {}\nint " + owner + "::size() const {}\n";
  };
  const FileSet given = solution + FileSet{{"Stack.cpp", methods("Stack")}};
  const TempFolder stub;
  write_folder(stub.path(), given);
  Assignment rules = assignment();
  rules.stub = stub.path();
  const FileSet with_queue = given + FileSet{{"Queue.cpp", methods("Queue")}};
  EXPECT_EQ(sent(with_queue, rules).files, with_queue);
  EXPECT_FALSE(
      sent(given + FileSet{{"mine.cpp", methods("Stack")}}, rules).files.contains("Stack.cpp"));
}

}  // namespace
}  // namespace gradekit::sample
