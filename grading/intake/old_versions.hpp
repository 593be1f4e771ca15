#pragma once

// Earlier versions that a student has left among their files.

#include <set>
#include <string>
#include <string_view>

#include "grading/intake/given_files.hpp"

namespace gradekit {

using Functions = std::set<std::string>;

/// With their classes, as two kinds of shape have the same methods.
Functions functions_in(std::string_view text);

/// A main says nothing of what a file is for, unless it is the one that the program starts in.
enum class MainCounts { yes, no };

/// Whether a file with `functions` could take the place of the `original`.
bool has_most_of(const Functions& functions, const Functions& original, MainCounts main_counts);

/// The code in folders that are named as old/ or old_v2/ are, and unlike old_maid/, if some file
/// there has the name or the functions of one outside. A folder that an #include or the assignment
/// names is in use.
SentFiles in_old_folders(const SentFiles& files, const Assignment& assignment);

/// The student's versions of the header `path` under another name, each with a source of its own:
/// MyStack.h, if there is work in MyStack.cpp and none in Stack.cpp.
SentFiles renamed_headers(const std::string& path, const SentFiles& files,
                          const Assignment& assignment);

/// The sources that are the untouched stub, or have a name that is asked for but are put aside, and
/// whose functions another file has: tests/main.c beside Lab3.c.
SentFiles replaced_by_others(const SentFiles& files, const Assignment& assignment);

}  // namespace gradekit
