#include "grading/authoring/handout/handout.hpp"

#include <sys/utsname.h>

#include <algorithm>

#include "grading/authoring/handout/inspection.hpp"
#include "grading/authoring/handout/public_part.hpp"
#include "grading/intake/file_names.hpp"
#include "harness/installation/installation.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

std::string machine() {
  utsname system{};
  uname(&system);
  return system.machine;
}

// The runner and the assignment, as they lie in .gradekit/ or in Gradescope's source/.
Bundle tools(const PublicPart& part) {
  const fs::path runner = lib_folder() / "runner";
  if (!fs::exists(runner)) {
    throw Error("this installation lacks {}, the program that a handout carries", runner.string());
  }
  Bundle bundle{{{"bin/gradekit", read_file(runner)},
                 {"NOTICE", std::string(resource("grading/authoring/handout/assets/NOTICE"))}},
                {"bin/gradekit"}};
  for (const auto& [path, bytes] : part.files) {
    bundle.files["assignment/" + path] = bytes;
  }
  for (const std::string& path : part.programs) {
    bundle.programs.insert("assignment/" + path);
  }
  return bundle;
}

std::string filled_in(const std::string& name, const Assignment& assignment, const Bundle& tools) {
  const std::vector<std::string>& files = assignment.specification.build.files;
  const std::string compiler =
      assignment.compiler.empty() ? "g++" : cpp_driver(assignment.compiler);
  const FileSet values = {
      {"@COMPILER@", compiler},
      {"@COMPILER_PACKAGE@",
       replace_all(fs::path(compiler).filename().string(), "clang++", "clang")},
      {"@COMPILERS@",
       assignment.compiler.empty() ? "g++ 11 or later, or clang++ 14 or later" : compiler},
      {"@NAME@", assignment.name},
      {"@FILES@", files.empty() ? "the program's sources" : '`' + join(files, "`, `") + '`'},
      {"@MACHINE@", machine()},
      {"@GITHUB_RUNNER@", machine() == "aarch64" ? "ubuntu-24.04-arm" : "ubuntu-latest"},
      {"@PLATFORM@", machine() == "aarch64" ? "arm64" : "amd64"},
      {"@PROGRAMS@", join({tools.programs.begin(), tools.programs.end()}, " ")},
  };
  std::string text(resource("grading/authoring/handout/assets/" + name));
  for (const auto& [mark, value] : values) {
    text = replace_all(text, mark, value);
  }
  return text;
}

// For Linux, macOS or Windows, or in a static library or a precompiled header.
bool is_machine_code(std::string_view bytes) {
  constexpr std::string_view starts[] = {
      "\177ELF", "\xCF\xFA\xED\xFE", "\xCA\xFE\xBA\xBE", "MZ", "!<arch>\n", "gpch", "CPCH"};
  return bytes.find('\0') != std::string::npos &&
         std::ranges::any_of(starts, [&](auto start) { return bytes.starts_with(start); });
}

// An editor's backup, or a program built there, may hold the instructor's solution.
FileSet stub_files(const Assignment& assignment) {
  FileSet files = assignment.stub.empty() ? FileSet() : read_folder(assignment.stub);
  std::erase_if(files, [](const auto& file) {
    const std::vector<std::string> parts = split(file.first, '/');
    return junk_file(parts.back()) == Junk::litter || is_machine_code(file.second) ||
           std::any_of(parts.begin(), parts.end() - 1, [](const std::string& part) {
             return junk_folder(part) == Junk::litter || part == ".gradekit" || part == ".cache" ||
                    part == ".history";
           });
  });
  const FileSet& course = assignment.specification.build.course;
  files.insert(course.begin(), course.end());
  return files;
}

// For an assignment whose stub has no text of its own.
std::string plain_readme(const Assignment& assignment) {
  std::string text = fmt::format(
      "# {}\n\n[CHECKING.md](CHECKING.md) says how to check your work and hand it in.\n\n"
      "| Public check | Points |\n|---|---|\n",
      assignment.title);
  for (const RubricItem& check : assignment.checks) {
    if (!check.hidden) {
      text += fmt::format("| {} | {}{} |\n", replace_all(check.title, "|", "\\|"),
                          format_points(check.points), check.extra_credit ? " extra" : "");
    }
  }
  return text;
}

}  // namespace

Bundle student_handout(const Pipeline& pipeline, ReferenceProgram reference) {
  const Assignment& assignment = pipeline.assignment();
  Bundle bundle{stub_files(assignment), {"check"}};
  const auto is_check = [](const auto& file) { return lies_in(file.first, "check"); };
  if (std::ranges::any_of(bundle.files, is_check)) {
    throw Error("the handout's script is named 'check', so rename {}",
                (assignment.stub / "check").string());
  }
  const PublicPart part = public_part(pipeline, HiddenChecks::omit, reference);
  if (const std::string leaks = find_leaks(assignment, bundle.files, part, reference);
      !leaks.empty()) {
    throw Error(leaks);
  }
  const Bundle carried = tools(part);
  bundle.disclosures = part.disclosures;
  for (const auto& [path, bytes] : carried.files) {
    bundle.files[".gradekit/" + path] = bytes;
  }
  for (const std::string& path : carried.programs) {
    bundle.programs.insert(".gradekit/" + path);
  }
  const auto asset = [&](const std::string& name) {
    return filled_in("students/" + name, assignment, carried);
  };
  // Where the stub has a file of the same name, it stands.
  bundle.files.insert({{"check", asset("check")},
                       {"CHECKING.md", asset("CHECKING.md")},
                       {"README.md", plain_readme(assignment)},
                       {".github/workflows/check.yml", asset("github.yml")},
                       {".gitlab-ci.yml", asset("gitlab.yml")},
                       {".devcontainer/devcontainer.json", asset("devcontainer.json")},
                       {".devcontainer/Dockerfile", asset("Dockerfile")},
                       {".gitignore", asset("gitignore")}});
  // Without these lines, a stub that ignores bin/ would leave the runner out of the repository.
  for (const auto& [path, lines] : FileSet{{".gitignore", "!/.gradekit/\n!/.gradekit/**\n"},
                                           {".gitattributes", asset("gitattributes")}}) {
    std::string& text = bundle.files[path];
    text += (text.empty() || text.ends_with('\n') ? "" : "\n") + lines;
  }
  return bundle;
}

std::string leaks_of_stub(const Pipeline& pipeline) {
  const Assignment& assignment = pipeline.assignment();
  HandoutWriter handout(assignment, assignment.seed, HiddenChecks::omit, ReferenceProgram::keep);
  for (const auto& kind : assignment.kinds) {
    kind->note_data(handout);
  }
  return find_leaks(assignment, stub_files(assignment), handout.finish(), ReferenceProgram::keep);
}

Bundle gradescope_autograder(const Pipeline& pipeline) {
  const Assignment& assignment = pipeline.assignment();
  const Bundle carried = tools(public_part(pipeline, HiddenChecks::keep, ReferenceProgram::keep));
  Bundle bundle = carried;
  for (const std::string script : {"setup.sh", "run_autograder"}) {
    bundle.files[script] = filled_in("gradescope/" + script, assignment, carried);
    bundle.programs.insert(script);
  }
  for (const auto& [path, bytes] : stub_files(assignment)) {
    bundle.files["stub/" + path] = bytes;
  }
  bundle.files.emplace("stub/README.md", "setup.sh grades this folder to test the image.\n");
  if (assignment.reference_must_pass) {
    for (const auto& [path, bytes] : pipeline.reference()->files()) {
      bundle.files["reference/" + path] = bytes;
    }
  }
  return bundle;
}

}  // namespace gradekit
