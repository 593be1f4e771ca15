#pragma once

// A process that has ended counts against its user's limit until it is reaped, and the first
// process of a container often reaps nothing. What one submission left would then starve the next.
// So this process adopts its children's orphans, and reaps them.

#include <sys/types.h>

#include <functional>

namespace gradekit {

/// `start` makes a child that leads a session of its own. Only `end_child` will reap that child.
pid_t start_child(const std::function<pid_t()>& start);

/// Kills and reaps the child and its whole group. Returns the child's wait status.
int end_child(pid_t child);

/// Reaps the orphans that have ended by now. It never waits, and may leave some for a later call.
void reap_orphans();

}  // namespace gradekit
