#include "grading/tests/labelled_class.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "gradekit/table.hpp"
#include "grading/result/json.hpp"
#include "harness/tests/support/shell.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

void edit(std::string& text, const std::string& find, const std::string& replacement) {
  ASSERT_TRUE(contains(text, find)) << find;
  text.replace(text.find(find), find.size(), replacement);
}

FileSet files_of(const Table& entry) {
  FileSet files = read_folder(stack_assignment() / "reference");
  for (const Table& change : entry.tables("edit")) {
    edit(files.at(change.text("file")), change.text("find"), change.text("replace"));
  }
  std::string& source = files.at("Stack.cpp");
  edit(source, "  int total = 0;", entry.text("in_sum", "") + "\n  int total = 0;");
  edit(source, "#include <stdexcept>\n",
       "#include <stdexcept>\n#include <fcntl.h>\n#include <signal.h>\n#include <sys/stat.h>\n"
       "#include <unistd.h>\n" +
           entry.text("top", "") + '\n');
  const Table whole = entry.table("file");
  for (const std::string& name : whole.keys()) {
    files[name] = whole.text(name) + '\n';
  }
  return files;
}

std::string all_that_is_said(const Result& result) {
  std::string said = result.message + join(result.notes, "\n");
  for (const Diagnostic& diagnostic : result.diagnostics) {
    said += diagnostic.message + diagnostic.excerpt;
  }
  for (const CheckResult& check : result.checks) {
    said += check.finding.message + check.finding.expected;
  }
  return said;
}

}  // namespace

fs::path stack_assignment() {
  return source_folder() / "harness/tests/data/stack";
}

std::vector<LabelledSubmission> read_labelled_class(
    const std::string& file, const std::map<std::string, std::string>& names) {
  std::string text = read_file(source_folder() / "grading/tests/data" / file);
  for (const auto& [name, value] : names) {
    text = replace_all(text, name, value);
  }
  const Table top = Table::parse(text, file);
  std::vector<LabelledSubmission> submissions;
  for (const Table& entry : top.tables("submission")) {
    const std::vector<std::string> checks_of_sum = {"sum.any", "sum.secret"};
    submissions.push_back({entry.text("id"), files_of(entry), entry.text("status", "graded"),
                           entry.text("verdict", "passed"),
                           entry.has("lost") ? entry.texts("lost") : checks_of_sum,
                           entry.text("says", ""), entry.text("line", ""),
                           entry.text("smallest", ""), entry.flag("needs_landlock")});
  }
  top.reject_unknown_keys();
  return submissions;
}

void write_class(const std::vector<LabelledSubmission>& submissions, const fs::path& folder) {
  for (const LabelledSubmission& submission : submissions) {
    write_folder(folder / submission.id, submission.files);
  }
}

void expect_as_labelled(const LabelledSubmission& submission, const fs::path& results) {
  const fs::path file = results / "results" / (submission.id + ".json");
  const Result result = result_from_json(read_file(file), file);
  const std::string said = all_that_is_said(result);
  SCOPED_TRACE(submission.id + ": " + said);
  ASSERT_EQ(status_name(result.status), submission.status);
  EXPECT_TRUE(contains(said, submission.says)) << submission.says;
  EXPECT_FALSE(contains(said, "./gradekit-") || contains(said, "toolkit") ||
               contains(said, "/usr/"))
      << "a path of ours";

  Finding first;
  for (const CheckResult& check : result.checks) {
    const bool is_lost = std::ranges::count(submission.lost, check.id) > 0;
    const std::string expected = result.status != ResultStatus::graded ? "skipped"
                                 : is_lost                             ? submission.verdict
                                                                       : "passed";
    EXPECT_EQ(status_name(check.status), expected) << check.id;
    EXPECT_EQ(check.score, expected == "passed" ? 1 : 0) << check.id;
    if (check.id == submission.lost.front()) {
      first = check.finding;
    }
  }
  if (!submission.smallest.empty()) {
    EXPECT_EQ(first.counterexample, submission.smallest);
  }
  if (!submission.line.empty()) {
    const Location place =
        result.diagnostics.empty() ? first.location : result.diagnostics[0].location;
    ASSERT_EQ(place.file, "Stack.cpp");
    const std::string line = split_lines(submission.files.at(place.file)).at(place.line - 1);
    EXPECT_TRUE(contains(line, submission.line)) << line;
  }
}

}  // namespace gradekit
