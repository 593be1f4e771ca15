#pragma once

// Keeps a student's macros out of the instructor's code: a test, a course's source or the adapter.
//
// The preprocessor says which macros the student's files set, and by which #includes they came in.
// Each such #include is moved into a small file that saves those macros before it and restores them
// after it. The student's own code is compiled as it was written, and no line number moves.

#include <memory>
#include <string>

#include "harness/compile/compiler.hpp"
#include "harness/toolchain/diagnostics.hpp"

namespace gradekit {

struct MacroFence {
  std::shared_ptr<const SourceTree> tree;  ///< To compile from. Null if no macro is in the way
  std::string doubt;  ///< A sentence for the staff, if one may get through all the same
};

/// `source` is the instructor's. The macros that are part of a solution's interface stay.
MacroFence fence_macros(const Compiler& compiler, const Source& source, const FileFilter& own,
                        const InterfaceNames& interface);

/// What fence_macros must know of the `reference`. `others` are the tests and the course's files.
InterfaceNames interface_names(const FileSet& reference, const FileSet& others);

}  // namespace gradekit
