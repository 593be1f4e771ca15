#pragma once

// What the roster says that a person must know: rows that were not read, attempts that are not
// final, and why a student has no submission in the download.

#include <optional>
#include <string>
#include <vector>

#include "grading/course/classroom/lateness.hpp"

namespace gradekit {

/// The rows that were taken for no student, and a worksheet's Status if it could not be read.
std::vector<Attention> unread_in(const Roster& roster);

/// For someone whose submission is graded although it is a draft, or has been reopened.
std::optional<Attention> unfinished_attempt(const Member& member, const Member& sender,
                                            const Student& student);

/// Only `sent_nothing` is evidence for a zero.
enum class Absence { sent_nothing, may_own_another, not_downloaded, reopened, not_yet_due };

/// `has_time_left` if their deadline has not passed.
Absence absence_of(const Member& member, const Lateness& lateness, bool has_time_left);
std::string why_no_zero(Absence absence);
/// Once the student has their grade, or has been refused one.
Attention absence_note(Absence absence, const Student& student);

}  // namespace gradekit
