#pragma once

// Which barriers a machine has decides which system calls the filter must refuse: chmod without a
// separate user, a move to another folder with the first Landlock, and so on. So that a grade does
// not depend on that, the program's runtime asks for such a call (assets/broker_client.cpp), and
// the supervisor makes it, if it stays within the working folder and the program's own processes.

#include "harness/sandbox/process_groups.hpp"
#include "harness/sandbox/workspace.hpp"

namespace gradekit {

/// Answers the next request on `socket`, and never waits. `groups` has the processes that may be
/// signalled, or is null. Returns false once no more can come.
bool serve_request(int socket, const Workspace& workspace, ProcessGroups* groups);

}  // namespace gradekit
