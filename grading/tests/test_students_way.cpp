// From the handout to the grade, for each bundled assignment.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstring>
#include <set>

#include "grading/assignment/assignment.hpp"
#include "grading/authoring/validate/samples.hpp"
#include "harness/checks/calls/calls_kind.hpp"
#include "harness/installation/installation.hpp"
#include "harness/source/lexing.hpp"
#include "harness/tests/support/shell.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

using Lines = std::set<std::string>;

// Short lines turn up by chance.
void add_telling_lines(const std::string& text, Lines& lines) {
  constexpr std::size_t telling_length = 24;
  for (const std::string& line : split_lines(text)) {
    if (trim(line).size() >= telling_length && !line.starts_with("#include")) {
      lines.emplace(trim(line));
    }
  }
}

Lines secrets_of(const Assignment& assignment) {
  const Specification& specification = assignment.specification;
  Lines secrets;
  Lines known;
  // The samples are the reference, its variants and its known mistakes.
  for (const Sample& sample : load_samples(assignment)) {
    for (const auto& [path, text] : sample.files) {
      add_telling_lines(text, secrets);
    }
  }
  for (const auto& [path, text] : assignment.kind<CallsKind>().rules().files) {
    Lines lines;
    // The lines of a raw string are data, which a public check may well carry.
    const std::vector<std::string> code = split_lines(bare_code(text));
    const std::vector<std::string> written = split_lines(text);
    for (std::size_t i = 0; i < written.size(); ++i) {
      add_telling_lines(trim(code.at(i)).empty() ? "" : written[i], lines);
    }
    std::erase_if(lines, [](auto& line) { return !line.ends_with(';') && !line.ends_with('{'); });
    secrets.merge(lines);
  }
  for (const CaseFile& file : assignment.kind<CallsKind>().rules().cases) {
    add_telling_lines(file.text, file.hidden ? secrets : known);
  }
  for (const RubricItem& check : assignment.checks) {
    (check.hidden ? secrets : known).insert({check.id, check.title, check.hint});
    if (check.hidden) {
      secrets.insert(replace_all(check.id, ".", "_"));
    }
  }
  for (const auto& [path, text] : read_folder(assignment.stub)) {
    add_telling_lines(text, known);
  }
  add_telling_lines(specification.build.interface_text, known);
  const std::string all_known = join({known.begin(), known.end()}, "\n");
  std::erase_if(secrets, [&](const std::string& line) { return contains(all_known, line); });
  return secrets;
}

void expect_no_secret(const fs::path& handout, const Assignment& assignment) {
  FileSet files = read_folder(handout);
  // The runner is the same for every assignment.
  EXPECT_TRUE(files.extract(".gradekit/bin/gradekit").mapped() ==
              read_file(lib_folder() / "runner"));
  EXPECT_EQ(shell("find assignment -type f -perm -u+x", handout / ".gradekit").out,
            "assignment/gradekit-files/judge\n");
  const Lines secrets = secrets_of(assignment);
  EXPECT_GT(secrets.size(), 100U);
  for (const auto& [path, bytes] : files) {
    for (const std::string& secret : secrets) {
      EXPECT_EQ(memmem(bytes.data(), bytes.size(), secret.data(), secret.size()), nullptr)
          << path << " holds: " << secret;
    }
  }
}

class StudentsWay : public testing::TestWithParam<std::string> {};

TEST_P(StudentsWay, LeadsFromTheHandoutToFullMarks) {
  const Assignment assignment = load_assignment(GetParam());
  const TempFolder folder;
  const auto run = [&](const std::string& command, int code = 0) {
    const ShellResult result = shell(command, folder.path());
    EXPECT_EQ(result.code, code) << command << '\n' << result.out << result.err;
    return result.out;
  };
  run("gradekit handout " + GetParam() + " --out work");
  ASSERT_FALSE(HasFailure());
  expect_no_secret(folder.path() / "work", assignment);

  run("cd work && ./check --format json --output ../stub.json", 1);
  EXPECT_EQ(run(R"(jq -c '[.status, (.checks | map(select(.status == "failed"))
                 | length > 0, all(.message != ""), any(.hint != ""))]' stub.json)"),
            "[\"graded\",true,true,true]\n");

  write_folder(folder.path() / "work", solution_files(assignment, assignment.reference));
  run("cd work && ./check --format json --output ../student.json && ./check --pack");
  run(
      fmt::format("mkdir class && cp work/{0}-submission.zip class/ada.zip && "
                  "gradekit grade {0} class --out grades",
                  GetParam()));
  const std::string graded = " grades/results/ada.json";
  EXPECT_EQ(run("jq '.score == .max_score'" + graded), "true\n");
  EXPECT_EQ(run("jq '.max_score + .withheld_points' student.json"), run("jq .max_score" + graded));
  const std::string public_scores = "jq -c '.checks[] | select(.hidden | not) | [.id, .score]'";
  EXPECT_EQ(run(public_scores + " student.json"), run(public_scores + graded));
}

INSTANTIATE_TEST_SUITE_P(Bundled, StudentsWay, testing::ValuesIn(bundled_assignments()),
                         [](const auto& test) { return replace_all(test.param, "-", "_"); });

}  // namespace
}  // namespace gradekit
