#include "grading/authoring/handout/handout.hpp"

#include <sys/utsname.h>

#include <algorithm>

#include "grading/authoring/handout/inspection.hpp"
#include "grading/authoring/handout/public_part.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/result/scoring.hpp"
#include "harness/installation/installation.hpp"
#include "harness/source/definitions.hpp"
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

bool is_left_behind(const fs::path& folder) {
  const std::string name = folder.filename().string();
  std::error_code error;
  return junk_folder(name) == Junk::litter || name == ".git" || name == ".gradekit" ||
         name == ".cache" || name == ".history" || fs::exists(folder / "CMakeCache.txt", error);
}

// Links are followed. An editor's backup, or a program built there, may hold the instructor's
// solution.
void add_stub_folder(const fs::path& folder, const std::string& prefix, std::vector<fs::path> above,
                     FileSet& files) {
  if (std::ranges::any_of(
          above, [&](const fs::path& one) { return is_within(one, fs::canonical(folder)); })) {
    throw Error("{} links to a folder that it lies in, so a handout cannot hold it",
                folder.string());
  }
  above.push_back(fs::canonical(folder));
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    std::error_code error;
    if (entry.is_directory(error)) {
      if (!is_left_behind(entry.path())) {
        add_stub_folder(entry.path(), prefix + name + '/', above, files);
      }
    } else if (junk_file(name) != Junk::litter && entry.is_regular_file(error)) {
      if (std::string bytes = read_file(entry.path()); !is_machine_code(bytes)) {
        files[prefix + name] = std::move(bytes);
      }
    }
  }
}

FileSet stub_files(const Assignment& assignment) {
  FileSet files;
  if (!assignment.stub.empty()) {
    add_stub_folder(assignment.stub, "", {}, files);
  }
  const FileSet& course = assignment.specification.build.course;
  files.insert(course.begin(), course.end());
  return files;
}

// A solution that is not the reference's shows only when it is run. A stub may rightly pass checks
// that only look for faults, or all checks if marks by hand remain.
void reject_stub_with_full_marks(const Pipeline& pipeline, const FileSet& stub) {
  const Assignment& assignment = pipeline.assignment();
  if (assignment.stub.empty() ||
      std::ranges::all_of(assignment.checks, [&](const RubricItem& check) {
        return assignment.kind_of_check.at(check.id)->aspect() == Aspect::code;
      })) {
    return;
  }
  const Result result = pipeline.grade(receive_files(stub, assignment)).result;
  if (!has_full_marks(result) || undecided_points(result) > 0) {
    return;
  }
  const FileSet reference = solution_files(assignment, assignment.reference);
  std::string places;
  for (const auto& [name, text] : solution_files(assignment, assignment.stub)) {
    const std::vector<FunctionBody> functions = function_bodies(text);
    if (!functions.empty() && (!reference.contains(name) || reference.at(name) != text)) {
      places += fmt::format("  {}:{}\n", assignment.home.show(assignment.stub / name),
                            functions.front().first_line);
    }
  }
  throw Error(
      "a handout would give a solution away, since the stub earns full marks:\n{}Take out what "
      "students are to write, or add a check that the stub fails.",
      places);
}

// For an assignment whose stub has no text of its own.
std::string plain_readme(const Assignment& assignment) {
  std::string text = fmt::format(
      "# {}\n\n[CHECKING.md](CHECKING.md) says how to check your work and hand it in.\n\n"
      "| Public check | Points |\n|---|---|\n",
      assignment.title);
  for (const RubricItem& check : assignment.checks) {
    if (!check.hidden) {
      text += fmt::format("| {} | {}{} |\n",
                          replace_all(check.title.empty() ? check.id : check.title, "|", "\\|"),
                          format_points(check.points), check.extra_credit ? " extra" : "");
    }
  }
  return text;
}

}  // namespace

Bundle student_handout(const Pipeline& pipeline, ReferenceProgram reference) {
  const Assignment& assignment = pipeline.assignment();
  Bundle bundle{stub_files(assignment), {"check"}};
  for (const auto& [path, bytes] : bundle.files) {
    if (bytes.starts_with("#!")) {
      bundle.programs.insert(path);
    }
  }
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
  reject_stub_with_full_marks(pipeline, bundle.files);
  const Bundle carried = tools(part);
  bundle.disclosures = part.disclosures;
  if (const auto unread = unsearchable_files(assignment, bundle.files, part); !unread.empty()) {
    bundle.disclosures.insert(
        "whatever is in these files, which are no text and could not be searched for secrets: " +
        short_list(unread));
  }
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
