#pragma once

// Between the ledger and the assignments' results folders: what it reads there, and what it writes.

#include <map>
#include <string>
#include <vector>

#include "grading/course/classroom/grade_class.hpp"
#include "grading/course/term/term_record.hpp"

namespace gradekit {

/// Gives a plan what the ledger did last time, so that a result which stays is not written twice.
void carry_ledger_over(ClassPlan& plan, const ResultsFolder& folder);

/// Brings the work in the cells of the term's assignment `index` up to the class's grades.
void read_work(TermRecord& term, std::size_t index, const ResultsFolder& folder,
               const ClassManifest& manifest);

/// What the ledger does to one student of a folder.
struct Charge {
  LedgerAdjustments ledger;
  std::string doubt;  ///< Why the grade may yet change. Empty if it stands
  bool has_own_grade = false;
};

/// By the students' ids in the assignment's folder.
using Charges = std::map<std::string, Charge>;

Charges charges_in(const TermRecord& term, std::size_t index, const std::vector<Account>& accounts);
bool has_charges(const ClassManifest& manifest, const Charges& charges);
/// Stores the results that change. It may be done again after a kill.
void apply_charges(const ResultsFolder& folder, GradedClass& graded, const Charges& charges);

/// Takes the grades and their doubts from the finished folder, and from the ledger the grades of
/// those who are no longer in it.
void read_totals(TermRecord& term, std::size_t index, const ClassManifest& manifest,
                 const std::vector<Account>& accounts);

}  // namespace gradekit
