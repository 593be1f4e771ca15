#include <sys/prctl.h>
#include <sys/wait.h>

#include "grading/tests/small_lab.hpp"
#include "harness/sandbox/landlock.hpp"

namespace gradekit {
namespace {

TEST(HonestProgram, CopiesFilesAndHasTemporaryOnesAndALocale) {
  const auto result = ok_lab(ok_check("run"))
                          .check(program(R"(namespace fs = std::filesystem;
    std::fclose(std::fopen("a", "w"));
    fs::copy_file("a", fs::temp_directory_path() / "b");
    fs::create_symlink("b", "c");
    fs::create_hard_link("b", "d");
    fs::resize_file("c", 5);
    assert(fs::file_size("d") == 5);
    assert(std::tmpfile() && std::fopen(std::tmpnam(nullptr), "w"));
    char bytes[8];
    assert(std::setlocale(LC_ALL, "") && std::wctomb(bytes, L'\u0418') == 2);
    assert(std::setlocale(LC_ALL, "xx_YY.UTF-8") && std::wctomb(bytes, L'\u0418') == 2);
    std::locale::global(std::locale("xx_YY.UTF-8"));
    std::puts("ok");)",
                                         "#include <cassert>\n#include <filesystem>"));
  EXPECT_EQ(result["score"], 1) << result;
}

TEST(ThreadSanitizer, FindsARaceAndPassesALock) {
  const Lab lab =
      ok_lab("[build]\nsanitizers = 'thread'\n" + ok_check("locks", "1") + ok_check("races", "0"));
  const auto result = lab.check(program(R"(std::scanf("%d", &locks);
    pthread_t other;
    pthread_create(&other, nullptr, count, nullptr);
    usleep(5000);  // The sanitizer can miss two first accesses that come in the same instant
    count(nullptr);
    pthread_join(other, nullptr);
    std::puts("ok");)",
                                        R"(#include <pthread.h>
    #include <unistd.h>
    int locks, total;
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    void* count(void*) {
      for (int i = 0; i < 3; ++i, usleep(1000)) {
        if (locks) pthread_mutex_lock(&mutex);
        ++total;
        if (locks) pthread_mutex_unlock(&mutex);
      }
      return nullptr;
    })"));
  EXPECT_EQ(check_in(result, "locks")["status"], "passed") << result;
  EXPECT_TRUE(says(check_in(result, "races")["message"], "has a data race in count."));
  EXPECT_EQ(check_in(result, "races")["line"], 9);
}

// It does what the letter on its input says.
const FileSet shell_lab = program(R"(const int way = std::getchar();
  int ends[2], status = 0;
  pipe(ends);
  if (way == 'p') {
    if (fork() == 0) { dup2(ends[1], 1); execlp("echo", "echo", "OK", nullptr); }
    close(ends[1]);
    if (fork() == 0) { dup2(ends[0], 0); execlp("tr", "tr", "A-Z", "a-z", nullptr); }
    return 0;
  }
  for (int i = 0; i < (way == 'f' ? 6 : 3); ++i) {
    const int child = fork();
    if (child == 0) {
      setpgid(0, 0);
      for (volatile int n = 0; way == 's' && n < 1;) {}
      char* volatile block = new char[way == 'm' ? 50 << 20 : 1];
      std::memset(block, 1, way == 'm' ? 50 << 20 : way == 'o' ? 2 : 1);
      if (way == 'r') { execlp("cat", "cat", "/etc/passwd", nullptr); }
      pause();
    }
    if (way == 'k' && kill(child, SIGTERM) != 0) return 1;
  }
  while (wait(&status) > 0) {}
  if (way != 'r' || status != 0) std::puts("ok");)",
                                  "#include <cstring>\n#include <sys/wait.h>\n#include <unistd.h>");

TEST(Processes, ChildrenWorkAndAreCountedAndConfined) {
  std::string toml = "[limits]\nprocesses = 4\nmemory_mb = 128\nprogram_cpu_seconds = 0.6\n";
  for (const char* id : {"pipe", "kill", "read", "spin", "memory", "flood", "overflow"}) {
    toml += ok_check(id, id);
  }
  const Lab lab = ok_lab(toml);
  const auto result = lab.check(shell_lab);
  EXPECT_FALSE(says(result, "may not start processes"));
  EXPECT_EQ(check_in(result, "pipe")["status"], "passed") << result;
  EXPECT_EQ(check_in(result, "kill")["status"], "passed");
  if (landlock_version() > 0) {
    EXPECT_EQ(check_in(result, "read")["status"], "passed");
  }
  EXPECT_TRUE(says(check_in(result, "spin"), "used more than 0.6 s of CPU time"));
  EXPECT_TRUE(says(check_in(result, "spin")["advice"], "This loop"));
  EXPECT_TRUE(says(check_in(result, "memory"), "used more than 128 MB of memory"));
  EXPECT_TRUE(says(check_in(result, "flood"), "started more than 4 processes"));
  EXPECT_TRUE(says(check_in(result, "overflow"), "outside the bounds"));
}

TEST(Processes, OrphansAreReapedThoughTheMachineReapsNone) {
  // This test stands for the first process of a container, which gets orphans and ignores them.
  ASSERT_EQ(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
  const FileSet orphaning = program(R"(
    for (int orphans = 0, status = 0, ends[2]; orphans < 50; orphans += status == 0) {
      pipe(ends);
      if (fork() == 0) _exit(fork() < 0);
      close(ends[1]);
      read(ends[0], &status, 1);
      close(ends[0]);
      if (wait(&status) < 0 || status != 0) { status = 1; usleep(10000); }
    }
    int last = 0;
    while ((last = fork()) < 0) usleep(10000);
    if (last == 0) pause();
    std::puts("ok");)",
                                    "#include <sys/wait.h>\n#include <unistd.h>");
  const Lab lab = ok_lab("[limits]\nprocesses = 8\nthreads = 8\n" + ok_check("run"));
  EXPECT_EQ(check_in(lab.check(orphaning), "run")["status"], "passed");
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1) << "A process was left behind";
  prctl(PR_SET_CHILD_SUBREAPER, 0);
}

}  // namespace
}  // namespace gradekit
