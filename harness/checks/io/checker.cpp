#include "harness/checks/io/checker.hpp"

#include <sstream>

#include "harness/installation/installation.hpp"
#include "harness/source/includes.hpp"
#include "harness/toolchain/cache.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/error.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

constexpr std::size_t longest_shown = 800;

// As assets/checker_main.cpp reads it.
std::string request_for(const IoRun& run, const ProgramRun& result) {
  std::string request;
  const auto add = [&](const std::string& text) {
    request += fmt::format("{}\n{}", text.size(), text);
  };
  add(run.invocation.input);
  add(result.output);
  add(result.errors);
  add(run.output.value_or(""));
  for (const FileSet* files : {&run.invocation.files, &result.files}) {
    for (const auto& [name, bytes] : *files) {
      add(name);
      add(bytes);
    }
    add("");
  }
  return request;
}

Executable program_at(const fs::path& path) {
  Executable program;
  program.path = path;
  program.has_main = true;
  return program;
}

}  // namespace

Checker::Checker(const Table& entry, const AssignmentFile& file) : m_where(entry.where("checker")) {
  const fs::path path = file.home.existing_file(entry, "checker");
  if (file.is_handout()) {
    m_machine_code = read_file(path);
    return;
  }
  m_name = path.lexically_relative(file.home.folder);
  // One that several assignments share may lie outside this one's folder.
  const bool is_inside = stays_inside(m_name);
  m_name = is_inside ? m_name : path.filename().string();
  m_sources[m_name] = read_text(path);
  add_included_files(m_sources, is_inside ? file.home.folder : path.parent_path(), {});
}

std::string Checker::digest() const {
  return digest_of(m_sources, m_machine_code);
}

fs::path Checker::compile(const BuildEnvironment& environment, const Arguments& flags) const {
  const std::string main = "gradekit-checker-main.cpp";
  FileSet files = m_sources;
  files[main] = fmt::format("#include \"{}\"\n{}", m_name,
                            resource("harness/checks/io/assets/checker_main.cpp"));
  const Arguments arguments = concatenate(
      flags, Arguments{"-std=c++20", "-O1", "-D_GLIBCXX_ASSERTIONS", "-Werror=return-type",
                       fmt::format("-I{}/include", toolkit_path), main, "-o", product_name});
  const Toolchain& toolchain = environment.toolchain();
  const std::string key = digest_of(toolchain.identity, toolkit_digest(), arguments, files);
  return Cache::get().find_or_make("checker-" + key, [&] {
    const ToolResult result =
        environment.compiler().tools().run(toolchain.compiler, arguments, files);
    if (!result.succeeded) {
      throw Error(
          "{}: the checker does not build. It must define gradekit::Ruling check(const "
          "gradekit::CheckedRun&).\n{}",
          m_where, abridge(trim(result.log + result.broken_limit), 4 * longest_shown));
    }
    return result.product;
  });
}

void Checker::prepare(const BuildEnvironment& environment) {
  m_confinement = environment.confinement();
  m_program =
      m_sources.empty() ? carried_program(m_machine_code) : program_at(compile(environment, {}));
}

std::optional<Outcome> Checker::judge(const IoRun& run, const ProgramRun& result) const {
  TimeoutBudget timeouts;
  const RunResult checked = ProgramRunner(m_confinement, m_program, Limits(), timeouts)
                                .run({run.invocation.args, request_for(run, result)});
  const std::string shown =
      trim(result.output).empty() ? "(nothing)" : abridge(trim_end(result.output), longest_shown);
  const auto file = checked.run.files.find("ruling");
  std::istringstream ruling(file == checked.run.files.end() ? "" : file->second);
  double share = -1;
  if (checked.fault || !(ruling >> share) || share < 0 || share > 1) {
    throw CheckerError("{}: the checker {}\n{}\nThe output was:\n{}", m_where,
                       checked.fault ? checked.fault->what() + '.' : "gave no share from 0 to 1.",
                       show_whole_input(run.invocation), shown);
  }
  if (share == 1) {
    return std::nullopt;
  }
  const std::string message(trim(file->second.substr(file->second.find('\n') + 1)));
  return Outcome{
      .status = CheckStatus::failed,
      .share = share,
      .finding = {.message = message.empty() ? "The output is wrong." : message, .actual = shown},
      .symptom = message + essence(result.output, run.comparison)};
}

void Checker::write(const TomlWriter& entry, HandoutWriter& handout,
                    const BuildEnvironment& environment) const {
  handout.note_compiled(m_sources);
  handout.note_disclosure("the checkers of public checks, as machine code");
  entry.set_text("checker",
                 carry_program(handout, read_file(compile(environment, {"-static", "-s"}))));
}

Executable carried_program(const std::string& machine_code) {
  return program_at(Cache::get().find_or_make("carried-" + digest_of(machine_code),
                                              [&] { return machine_code; }));
}

std::string carry_program(HandoutWriter& handout, const std::string& machine_code) {
  return handout.add_program("programs/" + digest_of(machine_code), machine_code);
}

}  // namespace gradekit
