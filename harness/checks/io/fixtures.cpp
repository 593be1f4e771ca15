#include "harness/checks/io/fixtures.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/checks/io/run_settings.hpp"
#include "harness/util/digest.hpp"
#include "harness/util/toml_node.hpp"

namespace gradekit {
namespace {

bool has_executable_bit(const fs::path& path) {
  return (fs::status(path).permissions() & fs::perms::owner_exec) != fs::perms::none;
}

void add_fixture(const std::string& name, std::string bytes, bool is_executable, IoRun& run) {
  run.invocation.files[name] = std::move(bytes);
  run.setup.executables.erase(name);
  if (is_executable) {
    run.setup.executables.insert(name);
  }
}

// Its files are copied byte for byte, as the course's own scripts would find them.
void add_fixture_folder(const Table& source, const std::string& name, const AssignmentFile& file,
                        IoRun& run) {
  const fs::path folder = file.home.existing_folder(source, "file");
  if (is_within(file.home.folder, folder) ||
      (!file.reference.empty() && is_within(file.reference, folder))) {
    source.reject("file",
                  "this folder holds the assignment or its reference, which a student's code "
                  "could then read; name a folder within it");
  }
  if (name != ".") {
    run.setup.folders.insert(name);
  }
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    const fs::path& path = entry->path();
    const std::string inner = (name / path.lexically_relative(folder)).lexically_normal();
    if (path.filename() == ".git") {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      add_fixture(inner, read_file(path), source.flag("executable", has_executable_bit(path)), run);
    } else if (entry->is_symlink() || !entry->is_directory()) {
      source.reject("file",
                    fmt::format("{} is neither a file nor a folder, so it cannot be copied; "
                                "make it with 'setup' or in the command",
                                file.home.show(path)));
    } else if (fs::is_empty(path)) {
      run.setup.folders.insert(inner);
    }
  }
}

void read_fixture(const Table& files, const std::string& name, const AssignmentFile& file,
                  IoRun& run) {
  if (files.node(name)->type == TomlNode::Type::table && files.table(name).flag("folder")) {
    run.setup.folders.insert(name);
    return;
  }
  const fs::path path =
      files.is_text(name) ? fs::path() : file.home.folder / file_table(files, name).text("file");
  if (fs::is_directory(path)) {
    add_fixture_folder(files.table(name), name, file, run);
  } else if (name == ".") {
    files.reject(name, "only a folder can be put at '.'");
  } else {
    std::string bytes = read_input(files, name, file);
    add_fixture(name, std::move(bytes),
                !path.empty() && files.table(name).flag("executable", has_executable_bit(path)),
                run);
  }
}

}  // namespace

void read_fixtures(const Table& table, const AssignmentFile& file, IoRun& run) {
  const Table files = table.table("files");
  for (const std::string& key : files.keys()) {
    if (key != "." &&
        (!stays_inside(key) || fs::path(key).lexically_normal() != key || key.ends_with('/'))) {
      files.reject(key, "this must be a plain path within the program's working folder");
    }
    read_fixture(files, key, file, run);
  }
  const FileSet& all = run.invocation.files;
  for (const auto& [name, bytes] : all) {
    const auto below = all.lower_bound(name + '/');
    if (run.setup.folders.contains(name) ||
        (below != all.end() && below->first.starts_with(name + '/'))) {
      table.reject("files", fmt::format("{} cannot be both a file and a folder", name));
    }
  }
  if (table.has("setup")) {
    run.setup.command += (run.setup.command.empty() ? "" : "\n") + table.text("setup");
  }
}

void write_fixtures(const IoRun& run, const TomlWriter& table, HandoutWriter& handout) {
  for (const auto& [name, bytes] : run.invocation.files) {
    const TomlWriter source = table.table("files").table(name);
    source.set_text("file", handout.add_file("data/" + digest_of(bytes), bytes));
    source.set_flag("binary", true);
    if (run.setup.executables.contains(name)) {
      source.set_flag("executable", true);
    }
  }
  for (const std::string& name : run.setup.folders) {
    table.table("files").table(name).set_flag("folder", true);
  }
  if (!run.setup.command.empty()) {
    table.set_text("setup", run.setup.command);
  }
}

}  // namespace gradekit
