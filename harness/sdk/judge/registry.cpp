#include "harness/sdk/judge/registry.hpp"

#include "harness/sdk/judge/context.hpp"

namespace gradekit {

Registry& registry() {
  static Registry declared;
  return declared;
}

void detail::register_cases(std::string name, CaseReader reader) {
  registry().case_readers.emplace(std::move(name), std::move(reader));
}

bool detail::running_hidden_check() {
  return context().check.hidden;
}

bool detail::ask_for_reference() {
  return registry().uses_reference = true;
}

Task::Task(const std::string& name, Function function) {
  registry().tasks[name] = std::move(function);
}

void load_cases(const std::vector<CaseFile>& files) {
  for (const CaseFile& file : files) {
    const Table top = Table::parse(file.text, file.name);
    if (top.integer("format", 1) != 1) {
      top.reject("format", "this format needs a newer gradekit, which reads format 1");
    }
    for (const auto& [name, read] : registry().case_readers) {
      for (const Table& entry : top.tables(name)) {
        read(entry, file.hidden);
      }
    }
    top.reject_unknown_keys();
  }
}

}  // namespace gradekit
