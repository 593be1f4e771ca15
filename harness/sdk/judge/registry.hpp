#pragma once

// What an assignment's code has declared at namespace scope, before main.

#include <map>
#include <string>
#include <vector>

#include "gradekit/cases.hpp"
#include "gradekit/contestant.hpp"
#include "harness/sdk/judge/job.hpp"

namespace gradekit {

struct Registry {
  std::multimap<std::string, detail::CaseReader> case_readers;
  std::map<std::string, Task::Function> tasks;
  bool uses_reference = false;
};

Registry& registry();

/// Hands every entry of the case files to its readers. Throws for an entry or key that none knows.
void load_cases(const std::vector<CaseFile>& files);

}  // namespace gradekit
