#pragma once

// Earlier versions that a student has left among their files.

#include "grading/intake/given_files.hpp"

namespace gradekit {

/// The code in folders that are named as old/ or old_v2/ are, and unlike old_maid/, if some file
/// there has the name or the functions of one outside. A folder that an #include or the assignment
/// names is in use.
SentFiles in_old_folders(const SentFiles& files, const Assignment& assignment);

/// The sources that have a name that is asked for, but are the untouched stub or are put aside, and
/// whose functions a file of another name has: tests/main.c beside Lab3.c.
SentFiles replaced_by_others(const SentFiles& files, const Assignment& assignment);

}  // namespace gradekit
