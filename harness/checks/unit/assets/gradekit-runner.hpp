#pragma once

// Between the runner, which is in every test program, and the adapter of the program's framework.

#include <string>

namespace gradekit_runner {

/// The test to run. Empty to list them.
const char* wanted();
/// Tests may share a name, in other suites, classes or namespaces. The second is "NAME #2". Call
/// this once for each test that can run, in the framework's order.
std::string unique_name(const std::string& name);
bool in_death_test();
/// Reports an event on the runner's own channel.
void send(const char* kind, const char* text = "", const char* file = "", int line = 0);

/// The test goes no further. Unless an exception has left it, it still holds what it has allocated.
enum class Stop { at_assertion, by_exception };
void send_stop(Stop stop);

// An adapter defines these.

void before_main();
void after_main(int code);

}  // namespace gradekit_runner

/// And this, which is the main of tests that have none.
extern "C" int gradekit_run_tests(int argc, char** argv);
