#pragma once

// Every student across the assignments, as a sheet and as a page. `accounts` are settle_term's.

#include <string>
#include <vector>

#include "grading/course/term/term_record.hpp"

namespace gradekit {

std::string term_csv(const TermRecord& term, const std::vector<Account>& accounts);

/// Work is missing once it is due by `now`.
std::string term_page(const TermRecord& term, const std::vector<Account>& accounts, Instant now);

}  // namespace gradekit
