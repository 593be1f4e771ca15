// The real commands, on edits of the reference. `gradekit validate` covers the known mistakes.
#include <gtest/gtest.h>

#include "harness/tests/support/shell.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

FileSet reference_with(const std::string& file, const std::string& from, const std::string& to) {
  FileSet files = read_folder(source_folder() / "reference/connect4");
  EXPECT_TRUE(contains(files.at(file), from)) << from;
  files[file] = replace_all(files[file], from, to);
  return files;
}

FileSet entry_that_does(const std::string& statement) {
  const std::string start = "const int lead = ";
  return reference_with("Player.cpp", start, statement + "\n" + start);
}

TEST(Connect4Check, TheFullBoardSlipIsShownOnANearlyFullBoard) {
  const TempFolder folder;
  write_folder(folder.path(),
               reference_with("Player.cpp", "board.isOver()", "board.winsFor(me())"));
  const ShellResult result = shell("gradekit check --assignment connect4", folder.path());
  EXPECT_EQ(result.code, 1) << result.err;
  EXPECT_TRUE(result.out.starts_with("Connect Four: 47.5 / 50")) << result.out;
  EXPECT_TRUE(contains(result.out, "-1 -1 -1 -1 101 -1 -1")) << result.out;
  EXPECT_TRUE(contains(result.out, "Column 4 fills the board: a draw")) << result.out;
}

TEST(Connect4Check, AFaultOfTheBoardIsNotChargedToTheSearch) {
  const TempFolder folder;
  write_folder(folder.path(), reference_with("Board.cpp", "m_cells[0][col]", "m_cells[1][col]"));
  const std::string check = "gradekit check --assignment connect4 --only ";
  EXPECT_EQ(shell(check + "lookahead.full_column", folder.path()).code, 0);
  EXPECT_EQ(shell(check + "board.allows_move", folder.path()).code, 1);
}

TEST(Connect4Check, AReportEndsWithTheCallThatFailed) {
  const TempFolder folder;
  const std::string start = "bool Board::winsFor(char checker) const {";
  write_folder(folder.path(),
               reference_with("Board.cpp", start, start + " if (checker == 'X') return true;"));
  const std::string report =
      shell("gradekit check --assignment connect4 --only board.no_false_wins", folder.path()).out;
  EXPECT_TRUE(contains(report, "board.winsFor('X');\n")) << report;
  EXPECT_FALSE(contains(report, "winsFor('O')")) << report;
}

TEST(Connect4Check, ExtraCreditMayBeAbsent) {
  const TempFolder folder;
  FileSet files = read_folder(source_folder() / "reference/connect4");
  for (auto& [name, text] : files) {
    text = replace_all(replace_all(text, "plyN", "deep"), "tournamentEvaluate", "rate");
  }
  write_folder(folder.path(), files);
  const ShellResult result = shell("gradekit check --assignment connect4", folder.path());
  EXPECT_EQ(result.code, 0) << result.err;
  EXPECT_TRUE(result.out.starts_with("Connect Four: 50 / 50, extra credit 0 / 5")) << result.out;
}

TEST(Connect4Check, AnEntryOutsideTheContractIsShownItsBoard) {
  const TempFolder folder;
  write_folder(folder.path(), entry_that_does("if (!board.isOver()) { return -2; }"));
  const std::string report =
      shell("gradekit check --assignment connect4 --only tournament", folder.path()).out;
  EXPECT_TRUE(contains(report, "tournamentEvaluate returned -2 for the board")) << report;
  EXPECT_TRUE(contains(report, "X to move after ")) << report;
}

std::string report_on(const FileSet& files, const std::string& check) {
  const TempFolder folder;
  write_folder(folder.path(), files);
  return shell("gradekit check --assignment connect4 --only " + check, folder.path()).out;
}

TEST(Connect4Check, AnUndefinedHelperDoesNotHideAnEntry) {
  const std::string report = report_on(
      entry_that_does("int tournamentEvaluateLine(); tournamentEvaluateLine();"), "tournament");
  EXPECT_TRUE(contains(report, "tournamentEvaluateLine() is declared but never defined."))
      << report;
}

TEST(Connect4Check, PracticeChargesStartUpToTheFirstMove) {
  const std::string report = report_on(
      reference_with("Player.cpp", "namespace {",
                     "#include <ctime>\nnamespace { const bool slow = [] { while (std::clock() < "
                     "CLOCKS_PER_SEC / 8) {} return true; }();"),
      "tournament");
  EXPECT_TRUE(contains(report, "too slow for the tournament: start-up and the first move"))
      << report;
  EXPECT_FALSE(contains(report, "won")) << report;
}

TEST(Connect4Check, AComputerMustPlayAHuman) {
  const std::string report =
      report_on(reference_with("main.cpp", "  return Player(checker, lookahead,",
                               "static int x; x = checker == 'X' ? lookahead : x;\n"
                               "return Player(checker, x < 0 ? x : lookahead,"),
                "program.computers");
  EXPECT_TRUE(contains(report, "X: a human. O: lookahead 2, rightmost.")) << report;
}

TEST(Connect4Tournament, RanksResumesAndMerges) {
  const TempFolder folder;
  const fs::path& top = folder.path();
  write_folder(top / "class/best", entry_that_does(""));
  write_folder(top / "class/plain", entry_that_does("return 3 * evaluate(board);"));
  write_folder(
      top / "class/crash",
      entry_that_does(
          R"(if (board.at(4, 3) != ' ' || board.at(5, 0) != ' ') { throw std::runtime_error("<b>mine"); })"));
  write_folder(
      top / "class/undefined",
      reference_with("Player.cpp", "double Player::tournamentEvaluate(const Board& board) const {",
                     "double unused(const Board& board, char (*me)()) {"));

  const std::string command = "gradekit tournament connect4 class --out ";
  const ShellResult first = shell(command + "whole --jobs 2", top);
  ASSERT_EQ(first.code, 0) << first.err;
  EXPECT_TRUE(first.out.starts_with("Played 6 matches.\n3 entries took part; 1 not entered."));
  EXPECT_EQ(shell("cut -d, -f1,3,4 whole/standings.csv", top).out,
            "id,rank,points\nbest,1,20\nplain,2,3\ncrash,3,0\n");
  const std::string page = read_file(top / "whole/index.html");
  EXPECT_TRUE(contains(page, "&lt;b&gt;mine") && contains(page, " to move after "));
  EXPECT_FALSE(contains(read_file(top / "whole/anonymous.html"), "mine"));

  const std::string standings = read_file(top / "whole/standings.csv");
  shell("rm standings.csv; cd tournament/matches; set -- *; rm $1; echo torn > $2", top / "whole");
  EXPECT_TRUE(
      shell(command + "whole --jobs 1", top).out.starts_with("Played 2 matches, and kept 4"));
  EXPECT_EQ(read_file(top / "whole/standings.csv"), standings);

  shell(command + "one --shard 1/2 && " + command + "two --shard 2/2", top);
  EXPECT_EQ(shell("gradekit merge one --out merged", top).code, 2);
  ASSERT_EQ(shell("gradekit merge two one --out merged", top).code, 0);
  EXPECT_EQ(read_file(top / "merged/standings.csv"), standings);
  EXPECT_EQ(read_file(top / "merged/index.html"), page);
}

}  // namespace
}  // namespace gradekit
