// The runner's adapter for tests that are judged by what their own main returns.

#include <cstdio>

#include "gradekit-runner.hpp"

namespace gradekit_runner {

void before_main() {
#ifdef GRADEKIT_PRINTS_RESULTS
  // The tests that had passed before a crash still count.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
#endif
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
