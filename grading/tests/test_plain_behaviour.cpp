// What a program does plainly, it does under gradekit: with any toolchain, barriers and user.

#include <fmt/core.h>
#include <unistd.h>

#include "grading/tests/small_lab.hpp"
#include "harness/sandbox/landlock.hpp"

namespace gradekit {
namespace {

Lab c_lab(const std::string& toml, const std::string& build = "") {
  return {"[build]\nstandard = 'gnu11'\n" + build + '\n' + toml,
          {{"reference/main.c", "#include <stdio.h>\nint main(void) { puts(\"ok\"); }\n"}}};
}

FileSet c_program(const std::string& body) {
  std::string text;
  for (const char* header : {"assert", "errno", "signal", "stdio", "stdlib", "string", "sys/stat",
                             "sys/wait", "unistd", "utime"}) {
    text += fmt::format("#include <{}.h>\n", header);
  }
  return {{"main.c", text + "int main(void) {\n" + body + "\n}\n"}};
}

TEST(Allocation, ARefusalGivesNullAndOnlyUseIsLimited) {
  std::string toml = "[limits]\nmemory_mb = 128\n";
  for (const char* id : {"tests", "reserves", "fills", "ignores"}) {
    toml += fmt::format(
        "[[check]]\nid = '{0}'\npoints = 1\n"
        "run = [{{ input = '{0}', output = 'ok', errors = '' }}]\n",
        id);
  }
  const auto result = c_lab(toml).check(c_program(R"(const int way = getchar();
    volatile size_t size = way == 'r' || way == 'f' ? 200L << 20 : 1L << 42;
    char* volatile block = malloc(size);
    if (way == 't') { assert(!block && !(block = calloc(size, size))); }
    else { block[0] = 1; }
    if (way == 'f') { memset(block, 1, size); sleep(1); }
    puts("ok");)"));
  EXPECT_EQ(check_in(result, "tests")["status"], "passed") << result;
  EXPECT_EQ(check_in(result, "reserves")["status"], "passed") << result;
  EXPECT_TRUE(says(check_in(result, "fills")["message"], "used more than 128 MB of memory"));
  EXPECT_TRUE(says(check_in(result, "ignores")["details"], "a request for 4194304 MB was refused"));
  EXPECT_TRUE(says(check_in(result, "ignores")["advice"], "what malloc or fopen returned"));
}

TEST(Allocation, NewThrowsWithEverySanitizer) {
  const FileSet files = program(R"(volatile long size = 1L << 42;
    static int asked = 0;
    std::set_new_handler([] { ++asked; std::set_new_handler(nullptr); });
    try { char* volatile block = new char[size]; } catch (const std::bad_alloc&) { ++asked; }
    try { void* volatile block = operator new(size); } catch (const std::bad_alloc&) { ++asked; }
    std::puts(asked == 3 ? "ok" : "no");)",
                                "#include <new>");
  for (const char* keys : {"", "flags = ['-lrt']", "sanitizers = 'thread'"}) {
    const auto result = ok_lab(fmt::format("[build]\n{}\n", keys) + ok_check("run")).check(files);
    EXPECT_EQ(result["score"], 1) << keys << result;
  }
}

TEST(Leaks, OfNewHaveTheLineThatAllocated) {
  const auto result = ok_lab("[build]\nleaks = true\n" + ok_check("run"))
                          .check(program("int* volatile p = new int[4];\nstd::puts(\"ok\");"));
  EXPECT_TRUE(says(check_in(result, "run")["message"], "leaked memory in the program."));
  EXPECT_EQ(check_in(result, "run")["line"], 3);
}

TEST(Leaks, AtExitAreNotHiddenByAnOldValue) {
  const Lab lab = c_lab(ok_check("run"), "leaks = true");
  const std::string top = "#include <stdio.h>\n#include <stdlib.h>\n";
  for (const char* code :
       {"static void work(void) { char* p = calloc(9, 1); puts(*p ? p : \"ok\"); }\n"
        "int main(void) { work(); exit(0); }\n",
        "int main(void) { char* p = calloc(9, 1); printf(\"ok%s\", p); p = NULL; exit(0); }\n"}) {
    for (const char* compiler : {"--compiler g++", "--compiler clang++"}) {
      const auto result = lab.check({{"main.c", top + code}}, compiler);
      EXPECT_TRUE(says(check_in(result, "run")["message"], "leaked memory")) << code << compiler;
    }
  }
}

TEST(Leaks, AtExitAreOnlyWhatNoVariableHolds) {
  const Lab lab = c_lab(ok_check("holds", "h") + ok_check("loses", "l"), "leaks = true");
  const auto result = lab.check(c_program(R"(const int way = getchar();
    struct node { struct node* next; } *head = NULL;
    for (volatile int i = 0; i < 3; ++i) {
      struct node* node = malloc(sizeof *node);
      node->next = way == 'h' ? head : NULL;
      head = node;
    }
    for (; way == 'x' && head; head = head->next) putchar('.');
    puts("ok");
    exit(0);)"));
  EXPECT_EQ(check_in(result, "holds")["status"], "passed") << result;
  EXPECT_TRUE(says(check_in(result, "loses")["message"], "leaked memory"));
}

TEST(Toolchains, TheOldestLibrarysAssertionsAreFindings) {
  const Lab lab = ok_lab(ok_check("run"));
  if (lab.run("command -v g++-11").code != 0) {
    GTEST_SKIP() << "This needs the package g++-11.";
  }
  const auto result =
      lab.check(program("std::vector<int> v(2); v.reserve(8); v[2] = 3;", "#include <vector>"),
                "--compiler g++-11");
  EXPECT_TRUE(says(check_in(result, "run")["message"], "used an index outside a container"));
}

TEST(Barriers, ChangeNothingThatAProgramDoesInItsOwnFolder) {
  if (landlock_version() == 0) {
    GTEST_SKIP() << "This kernel has no Landlock.";
  }
  const Lab lab = c_lab("[limits]\nprocesses = 2\n" + ok_check("run"));
  write_file(lab.path() / "outside", "");
  lab.submit(c_program(fmt::format(R"(struct stat status;
    const char* outside = "{}/outside";
    FILE* file = fopen("a", "w");
    assert(chmod("a", 0600) == 0 && stat("a", &status) == 0 && status.st_mode % 01000 == 0600);
    assert(fchmod(fileno(file), 0640) == 0 && chmod("none", 0600) != 0 && errno == ENOENT);
    assert(mkdir("d", 0700) == 0 && mkdir("e", 0700) == 0 && rename("a", "d/b") == 0);
    assert(rename("d/", "e/d") == 0 && chdir("e") == 0 && link("d/b", "c") == 0);
    assert(symlink("c", "s") == 0 && truncate("s", 5) == 0);
    assert(utime("c", &(struct utimbuf){{1, 2}}) == 0 && stat("d/b", &status) == 0);
    assert(status.st_mode % 01000 == 0640 && status.st_size == 5 && status.st_mtime == 2);
    const int child = fork();
    if (child == 0) pause();
    assert(kill(child, SIGTERM) == 0 && wait(NULL) == child && kill(getppid(), 0) != 0);

    assert(symlink(outside, "out") == 0 && chmod("out", 0) != 0 && utime("out", NULL) != 0);
    assert(link(outside, "in") != 0 && rename(outside, "in") != 0 && rename("c", outside) != 0);
    assert(truncate(outside, 9) != 0 && rename("c", "../../c") != 0);
    puts("ok");)",
                                   lab.path().string())));
  const auto expect_full_marks = [&](const std::string& prefix) {
    const ShellResult run = lab.run(prefix + " bin/gradekit check student --assignment lab");
    EXPECT_EQ(run.code, 0) << prefix << run.out << run.err;
  };
  lab.run(fmt::format("mkdir bin && cp {0}/bin/gradekit {0}/tests/*_landlock* bin",
                      quote(build_folder())));
  const std::string oldest = "env LD_PRELOAD=\"$PWD/bin/liboldest_landlock.so\"";
  expect_full_marks(oldest);
  if (geteuid() == 0) {
    expect_full_marks("bin/without_landlock");
    lab.run("chown -R 65534:65534 .");
    expect_full_marks(
        "GRADEKIT_CACHE_DIR=\"$PWD/cache\" "
        "setpriv --reuid 65534 --regid 65534 --clear-groups " +
        oldest);
  }
}

}  // namespace
}  // namespace gradekit
