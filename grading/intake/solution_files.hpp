#pragma once

// The second step of intake: which of the files sent are the solution.

#include <map>
#include <set>
#include <string>
#include <vector>

#include "grading/assignment/assignment.hpp"
#include "grading/intake/received_files.hpp"

namespace gradekit {

/// It points into the files that it was made from.
struct SolutionFiles {
  std::map<std::string, const SentFile*> asked;  ///< By the path that the assignment gives
  std::vector<const SentFile*> others;  ///< Not the course's, nor copies of those asked for
  std::vector<std::string> notes;
};

/// Throws a Refusal where it would have to guess.
SolutionFiles choose_solution_files(const std::vector<SentFile>& files,
                                    const Assignment& assignment);

/// Whether something that the assignment asks for is absent, or still as the stub has it.
bool seems_incomplete(const std::vector<SentFile>& files, const Assignment& assignment);

}  // namespace gradekit
