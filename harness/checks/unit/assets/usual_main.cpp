// The main of a suite that has none. The first main that is linked wins, and this one comes after
// the suite's files and before the student's.

extern "C" int gradekit_run_tests(int argc, char** argv);

int main(int argc, char** argv) {
  return gradekit_run_tests(argc, argv);
}
