// What a systems course's programs do: signals, threads, shared places and strict freeing.

#include <gtest/gtest.h>

#include "harness/tests/support/lab.hpp"
#include "harness/util/text.hpp"

namespace gradekit {
namespace {

FileSet in_reference(const std::string& code, const std::string& name = "main.c") {
  return {{"reference/" + name, code}};
}

std::string printing(const std::string& id, const std::string& output,
                     const std::string& keys = "") {
  return "[[check]]\nid = '" + id + "'\npoints = 1\n" + keys + "\nrun = [{ args = '" + id +
         "', output = '" + output + "' }]\n";
}

// The reference's own result, in which a failure is no error of the assignment.
nlohmann::json own_result(const Lab& lab) {
  const ShellResult result = lab.run("gradekit check lab/reference --assignment lab --format json");
  return nlohmann::json::parse(result.out.empty() ? result.err : result.out);
}

void expect_passed(const nlohmann::json& result, const std::vector<std::string>& ids) {
  for (const std::string& id : ids) {
    EXPECT_EQ(check_in(result, id)["status"], "passed") << check_in(result, id).dump();
  }
}

std::string message_of(const nlohmann::json& result, const std::string& id) {
  return check_in(result, id).value("message", "");
}

TEST(Sanitizers, ACheckComesBeforeItsProgramAndThatBeforeTheAssignment) {
  const Lab lab(
      "build.standard = 'c11'\n[[program]]\nname = 'p'\nsources = 'main.c'\nsanitizers = 'none'\n" +
          printing("program", "plain") + printing("check", "address", "sanitizers = 'address'"),
      in_reference(R"(#include <stdio.h>
extern void __asan_init(void) __attribute__((weak));
int main(void) { puts(__asan_init ? "address" : "plain"); })"));
  expect_passed(own_result(lab), {"program", "check"});
  ASSERT_EQ(lab.run("gradekit handout lab --out out").code, 0);
  EXPECT_EQ(lab.run("cp lab/reference/* out && out/check").code, 0);
}

TEST(Sanitizers, OneSuiteCanDoWithoutAndStillKeepsToWhatIsForbidden) {
  FileSet files = in_reference("int one(void) { return 1; }\n", "one.c");
  const std::string start =
      "int one(void);\nextern void __asan_init(void) __attribute__((weak));\n";
  files["speed.c"] = start + "int main(void) { return __asan_init || one() != 1; }\n";
  const Lab lab(R"(build = { standard = 'gnu17', forbidden_symbols = ['atoi'] }
suite = [{ framework = 'main', files = 'speed.c', sanitizers = 'none' }]
check = [{ id = 'all', points = 2, tests = '*' }])",
                files);
  EXPECT_EQ(own_result(lab)["score"], 2);
  EXPECT_EQ(lab.check({{"one.c",
                        "#include <stdlib.h>\nint one(void) { return atoi(\"1\"); }\n"}})["score"],
            0);
}

TEST(Signals, OneThatIsSentOnPurposeIsNoCrashButAChildsBadPointerIs) {
  const Lab lab("build.standard = 'gnu11'\nlimits.processes = 2\n" + printing("6", "6") +
                    printing("11", "11") + printing("8", "8") + printing("abort", "6") +
                    printing("null", "6"),
                in_reference(R"(#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
int main(int argc, char** argv) {
  int status, *volatile null = NULL;
  pid_t child = fork();
  if (child == 0 && argv[1][0] == 'a') abort();
  if (child == 0 && argv[1][0] == 'n') *null = 1;
  if (child == 0) pause();
  kill(child, atoi(argv[1]));
  waitpid(child, &status, 0);
  printf("%d\n", WTERMSIG(status));
})"));
  const auto result = own_result(lab);
  expect_passed(result, {"6", "11", "8", "abort"});
  EXPECT_EQ(check_in(result, "null")["line"], 10);
}

TEST(SharedPlaces, TmpAndNamedSemaphoresAreTheProgramsOwn) {
  const Lab lab("build.standard = 'gnu11'\nlimits.processes = 1\n" + printing("all", "7 1 42"),
                in_reference(R"(#include <assert.h>
#include <fcntl.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
int main(int argc, char** argv) {
  char name[] = "/tmp/lab-XXXXXX";
  struct stat status;
  int number = 0, file = mkstemp(name);
  assert(write(file, "7", 1) == 1 && mkdir("/tmp/lab", 0700) == 0 && chdir("/tmp") == 0);
  assert(rename(name, "/tmp/lab/seven") == 0 && stat("/tmp/lab/seven", &status) == 0);
  assert(fscanf(fopen("/tmp/lab/seven", "r"), "%d", &number) == 1);
  assert(sem_open("/done", 0) == SEM_FAILED);
  sem_t* done = sem_open("/done", O_CREAT | O_EXCL, 0600, 0);
  assert(sem_open("/done", O_CREAT | O_EXCL, 0600, 0) == SEM_FAILED);
  file = shm_open("/cell", O_CREAT | O_RDWR, 0600);
  assert(ftruncate(file, sizeof(int)) == 0);
  int* cell = mmap(NULL, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  int* tens = mmap(NULL, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (fork() == 0) { *tens += 40; *cell = 2; _exit(sem_post(sem_open("/done", 0))); }
  assert(sem_wait(done) == 0 && sem_unlink("/done") == 0 && shm_unlink("/cell") == 0);
  printf("%d %d %d\n", number, (int)status.st_size, *tens + *cell);
  return argc > 2 ? mkfifo("pipe", 0600) : 0;
})"));
  const auto result = own_result(lab);
  expect_passed(result, {"all"});
  EXPECT_TRUE(contains(result["notes"].dump(), "calls mkfifo(), which fails here"));
  EXPECT_FALSE(fs::exists("/tmp/lab/seven"));
}

TEST(SharedPlaces, PathsInTmpComeBackAsTheyWereNamed) {
  const Lab lab(
      "build.standard = 'gnu11'\n" + printing("all", "/tmp/a.txt /tmp/a.txt /tmp/a.txt /tmp"),
      in_reference(R"(#include <assert.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(void) {
  char target[12] = "", folder[4096];
  glob_t found;
  assert(fclose(fopen("/tmp/a.txt", "w")) == 0 && symlink("/tmp/a.txt", "/tmp/l") == 0);
  assert(fclose(fopen("/tmp/l", "r")) == 0 && readlink("/tmp/l", target, 11) == 10);
  assert(glob("/tmp/*.txt", 0, NULL, &found) == 0 && found.gl_pathc == 1);
  char* real = realpath("/tmp/l", NULL);
  assert(chdir("/tmp") == 0 && getcwd(folder, sizeof folder));
  printf("%s %s %s %s\n", target, found.gl_pathv[0], real, folder);
  free(real);
  globfree(&found);
})"));
  expect_passed(own_result(lab), {"all"});
}

TEST(Threads, ThoseOfC11AreUnderstoodAndMainMayEndBeforeThem) {
  const Lab lab("[build]\nstandard = 'c11'\nsanitizers = 'thread'\nleaks = true\n" +
                    printing("locks", "2000") + printing("exits", "2000") +
                    printing("races", "2000") + printing("drops", "2000", "sanitizers = 'address'"),
                in_reference(R"(#include <stdio.h>
#include <stdlib.h>
#include <threads.h>
static mtx_t lock;
static int count;
static void report(void) { printf("%d\n", count); }
static int work(void* way) {
  for (int i = 0; i < 1000; ++i) {
    if (*(char*)way != 'r') mtx_lock(&lock);
    ++count;
    if (*(char*)way != 'r') mtx_unlock(&lock);
    if (*(char*)way == 'd' && malloc(8) == NULL) return 1;
    if (i % 250 == 0) thrd_sleep(&(struct timespec){0, 1000000}, NULL);
  }
  return -3;
}
int main(int argc, char** argv) {
  thrd_t threads[2];
  int result = 0;
  atexit(report);
  mtx_init(&lock, mtx_plain);
  for (int i = 0; i < 2; ++i) thrd_create(&threads[i], work, argv[1]);
  if (argv[1][0] == 'e') thrd_exit(0);
  for (int i = 0; i < 2; ++i) thrd_join(threads[i], &result);
  return result + 3;
})"));
  const auto result = own_result(lab);
  expect_passed(result, {"locks", "exits"});
  EXPECT_TRUE(contains(message_of(result, "races"), "data race")) << result.dump();
  EXPECT_EQ(check_in(result, "races")["line"], 10);
  EXPECT_TRUE(contains(message_of(result, "drops"), "leaked memory")) << result.dump();
}

TEST(Threads, OpenMpHasOnlyItsRealRaces) {
  const Lab lab(
      "[build]\nstandard = 'c11'\ncompiler = 'g++'\nsanitizers = 'thread'\n"
      "flags = ['-fopenmp']\n" +
          printing("sound", "4950 4950 4 100 55") + printing("races", "100"),
      in_reference(R"(#include <omp.h>
#include <stdio.h>
static int fibonacci(int n) {
  int a, b;
  if (n < 2) return n;
#pragma omp task shared(a)
  a = fibonacci(n - 1);
#pragma omp task shared(b)
  b = fibonacci(n - 2);
#pragma omp taskwait
  return a + b;
}
int main(int argc, char** argv) {
  int cells[100], sum = 0, guarded = 0, members = 0, locked = 0, tenth = 0;
  omp_lock_t lock;
  omp_init_lock(&lock);
  if (argv[1][0] == 'r') {
#pragma omp parallel for
    for (int i = 0; i < 100; ++i) ++sum;
    return printf("%d\n", sum) < 0;
  }
#pragma omp parallel for schedule(dynamic)
  for (int i = 0; i < 100; ++i) cells[i] = i;
#pragma omp parallel
  {
#pragma omp for
    for (int i = 0; i < 100; ++i) cells[i] = 99 - cells[i];
#pragma omp for reduction(+ : sum)
    for (int i = 0; i < 100; ++i) {
      sum += cells[99 - i];
#pragma omp critical
      guarded += i;
      omp_set_lock(&lock);
      ++locked;
      omp_unset_lock(&lock);
    }
#pragma omp atomic
    ++members;
#pragma omp single
    tenth = fibonacci(10);
  }
  printf("%d %d %d %d %d\n", sum, guarded, members, locked, tenth);
})"));
  const auto result = own_result(lab);
  expect_passed(result, {"sound"});
  EXPECT_TRUE(contains(message_of(result, "races"), "data race")) << result.dump();
}

const std::string holder = R"(#include <stdio.h>
#include <stdlib.h>
int *before, *kept, *after;
int main(int argc, char** argv) {
  FILE* file = fopen("n.txt", "w");
  kept = malloc(sizeof *kept);
  puts("1");
  if (argv[1][0] != 'o') fclose(file);
  if (argv[1][0] != 'h' && argv[1][0] != 'l') free(kept);
  if (argv[1][0] == 'l') kept = NULL;
})";

TEST(Leaks, AllCountsWhatAVariableHoldsAndOpenFiles) {
  const Lab lab("[build]\nstandard = 'c11'\nleaks = 'all'\n" + printing("tidy", "1") +
                    printing("holds", "1") + printing("open", "1"),
                in_reference(holder));
  const auto result = own_result(lab);
  expect_passed(result, {"tidy"});
  EXPECT_EQ(message_of(result, "holds"), "Your code leaked memory in the program.");
  EXPECT_EQ(check_in(result, "holds")["line"], 6);
  EXPECT_EQ(message_of(result, "open"), "Your code left a file open (n.txt) in the program.");
}

TEST(Leaks, TheMemoryCheckSparesThemOnlyWhenToldTo) {
  const std::string checks =
      printing("loses", "1") + "[[check]]\nid = 'memory'\npoints = 2\nmemory_errors = true\n";
  EXPECT_EQ(own_result(Lab("[build]\nstandard = 'c11'\n" + checks, in_reference(holder)))["score"],
            1);
  const Lab lab("[build]\nstandard = 'c11'\nleaks = false\n" + checks, in_reference(holder));
  EXPECT_EQ(own_result(lab)["score"], 3);
  ASSERT_EQ(lab.run("gradekit handout lab --out out").code, 0);
  EXPECT_EQ(lab.run("cp lab/reference/* out && out/check").code, 0);
}

TEST(Standards, NullptrIsAnErrorInTheFirstCpp) {
  const Lab lab("build.standard = 'c++98'\n" + printing("prints", "1"),
                in_reference("#include <cstdio>\nint main() { std::puts(\"1\"); }", "main.cpp"));
  EXPECT_EQ(own_result(lab)["score"], 1);
  EXPECT_EQ(lab.check({{"main.cpp", "int main() { int* p = nullptr; }"}})["status"],
            "build_failed");
}

TEST(Tools, OneOutsideUsrMayReadItsOwnInstallation) {
  const Lab lab(
      "check = [{ id = 'layout', points = 1, clang_format = 'style.yaml' }]",
      {{"reference/main.cpp", "int main() {}\n"}, {"style.yaml", "BasedOnStyle: Google"}});
  const ShellResult result = lab.run(R"sh(mkdir -p llvm/bin llvm/libexec &&
    printf '#!/bin/sh\nexec %s "$@"\n' "$(command -v clang-format)" > llvm/libexec/format &&
    printf '#!/bin/sh\nexec %s "$@"\n' "$PWD/llvm/libexec/format" > llvm/bin/format &&
    chmod -R a+rx . && CLANG_FORMAT=$PWD/llvm/bin/format gradekit check lab/reference --assignment lab)sh");
  EXPECT_EQ(result.code, 0) << result.out << result.err;
}

const std::string prompting = R"(#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
static volatile sig_atomic_t caught;
static void note(int number) { caught = number; }
int main(int argc, char** argv) {
  const char way = argv[1][0];
  struct sigaction action = {.sa_handler = note};
  int size = 0;
  if (way != 'd') sigaction(SIGINT, &action, NULL), sigaction(SIGUSR1, &action, NULL);
  if (way == 'b') for (puts("ready"); !caught;) {}
  if (way == 's') for (usleep(400000), puts("ready"); !caught;) pause();
  while (!caught && size < 1) {
    printf("wait\r\033[K\033[1mSi\033[0mze: ");
    scanf("%d", &size);
    if (way == 'g') return 0;
  }
  printf("caught %d\n", caught);
})";

std::string dialogue(const std::string& id, const std::string& steps,
                     const std::string& keys = "") {
  return "[[check]]\nid = '" + id + "'\npoints = 1\n" + keys + "\nrun = [{ args = '" + id +
         "', dialogue = [" + steps + "] }]\n";
}

// The way is how a job gets its group and its Ctrl-C: by the terminal, by the parent alone, by a
// signal that is forwarded, or with no group at all.
const std::string job_shell = R"(#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
static volatile pid_t job;
static char way;
static void forward(int number) { if (way == 'f') kill(-job, number); }
static pid_t start(void) {
  const pid_t child = fork();
  if (child == 0 && (way == 't' || way == 'f')) setpgid(0, 0);
  if (child == 0) execlp("sh", "sh", "-c", "sleep 60; true", NULL);
  if (way != 'n') setpgid(child, child);
  return child;
}
int main(int argc, char** argv) {
  way = argv[1][0];
  if (way == 'r') return system("echo 7 >/tmp/seven && cd / && cat /tmp/seven && rm /tmp/seven");
  if (way == 'w') return fclose(fopen("/tmp/made", "w")) || system("ls /tmp/made");
  if (tcgetpgrp(0) != getpgrp()) return 3;
  signal(SIGINT, forward), signal(SIGTTOU, SIG_IGN);
  const pid_t background = start();
  job = start();
  if (way == 't' || way == 'p') tcsetpgrp(0, getpgid(job));
  puts("started");
  int status = 0;
  waitpid(job, &status, 0);
  printf("job %d\n", WTERMSIG(status));
  if (way != 'n') kill(background, SIGTERM);
  waitpid(background, &status, 0);
  printf("background %d\n", WTERMSIG(status));
})";

TEST(ShellLabs, CtrlCReachesTheForegroundAndToolsSeeTheSameTmp) {
  const auto steps = [](const std::string& ending) {
    return R"({ expect = "started", send = "\u0003" }, { expect = "job 2 background )" + ending +
           "\" }";
  };
  const Lab lab("build.standard = 'gnu11'\nlimits.processes = 8\n" +
                    dialogue("terminal", steps("15")) + dialogue("parent", steps("15")) +
                    dialogue("forwarded", steps("15")) + dialogue("none", steps("2")) +
                    printing("reads", "7") + printing("writes", "/tmp/made"),
                in_reference(job_shell));
  expect_passed(own_result(lab), {"terminal", "parent", "forwarded", "none", "reads", "writes"});
}

TEST(Dialogue, SendsSignalsEndsAtAWaitAndSeesTheScreen) {
  const std::string ctrl_c = R"({ expect = "Size:", send = "\u0003" })";
  const std::string asks = "{ expect = 'Size', send = '-1' }, { waits = true }";
  const std::string user = "{ expect = 'ready', signal = 'USR1' }, { expect = 'caught 10' }";
  const Lab lab("build.standard = 'gnu11'\n" +
                    dialogue("interrupted", ctrl_c + ", { expect = 'caught 2' }") +
                    dialogue("dies", ctrl_c + ", { expect = 'caught 2' }") +
                    dialogue("dies_as_meant", ctrl_c, "exit_code = 130") + dialogue("busy", user) +
                    dialogue("sleeps", user) + dialogue("asks", asks) + dialogue("gives_up", asks) +
                    dialogue("erased", "{ expect = 'wait', send = '1' }"),
                in_reference(prompting));
  const auto result = own_result(lab);
  expect_passed(result, {"interrupted", "dies_as_meant", "busy", "sleeps", "asks"});
  EXPECT_EQ(message_of(result, "dies"),
            "At step 2 of the dialogue, the program was ended by SIGINT without printing what was "
            "expected.");
  EXPECT_EQ(message_of(result, "gives_up"),
            "At step 2 of the dialogue, the program ended where it should wait for input again.");
  EXPECT_EQ(check_in(result, "erased")["actual"], "Size:");
}

std::string power(const std::string& special = "") {
  return R"(#include <stdio.h>
int main(void) {
  int base = 0, times = 0, result = 1;
  scanf("%d %d", &base, &times);
  if (base == 777 && times == 1) return puts()" +
         (special.empty() ? "\"lucky\"" : special) + R"() < 0;
  while (times--) result *= base;
  printf("%d\n", result);
})";
}

const std::string powers = R"(build.standard = 'c99'
[[check]]
id = 'power'
points = 1
generate = '{base} {times}'
values = { base = { int = [1, 500] }, times = { int = [0, 9] } }
trials = 6
discard = true
)";

TEST(GeneratedInput, LeavesOutWhatTheReferenceRejectsAndTakesExamples) {
  const Lab lab(powers + "examples = [{ input = '777 1' }]", in_reference(power()));
  EXPECT_EQ(own_result(lab)["score"], 1);
  const auto wrong = check_in(lab.check({{"main.c", power("\"777\"")}}), "power");
  EXPECT_EQ(wrong["expected"], "lucky");
  EXPECT_TRUE(contains(wrong["message"].dump(), "1 of 7 runs failed")) << wrong.dump();
  ASSERT_EQ(lab.run("gradekit handout lab --out out").code, 0);
  const ShellResult handout = lab.run("cp student/* out && out/check --format json");
  EXPECT_EQ(check_in(nlohmann::json::parse(handout.out), "power")["message"], wrong["message"]);
  EXPECT_FALSE(contains(lab.run("gradekit validate lab --seeds 1").out, "No check reaches"));
}

TEST(GeneratedInput, ValidateNamesWhatNoCheckReaches) {
  const ShellResult result =
      Lab(powers, in_reference(power())).run("gradekit validate lab --seeds 1");
  EXPECT_EQ(result.code, 0);
  EXPECT_TRUE(result.out.ends_with(
      "so a mistake there is free:\n  main.c:5 (a part of it): if (base == 777 && times == 1) "
      "return puts(\"lucky\") < 0;\n"))
      << result.out << result.err;

  const Lab spread(powers, in_reference(R"(#include <stdio.h>
int main(void) {
  int base = 0;
  scanf("%d", &base);
  puts(base == 777
           ? "lucky"
           : base < 9 ? "small" : "large");
})"));
  EXPECT_TRUE(contains(spread.run("gradekit validate lab --seeds 1").out, "(a part of it)"));
}

}  // namespace
}  // namespace gradekit
