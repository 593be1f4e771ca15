// A step of gradekit's own build: makes a bundled assignment's judge, in the same way as for any
// instructor's assignment, so that nobody has to wait for it later.

#include <iostream>

#include "grading/assignment/assignment.hpp"
#include "harness/checks/calls/calls_kind.hpp"
#include "harness/checks/calls/judge_builder.hpp"
#include "harness/installation/installation.hpp"

int main(int argc, char** argv) {
  using namespace gradekit;
  if (argc != 2) {
    std::cerr << "usage: prebuild ASSIGNMENT\n";
    return 2;
  }
  try {
    const Assignment assignment = load_assignment(argv[1]);
    const JudgeRules& rules = assignment.kind<CallsKind>().rules();
    const fs::path judge = lib_folder() / "prebuilt" / assignment.name / judge_key(rules);
    if (!fs::exists(judge)) {
      const std::string bytes = build_strict_judge(rules);
      remove_tree(judge.parent_path());
      write_file_atomically(judge, bytes);
      make_executable(judge);
    }
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
