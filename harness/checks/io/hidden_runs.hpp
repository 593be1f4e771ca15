#pragma once

// Keeps the runs of hidden checks apart from those that students get.

#include <map>
#include <string>
#include <vector>

#include "harness/checks/io/io_runs.hpp"

namespace gradekit {

/// Refuses a run that a public check and a hidden one both have, as the handout would hold it.
class RunOverlap {
public:
  void add(const Table& entry, const RubricItem& item, const IoCheck& check);

private:
  std::map<std::pair<std::string, bool>, std::string> m_checks;  ///< By run, and whether hidden
};

/// Tells the handout what the check `id` feeds and expects, so that it can be looked for there.
void note_runs(const std::string& id, const std::vector<IoRun>& runs, HandoutWriter& handout);

}  // namespace gradekit
