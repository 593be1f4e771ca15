#include "harness/checks/calls/judge_rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "gradekit/wire.hpp"
#include "harness/source/file_kinds.hpp"
#include "harness/source/includes.hpp"

namespace gradekit {
namespace {

void read_judge_sources(const Table& table, const AssignmentFile& file, JudgeRules& judge) {
  const BaseFolder& home = file.home;
  const BuildRules& build = file.specification.build;
  judge.files = build.course;
  for (const std::string& pattern : table.texts("sources")) {
    std::vector<std::string> names = matching_files(home.folder, pattern);
    if (!file.stub.empty()) {
      for (const std::string& name : matching_files(file.stub, pattern)) {
        if (build.course.contains(name)) {
          names.push_back(name);
        }
      }
    }
    std::erase_if(names, [](const std::string& name) { return !is_source_name(name); });
    if (names.empty()) {
      table.reject("sources", fmt::format("no source file matches '{}'", home.show(pattern)));
    }
    for (const std::string& name : names) {
      if (!stays_inside(name)) {
        table.reject("sources", fmt::format("{} is not beside or below this file", name));
      }
      if (!judge.files.contains(name)) {
        judge.files[name] = read_text(home.folder / name);
      }
      if (std::ranges::count(judge.sources, name) == 0) {
        judge.sources.push_back(name);
      }
    }
  }
  if (stays_inside(build.interface_name)) {
    judge.files[build.interface_name] = build.interface_text;
  }
  add_included_files(judge.files, home.folder, {"", "course"});
}

}  // namespace

JudgeRules read_judge_rules(const AssignmentFile& file) {
  const Table table = file.top.table("judge");
  const BaseFolder& home = file.home;
  BuildRules& build = file.specification.build;
  JudgeRules judge{.folder = home.shown};
  if (file.is_handout()) {
    judge.prebuilt_judge = home.existing_file(file.top.table("handout"), "judge");
    judge.prebuilt_reference = home.existing_file(file.top.table("handout"), "reference");
    if (const fs::path path = home.existing_file(file.top.table("handout"), "answers");
        !path.empty()) {
      judge.recorded = wire::decode<RecordedChecks>(read_file(path));
    }
  }
  if (const fs::path interface = home.existing_file(table, "interface"); !interface.empty()) {
    build.interface_name = interface.lexically_relative(home.folder);
    build.interface_text = read_text(interface);
  }
  build.headers = paths_in_submission(table, "headers");
  file.expect_in_reference(table, "headers");
  read_judge_sources(table, file, judge);

  const std::vector<std::string> hidden = home.matches(table, "hidden_cases");
  // A file that both lists match is hidden, so `cases = "*.toml"` cannot give one away.
  for (const std::string& name : home.matches(table, "cases")) {
    if (std::ranges::count(hidden, name) == 0) {
      judge.cases.push_back({home.show(name), read_text(home.folder / name), false});
    }
  }
  for (const std::string& name : hidden) {
    judge.cases.push_back({home.show(name), read_text(home.folder / name), true});
  }
  return judge;
}

}  // namespace gradekit
