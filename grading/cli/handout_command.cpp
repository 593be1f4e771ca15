#include <iostream>

#include "grading/authoring/handout/destination.hpp"
#include "grading/cli/commands.hpp"
#include "grading/intake/archive.hpp"
#include "harness/util/draft.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

struct HandoutOptions {
  std::string assignment;
  std::string out;
  std::string target = "students";
  bool with_reference = false;
};

void require_own_place(const fs::path& out, const Assignment& assignment) {
  for (const fs::path& folder : {assignment.stub, assignment.reference}) {
    if (!folder.empty() &&
        is_within(fs::weakly_canonical(fs::absolute(out)), fs::canonical(folder))) {
      throw Error("--out {} lies within {}: choose a folder apart from the stub and the reference",
                  out.string(), folder.string());
    }
  }
}

std::string summary_of(const Assignment& assignment, bool hidden) {
  std::size_t count = 0;
  double points = 0;
  for (const RubricItem& check : assignment.checks) {
    count += check.hidden == hidden ? 1 : 0;
    points += check.hidden == hidden && !check.extra_credit ? check.points : 0;
  }
  return fmt::format("{} ({} {})", count_of(count, hidden ? "hidden check" : "public check"),
                     format_points(points), points == 1 ? "point" : "points");
}

std::string what_students_get(const Bundle& bundle) {
  std::string text =
      "Students run ./check in it. They can learn from it:\n"
      "  - the public checks, with their inputs, expected answers and tests\n";
  for (const std::string& disclosure : bundle.disclosures) {
    text += "  - " + disclosure + '\n';
  }
  return text;
}

int write_handout(const HandoutOptions& options) {
  const Assignment assignment = load_assignment(options.assignment);
  if (assignment.is_handout) {
    throw Error("{} is a handout's copy: name the instructor's assignment", options.assignment);
  }
  if (options.out.empty()) {
    throw Error("--out needs the name of a folder or a zip");
  }
  const bool for_students = options.target == "students";
  fs::path out = options.out;
  if (!for_students && out.extension() != ".zip") {
    if (fs::exists(out / ".gradekit")) {
      throw Error(
          "{} is the students' handout, and the autograder holds the hidden checks: choose "
          "another folder",
          options.out);
    }
    out /= "autograder.zip";
  }
  const bool zipped = out.extension() == ".zip";
  require_own_place(out, assignment);
  if (!zipped) {
    require_handout_folder(out);
  }

  const Pipeline pipeline(assignment, {find_toolchain("", assignment.compiler)});
  pipeline.require_reference_to_pass();
  const auto reference = options.with_reference ? ReferenceProgram::keep : ReferenceProgram::omit;
  const Bundle bundle =
      for_students ? student_handout(pipeline, reference) : gradescope_autograder(pipeline);
  if (zipped) {
    replace_file(out, make_zip(bundle.files, bundle.programs));
  } else {
    write_handout_folder(out, bundle);
  }
  std::string holds = summary_of(assignment, false);
  if (std::ranges::any_of(assignment.checks, &RubricItem::hidden)) {
    holds += (for_students ? ", without " : ", and ") + summary_of(assignment, true);
  }
  std::cout << fmt::format("Wrote {} with {}.\n{}", out.string(), holds,
                           for_students ? what_students_get(bundle)
                                        : "Upload it to Gradescope, and keep it from students.\n");
  return exit_done;
}

}  // namespace

Command handout_command() {
  const auto options = std::make_shared<HandoutOptions>();
  return {"handout",
          "Write what students get: the stub, the public checks and ./check",
          {{"ASSIGNMENT", &options->assignment, "",
            "A bundled name, a folder, or an assignment.toml", Argument::Need::required},
           {"--out", &options->out, "DIR", "The folder to write, or a name that ends in .zip",
            Argument::Need::required},
           {"--for",
            &options->target,
            "WHOM",
            "For students, or as an autograder that holds the hidden checks",
            Argument::Need::optional,
            {"students", "gradescope"}},
           {"--with-reference", &options->with_reference, "",
            "Give students the reference as a program, in place of its recorded answers"}},
          [options] { return write_handout(*options); }};
}

}  // namespace gradekit
