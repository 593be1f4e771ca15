// The runner's adapter for tests that are judged by what their own main returns.

#include "gradekit-runner.hpp"

namespace gradekit_runner {

void before_main() {
  send("began");
}

void after_main(int code) {
  send("returned", "", "", code);
}

}  // namespace gradekit_runner

extern "C" int gradekit_run_tests(int /*argc*/, char** /*argv*/) {
  gradekit_runner::send("no main");
  return 1;
}
