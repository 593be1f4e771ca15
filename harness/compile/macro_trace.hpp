#pragma once

// What the preprocessor says, with -dD, about who defined which macro in one translation unit.

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "harness/toolchain/diagnostics.hpp"

namespace gradekit {

/// A macro's last "#define ..." or "#undef ...", by its name.
using MacroStates = std::map<std::string, std::string>;

/// An #include by which the instructor's code reaches a student's file.
struct Crossing {
  Location end;  ///< The last line of that #include. It has no file if a flag made it
  MacroStates students_before;  ///< The macros that the student was the last to set, until here
  MacroStates others_within;    ///< What libraries and the course set, when included from there
};

struct MacroTrace {
  std::multimap<std::string, std::string> students;  ///< Every #define and #undef, by name
  std::multimap<std::string, std::string> others;    ///< Every #define of anyone else's
  std::vector<Crossing> crossings;
  std::set<std::string> instructors_files;
  std::set<std::string> included_by_student;  ///< Among those
};

/// `source` is the instructor's file that was preprocessed, and `files` are all that were at hand.
MacroTrace read_macro_trace(std::string_view preprocessed, const std::string& source,
                            const FileSet& files, const FileFilter& own);

}  // namespace gradekit
